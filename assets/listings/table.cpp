class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<int>> t(m, vector<int>(n));
        int y = m - 1, x = n - 1;
        t[y][x] = max(1, 1 - d[y][x]); // @goal
        for (int c = x - 1; c >= 0; c--)
            t[y][c] = max(1, t[y][c + 1] - d[y][c]); // @row
        for (int r = y - 1; r >= 0; r--)
            t[r][x] = max(1, t[r + 1][x] - d[r][x]); // @column
        for (int r = y - 1; r >= 0; r--) {
            for (int c = x - 1; c >= 0; c--) {
                int after = min(t[r][c + 1], t[r + 1][c]);
                t[r][c] = max(1, after - d[r][c]); // @step
            }
        }
        return t[0][0];
    }
};
