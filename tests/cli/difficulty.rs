//! Foresight, deceptive dungeons and intents, in `analyze`, `list` and `generate`.

use super::*;

/// It needs 3 HP and a foresight of 2. With 11 HP, any route survives.
const FORK: &str = "[[0,-1,-9],[-2,null,0],[0,0,0]]";

fn difficulty(arguments: &str, dungeon: &str) -> Value {
    let analysis = run(&format!("analyze - --json {arguments}"), dungeon).json();
    json!([analysis["foresight"], analysis["largest_sum_survives"]])
}

#[test]
fn analyze_takes_the_hp_asked_for_or_else_the_level_s_own() {
    let generous = format!(r#"{{"start_hp": 11, "dungeon": {FORK}}}"#);
    assert_eq!(difficulty("", FORK), json!([2, true]));
    assert_eq!(difficulty("", &generous), json!([1, true]));
    assert_eq!(difficulty("--hp 3", &generous), json!([2, true]));
    assert_eq!(difficulty("--hp 2", FORK), json!([null, false]));
    assert_eq!(difficulty("", "[[0,null,0]]"), json!([null, false]));
    assert_eq!(difficulty("--hp 8", CLASSIC), json!([1, true]));
    assert!(run("analyze -", CLASSIC).out.ends_with(
        "..S\n\nLooking 1 move ahead is enough, with 7 HP.\n\
         It is deceptive: no route with the largest sum survives.\n"
    ));
}

#[test]
fn list_gives_the_foresight_and_the_intent_after_the_older_columns() {
    let level = |hp| {
        format!(r#"{{"intent": {{"route": "DDRR", "hp": {hp}, "gap": 1}}, "dungeon": {FORK}}}"#)
    };
    let pack = format!(
        r#"{{"version": 3, "levels": [{}, {}, {{"dungeon": [[null]]}}]}}"#,
        level(3),
        level(4)
    );
    let keys = |line: &str| {
        let level: Value = line.parse().unwrap();
        json!([level["foresight"], level["intent"]])
    };
    assert_eq!(
        run("list - --json", &pack).out.lines().map(keys).collect::<Value>(),
        json!([[2, "holds"], [2, "broken"], [null, null]])
    );
    let plain = run("list -", &pack).out;
    assert_eq!(
        plain.lines().filter_map(|line| line.splitn(8, '\t').nth(7)).collect::<Vec<_>>(),
        [
            "\tforesight 2\tintent holds",
            "\tforesight 2\tintent broken: it needs 3 HP, not 4",
            "\tcan't be won\tno intent"
        ]
    );
}

#[test]
fn generate_meets_a_difficulty_or_names_the_part_that_it_can_not() {
    let generate = |wish: &str| run(&format!("generate --size 6x6 --hp 12 --seed 1 {wish}"), "");
    let made = generate("--foresight 5 --deceptive --max-hp 16 --values -7,-4,-1,0,6").out;
    assert_eq!(difficulty("", &made), json!([5, false]));
    generate("--foresight 10").assert_failed(1, &["foresight", "at most 9"]);
    generate("--deceptive --values -3,-1").assert_failed(1, &["deceptive", "healing"]);
    assert_eq!(generate("--foresight 13").code, 2);
}
