class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        r, c, total, need = 0, 0, 0, 1
        while r < m:
            total += d[r][c]
            need = max(need, 1 - total)  # @step
            if c + 1 < n and (r + 1 == m or d[r][c + 1] > d[r + 1][c]):
                c += 1
            else:
                r += 1
        return need
