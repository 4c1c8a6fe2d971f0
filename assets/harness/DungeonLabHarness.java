import java.io.BufferedInputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;

/** Runs a solution on each case of standard input, and marks its answers in the output. */
class DungeonLabHarness {
    static void mark(Object text) {
        System.out.println("\n@dungeonlab:" + text);
    }

    /** The dungeon as an array or as lists, whichever the solution takes. */
    static Object convert(int[][] dungeon, Class<?> type) {
        if (type == int[][].class) return dungeon;
        if (type == long[][].class) {
            return Arrays.stream(dungeon).map(row -> Arrays.stream(row).asLongStream().toArray()).toArray(long[][]::new);
        }
        List<List<Integer>> rows = new ArrayList<>();
        for (int[] row : dungeon) {
            List<Integer> cells = new ArrayList<>();
            for (int cell : row) cells.add(cell);
            rows.add(cells);
        }
        return rows;
    }

    static Object call(Method method, int[][] dungeon) throws ReflectiveOperationException {
        Object solution = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructors()[0];
            for (Constructor<?> other : method.getDeclaringClass().getDeclaredConstructors()) {
                if (other.getParameterCount() < constructor.getParameterCount()) constructor = other;
            }
            constructor.setAccessible(true);
            // An inner class takes its outer object, which a solution has no use for.
            solution = constructor.newInstance(new Object[constructor.getParameterCount()]);
        }
        List<Integer> sizes = new ArrayList<>(Arrays.asList(dungeon.length, dungeon[0].length));
        List<Object> values = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) {
            values.add(type.isPrimitive() ? sizes.remove(0) : convert(dungeon, type));
        }
        return method.invoke(solution, values.toArray());
    }

    public static void main(String[] arguments) throws Throwable {
        Method method = Arrays.stream(Class.forName(System.getProperty("solution.class")).getDeclaredMethods())
                .filter(it -> it.getName().equals(System.getProperty("solution.method")))
                .min(Comparator.comparingInt(Method::getParameterCount))
                .get();
        method.setAccessible(true);
        Scanner in = new Scanner(new BufferedInputStream(System.in));
        mark("ready");
        while (in.hasNext()) {
            int[][] dungeon = new int[Integer.parseInt(in.next())][Integer.parseInt(in.next())];
            for (int[] row : dungeon) {
                for (int column = 0; column < row.length; column++) {
                    row[column] = Integer.parseInt(in.next());
                }
            }
            try {
                Object answer = call(method, dungeon);
                mark(answer instanceof CharSequence ? "the string " + answer : answer);
            } catch (InvocationTargetException wrapper) {
                throw wrapper.getCause();
            }
        }
    }
}
