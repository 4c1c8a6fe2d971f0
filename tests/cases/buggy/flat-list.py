class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp=[inf]*((m+1)*(n+1)); dp[m*(n+1)+n-1]=1
        for i in range(m-1,-1,-1):
            for j in range(n-1,-1,-1):
                dp[i*(n+1)+j]=max(0,min(dp[(i+1)*(n+1)+j],dp[i*(n+1)+j+1])-d[i][j])
        return dp[0]
