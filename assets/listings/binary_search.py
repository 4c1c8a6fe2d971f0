class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])

        def survives(start: int) -> bool:
            most = [[0] * n for _ in range(m)]
            for r in range(m):
                for c in range(n):
                    above = most[r - 1][c] if r else 0
                    left = most[r][c - 1] if c else 0
                    hp = max(above, left) if r or c else start
                    if hp == 0 or hp + d[r][c] <= 0:
                        continue  # @dead
                    most[r][c] = hp + d[r][c]  # @alive
            return most[-1][-1] > 0

        worst = max(0, -min(min(row) for row in d))
        low, high = 1, 1 + worst * (m + n - 1)
        while low <= high:
            guess = (low + high) // 2
            if survives(guess):
                high = guess - 1  # @enough
            else:
                low = guess + 1  # @short
        return low
