class Solution:
    def calculateMinimumHP(self, dungeon):
        m, n = len(dungeon), len(dungeon[0])
        row = [float('inf')] * (n + 1)
        row[n - 2] = 1
        for i in range(m - 1, -1, -1):
            for j in range(n - 1, -1, -1):
                row[j] = max(min(row[j], row[j + 1]) - dungeon[i][j], 1)
        return row[0]
