class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<int>> need(m, vector<int>(n));
        vector<vector<int>> sum(m, vector<int>(n));
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                int k = r + c == 0 ? max(1, 1 - d[0][0]) : INT_MAX, s = d[0][0];
                for (int left = 0; left < 2; left++) {
                    int i = r - 1 + left, j = c - left;
                    if (i < 0 || j < 0) continue;
                    int s2 = sum[i][j] + d[r][c], k2 = max(need[i][j], 1 - s2);
                    if (k == INT_MAX || s2 > s || (s2 == s && k2 < k)) { k = k2; s = s2; }
                }
                need[r][c] = k; sum[r][c] = s; // @step
            }
        }
        return need[m - 1][n - 1];
    }
};
