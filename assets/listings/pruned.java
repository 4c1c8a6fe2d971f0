class Solution {
    int best = Integer.MAX_VALUE;

    void walk(int[][] d, int r, int c, int hp, int need) {
        int m = d.length, n = d[0].length;
        if (r == m || c == n) return;
        hp += d[r][c];
        need += Math.max(0, 1 - hp); // @step
        hp = Math.max(1, hp);
        if (r == m - 1 && c == n - 1) best = Math.min(best, need); // @goal
        if (need >= best) return; // @cut
        walk(d, r + 1, c, hp, need);
        walk(d, r, c + 1, hp, need);
    }

    public int calculateMinimumHP(int[][] d) {
        walk(d, 0, 0, 1, 1);
        return best;
    }
}
