class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        best = [[None] * n for _ in range(m)]
        for i in range(m):
            for j in range(n):
                ways = [best[y][x] for y, x in [(i - 1, j), (i, j - 1)] if y >= 0 and x >= 0]
                low, total = max(ways or [(0, 0)])
                best[i][j] = min(low, total + d[i][j]), total + d[i][j]
        return 1 - best[-1][-1][0]
