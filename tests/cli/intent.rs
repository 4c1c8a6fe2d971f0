//! `verify` and `fit`, and a level's intent in every format.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{folder_with, run, run_in};

fn kinds() -> Value {
    json!([
        {"name": "Rat", "value": -1},
        {"name": "Goblin", "value": -3},
        {"name": "Spikes", "value": -3},
        {"name": "Demon", "value": -9},
    ])
}

/// A level that is meant to need `hp` by way of RRD. As it is, it needs 13.
fn level(hp: i32) -> Value {
    json!({
        "title": "The Gate",
        "intent": {"route": "RRD", "hp": hp, "gap": 1},
        "locked": [[0, 1]],
        "cell_kinds": [[null, "Spikes", null], [null, null, null]],
        "dungeon": [[0, -3, -9], [null, null, 0]],
    })
}

fn dungeon(hp: i32) -> String {
    let mut dungeon = level(hp);
    dungeon["version"] = 3.into();
    dungeon["kinds"] = kinds();
    dungeon.to_string()
}

fn pack(levels: &[Value]) -> String {
    json!({"format": "dungeonlab", "version": 3, "kinds": kinds(), "levels": levels}).to_string()
}

fn read(folder: &TempDir, name: &str) -> Value {
    run_in(folder, &format!("convert {name} -"), "").json()
}

#[test]
fn verify_names_each_level_at_fault_and_why() {
    let levels = [
        level(13),
        level(4),
        json!({"dungeon": [[0, null, 0]]}),
        json!({"start_hp": 3, "dungeon": [[-3]]}),
        json!({"max_hp": 3, "dungeon": [[-3]]}),
    ];
    let ran = run("verify -", &pack(&levels));
    let expected = "standard input: level 2 (The Gate): it needs 13 HP, not 4\n\
        standard input: level 3: it has no route\n\
        standard input: level 4: its start HP of 3 is below the 4 that it needs\n\
        standard input: level 5: it has no route (the maximum is 3 HP, and 4 would open a route)\n";
    assert_eq!((ran.code, ran.out.as_str()), (1, expected));

    let expected = json!({
        "file": "-", "level": 2, "title": "The Gate",
        "can_be_won": true, "intent": "broken", "reasons": ["it needs 13 HP, not 4"],
    });
    assert_eq!(run("verify - --level 2 --json", &pack(&levels)).json(), expected);
    let ran = run("verify - --level 1", &pack(&levels));
    assert_eq!((ran.code, ran.out.as_str()), (0, ""));
}

#[test]
fn verify_goes_on_past_a_file_that_cannot_be_read() {
    let ran = run_in(&folder_with(&[("a.json", &dungeon(4))]), "verify gone.json a.json", "");
    assert_eq!((ran.code, ran.out.as_str()), (2, "a.json: it needs 13 HP, not 4\n"));
    assert!(ran.err.contains("gone.json"), "{}", ran.err);
}

#[test]
fn fit_mends_a_pack_in_place_and_says_what_changed_in_kinds() {
    let folder = folder_with(&[("p.json", &pack(&[level(13), level(4), level(5)]))]);
    let ran = run_in(&folder, "fit p.json --level 2 -o p.json", "");
    let expected =
        "dungeonlab: p.json: level 2 (The Gate): 1 cell changed\n  (0, 2) Demon → floor\n";
    assert_eq!((ran.code, ran.err.as_str()), (0, expected));
    assert!(run_in(&folder, "verify p.json", "").out.starts_with("p.json: level 3"));

    assert!(run_in(&folder, "fit p.json -o p.json", "").err.contains("Demon → Rat"));
    assert_eq!(run_in(&folder, "verify p.json", "").code, 0);
    assert_eq!(read(&folder, "p.json")["levels"][0], level(13));
    assert!(run_in(&folder, "fit p.json -o p.json", "").err.contains("no intent is broken"));
}

#[test]
fn fit_writes_nothing_if_one_level_cannot_be_mended() {
    let folder = folder_with(&[("p.json", &pack(&[level(4), level(40)]))]);
    let ran = run_in(&folder, "fit p.json -o out.json", "");
    ran.assert_failed(1, &["level 2", "the nearest is 31", "any values", "nothing is written"]);
    assert!(!ran.err.contains("changed") && !folder.path().join("out.json").exists());

    assert_eq!(run_in(&folder, "fit p.json --any-values -o out.json", "").code, 0);
    assert_eq!(run_in(&folder, "solve out.json --level 2", "").out, "40\n");
    let cells = &read(&folder, "out.json")["levels"][1]["dungeon"][0];
    assert_eq!([&cells[0], &cells[1]], [0, -3]);
}

#[test]
fn tuning_to_a_route_spares_locked_cells_and_the_knights_own() {
    let level = json!({"version": 3, "locked": [[0, 1], [0, 3]], "dungeon": [[-1, -1, -1, -1]]});
    let ran = run("tune - --hp 7 --route keep -o -", &level.to_string());
    assert_eq!(ran.json()["dungeon"], json!([[-1, -1, -3, -1]]));
}

#[test]
fn fit_asks_before_it_loses_anything_in_its_input() {
    let folder = folder_with(&[("a.csv", &dungeon(4))]);
    run_in(&folder, "fit a.csv -o a.csv", "").assert_failed(2, &["--overwrite"]);
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), dungeon(4));
    assert_eq!(run_in(&folder, "fit a.csv -o a.csv --overwrite", "").code, 0);
}

#[test]
fn an_intent_and_locks_survive_every_format_and_a_fit_in_place() {
    for extension in ["json", "html", "png", "tmx", "tmj", "ldtk"] {
        let (folder, name) = (folder_with(&[]), format!("a.{extension}"));
        let succeed = |arguments: String, input: &str| {
            let ran = run_in(&folder, &arguments, input);
            assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
        };
        let expect = |expected: &Value| {
            let read = run_in(&folder, &format!("convert {name} - --level 1"), "").json();
            for key in ["intent", "locked", "cell_kinds", "dungeon"] {
                assert_eq!(read[key], expected[key], "{key} in {name}");
            }
        };
        let mut expected = level(4);
        succeed(format!("convert - {name}"), &dungeon(4));
        expect(&expected);

        succeed(format!("fit {name} -o {name}"), "");
        expected["dungeon"][0][2] = 0.into();
        expect(&expected);

        expected["intent"]["hp"] = 7.into();
        expected["locked"] = json!([[0, 0], [1, 2]]);
        (expected["version"], expected["kinds"]) = (3.into(), kinds());
        succeed(format!("convert - {name}"), &expected.to_string());
        expect(&expected);
    }
}

#[test]
fn a_pack_is_fitted_in_place_in_every_format_that_holds_one() {
    for name in ["p.html", "p.png", "p.ldtk"] {
        let folder = folder_with(&[]);
        run_in(&folder, &format!("convert - {name}"), &pack(&[level(4), level(7)]));
        let ran = run_in(&folder, &format!("fit {name} -o {name}"), "");
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_eq!(run_in(&folder, &format!("verify {name}"), "").code, 0);
        let second = &read(&folder, name)["levels"][1];
        assert_eq!([&second["intent"], &second["locked"]], [&level(7)["intent"], &json!([[0, 1]])]);
    }
}
