class Solution {
public:
    int need(vector<vector<int>>& d, int r, int c) {
        int m = d.size(), n = d[0].size();
        if (r == m || c == n) return INT_MAX;
        if (r == m - 1 && c == n - 1) return max(1, 1 - d[r][c]); // @goal
        int right = need(d, r, c + 1);
        int after = min(right, need(d, r + 1, c));
        return max(1, after - d[r][c]); // @step
    }

    int calculateMinimumHP(vector<vector<int>>& d) {
        return need(d, 0, 0);
    }
};
