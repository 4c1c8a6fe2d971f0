class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        @cache
        def need(i, j):
            if i == m or j == n:
                return inf
            if (i, j) == (m - 1, n - 1):
                return max(1, -d[i][j])
            return max(1, min(need(i + 1, j), need(i, j + 1)) - d[i][j])
        return need(0, 0)
