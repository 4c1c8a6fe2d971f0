class Solution {
    static class Path { int need = 1, sum = 0; }

    Path enter(Path path, int value) {
        Path next = new Path();
        next.sum = path.sum + value;
        next.need = Math.max(path.need, 1 - next.sum);
        return next;
    }

    boolean beats(Path a, Path b) {
        return a.need < b.need || (a.need == b.need && a.sum > b.sum);
    }

    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        Path[][] kept = new Path[m][n];
        kept[0][0] = enter(new Path(), d[0][0]); // @start
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                if (r > 0) kept[r][c] = enter(kept[r - 1][c], d[r][c]); // @above
                if (c > 0) {
                    Path left = enter(kept[r][c - 1], d[r][c]);
                    if (r == 0 || beats(left, kept[r][c])) kept[r][c] = left; // @left
                }
            }
        }
        return kept[m - 1][n - 1].need;
    }
}
