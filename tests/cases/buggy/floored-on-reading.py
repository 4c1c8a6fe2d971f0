class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp = [[-inf] * (n + 1) for _ in range(m + 1)]
        dp[m][n - 1] = 0
        for i in reversed(range(m)):
            for j in reversed(range(n)):
                dp[i][j] = d[i][j] + min(0, max(dp[i + 1][j], dp[i][j + 1]))
        return 1 - dp[0][0]
