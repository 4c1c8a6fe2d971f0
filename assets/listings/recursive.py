import math


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])

        def need(r: int, c: int) -> float:
            if r == m or c == n:
                return math.inf
            if (r, c) == (m - 1, n - 1):
                return max(1, 1 - d[r][c])  # @goal
            after = min(need(r, c + 1), need(r + 1, c))
            return max(1, after - d[r][c])  # @step

        return int(need(0, 0))
