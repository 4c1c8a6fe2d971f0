class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp = [[inf] * (n + 1) for _ in range(m + 1)]
        dp[0][1] = 1
        for i in range(1, m + 1):
            for j in range(1, n + 1):
                dp[i][j] = max(
                    1, min(dp[i - 1][j], dp[i][j - 1]) + d[m - i][n - j]
                ) if i > 1 else max(1, min(dp[0][j], dp[1][j - 1]) - d[m - 1][n - j])
        return dp[m][n]
