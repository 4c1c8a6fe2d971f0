class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[][] t = new int[m + 1][n + 1];
        for (int r = 0; r < m; r++) t[r][n] = Integer.MAX_VALUE;
        for (int c = 0; c < n; c++) t[m][c] = Integer.MAX_VALUE;
        t[m][n - 1] = t[m - 1][n] = 1;
        for (int r = m - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                int after = Math.min(t[r][c + 1], t[r + 1][c]);
                t[r][c] = Math.max(1, after - d[r][c]); // @step
            }
        }
        return t[0][0];
    }
}
