//! `results`.

use super::*;

const PACK: &str = r#"{"format": "dungeonlab", "version": 2, "title": "Crypt", "levels": [
    {"dungeon": [[-2,-3,3],[-5,-10,1],[10,30,-5]]}, {"dungeon": [[0,-5],[-1,0]]}]}"#;
/// Its attempts are D, RD and RRDD in the first level, and DR in the second.
const SAVED: &str = include_str!("../fixtures/v3/saved-results.json");

fn folder() -> TempDir {
    let other = SAVED.replacen("\"id\":\"", "\"id\":\"0", 1).replace("\"RD\",\"RRDD\"", "\"D\"");
    folder_with(&[("pack.json", PACK), ("a.json", SAVED), ("b.json", &other)])
}

#[test]
fn each_level_gets_a_line_and_each_player_counts_once() {
    let ran = run_in(&folder(), "results pack.json a.json b.json a.json --json", "");
    let lines: Vec<Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    let expected = [
        json!({"level": 1, "players": 2, "attempts": 5, "wins": 1, "first_try_wins": 0, "wrong_turn": [1, 0], "set_aside": 0}),
        json!({"level": 2, "players": 2, "attempts": 2, "wins": 2, "first_try_wins": 2, "wrong_turn": null, "set_aside": 0}),
    ];
    assert_eq!((ran.code, &lines[..]), (0, &expected[..]));
    assert!(ran.err.contains("counted once"));
    assert_eq!(
        run_in(&folder(), "results pack.json - --level 2", SAVED).out,
        "level 2: 1 player, 1 attempt, 1 win, 1 at the first try\n"
    );
}

#[test]
fn a_changed_level_is_set_aside() {
    let ran = run_in(&folder(), "results - a.json --level 1 --json", &PACK.replace("30", "31"));
    assert_eq!((&ran.json()["players"], &ran.json()["set_aside"]), (&json!(0), &json!(1)));
    assert!(ran.err.contains("level 1 has changed since"), "{}", ran.err);
}

#[test]
fn the_wrong_files_are_named() {
    run_in(&folder(), "results - a.json", TRAP).assert_failed(2, &["a.json", "“Crypt”"]);
    run_in(&folder(), "results pack.json pack.json", "").assert_failed(2, &["no playtest results"]);
    run_in(&folder(), "solve a.json", "").assert_failed(2, &["playtest results, and no dungeon"]);
    run_in(&folder(), "results pack.json -", &SAVED.replace("RRDD", "RRRD"))
        .assert_failed(2, &["damaged", "level 1, attempt 3"]);
}
