class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        t = [[0] * n for _ in range(m)]
        t[-1][-1] = max(1, 1 - d[-1][-1])  # @goal
        for c in reversed(range(n - 1)):
            t[-1][c] = max(1, t[-1][c + 1] - d[-1][c])  # @row
        for r in reversed(range(m - 1)):
            t[r][-1] = max(1, t[r + 1][-1] - d[r][-1])  # @column
        for r in reversed(range(m - 1)):
            for c in reversed(range(n - 1)):
                after = min(t[r][c + 1], t[r + 1][c])
                t[r][c] = max(1, after - d[r][c])  # @step
        return t[0][0]
