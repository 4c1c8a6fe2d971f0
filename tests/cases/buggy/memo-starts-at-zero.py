class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp=[[0]*n for _ in range(m)]
        def f(i,j):
            if i>=m or j>=n: return inf
            if i==m-1 and j==n-1: return max(1,1-d[i][j])
            if dp[i][j]!=-1: return dp[i][j]
            dp[i][j]=max(1,min(f(i+1,j),f(i,j+1))-d[i][j])
            return dp[i][j]
        return f(0,0)
