class Solution {
    int need(int[][] d, int[][] memo, int r, int c) {
        int m = d.length, n = d[0].length;
        if (r == m || c == n) return Integer.MAX_VALUE;
        if (memo[r][c] > 0) return memo[r][c]; // @hit
        if (r == m - 1 && c == n - 1)
            return memo[r][c] = Math.max(1, 1 - d[r][c]); // @goal
        int right = need(d, memo, r, c + 1);
        int after = Math.min(right, need(d, memo, r + 1, c));
        return memo[r][c] = Math.max(1, after - d[r][c]); // @step
    }

    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[][] memo = new int[m][n];
        return need(d, memo, 0, 0);
    }
}
