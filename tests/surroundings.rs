//! A known grid, in each notation and among other text, is read as itself or is refused.

use dungeonlab::format;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

type Cells = Vec<Vec<Option<i32>>>;

/// The text before the rows, each row with `@` for its cells, what is between the rows, what is
/// between the cells, and the text after. `%` is the row's index, and `^` is its line number.
type Notation = [&'static str; 5];

const NOTATIONS: [Notation; 23] = [
    ["Input: dungeon = [", "[@]", ",", ",", "]"],
    ["cave = [\n", "    [@],", "\n", ", ", "\n]"],
    ["int[][] cave = {\n", "  {@}", ",\n", ", ", "\n};"],
    ["cave := [][]int{", "[]int{@}", ", ", ", ", "}"],
    ["let cave = vec![", "vec![@]", ", ", ", ", "];"],
    ["val cave = arrayOf(", "intArrayOf(@)", ", ", ", ", ")"],
    ["[", "[@]", "\n ", " ", "]"],
    ["A = [", "@", "; ", " ", "]"],
    ["cave = []\n", "cave.append([@])", "\n", ", ", ""],
    ["", "cave[%] = new int[]{@};", "\n", ", ", ""],
    ["", "@", "\n", ",", ""],
    ["", "@", "\n", ";", ""],
    ["", "@", "\n", "\t", ""],
    ["", "@", "\n", "  ", ""],
    ["", "[@]", "\n", ", ", ""],
    ["", "| @ |", "\n", " | ", ""],
    ["", "Row %,@", "\n", ",", ""],
    ["", "row% @", "\n", " ", ""],
    ["", "  ^. @", "\n", "  ", ""],
    ["", "^) @", "\n", " ", ""],
    ["<table>\n", "<tr><td>@</td><!-- <td>8</td> --></tr>", "\n", "</td><td>", "\n</table>"],
    ["<table>", "<tr><th>^<td><b>@</b>", "", "</b><td><b>", "</table>"],
    ["\\begin{bmatrix}\n", "@", " \\\\\n", " & ", "\n\\end{bmatrix}"],
];

/// Notations that the reader doesn't know, and that a careless one would take for another grid.
const TRAPS: [Notation; 10] = [
    ["", "~@", "\n", " ", ""],
    ["", "cells: @", "\n", ",", ""],
    ["", "&#8203;@", "\n", "\t", ""],
    ["", "Row ^ @", "\n", " ", ""],
    ["", "^. @", "\n", ",", ""],
    ["The rooms are ", "@", "\n", " ", ""],
    ["rooms=", "@", "\n", " ", ""],
    ["", "@", "\n", " ", " and that is all of it"],
    ["cave = [[7, 7]]\n", "cave.append([@])", "\n", ", ", ""],
    ["", "cave.insert(0, [@])", "\n", ", ", ""],
];

/// The text before the grid's lines, at the start of each, and after them.
const FRAMES: [[&str; 3]; 8] = [
    ["", "", ""],
    ["```\n", "", "\n```"],
    ["", "> ", ""],
    ["", ">", ""],
    ["", "// ", ""],
    ["", "# ", ""],
    ["/*\n", " * ", "\n */"],
    ["\"\"\"\n", "    ", "\n\"\"\""],
];

/// Text that holds numbers, but no grid.
const NEIGHBOURS: [&str; 18] = [
    "",
    "174. Dungeon Game",
    "Level 2",
    "Example 1:",
    "Output: 7",
    "---\ntitle: Notes | Week 9\ndate: 2026-01-05\n---",
    "The knight loses 3, 4 or 5 points; see [1] and (2).",
    "1. Go right and lose 3.\n2. Go down, and gain 1.",
    "Constraints: 1 <= m, n <= 200",
    "function before(exit, value) {\n  return Math.max(\n    1,\n    exit - value\n  );\n}",
    "func floor(x int) int {\n\tif x > 0 {\n\t\treturn x\n\t}\n\treturn 1\n}",
    "def table(h, w):\n    need = [[0] * w for _ in range(h)]\n    return [[0, w], [h, 0]]",
    "fn zero() -> i32 {\n    let seen = [0; 26];\n    0\n}",
    "void start() {\n  need[0][0] = 1;\n  need[1][0] = 1;\n  print(solve(3));\n}",
    "best = max(min(1, 2), min(3, 4))\nfirst = table[[0]]",
    "int odd(int n) {\n  if (n == 1) {\n    if (n % 2 == 0) {\n      n += 1;\n    }\n  }\n}",
    "var dx = []int{-1, 1, 0, 0}\nvar dy = []int{0, 0, -1, 1}",
    "queue.push([0, 0]);\nqueue.push([r + 1, c]);\nqueue.pop();",
];

fn write(cells: &Cells, notation: Notation, first_line: usize) -> String {
    let [before, row, between_rows, between_cells, after] = notation;
    let cell = |cell: &Option<i32>| cell.map_or("X".into(), |value| value.to_string());
    let mut rows = Vec::new();
    for (index, cells) in cells.iter().enumerate() {
        let cells: Vec<_> = cells.iter().map(cell).collect();
        let row = row.replace('%', &index.to_string());
        let row = row.replace('^', &(first_line + index).to_string());
        rows.push(row.replace('@', &cells.join(between_cells)));
    }
    format!("{before}{}{after}", rows.join(between_rows))
}

fn framed(text: &str, [before, margin, after]: [&str; 3]) -> String {
    format!("{before}{margin}{}{after}", text.replace('\n', &format!("\n{margin}")))
}

fn readings(text: &str) -> Result<Vec<Cells>, format::Error> {
    let cells = |reading: &format::Reading| {
        let rows = reading.dungeon.grid.rows();
        rows.map(|row| row.iter().map(|cell| cell.value()).collect()).collect()
    };
    Ok(format::read(text.as_bytes())?.iter().map(cells).collect())
}

/// Grids whose first column has no wall, since `X` there could be any label.
fn grids(columns: std::ops::Range<usize>) -> impl Strategy<Value = Cells> {
    let cell = prop_oneof![1 => Just(None), 8 => (-9..=9).prop_map(Some), 3 => (-999..=999).prop_map(Some)];
    let rows =
        move |columns| prop::collection::vec(prop::collection::vec(cell.clone(), columns), 2..5);
    columns
        .prop_flat_map(rows)
        .prop_filter("a wall is first", |rows| rows.iter().all(|row| row[0].is_some()))
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
    let config = ProptestConfig::with_cases(cases);
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..config }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_grid_is_among_the_readings_of_any_text_around_it(
        cells in grids(2..6),
        notation in select(&NOTATIONS[..]),
        first_line in 1..20usize,
        frame in select(&FRAMES[..]),
        above in select(&NEIGHBOURS[..]),
        below in select(&NEIGHBOURS[..]),
    ) {
        let grid = framed(&write(&cells, notation, first_line), frame);
        // A line that starts `# |` has a cell that is a `#`.
        prop_assume!(!grid.starts_with("# |"));
        let text = format!("{above}\n\n{grid}\n\n{below}\n");
        let found = readings(&text);
        prop_assert!(found.as_ref().is_ok_and(|found| found.contains(&cells)), "{text}\n{found:?}");
    }

    #[test]
    fn a_grid_that_other_text_touches_is_read_or_refused(
        cells in grids(2..6),
        notation in select(&NOTATIONS[..]),
        frame in select(&FRAMES[..]),
        above in select(&NEIGHBOURS[..]),
        below in select(&NEIGHBOURS[..]),
    ) {
        let text = format!("{above}\n{}\n{below}\n", framed(&write(&cells, notation, 1), frame));
        if let Ok(found) = readings(&text) {
            prop_assert!(found.contains(&cells), "{text}\n{found:?}");
        }
    }

    #[test]
    fn a_grid_in_an_unknown_notation_is_never_taken_for_another(
        cells in grids(3..6),
        notation in select(&TRAPS[..]),
        frame in select(&FRAMES[..]),
        above in select(&NEIGHBOURS[..]),
    ) {
        // Numbers that count are what labels have.
        prop_assume!(cells[0][0].unwrap().abs().abs_diff(cells[1][0].unwrap().abs()) != 1);
        let text = format!("{above}\n\n{}\n", framed(&write(&cells, notation, 1), frame));
        if let Ok(found) = readings(&text) {
            prop_assert!(found.contains(&cells), "{text}\n{found:?}");
        }
    }

    #[test]
    fn text_without_a_grid_is_not_solved(texts in prop::collection::vec(select(&NEIGHBOURS[..]), 1..4)) {
        let text = texts.join("\n\n");
        prop_assert!(readings(&text).is_err(), "{text}\n{:?}", readings(&text));
    }
}
