class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[][] need = new int[m][n];
        int[][] sum = new int[m][n];
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                int k = r + c == 0 ? Math.max(1, 1 - d[0][0]) : Integer.MAX_VALUE, s = d[0][0];
                for (int left = 0; left < 2; left++) {
                    int i = r - 1 + left, j = c - left;
                    if (i < 0 || j < 0) continue;
                    int s2 = sum[i][j] + d[r][c], k2 = Math.max(need[i][j], 1 - s2);
                    if (k == Integer.MAX_VALUE || s2 > s || (s2 == s && k2 < k)) { k = k2; s = s2; }
                }
                need[r][c] = k; sum[r][c] = s; // @step
            }
        }
        return need[m - 1][n - 1];
    }
}
