from functools import lru_cache
class Solution:
    def calculateMinimumHP(self, dungeon):
        R, C = len(dungeon), len(dungeon[0])
        @lru_cache(None)
        def need(r, c):
            if r == R or c == C:
                return float('inf')
            if r == R - 1 or c == C - 1:
                return max(1, 1 - dungeon[r][c])
            best = min(need(r + 1, c), need(r, c + 1))
            return max(1, best - dungeon[r][c])
        return need(0, 0)
