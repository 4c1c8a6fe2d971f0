import math


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])

        def walk(r: int, c: int, hp: int, need: int) -> float:
            if r == m or c == n:
                return math.inf
            hp += d[r][c]
            hp, need = max(1, hp), need + max(0, 1 - hp)  # @step
            if (r, c) == (m - 1, n - 1):
                return need  # @goal
            down = walk(r + 1, c, hp, need)
            return min(down, walk(r, c + 1, hp, need))

        return int(walk(0, 0, 1, 1))
