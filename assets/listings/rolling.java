import java.util.Arrays;

class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[] row = new int[n + 1];
        Arrays.fill(row, Integer.MAX_VALUE);
        row[n - 1] = 1;
        for (int r = m - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                int after = Math.min(row[c + 1], row[c]);
                row[c] = Math.max(1, after - d[r][c]); // @step
            }
        }
        return row[0];
    }
}
