import math


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        memo: dict[tuple[int, int], float] = {}

        def need(r: int, c: int) -> float:
            if r == m or c == n:
                return math.inf
            if (r, c) in memo:
                return memo[r, c]  # @hit
            if (r, c) == (m - 1, n - 1):
                memo[r, c] = max(1, 1 - d[r][c])  # @goal
            else:
                after = min(need(r, c + 1), need(r + 1, c))
                memo[r, c] = max(1, after - d[r][c])  # @step
            return memo[r, c]

        return int(need(0, 0))
