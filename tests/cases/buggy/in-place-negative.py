class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        for i in range(m - 1, -1, -1):
            for j in range(n - 1, -1, -1):
                if i < m - 1 and j < n - 1:
                    d[i][j] += min(d[i + 1][j], d[i][j + 1])
                elif i < m - 1:
                    d[i][j] += d[i + 1][j]
                elif j < n - 1:
                    d[i][j] += d[i][j + 1]
                d[i][j] = min(d[i][j], 0)
        return 1 - d[0][0]
