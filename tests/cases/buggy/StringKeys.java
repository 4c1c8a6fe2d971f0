class Solution {
    Map<String, Integer> memo = new HashMap<>();
    int need(int[][] d, int i, int j) {
        if (i == d.length || j == d[0].length) return Integer.MAX_VALUE;
        String key = "" + (i + j);
        if (memo.containsKey(key)) return memo.get(key);
        int after = Math.min(need(d, i + 1, j), need(d, i, j + 1));
        if (after == Integer.MAX_VALUE) after = 1;
        memo.put(key, Math.max(1, after - d[i][j]));
        return memo.get(key);
    }
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        return need(d, 0, 0);
    }
}
