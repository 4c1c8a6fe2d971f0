class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        kept = {(-1, 0): [(1, 0)]}  # need, sum
        for r in range(m):
            for c in range(n):
                above = kept.get((r - 1, c), [])
                left = kept.get((r, c - 1), [])
                offers = []
                for need, total in above + left:
                    total += d[r][c]
                    offers.append((max(need, 1 - total), total))
                offers.sort(key=lambda pair: (pair[0], -pair[1]))
                useful = kept[r, c] = []
                for need, total in offers:
                    if useful and useful[-1][1] >= total:
                        continue  # @drop
                    useful.append((need, total))  # @keep
        return kept[m - 1, n - 1][0][0]
