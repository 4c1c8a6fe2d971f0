class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        vector<int> below(n + 1, INT_MAX);
        below[n - 1] = 1;
        for (int i = m - 1; i >= 0; i--) {
            vector<int> row(n + 1, INT_MAX);
            for (int j = n - 1; j >= 0; j--) {
                int hp = min(below[j], row[j + 1]) - d[i][j];
                row[j] = hp < 0 ? 1 : hp;
            }
            below = row;
        }
        return below[0];
    }
};
