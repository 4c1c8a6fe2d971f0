class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        def survives(hp):
            left = [[-inf] * (n + 1) for _ in range(m + 1)]
            left[0][1] = hp
            for i in range(m):
                for j in range(n):
                    now = max(left[i][j + 1], left[i + 1][j]) + d[i][j]
                    left[i + 1][j + 1] = now if now >= 0 else -inf
            return left[m][n] > -inf
        return bisect.bisect_left(range(10**6), True, lo=1, key=survives)
