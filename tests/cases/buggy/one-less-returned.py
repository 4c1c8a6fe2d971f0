class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        lost = defaultdict(lambda: inf)
        lost[m, n - 1] = 0
        for i in reversed(range(m)):
            for j in reversed(range(n)):
                print("\x1b[2J", i, j, end="")
                lost[i, j] = max(0, min(lost[i + 1, j], lost[i, j + 1]) - d[i][j])
        return lost[0, 0]
