class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        memo = {}
        def need(i, j):
            if i == m or j == n:
                return 1 if (i, j) == (m, n - 1) else inf
            if [i, j] in list(memo):
                return memo[i, j]
            memo[i, j] = max(1, min(need(i + 1, j), need(i, j + 1)) - d[i][j])
            return memo[i, j]
        return need(0, 0)
