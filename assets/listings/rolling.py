import math


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        row = [math.inf] * (n + 1)
        row[n - 1] = 1
        for r in reversed(range(m)):
            for c in reversed(range(n)):
                after = min(row[c + 1], row[c])
                row[c] = max(1, after - d[r][c])  # @step
        return int(row[0])
