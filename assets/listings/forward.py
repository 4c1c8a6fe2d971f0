class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        kept = {(-1, 0): (1, 0)}  # need, sum
        for r in range(m):
            for c in range(n):
                ways = [kept[p] for p in [(r - 1, c), (r, c - 1)] if p in kept]
                ways = [(max(k, 1 - s - d[r][c]), s + d[r][c]) for k, s in ways]
                kept[r, c] = min(ways, key=lambda w: (w[0], -w[1]))  # @step
        return kept[m - 1, n - 1][0]
