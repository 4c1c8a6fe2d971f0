class Solution:
    def calculateMinimumHP(self, dungeon):
        self.memo = {}
        return self.go(dungeon, 0, 0)

    def go(self, g, i, j):
        if i >= len(g) or j >= len(g[0]):
            return 10**9
        key = i * j
        if key in self.memo:
            return self.memo[key]
        if i == len(g) - 1 and j == len(g[0]) - 1:
            return max(1, 1 - g[i][j])
        nxt = min(self.go(g, i + 1, j), self.go(g, i, j + 1))
        self.memo[key] = max(1, nxt - g[i][j])
        return self.memo[key]
