import math


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        t = [[math.inf] * (n + 1) for _ in range(m + 1)]
        t[m][n - 1] = t[m - 1][n] = 1
        for r in reversed(range(m)):
            for c in reversed(range(n)):
                after = min(t[r][c + 1], t[r + 1][c])
                t[r][c] = max(1, after - d[r][c])  # @step
        return int(t[0][0])
