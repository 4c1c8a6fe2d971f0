class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        memo={}
        def f(i,j):
            if i>=m or j>=n: return inf
            if i==m-1 and j==n-1: return max(1,1-d[i][j])
            if i in memo: return memo[i]
            memo[i]=max(1,min(f(i+1,j),f(i,j+1))-d[i][j])
            return memo[i]
        return f(0,0)
