//! Inputs in which a reader could drop, split or invent cells, and inputs that are damaged.

use std::fs;
use std::path::{Path, PathBuf};

use dungeonlab::format::{self, Reading};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn grids(text: impl AsRef<[u8]>) -> Result<Vec<Value>, String> {
    let cells = |reading: &Reading| {
        let rows = reading.dungeon.grid.rows();
        rows.map(|row| row.iter().map(|cell| json!(cell.value())).collect::<Value>()).collect()
    };
    format::read(text.as_ref())
        .map(|all| all.iter().map(cells).collect())
        .map_err(|it| it.to_string())
}

/// What the message for each sample that is refused has to say.
const CAUSES: [(&str, &str); 6] = [
    ("sheet-error-first.csv", "cell (1, 0), #SPILL!, is not a number"),
    ("far-column.csv", "8,192"),
    ("not-a-number.json", "cell (0, 1), \"NaN\", is not a number"),
    ("lone-argument.js", "no grid"),
    ("inserted-in-front.py", "line 3: the rows are not simply added in order"),
    ("break-in-cell.html", "holds more than one number"),
];

#[test]
fn every_sample_has_its_expected_outcome() {
    for folder in ["misread", "doubtful"].map(|name| cases().join(name)) {
        let expected = fs::read(folder.join("expected.json")).unwrap();
        for (name, outcome) in serde_json::from_slice::<Map<_, _>>(&expected).unwrap() {
            let found = grids(fs::read(folder.join(&name)).unwrap());
            if let Some((_, cause)) = CAUSES.iter().find(|(bad, _)| *bad == name) {
                assert!(
                    found.as_ref().is_err_and(|error| error.contains(cause)),
                    "{name}: {found:?}"
                );
            } else if let Some(Value::Array(readings)) = outcome.get("readings") {
                let are_offered = |found: &Vec<_>| readings.iter().all(|it| found.contains(it));
                assert!(found.as_ref().is_ok_and(are_offered), "{name}: {found:?}");
            } else {
                assert_eq!(found, Ok(vec![outcome["dungeon"].clone()]), "{name}");
            }
        }
    }
}

#[test]
fn other_spellings_of_the_same_kinds_give_one_reading() {
    for text in [
        "($4.00),$6.00,($9.00)\n$2.00,($7.00),($1.00)",
        "-4 €;6 €;-9 €\n2 €;-7 €;-1 €",
        "<TABLE><TR><TD><b>&minus;4</b><TD>6<TD>-9<TR><TD>2<TD>-7<TD>-1</TABLE>",
        "$\\begin{bmatrix}-4&6&-9\\\\2&-7&-1\\end{bmatrix}$",
        "\\begin{array}{|c|c|c|}\\hline -4&6&-9\\\\\\hline 2&-7&-1\\\\\\hline\\end{array}",
        "d = []\nd.append([-4, 6, -9])\nd.append([2, -7, -1])\nprint(solve(d))",
        "d.push_back({-4, 6, -9});\nd.push_back({2, -7, -1});",
        "d[1] = new int[]{2, -7, -1};\nd[0] = new int[]{-4, 6, -9};",
        "print(\"[[\")\nd = [[-4, 6, -9], [2, -7, -1]]",
        "1) read it :-(\n2) solve it ;)\n[[-4,6,-9],[2,-7,-1]]",
    ] {
        assert_eq!(grids(text), Ok(vec![json!([[-4, 6, -9], [2, -7, -1]])]), "{text}");
    }
}

#[test]
fn numbers_that_are_no_cells_are_skipped_by_name() {
    for (text, reason) in [
        ("7. -4 6 -9\n8. 2 -7 -1", "line numbers"),
        ("1. Rooms\n2.\n3. -4\t6\t-9\n4. 2\t-7\t-1\n5.", "line numbers"),
        ("9) -4 6 -9\n10) 2 -7 -1", "line numbers"),
        ("<table><tr><th>1<td>-4<td>6<td>-9<tr><th>2<td>2<td>-7<td>-1</table>", "line numbers"),
        ("Floor 2,-4,6,-9\nFloor 1,2,-7,-1", "row labels"),
        ("Hall 12,-4,6,-9\nHall 40 (exit),2,-7,-1", "row labels"),
        ("L7: -4 6 -9\nL8: 2 -7 -1", "row labels"),
        ("Map 4,Col 1,Col 2,Col 3\nRow 1,-4,6,-9\nRow 2,2,-7,-1", "heading line"),
        ("H1 2020,H2 2020,Door 7\n-4,6,-9\n2,-7,-1", "heading line"),
        ("     [,1] [,2] [,3]\n[1,]   -4    6   -9\n[2,]    2   -7   -1", "line numbers"),
        ("Day 1,Day 2,Day 3\n-4,6,-9\n2,-7,-1", "heading line"),
        (
            "<table><caption>Map 2</caption><tr><td>-4<td>6<td>-9<tr><td>2<td>-7<td>-1</table>",
            "heading line",
        ),
        ("[][3]int{[3]int{-4, 6, -9}, [3]int{2, -7, -1}}", "lengths in types"),
        ("<!-- [[1, 2], [3, 4]] -->\n[[-4, 6, -9], [2, -7, -1]]", "comment"),
    ] {
        assert_eq!(grids(text), Ok(vec![json!([[-4, 6, -9], [2, -7, -1]])]), "{text}");
        let summary = &format::read(text.as_bytes()).unwrap()[0].summary;
        assert!(summary.contains(&format!("{reason} skipped")), "{text}: {summary}");
    }
}

#[test]
fn numbers_that_may_be_cells_give_two_readings() {
    let grid = json!([[-4, 6], [2, -7]]);
    for (text, other) in [
        ("2 -4 6\n3 2 -7", json!([[2, -4, 6], [3, 2, -7]])),
        ("     2\t-4\t6\n     3\t2\t-7", json!([[2, -4, 6], [3, 2, -7]])),
        ("1. -4 6\n1. 2 -7", json!([[1, -4, 6], [1, 2, -7]])),
        ("Row 1 -4 6\nRow 2 2 -7", json!([[1, -4, 6], [2, 2, -7]])),
        ("Row,1,2\nRow 1,-4,6\nRow 2,2,-7", json!([[1, 2], [-4, 6], [2, -7]])),
        ("Year 1999 2000\nA -4 6\nB 2 -7", json!([[1999, 2000], [-4, 6], [2, -7]])),
        ("Year;2000;1999\nA;-4;6\nB;2;-7", json!([[2000, 1999], [-4, 6], [2, -7]])),
        ("5,5\n5,5\n\nor\n\n-4 6\n2 -7", json!([[5, 5], [5, 5]])),
        (
            "// [[-4, 6], [2, -7]]\nvoid f() {\n  int d[2][2] = {{0, 1}, {1, 0}};\n}",
            json!([[0, 1], [1, 0]]),
        ),
    ] {
        assert_eq!(grids(text), Ok(vec![other, grid.clone()]), "{text}");
    }
    assert_eq!(grids("1,4,6\n2,5,7\n3,6,8"), Ok(vec![json!([[1, 4, 6], [2, 5, 7], [3, 6, 8]])]));
}

#[test]
fn numbers_that_nothing_accounts_for_are_refused() {
    for (text, cause) in [
        (&b"top: 4,6,9\nlow: 2,7,1"[..], "top: 4, holds a number, so it is not just a label"),
        (b"top 4,6,9\nlow 2,7,1", "top 4, holds a number"),
        (b"hp 4,6,9\nhp 7,7,1", "hp 4, holds a number"),
        (
            b"<table><tbody hidden><tr><td>9<td>9</tbody><tr><td>1<td>2<tr><td>3<td>5</table>",
            "hidden",
        ),
        (b"hp -4,6,9\nhp -2,7,1", "hp -4, holds a number"),
        (b"hp -4,hp 6\n2,7\n1,1", "hp -4, holds a number"),
        (b"<table><tr><td>5<td>1<tr style='top:0; Display: none'><td>2<td>3</table>", "hidden"),
        (b"&minus;4,6\n&minus;2,7", "cell (0, 0), &minus"),
        (b"\x964,6\n\x962,7", "save the file as UTF-8"),
        (b"~4,~6\n2,7\n1,1", "cell (0, 0), ~4"),
        (b"Input: 4 x 5\n1 2 3\n6 7 9", "line 1"),
        (b"1,2,3\n4 5 6", "4 5 6, holds more than one number"),
        (b"int d[] = {1, 2, 3,\n4, 5, 6,\n7, 8, 9\n};", "line 1"),
        (b"[[1, 2], x-3 [4, 5]]", "x-3 stands between the rows"),
        (b"<table><tr><td><s>5</s>6<td>1<tr><td>2<td>3</table>", "more than one number"),
        (b"<table><tr><td rowspan=2>5<td>1<tr><td>2<td>3</table>", "merged"),
        (b"<table><tr><td>5<td>1<tr hidden><td>2<td>3</table>", "hidden"),
        (b"<table><tr><td>5<td><table><tr><td>1</table><tr><td>2<td>3</table>", "cell (0, 1)"),
        (b"\\begin{matrix}\\frac{1}{2}&6\\\\2&7\\end{matrix}", "more than one number"),
        (b"d = [[1, 2]]\nd.append([3, 4])", "not simply added in order"),
        (b"d.push([1, 2]); d.push([3, 4]); d.unshift([5, 6]);", "not simply added in order"),
        (b"d.append([1, 2])\nd.append(row)\nd.append([5, 6])", "line 2: the rows are not"),
    ] {
        let found = grids(text);
        let shown = text.escape_ascii();
        assert!(found.as_ref().is_err_and(|it| it.contains(cause)), "{shown}: {found:?}");
    }
}

#[test]
fn rows_are_followed_through_other_statements() {
    for text in [
        "a.append([1, 2])\nprint(a)\nb.append(7)\na.append([3, 4])",
        "d.insert(0, [1, 2])\nd.insert(1, [3, 4])",
        "d.insert(d.end(), {1, 2});\nd.insert(d.end(), {3, 4});",
        "var d = new List<int[]>(2);\nd.Add(new int[2]{1, 2});\nd.Add(new int[2]{3, 4});",
        "d = [[0] * 2 for _ in range(2)]\nd[0][0] = 1; d[0][1] = 2\nd[1][0] = 3; d[1][1] = 4",
    ] {
        assert_eq!(grids(text), Ok(vec![json!([[1, 2], [3, 4]])]), "{text}");
    }
}

#[test]
fn a_literal_that_is_changed_afterwards_is_refused() {
    for literal in [
        "d = [[3, -8], [-5, 2]]",
        "d = np.array([[3, -8], [-5, 2]])",
        "int d[2][2] = {{3, -8}, {-5, 2}};",
        "vector<vector<int>> d{{3, -8}, {-5, 2}};",
        "let mut d: Vec<Vec<i32>> = vec![vec![3, -8], vec![-5, 2]];",
        "moves = [[0, 1], [1, 0], [0, -1], [-1, 0]]; d = [[3, -8], [-5, 2]]",
    ] {
        for change in [
            "d.insert(0, row)",
            "d.splice(0, 0, [7, 7]);",
            "d[0][0] = -50",
            "d[-1][-1] -= 5",
            "d[0, 1] = 4",
            "d[0] = [7, 7]",
            "d[0].reverse()",
            "d.get(0).set(1, 9);",
            "d.append(row)",
            "last = d.pop()",
            "del d[0]",
            "d += more",
            "d = d[::-1]",
            "reverse(d.begin(), d.end());",
            "if hard(d):\n    d[0][0] = -50",
            "def f(d):\n    return 1\nd.reverse()",
        ] {
            let text = format!("{literal}\n{change}");
            let cause = format!("line {}: this changes the grid of line 1", text.lines().count());
            let found = grids(&text);
            assert!(found.as_ref().is_err_and(|it| it.contains(&cause)), "{text}: {found:?}");
        }
    }
}

#[test]
fn a_literal_that_is_only_used_is_read() {
    for code in [
        "d[i][j] = max(1, d[i][j])",
        "def f(d):\n    d[-1][-1] = 1\n    d.reverse()\nprint(f(d))",
        "int f(int[][] d)\n{\n  d[0][0] = 1;\n}",
        "assert d[0][0] == 3\ncases.append(d)\nprint(sorted(d), f(d=d))",
        "d = np.array(d)\nd = copy.deepcopy(d)",
        "const f = d => {\n  d[0][0] = 1;\n}",
        "def f(\n    d,\n):\n    d[0][0] = 1",
        "d = load()\nd.pop()",
        "dp.pop()\nother.d.pop()",
        "queue = [[0, 0]]\nqueue.pop()",
        "need = [[0, 0], [0, 0]]\nneed[1][1] = 1",
        "The knight starts where d[0][0] = 3.",
    ] {
        let text = format!("d = [[3, -8], [-5, 2]]\n{code}");
        assert_eq!(grids(&text), Ok(vec![json!([[3, -8], [-5, 2]])]), "{text}");
    }
}

#[test]
fn a_new_list_may_get_just_one_row() {
    for text in ["d = []\nd.append([4, -6])", "vector<vector<int>> d;\nd.push_back({4, -6});"] {
        assert_eq!(grids(text), Ok(vec![json!([[4, -6]])]), "{text}");
    }
}

#[test]
fn a_spreadsheet_error_in_any_language_is_no_comment() {
    for error in ["#WERT!", "#¡DIV/0!", "#NOM?", "#Н/Д", "#N/A", "#NV", "#####"] {
        let found = grids(format!("1,2\n{error},4\n5,6"));
        assert!(found.as_ref().is_err_and(|it| it.contains("cell (1, 0)")), "{error}: {found:?}");
    }
}

#[test]
fn code_without_a_grid_is_said_to_have_none() {
    let code = "class Solution {\n  int f(int[][] d) {\n    int m = d.length;\n    return Math.max(1, m - 1);\n  }\n}\n";
    for code in [
        code,
        "print(solve(3))",
        "best = max([1, 2, 3])",
        "show(area(\n  12\n))",
        "wait(task,\n  30,\n  60\n);",
        "year = rf'[0-9]{{4}}-\\d{{1,2}}'",
        "queue = []\nqueue.append([0, 0])",
        "def f(x)\n  1\nend",
        "int need[99][99] = {{0}};",
        "fn f() {\n    let seen = [0; 26];\n}",
        "all.add(cells[0]);\nall.add(cells[1]);",
    ] {
        let found = grids(code);
        assert!(found.as_ref().is_err_and(|it| it.contains("no grid")), "{code}: {found:?}");
    }
}

#[test]
fn a_picture_with_a_damaged_chunk_is_called_damaged() {
    let mut bytes = fs::read(cases().join("../fixtures/v1/dungeon.png")).unwrap();
    let text = bytes.windows(4).position(|it| it == b"iTXt" || it == b"zTXt").unwrap();
    bytes[text + 30] ^= 1;
    let found = grids(bytes);
    assert!(found.as_ref().is_err_and(|error| error.contains("damaged")), "{found:?}");
}

fn samples() -> Vec<Vec<u8>> {
    let folders =
        ["misread", "doubtful", "maps", "text", "tiled", "../fixtures/v1", "../fixtures/v2"];
    let entries = folders.iter().flat_map(|folder| fs::read_dir(cases().join(folder)).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .filter_map(|path| fs::read(path).ok())
        .filter(|bytes| bytes.len() < 16_000)
        .collect()
}

const SPLICES: [&str; 22] = [
    "",
    "0",
    "-1",
    "9",
    "4294967295",
    "-9223372036854775808",
    "1e308",
    "\"",
    "\\",
    "\n",
    ",",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "&",
    "é",
    "null",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: std::env::var("PROPTEST_CASES").map_or(64, |cases| cases.parse().unwrap()), ..ProptestConfig::default() })]

    /// `PROPTEST_CASES` makes a long run of it.
    #[test]
    fn whatever_is_read_from_a_damaged_file_can_be_saved(
        edits in prop::collection::vec((any::<Index>(), 0..3usize, select(&SPLICES[..])), 1..4)
    ) {
        thread_local!(static SAMPLES: Vec<Vec<u8>> = samples());
        for mut bytes in SAMPLES.with(Clone::clone) {
            for (place, length, splice) in &edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..(start + length).min(bytes.len()), splice.bytes());
            }
            for reading in format::read(&bytes).into_iter().flatten().filter(|it| it.dungeon.grid.size().cells() < 1000) {
                let mut saved = Vec::new();
                format::write_json(&reading.dungeon, &mut saved).unwrap();
                prop_assert_eq!(&format::read(&saved).unwrap()[0].dungeon.grid, &reading.dungeon.grid);
            }
        }
    }
}
