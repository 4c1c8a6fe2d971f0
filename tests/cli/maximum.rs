//! The subcommands on levels that have a maximum HP.

use std::fs;

use serde_json::{Value, json};

use crate::{folder_with, run, run_in};

/// It needs 1 HP by way of RRDD. With a maximum of 6 it needs 4 by way of DDRR, and with 3 it has
/// no route.
fn cells() -> Value {
    json!([[0, 9, -6], [-2, null, 0], [0, 0, -1]])
}

fn with_maximum(max_hp: i32) -> String {
    json!({"version": 3, "max_hp": max_hp, "dungeon": cells()}).to_string()
}

/// Its levels have maximums of 6, which is the pack's, and of 8 and 3.
fn pack() -> String {
    let own = |max_hp: i32| json!({"max_hp": max_hp, "dungeon": cells()});
    json!({"version": 3, "max_hp": 6, "levels": [{"dungeon": cells()}, own(8), own(3)]}).to_string()
}

#[test]
fn solve_follows_a_maximum_and_gives_the_least_that_opens_a_route() {
    assert_eq!(run("solve - --level 1 --table", &pack()).out, "4\n\n4 ∞ ∞\n4 ∞ 2\n2 2 2\n");
    let expected = json!({
        "rows": 3, "columns": 3, "min_hp": 1, "route": "RRDD",
        "max_hp": 8, "least_max_hp": null, "wasted": [{"cell": [0, 1], "hp": 2}],
    });
    assert_eq!(run("solve - --level 2 --json", &pack()).json(), expected);
    let closed = run("solve - --level 3", &pack());
    assert_eq!(
        (closed.code, &*closed.out),
        (1, "no route\nthe maximum is 3 HP, and 4 would open a route\n")
    );
    let walled = run("solve -", r#"{"version": 3, "max_hp": 3, "dungeon": [[0, null]]}"#);
    assert_eq!((walled.code, &*walled.out), (1, "no route\n"));
}

#[test]
fn analyze_and_list_follow_each_level_s_maximum() {
    let analysis = run("analyze - --json --hp 50", &with_maximum(6)).json();
    assert_eq!(
        ["hp", "unique", "greedy_survives", "runner_up_hp"].map(|key| &analysis[key]),
        [&json!(6), &json!(true), &json!(false), &Value::Null]
    );
    assert!(run("analyze -", &with_maximum(8)).out.contains("2 HP of healing is wasted at (0, 1)"));
    let closed = run("analyze -", &with_maximum(3));
    assert!(closed.code == 1 && closed.out.contains("4 would open a route"), "{}", closed.out);

    let numbers = |line: &str| {
        let level: Value = line.parse().unwrap();
        ["min_hp", "max_hp", "least_max_hp"].map(|key| level[key].as_i64())
    };
    assert_eq!(
        run("list - --json", &pack()).out.lines().map(numbers).collect::<Vec<_>>(),
        [[Some(4), Some(6), None], [Some(1), Some(8), None], [None, Some(3), Some(4)]]
    );
    assert!(run("list - --level 1", &pack()).out.contains("fails\tthe maximum is 6 HP\t"));
}

#[test]
fn what_teaches_the_classic_problem_says_that_the_maximum_is_set_aside() {
    const SET_ASIDE: &str = "maximum of 6 HP is set aside";
    let folder = folder_with(&[("a.json", &pack())]);
    let solved = run_in(&folder, "solve a.json --level 1 --method memo --json --table", "");
    assert_eq!(["min_hp", "max_hp_set_aside"].map(|key| solved.json()[key].clone()), [1, 6]);
    let checked = run_in(&folder, "check a.json --level 1 -", &solved.out);
    let taught = run_in(&folder, "lesson a.json --level 1 --method table -o a.html", "");
    for ran in [solved, checked, taught] {
        assert!(ran.code == 0 && ran.err.contains(SET_ASIDE), "{}", ran.err);
    }
    let slides = fs::read_to_string(folder.path().join("a.html")).unwrap();
    // Each element of a deck lists the runs of slides that show it.
    let lists = slides
        .lines()
        .filter(|line| line.contains(SET_ASIDE))
        .filter_map(|line| line.split('"').nth(1));
    let runs = lists.flat_map(str::split_whitespace).filter_map(|run| run.split_once('-'));
    let mut showing: Vec<usize> = runs
        .flat_map(|(first, last)| first.parse::<usize>().unwrap()..=last.parse().unwrap())
        .collect();
    showing.sort();
    assert!(
        slides.contains(r#"data-slides="9""#) && showing.iter().copied().eq(1..=9),
        "{showing:?}"
    );
}

#[test]
fn pack_says_what_its_maximum_does_to_a_level_that_had_none() {
    let files = [
        ("pack.json", &*pack()),
        ("own.json", &with_maximum(8)),
        ("potion.json", &cells().to_string()),
        ("ogre.csv", "0,-9\n"),
    ];
    let packed =
        run_in(&folder_with(&files), "pack potion.json pack.json own.json ogre.csv -o -", "");
    assert_eq!(
        packed.err.lines().filter(|line| line.contains("maximum")).collect::<Vec<_>>(),
        [
            "dungeonlab: potion.json: as level 1, it takes the pack's maximum of 6 HP, and now \
             needs 4 HP, where it needed 1",
            "dungeonlab: ogre.csv: as level 6, it takes the pack's maximum of 6 HP, and now has \
             no route, where it needed 10 HP",
        ]
    );
}

#[test]
fn a_pack_that_joins_another_keeps_its_maximum() {
    let unlimited = json!({"version": 2, "levels": [{"dungeon": cells()}]}).to_string();
    let folder = folder_with(&[("a.json", &unlimited), ("b.json", &pack())]);
    let packed = run_in(&folder, "pack a.json b.json -o -", "");
    let answers = [1, 2].map(|level| run(&format!("solve - --level {level}"), &packed.out).out);
    assert_eq!((answers, &*packed.err), (["1\n".into(), "4\n".into()], ""));
}

#[test]
fn convert_keeps_a_pack_s_maximum_with_its_level_or_says_that_it_is_left_out() {
    let folder = folder_with(&[("a.json", &pack())]);
    let run = |arguments: &str| run_in(&folder, arguments, "");
    for name in ["b.json", "b.png", "b.html"] {
        assert_eq!(run(&format!("convert a.json --level 1 {name}")).err, "");
        assert_eq!(run(&format!("solve {name}")).out, "4\n", "{name}");
    }
    assert!(run("convert a.json --level 1 b.csv").err.contains("maximum of 6 HP is left out"));
}

#[test]
fn a_picture_states_the_maximum_and_explains_its_marks() {
    let folder = folder_with(&[]);
    let picture = |flags: &str, max_hp: i32| {
        run_in(&folder, &format!("convert - a.svg {flags}"), &with_maximum(max_hp));
        fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    for (flags, max_hp, text) in [
        ("", 6, ">Minimum starting HP: 4<"),
        ("", 6, ">The maximum is 6 HP<"),
        ("", 6, ">Above the maximum<"),
        ("", 3, ">The maximum is 3 HP, and 4 would open a route<"),
        ("", 8, "2 HP of healing is wasted at (0, 1)<"),
        ("--view values", 8, ">Healing is wasted<"),
        ("--view margin --hp 50", 8, ">Starting with 8 HP<"),
    ] {
        assert!(picture(flags, max_hp).contains(text), "{text}");
    }
    assert!(!picture("", 6).contains("wasted"));
}

#[test]
fn a_max_hp_before_version_3_is_kept_and_said_not_to_be_in_force() {
    for file in [
        json!({"max_hp": 6, "dungeon": cells()}),
        json!({"version": 1, "max_hp": 6, "dungeon": cells()}),
        json!({"version": 2, "max_hp": 6, "levels": [{"dungeon": cells()}]}),
        json!({"version": 2, "levels": [{"dungeon": cells()}, {"max_hp": 6, "dungeon": [[1]]}]}),
    ] {
        let solved = run("solve - --level 1", &file.to_string());
        assert!(solved.out == "1\n" && solved.err.contains("is not in force"), "{file}");
        let mut mended = run("convert - -", &file.to_string()).json();
        mended["version"] = 3.into();
        let listed = run("list -", &mended.to_string());
        assert!(listed.err.is_empty() && listed.out.contains("the maximum is 6 HP"), "{file}");
    }
}

#[test]
fn tune_and_generate_hit_their_targets_under_a_maximum() {
    let tuned = run("tune - --level 1 --hp 5 -o -", &pack());
    assert_eq!(run("solve - --level 1", &tuned.out).out, "5\n", "{}", tuned.err);
    run("tune - --level 1 --hp 7 -o -", &pack()).assert_failed(1, &["maximum"]);

    let made = run("generate --size 8x8 --hp 6 --max-hp 8 --seed 3 --unique", "");
    let analysis = run("analyze - --json", &made.out).json();
    assert_eq!(
        ["hp", "max_hp", "unique"].map(|key| &analysis[key]),
        [&json!(6), &json!(8), &json!(true)]
    );
    run("generate --size 3x3 --hp 6 --max-hp 5 --seed 1", "").assert_failed(1, &["maximum"]);
    run("generate --size 3x3 --hp 6 --max-hp 0 --seed 1", "").assert_failed(2, &["a maximum HP"]);
}
