class Solution {
public:
    int need(vector<vector<int>>& d, vector<vector<int>>& memo, int r, int c) {
        int m = d.size(), n = d[0].size();
        if (r == m || c == n) return INT_MAX;
        if (memo[r][c] > 0) return memo[r][c]; // @hit
        if (r == m - 1 && c == n - 1)
            return memo[r][c] = max(1, 1 - d[r][c]); // @goal
        int right = need(d, memo, r, c + 1);
        int after = min(right, need(d, memo, r + 1, c));
        return memo[r][c] = max(1, after - d[r][c]); // @step
    }

    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<vector<int>> memo(m, vector<int>(n));
        return need(d, memo, 0, 0);
    }
};
