class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<long long>> dp(n + 1, vector<long long>(m + 1));
        for (int j = 0; j < n; j++) dp[j][m] = 1e18;
        dp[n - 1][m] = 1;
        for (int j = n - 1; j >= 0; j--)
            for (int i = m - 1; i >= 0; i--)
                dp[j][i] = max(1LL, min(dp[j + 1][i], dp[j][i + 1]) - d[i][j]);
        return dp[0][0];
    }
};
