class Solution {
    Integer[][] memo;
    public int calculateMinimumHP(int[][] dungeon) {
        memo = new Integer[dungeon.length][dungeon[0].length];
        return solve(dungeon, 0, 0);
    }
    private int solve(int[][] d, int r, int c) {
        if (r == d.length || c == d[0].length) return Integer.MAX_VALUE;
        if (r == d.length - 1 && c == d[0].length - 1)
            return d[r][c] > 0 ? 1 : 1 - d[r][c];
        if (memo[r][c] != null) return memo[r][c];
        int down = solve(d, r + 1, c);
        int right = solve(d, r, c + 1);
        int need = Math.min(down, right) - d[r][c];
        if (need < 0) need = 1;
        memo[r][c] = need;
        return need;
    }
}
