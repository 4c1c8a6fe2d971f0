class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        dp=[inf]*(n+1); dp[1]=1
        for row in d:
            for j in range(n):
                dp[j+1]=max(1,min(dp[j],dp[j+1])-row[j])
        return dp[n]
