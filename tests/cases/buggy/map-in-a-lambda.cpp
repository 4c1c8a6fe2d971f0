class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        map<pair<int, int>, int> memo;
        function<int(int, int)> need = [&](int i, int j) {
            if (i == m || j == n) return INT_MAX;
            if (memo.count({i, j})) return memo[{i, j}];
            int after = i == m - 1 && j == n - 1 ? 1 : min(need(i + 1, j), need(i, j + 1));
            return memo[{i, j}] = after - d[i][j];
        };
        return need(0, 0);
    }
};
