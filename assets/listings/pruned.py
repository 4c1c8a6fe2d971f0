import math


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        best = math.inf

        def walk(r: int, c: int, hp: int, need: int) -> None:
            nonlocal best
            if r == m or c == n:
                return
            hp += d[r][c]
            hp, need = max(1, hp), need + max(0, 1 - hp)  # @step
            if (r, c) == (m - 1, n - 1):
                best = min(best, need)  # @goal
            if need >= best:
                return  # @cut
            walk(r + 1, c, hp, need)
            walk(r, c + 1, hp, need)

        walk(0, 0, 1, 1)
        return int(best)
