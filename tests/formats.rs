//! The readers, through the library's public interface.

use std::path::{Path, PathBuf};

use dungeonlab::format::{self, Origin, Reading};
use dungeonlab::{Cell, Grid, Hp, Size};
use serde_json::{Value, json};

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(relative)
}

fn cells(readings: &[Reading]) -> Value {
    let rows = |grid: &Grid| -> Value {
        grid.rows()
            .map(|row| row.iter().map(|cell| json!(cell.value())).collect::<Value>())
            .collect()
    };
    readings.iter().map(|reading| rows(&reading.dungeon.grid)).collect()
}

#[track_caller]
fn assert_readings(text: &str, expected: Value) {
    let readings =
        format::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(cells(&readings), expected, "{text:?}");
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, cause: &str) {
    let shown: String = String::from_utf8_lossy(input.as_ref()).chars().take(200).collect();
    match format::read(input.as_ref()) {
        Ok(readings) => panic!("{shown:?} was read as {}", cells(&readings)),
        Err(error) => assert!(error.to_string().contains(cause), "{shown:?}: {error}"),
    }
}

/// What the message for each bad sample has to say.
const CAUSES: [(&str, &str); 9] = [
    ("ragged.json", "row 1 has 2 cells where row 0 has 3"),
    ("fraction.csv", "cell (0, 1), -7.5, is not a whole number"),
    ("typo.csv", "cell (1, 1), 1O, is not a number"),
    ("typo-first-row.csv", "cell (0, 2), O, is not a number"),
    ("too-large.json", "cell (1, 2) is past the limit"),
    ("cut-off.json", "cut off"),
    ("numpy-elided.txt", "cells were left out (...)"),
    ("empty-grid.json", "a dungeon needs at least one cell"),
    ("newer.json", "version 99 needs a newer Dungeon Lab"),
];

#[test]
fn every_sample_file_has_its_expected_outcome() {
    for (folder, total) in [("cases/text", 42), ("cases/tiled", 24)] {
        let expected = std::fs::read(path(folder).join("expected.json")).unwrap();
        let expected: serde_json::Map<String, Value> = serde_json::from_slice(&expected).unwrap();
        assert_eq!(expected.len(), total);
        for (name, outcome) in expected {
            let found =
                format::read_file(path(folder).join(&name)).map(|readings| cells(&readings));
            match (CAUSES.iter().find(|(bad, _)| *bad == name), found) {
                (Some((_, cause)), Err(error)) => {
                    assert!(error.to_string().contains(cause), "{name}: {error}")
                }
                (_, found) => {
                    let expected =
                        outcome.get("readings").cloned().unwrap_or(json!([outcome["dungeon"]]));
                    assert_eq!(found.map_err(|error| error.to_string()), Ok(expected), "{name}");
                }
            }
        }
    }
}

#[test]
fn version_1_comes_back_byte_for_byte() {
    let stored = std::fs::read(path("fixtures/v1/dungeon.json")).unwrap();
    let [reading] = &format::read(&stored).unwrap()[..] else { panic!("one reading") };
    let details = &reading.dungeon.details;
    assert_eq!(
        (reading.origin, details.puzzle, details.start_hp.map(Hp::get)),
        (Origin::Native, true, Some(9))
    );
    assert_eq!(details.title, "The \"Salt\" Cellar 地下城");
    let mut written = Vec::new();
    format::write_json(&reading.dungeon, &mut written).unwrap();
    assert_eq!(String::from_utf8(written), String::from_utf8(stored));
}

#[test]
fn a_version_1_picture_opens_whole() {
    let [picture, json] = ["png", "json"].map(|end| {
        format::read_file(path(&format!("fixtures/v1/dungeon.{end}"))).unwrap().remove(0)
    });
    assert_eq!((picture.origin, picture.dungeon), (Origin::Imported, json.dungeon));
}

#[test]
fn stored_maps_projects_and_pages_open_whole() {
    let dungeon = format::read_file(path("fixtures/v1/dungeon.json")).unwrap().remove(0).dungeon;
    for end in ["tmx", "tmj"] {
        let map = format::read_file(path(&format!("fixtures/v1/dungeon.{end}")))
            .unwrap()
            .remove(0)
            .dungeon;
        // That version left unknown keys out of a map.
        assert_eq!(
            (map.grid, map.details.title, map.details.notes),
            (dungeon.grid.clone(), dungeon.details.title.clone(), dungeon.details.notes.clone())
        );
        assert_eq!((map.details.puzzle, map.details.start_hp), (true, dungeon.details.start_hp));
    }
    let [pack, page, project] = ["json", "html", "ldtk"].map(|end| {
        format::read_pack(&std::fs::read(path(&format!("fixtures/v2/pack.{end}"))).unwrap())
            .unwrap()
    });
    assert_eq!([page, project], [pack.clone(), pack]);
    let chosen = format::read_file(path("fixtures/v2/chosen-tiles.tmx")).unwrap();
    assert_eq!(cells(&chosen), json!([[[0, -5, -5], [null, 0, -5], [null, null, 0]]]));
}

#[test]
fn only_strict_json_of_our_shape_may_be_written_over() {
    for (text, origin) in [
        ("[[1, null]]", Origin::Native),
        ("[[1.0, 2]]", Origin::Native),
        ("{\"version\": 1.0, \"start_hp\": 9.0, \"dungeon\": [[1]]}", Origin::Native),
        ("\u{FEFF}{\"dungeon\": [[1e2]]}", Origin::Native),
        ("{\"dungeon\": [[1],]}", Origin::Imported),
        ("{\"Dungeon\": [[1]]}", Origin::Imported),
        ("{\"grid\": [[1]]}", Origin::Imported),
        ("{\"format\": \"other\", \"version\": 7, \"dungeon\": [[1]]}", Origin::Imported),
        ("[[1]] // mine", Origin::Imported),
        ("[[[1]]]", Origin::Imported),
        ("1,2", Origin::Imported),
    ] {
        assert_eq!(format::read(text.as_bytes()).unwrap()[0].origin, origin, "{text}");
    }
    let typed = format::read_file(path("cases/text/notepad.json")).unwrap();
    assert_eq!(typed[0].dungeon.details.title, "地下城");
}

#[test]
fn a_file_that_is_not_valid_text_is_read_but_never_native() {
    for bytes in [&b"{\"title\": \"H\xF6hle\", \"dungeon\": [[1, 2]]}"[..], b"H\xF6hle 2\n1,2"] {
        let readings = format::read(bytes).unwrap();
        assert_eq!((cells(&readings), readings[0].origin), (json!([[[1, 2]]]), Origin::Imported));
    }
    assert_refused(b"1\0,\x002\0", "UTF-16 text with no byte order mark");
    assert_refused(b"\xFF\xFE1\0,\x002", "damaged or cut off");
}

#[test]
fn the_summary_says_what_was_skipped() {
    let readings = format::read(b"Crypt\n4,-7,0\n# 1,1,1\n-1,12,-9\n").unwrap();
    assert_eq!(
        readings[0].summary,
        "2 × 3 table at line 2; 1 heading line skipped; 1 comment skipped"
    );
}

#[test]
fn many_spellings_of_one_grid() {
    for text in [
        "np.array([[4, -7, 0], [-1, 12, -9]], dtype=np.int64)",
        "[[np.int64(4), np.int64(-7), np.int64(0)], [np.int64(-1), np.int64(12), np.int64(-9)]]",
        "var d = new List<List<int>> { new List<int> { 4, -7, 0 }, new() { -1, 12, -9 } };",
        "int[,] d = new int[2,3] { {4, -7, 0}, {-1, 12, -9} };",
        "d := [2][3]int{[3]int{4, -7, 0}, [3]int{-1, 12, -9}}",
        "assertEquals(1, solve(List.of(List.of(4L, -7L, 0L), List.of(-1L, 12L, -9L))));",
        "fn main() {\n let d = &[&[4_i32, -7, 0], &[-1, 12, -9]];\n println!(\"{}\", f(g(3)));\n}",
        "[[4; -7; 0]; [-1; 12; -9]]",
        "[ [4, (-7), 0] -- top\n, [(-1), 12, (-9)]\n]",
        "(define d '((4 -7 0) (-1 12 -9)))",
        "A = [4, -7, 0\n     -1, 12, -9]; % two rows",
        "[[4, -7, 0],\n// [9, 9, 9],\n [-1, 12, -9]] /* was [[1]] */",
        "/**\n * [[4, -7, 0],\n *  [-1, 12, -9]]\n */",
        "1) See (the rules :) [here](https://example.com/a).\n```\n[[4,-7,0],[-1,12,-9]]\n```\n1\n",
        "{'title': 'Room #1', 'dungeon': [['4', '-7', '0'], [-1, 1.2e1, -900e-2]]}",
        "[4, -7, 0]\n[-1, 12, -9]",
        "4,-7,0;-1,12,-9",
        "4 -7 0; -1 12 -9",
        "4;-7;0\r-1;12;-9\r",
        "sep=;\n4.0;-7.0;0.0\n-1;12;-9",
        "4,0\t–7,0\t0,0\n−1,0\t+12,0\t-9,0",
        "\"4\",\"-7\",\"0\"\n\n\"-1\",\"12\",\"-9\"",
        "Level 2\n4 -7 0\n-1 12 -9\nOutput: 1",
        "Exported 2026-01-05 10:30\na,b,c\n4,-7,0\n-1,12,-9\n",
        "# was [[1, 2]]\n4 -7 0  # the top row\n-1 12 -9",
        "# 4 -7 0\n# -1 12 -9",
        ",,,\n,4,-7,0\n,-1,12,-9",
        "    0   1  2\n0   4  -7  0\n1  -1  12 -9",
        ",a,b,c\n0,4,-7,0\n1,-1,12,-9",
        ";0,0;1,0;2,0\n0,0;4;-7;0\n1,0;-1;12;-9",
        "| r\\c | 1 | 2 | 3 |\n|:-:|:-:|:-:|:-:|\n| 1 | **4** | -7 | 0 |\n| 2 | -1 | 12 | -9 |",
        "┌────┬────┬────┐\n│  4 │ -7 │  0 │\n├────┼────┼────┤\n│ -1 │ 12 │ -9 │\n└────┴────┴────┘",
        "2\n3\n4 -7 0\n-1 12 -9",
        "3 2\n4 -7 0\n-1 12 -9",
        "2 3\n4 -7 0 -1 12 -9",
        "4.000000000000000000e+00 -7.0e+00 0.0e+00\n-1.0e+00 1.2e+01 -9.0e+00",
    ] {
        assert_readings(text, json!([[[4, -7, 0], [-1, 12, -9]]]));
    }
}

#[test]
fn thousands_and_walls() {
    assert_readings("1.000;2,0\nWall;x", json!([[[1000, 2], [null, null]]]));
    assert_readings("1.000,\"2,000\"", json!([[[1, 2000]]]));
    assert_readings(
        "1 500\t2'500\nNULL\t-100\u{202F}000",
        json!([[[1500, 2500], [null, -100_000]]]),
    );
    assert_readings("1,100\n2,200", json!([[[1, 100], [2, 200]], [[1100], [2200]]]));
    assert_readings("[[1_000, Some(3), None]]", json!([[[1000, 3, null]]]));
    assert_readings("Row0 0 1 2\nRow1 5 6 7", json!([[[0, 1, 2], [5, 6, 7]]]));
}

#[test]
fn doubts_are_listed_and_not_settled() {
    assert_readings("1.000 5\n3 4", json!([[[1, 5], [3, 4]], [[1000, 5], [3, 4]]]));
    assert_readings("1,000\n5", json!([[[1000], [5]], [[1], [5]]]));
    assert_readings("1,2,\n3,4,5", json!([[[1, 2, 0], [3, 4, 5]], [[1, 2, null], [3, 4, 5]]]));
    assert_readings("2\n1 2\n5 6\n2 1\n7\n8", json!([[[5, 6]], [[7], [8]]]));
    assert_readings(
        "5 6\n7 8\n\n9 9\n8 8",
        json!([[[5, 6], [7, 8], [9, 9], [8, 8]], [[5, 6], [7, 8]], [[9, 9], [8, 8]]]),
    );
    assert_readings("id,a\n0,5\n1,6", json!([[[0, 5], [1, 6]], [[5], [6]]]));
    assert_readings("[[[1]], [[2]]]", json!([[[1]], [[2]]]));
}

#[test]
fn no_cell_is_dropped_invented_or_rounded() {
    for (text, cause) in [
        ("[[1.0000000000000000001]]", "not a whole number"),
        ("{\"dungeon\": [[1, 2], [3, 4], 5]}", "5 stands between the rows"),
        ("{\"dungeon\": [[1, \"two\"]]}", "cell (0, 1), \"two\", is not a number"),
        ("{\"dungeon\": [[1, 2]], \"notes\": \"The end is mis", "cut off"),
        ("[[1,2],[3,4]],[5,6]]", "closes the grid before its last row"),
        ("[[1,2],[3,4),[5,6]]", "closes nothing"),
        ("[[1,2],[[3,4]],[5,6]]", "same depth"),
        ("[[1,2],[3,4]", "cut off"),
        ("listOf(listOf(1, 2), listOf(3,", "cut off"),
        ("[[1, 2 3], [4, 5, 6]]", "no comma before it"),
        ("[[1,000], [2,000]]", "thousands separator"),
        ("vec![vec![0; 3], vec![1; 3]]", "[value; count]"),
        ("vec![vec![0; 3]; 2]", "2 stands between the rows"),
        ("[1, 2, 3]", "flat list"),
        ("a = [[1,2],[3,4O]]\nb = [[1]]", "line 1: cell (1, 1), 4O"),
        ("4,-1,000,0", "thousands separator"),
        ("4,#N/A,0\n1,#N/A,3", "cell (0, 1), #N/A"),
        ("4 0 #\n1 2 #", "cell (0, 2), #"),
        ("4,abc,def\n1,2,3", "cell (0, 1), abc"),
        ("abc,4,5\n1,2,3", "cell (0, 0), abc"),
        ("1O\n4\n5", "cell (0, 0), 1O"),
        ("4\nfive\n6", "cell (1, 0), five"),
        ("1,2,3\n4,5\n6,7,8", "line 2: row 1 has 2 cells"),
        ("dp: 7 5 2\n6 11 5", "dp:"),
        ("1,2\n-,-\n3,4", "cell (1, 0), -"),
        ("1 2\n...\n3 4", "left out"),
        ("1,inf", "cell (0, 1) is ∞"),
        ("", "no text at all"),
        ("Hello", "no grid found"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn bad_fields_are_named() {
    assert_refused(r#"{"dungeon": {"cells": 1}, "version": 4}"#, "version 4 needs a newer");
    assert_refused(r#"{"dungeon": [[1]], "title": 5}"#, "\"title\" is 5, but must be text");
    assert_refused(r#"{"dungeon": [[1]], "start_hp": 0}"#, "\"start_hp\"");
    assert_refused(r#"{"dungeon": [[1]], "dungeon": [[2]]}"#, "appears twice");
    assert_refused(r#"{"format": "dungeonlab"}"#, "\"dungeon\" is missing");
    assert_refused("{\"format\": \"dungeonlab\",\n \"dungeon\": [[1 2]]}", "line 2, column 17");
}

#[test]
fn the_limits_hold() {
    let row = |cells: usize| vec!["0"; cells].join(",");
    assert_readings(&format!("[[{}]]", row(8192)), json!([[vec![0; 8192]]]));
    for text in
        [format!("[[{}]]", row(8193)), format!("x = [[{}]]", row(20_000)), row(8193), row(40_000)]
    {
        assert_refused(text, "8,192 columns");
    }
    for text in [format!("[{}[0]]", "[0],".repeat(8192)), "0\n".repeat(8193), "0\n".repeat(200_000)]
    {
        assert_refused(text, "8,192 rows");
    }
    let nest = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    for text in [
        nest(65),
        "[".repeat(1_000_000),
        format!("{{\"dungeon\": {}}}", nest(100_000)),
        format!("{{\"dungeon\": [[1]], \"x\": {}}}", nest(64)),
    ] {
        assert_refused(text, "64 levels");
    }
    assert_readings(&format!("{{\"dungeon\": [[1]], \"x\": {}}}", nest(63)), json!([[[1]]]));

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(format::read_file(huge.path()).unwrap_err().to_string().contains("1 GiB"));
}

#[test]
fn other_files_are_told_what_they_are() {
    assert_refused(b"PK\x03\x04....xl/workbook.xml", "Excel workbook");
    assert_refused(b"%PDF-1.7 [[1]]", "PDF");
    assert_refused(b"\x7FELF\x02\x01\x01\0\0", "binary file");
    assert_refused("<svg>1 2\n3 4</svg>", "SVG");
    assert_refused(std::fs::read(path("cases/tiled/hp.png")).unwrap(), "no dungeon in it");
    assert_refused(&std::fs::read(path("fixtures/v1/dungeon.png")).unwrap()[..90], "cut off");
    for name in ["hp.tsx", "hp.tsj"] {
        assert_refused(std::fs::read(path("cases/tiled").join(name)).unwrap(), "Tiled tileset");
    }
}

fn map(layers: &[&str]) -> String {
    let layer = |data: &&str| {
        format!(
            r#"<layer name="L" width="2" height="1"><data encoding="csv">{data}</data></layer>"#
        )
    };
    let tile = |id, hp| {
        format!(
            r#"<tile id="{id}"><properties><property name="hp" value="{hp}"/></properties></tile>"#
        )
    };
    let tiles = tile(0, "-4") + &tile(2, "1.5");
    format!(
        r#"<map><tileset firstgid="1">{tiles}</tileset>{}</map>"#,
        layers.iter().map(layer).collect::<String>()
    )
}

#[test]
fn tiled_doubts_and_faults() {
    assert_readings(&map(&["1,0", "2,2", "0,1"]), json!([[[-4, null]], [[null, -4]], [[-4, -4]]]));
    assert_readings(&map(&["1,2"]), json!([[[-4, 0]], [[-4, null]]]));
    assert_refused(map(&["2,2"]), "add an int property named hp");
    assert_refused(map(&["1,3"]), "the hp of cell (0, 1)");
    assert_refused(map(&["1,1,1"]), "more tiles");
    assert_refused(map(&["1,1"]).replace("width=\"2\"", "width=\"4000000000\""), "8,192 columns");
    assert_refused(map(&["1,1"]).replace("</map>", ""), "cut off");

    let folder = tempfile::tempdir().unwrap();
    let alone = folder.path().join("alone.tmx");
    std::fs::copy(path("cases/tiled/ext_tsx.tmx"), &alone).unwrap();
    let message = format::read_file(alone).unwrap_err().to_string();
    assert!(message.contains("hp.tsx") && message.contains("Embed Tileset"), "{message}");
}

#[test]
fn a_file_cut_off_at_any_byte_is_refused() {
    for name in ["fixtures/v1/dungeon.json", "cases/tiled/zlib.tmx", "cases/tiled/csv.tmj"] {
        let whole = std::fs::read(path(name)).unwrap();
        for length in 0..whole.trim_ascii_end().len() {
            assert!(format::read(&whole[..length]).is_err(), "{name} at {length}");
        }
    }
}

#[test]
fn csv_has_one_line_a_row() {
    let mut written = Vec::new();
    format::write_csv(&Grid::filled(Size::new(2, 2).unwrap(), Cell::WALL), &mut written).unwrap();
    assert_eq!(written, b"X,X\nX,X\n");
}
