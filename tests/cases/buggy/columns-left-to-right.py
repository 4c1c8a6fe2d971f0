class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp = [[inf] * (n + 1) for _ in range(m + 1)]
        dp[m][n - 1] = 1
        for i in reversed(range(m)):
            for j in range(n):
                dp[i][j] = max(1, min(dp[i + 1][j], dp[i][j + 1]) - d[i][j])
        return dp[0][0]
