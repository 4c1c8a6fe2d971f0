class Solution {
    int need(int[][] d, Integer[][] memo, int i, int j) {
        if (i >= d.length || j >= d[0].length) return 0;
        if (i == d.length - 1 && j == d[0].length - 1) return Math.max(1, 1 - d[i][j]);
        if (memo[i][j] != null) return memo[i][j];
        int hp = Math.min(need(d, memo, i + 1, j), need(d, memo, i, j + 1)) - d[i][j];
        return memo[i][j] = hp <= 0 ? 1 : hp;
    }
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        return need(d, new Integer[m][n], 0, 0);
    }
}
