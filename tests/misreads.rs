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

#[test]
fn every_sample_has_its_expected_outcome() {
    let expected = fs::read(cases().join("misread/expected.json")).unwrap();
    let causes = [
        ("sheet-error-first.csv", "cell (1, 0), #SPILL!, is not a number"),
        ("far-column.csv", "8,192"),
        ("not-a-number.json", "cell (0, 1), \"NaN\", is not a number"),
    ];
    for (name, outcome) in serde_json::from_slice::<Map<_, _>>(&expected).unwrap() {
        let found = grids(fs::read(cases().join("misread").join(&name)).unwrap());
        if let Some((_, cause)) = causes.iter().find(|(bad, _)| *bad == name) {
            assert!(found.as_ref().is_err_and(|error| error.contains(cause)), "{name}: {found:?}");
        } else if let Some(Value::Array(readings)) = outcome.get("readings") {
            let are_offered = |found: &Vec<_>| readings.iter().all(|it| found.contains(it));
            assert!(found.as_ref().is_ok_and(are_offered), "{name}: {found:?}");
        } else {
            assert_eq!(found, Ok(vec![outcome["dungeon"].clone()]), "{name}");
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
fn a_spreadsheet_error_in_any_language_is_no_comment() {
    for error in ["#WERT!", "#¡DIV/0!", "#NOM?", "#Н/Д", "#N/A", "#NV", "#####"] {
        let found = grids(format!("1,2\n{error},4\n5,6"));
        assert!(found.as_ref().is_err_and(|it| it.contains("cell (1, 0)")), "{error}: {found:?}");
    }
}

#[test]
fn code_without_a_grid_is_said_to_have_none() {
    let code = "class Solution {\n  int f(int[][] d) {\n    int m = d.length;\n    return Math.max(1, m - 1);\n  }\n}\n";
    let found = grids(code);
    assert!(found.as_ref().is_err_and(|error| error.contains("no grid")), "{found:?}");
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
    let folders = ["misread", "maps", "text", "tiled", "../fixtures/v1", "../fixtures/v2"];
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
