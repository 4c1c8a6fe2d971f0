class Solution {
    struct Path { int need = 1, sum = 0; };

    Path enter(Path path, int value) {
        int sum = path.sum + value;
        return {max(path.need, 1 - sum), sum};
    }

    bool beats(Path a, Path b) {
        return a.sum > b.sum || (a.sum == b.sum && a.need < b.need);
    }

public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<Path>> kept(m, vector<Path>(n));
        kept[0][0] = enter(Path(), d[0][0]); // @start
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                if (r > 0) kept[r][c] = enter(kept[r - 1][c], d[r][c]); // @above
                if (c > 0) {
                    Path left = enter(kept[r][c - 1], d[r][c]);
                    if (r == 0 || beats(left, kept[r][c])) kept[r][c] = left; // @left
                }
            }
        }
        return kept[m - 1][n - 1].need;
    }
};
