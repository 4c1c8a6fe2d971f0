class Solution {
    int walk(int[][] d, int r, int c, int hp, int need) {
        int m = d.length, n = d[0].length;
        if (r == m || c == n) return Integer.MAX_VALUE;
        hp += d[r][c];
        need += Math.max(0, 1 - hp); // @step
        hp = Math.max(1, hp);
        if (r == m - 1 && c == n - 1) return need; // @goal
        int down = walk(d, r + 1, c, hp, need);
        return Math.min(down, walk(d, r, c + 1, hp, need));
    }

    public int calculateMinimumHP(int[][] d) {
        return walk(d, 0, 0, 1, 1);
    }
}
