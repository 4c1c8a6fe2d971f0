class Solution {
    bool survives(vector<vector<int>>& d, int start) {
        int m = d.size(), n = d[0].size();
        vector<vector<int>> most(m, vector<int>(n));
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                int above = r > 0 ? most[r - 1][c] : 0;
                int left = c > 0 ? most[r][c - 1] : 0;
                int hp = r + c > 0 ? max(above, left) : start;
                if (hp == 0 || hp + d[r][c] <= 0) continue; // @dead
                most[r][c] = hp + d[r][c]; // @alive
            }
        }
        return most[m - 1][n - 1] > 0;
    }

public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int worst = 0;
        for (auto& row : d) for (int value : row) worst = max(worst, -value);
        int low = 1, high = 1 + worst * (d.size() + d[0].size() - 1);
        while (low <= high) {
            int guess = low + (high - low) / 2;
            if (survives(d, guess)) high = guess - 1; // @enough
            else low = guess + 1; // @short
        }
        return low;
    }
};
