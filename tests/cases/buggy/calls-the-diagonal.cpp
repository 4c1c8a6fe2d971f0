class Solution {
    int need(vector<vector<int>>& d, int i, int j) {
        int m = d.size(), n = d[0].size();
        if (i >= m || j >= n) return 1e9;
        if (i == m - 1 && j == n - 1) return max(1, 1 - d[i][j]);
        int down = need(d, i + 1, j);
        int right = need(d, i + 1, j + 1);
        return max(1, min(down, right) - d[i][j]);
    }
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        return need(d, 0, 0);
    }
};
