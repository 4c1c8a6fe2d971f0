class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        row = [inf] * (n - 1) + [1, inf]
        for i in reversed(range(m)):
            j = n - 1
            while j >= 0:
                row[j] = max(1, min(row[j], row[j + 1]) - d[i][j])
                j -= i > 0
        return row[0]
