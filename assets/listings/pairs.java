import java.util.ArrayList;
import java.util.List;

class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        List<List<int[]>> kept = new ArrayList<>(); // need, sum
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                List<int[]> paths = new ArrayList<>();
                if (r + c == 0) paths.add(new int[] {1, 0});
                if (r > 0) paths.addAll(kept.get((r - 1) * n + c));
                if (c > 0) paths.addAll(kept.get(r * n + c - 1));
                List<int[]> offers = new ArrayList<>(), useful = new ArrayList<>();
                for (int[] path : paths) {
                    int sum = path[1] + d[r][c];
                    offers.add(new int[] {Math.max(path[0], 1 - sum), sum});
                }
                offers.sort((a, b) -> a[0] != b[0] ? a[0] - b[0] : b[1] - a[1]);
                for (int[] pair : offers) {
                    int last = useful.size() - 1;
                    if (last >= 0 && useful.get(last)[1] >= pair[1]) continue; // @drop
                    useful.add(pair); // @keep
                }
                kept.add(useful);
            }
        }
        return kept.get(m * n - 1).get(0)[0];
    }
}
