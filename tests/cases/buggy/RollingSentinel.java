class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[] row = new int[n + 1];
        Arrays.fill(row, Integer.MAX_VALUE);
        row[n] = 1;
        for (int i = m - 1; i >= 0; i--) {
            for (int j = n - 1; j >= 0; j--) row[j] = Math.max(1, Math.min(row[j], row[j + 1]) - d[i][j]);
        }
        return row[0];
    }
}
