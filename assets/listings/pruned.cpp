class Solution {
public:
    int best = INT_MAX;

    void walk(vector<vector<int>>& d, int r, int c, int hp, int need) {
        int m = d.size(), n = d[0].size();
        if (r == m || c == n) return;
        hp += d[r][c];
        need += max(0, 1 - hp); // @step
        hp = max(1, hp);
        if (r == m - 1 && c == n - 1) best = min(best, need); // @goal
        if (need >= best) return; // @cut
        walk(d, r + 1, c, hp, need);
        walk(d, r, c + 1, hp, need);
    }

    int calculateMinimumHP(vector<vector<int>>& d) {
        walk(d, 0, 0, 1, 1);
        return best;
    }
};
