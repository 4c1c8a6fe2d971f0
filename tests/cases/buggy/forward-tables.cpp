class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<int>> low(m, vector<int>(n));
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                bool isDown = j == 0 || (i > 0 && low[i - 1][j] > low[i][j - 1]);
                int y = i - isDown, x = j - !isDown;
                if (y >= 0) d[i][j] += d[y][x];
                low[i][j] = min(y >= 0 ? low[y][x] : 0, d[i][j]);
            }
        return 1 - low[m - 1][n - 1];
    }
};
