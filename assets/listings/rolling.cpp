class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<int> row(n + 1, INT_MAX);
        row[n - 1] = 1;
        for (int r = m - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                int after = min(row[c + 1], row[c]);
                row[c] = max(1, after - d[r][c]); // @step
            }
        }
        return row[0];
    }
};
