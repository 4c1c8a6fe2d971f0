class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp = [[0] * n for _ in range(m)]
        for i in range(m - 1, -1, -1):
            for j in range(n - 1, -1, -1):
                if i == m - 1 and j == n - 1:
                    dp[i][j] = max(1, 1 - d[i][j])
                else:
                    down = dp[i + 1][j] if i + 1 < m else inf
                    right = dp[i][j + 1] if j + 1 < n else inf
                    dp[i][j] = max(0, min(down, right) - d[i][j])
        return dp[0][0]
