class Solution {
    struct Path { int need, sum; };

public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<vector<Path>>> kept(m, vector<vector<Path>>(n));
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                vector<Path> offers;
                if (r + c == 0) offers.push_back({1, 0});
                if (r > 0) for (Path path : kept[r - 1][c]) offers.push_back(path);
                if (c > 0) for (Path path : kept[r][c - 1]) offers.push_back(path);
                for (Path& path : offers) {
                    path.sum += d[r][c];
                    path.need = max(path.need, 1 - path.sum);
                }
                sort(offers.begin(), offers.end(), [](Path a, Path b) {
                    return a.need != b.need ? a.need < b.need : a.sum > b.sum;
                });
                vector<Path>& useful = kept[r][c];
                for (Path path : offers) {
                    if (!useful.empty() && useful.back().sum >= path.sum) continue; // @drop
                    useful.push_back(path); // @keep
                }
            }
        }
        return kept[m - 1][n - 1][0].need;
    }
};
