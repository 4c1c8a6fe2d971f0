class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        for (int i = m - 1; i >= 0; i--) {
            for (int j = n - 1; j >= 0; j--) {
                int after = i == m - 1 && j == n - 1 ? 1 : Integer.MAX_VALUE;
                if (j < n - 1) after = d[i][j + 1];
                if (i < m - 1 || i == 0) after = Math.min(after, d[i + 1][j]);
                d[i][j] = Math.max(1, after - d[i][j]);
            }
        }
        return d[0][0];
    }
}
