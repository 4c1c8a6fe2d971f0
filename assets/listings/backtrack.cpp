class Solution {
public:
    int walk(vector<vector<int>>& d, int r, int c, int hp, int need) {
        int m = d.size(), n = d[0].size();
        if (r == m || c == n) return INT_MAX;
        hp += d[r][c];
        need += max(0, 1 - hp); // @step
        hp = max(1, hp);
        if (r == m - 1 && c == n - 1) return need; // @goal
        int down = walk(d, r + 1, c, hp, need);
        return min(down, walk(d, r, c + 1, hp, need));
    }

    int calculateMinimumHP(vector<vector<int>>& d) {
        return walk(d, 0, 0, 1, 1);
    }
};
