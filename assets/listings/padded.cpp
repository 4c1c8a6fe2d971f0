class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<int>> t(m + 1, vector<int>(n + 1));
        for (int r = 0; r < m; r++) t[r][n] = INT_MAX;
        for (int c = 0; c < n; c++) t[m][c] = INT_MAX;
        t[m][n - 1] = t[m - 1][n] = 1;
        for (int r = m - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                int after = min(t[r][c + 1], t[r + 1][c]);
                t[r][c] = max(1, after - d[r][c]); // @step
            }
        }
        return t[0][0];
    }
};
