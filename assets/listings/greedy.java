class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int r = 0, c = 0, total = 0, need = 1;
        while (r < m) {
            total += d[r][c];
            need = Math.max(need, 1 - total); // @step
            if (c + 1 < n && (r + 1 == m || d[r][c + 1] > d[r + 1][c])) c++;
            else r++;
        }
        return need;
    }
}
