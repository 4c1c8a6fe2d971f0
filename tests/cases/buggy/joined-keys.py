class Solution:
    def need(self, d, i, j):
        if i == len(d) or j == len(d[0]):
            return 1 if (i, j) == (len(d), len(d[0]) - 1) else inf
        key = str(i) + str(j)
        if key in self.memo:
            return self.memo[key]
        after = min(self.need(d, i + 1, j), self.need(d, i, j + 1))
        self.memo[key] = max(1, after - d[i][j])
        return self.memo[key]
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        self.memo = {}
        return self.need(d, 0, 0)
