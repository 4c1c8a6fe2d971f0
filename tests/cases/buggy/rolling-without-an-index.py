class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        row = [inf] * (n + 1)
        row[n - 1] = 1
        for cells in reversed(d):
            for j in reversed(range(n)):
                row[j] = min(row[j], row[j + 1]) - cells[j]
                if row[j] < 0:
                    row[j] = 1
        return row[0]
