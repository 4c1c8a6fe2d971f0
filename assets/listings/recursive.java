class Solution {
    int need(int[][] d, int r, int c) {
        int m = d.length, n = d[0].length;
        if (r == m || c == n) return Integer.MAX_VALUE;
        if (r == m - 1 && c == n - 1) return Math.max(1, 1 - d[r][c]); // @goal
        int right = need(d, r, c + 1);
        int after = Math.min(right, need(d, r + 1, c));
        return Math.max(1, after - d[r][c]); // @step
    }

    public int calculateMinimumHP(int[][] d) {
        return need(d, 0, 0);
    }
}
