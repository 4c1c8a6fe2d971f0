class Solution:
    def calculateMinimumHP(self, d):
        m, n = len(d), len(d[0])
        c=[inf]*(m+1); c[m-1]=1
        for j in range(n-1,-1,-1):
            for i in range(m-1,-1,-1):
                c[i]=min(1,min(c[i],c[i+1])-d[i][j])
        return c[0]
