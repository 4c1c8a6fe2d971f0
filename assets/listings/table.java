class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[][] t = new int[m][n];
        int y = m - 1, x = n - 1;
        t[y][x] = Math.max(1, 1 - d[y][x]); // @goal
        for (int c = x - 1; c >= 0; c--)
            t[y][c] = Math.max(1, t[y][c + 1] - d[y][c]); // @row
        for (int r = y - 1; r >= 0; r--)
            t[r][x] = Math.max(1, t[r + 1][x] - d[r][x]); // @column
        for (int r = y - 1; r >= 0; r--) {
            for (int c = x - 1; c >= 0; c--) {
                int after = Math.min(t[r][c + 1], t[r + 1][c]);
                t[r][c] = Math.max(1, after - d[r][c]); // @step
            }
        }
        return t[0][0];
    }
}
