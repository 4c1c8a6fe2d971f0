import java.io.BufferedInputStream;
import java.util.Scanner;

/** Runs a solution on each case of standard input, and marks its answers in the output. */
class DungeonLabHarness {
    static void mark(Object text) {
        System.out.println("\n@dungeonlab:" + text);
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(new BufferedInputStream(System.in));
        mark("ready");
        while (in.hasNext()) {
            int[][] dungeon = new int[Integer.parseInt(in.next())][Integer.parseInt(in.next())];
            for (int[] row : dungeon) {
                for (int column = 0; column < row.length; column++) {
                    row[column] = Integer.parseInt(in.next());
                }
            }
            mark(new Solution().calculateMinimumHP(dungeon));
        }
    }
}
