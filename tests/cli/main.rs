//! The real binary, as a script uses it.

mod art;
mod difficulty;
mod intent;
mod lessons;
mod maximum;
mod results;

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_dungeonlab");
const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const TRAP: &str = "[[1,-3,3],[0,-2,0],[-3,-3,-3]]";

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    fn assert_failed(&self, code: i32, mentions: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (code, ""), "{}", self.err);
        assert!(mentions.iter().all(|part| self.err.contains(part)), "{}", self.err);
    }
}

fn run_in(folder: &TempDir, arguments: &str, input: &str) -> Ran {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str, input: &str) -> Ran {
    run_in(&folder_with(&[]), arguments, input)
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn solve_prints_the_answer_the_route_and_the_table() {
    let ran = run("solve -", CLASSIC);
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (0, "7\n", ""));
    assert_eq!(
        run("solve - --json", CLASSIC).out,
        "{\"rows\": 3, \"columns\": 3, \"min_hp\": 7, \"route\": \"RRDD\"}\n"
    );
    assert_eq!(run("solve - --table", CLASSIC).out, "7\n\n 7  5  2\n 6 11  5\n 1  1  6\n");
}

#[test]
fn no_route_is_a_negative_answer() {
    let ran = run("solve -", "[[0,null,2]]");
    assert_eq!((ran.code, ran.out.as_str()), (1, "no route\n"));
    let ran = run("solve - --json --table", "[[0,null,2]]");
    let expected = json!({"rows": 1, "columns": 3, "min_hp": null, "route": null, "required_hp": [[null, null, 1]]});
    assert_eq!((ran.code, ran.json()), (1, expected));
    assert_eq!(run("analyze - --json", "[[0,null,2]]").code, 1);
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause() {
    let folder = folder_with(&[("bad.csv", "1,2\n3,\u{1b}[31m")]);
    let ran = run_in(&folder, "solve bad.csv", "");
    ran.assert_failed(2, &["bad.csv", "line 2", "(1, 1)", "not a number"]);
    assert!(!ran.err.contains('\u{1b}'));
    run("solve missing.json", "").assert_failed(2, &["missing.json"]);
    run("solve", "").assert_failed(2, &["Usage"]);
    run("convert - out.xlsx", CLASSIC).assert_failed(2, &["out.xlsx", ".csv"]);
    run("convert - gone/out.json", CLASSIC).assert_failed(2, &["gone/out.json"]);
    run("analyze - --hp 0", CLASSIC).assert_failed(2, &["from 1 to"]);
}

#[test]
fn help_and_version() {
    assert!(run("--help", "").out.contains("generate"));
    assert_eq!(run("--version", "").out, format!("dungeonlab {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn readings_are_listed_and_picked() {
    let text = "2 2\n4 -7\n-1 12";
    run("solve -", text).assert_failed(2, &["--pick", "1. 3 × 2", "2. 2 × 2"]);
    assert_eq!(run("solve - --json --pick 2", text).json()["rows"], 2);
    run("solve - --pick 3", text).assert_failed(2, &["no reading 3"]);
}

#[test]
fn methods_give_their_answers_and_steps() {
    let forward = run("solve - --json --method forward", TRAP);
    assert_eq!((&forward.json()["min_hp"], &forward.json()["steps"]), (&json!(5), &json!(9)));
    assert!(forward.err.contains("unsound"));
    for method in ["forward", "greedy", "largest-sum"] {
        let warning = run(&format!("solve - --method {method}"), TRAP).err;
        assert!(warning.contains(&format!(": {method} is unsound")), "{warning}");
    }
    assert_eq!(run("solve - --method recursive", TRAP).out, "3\nsteps: 19\n");
    let large = format!("{}\n", ["0"; 30].join(",")).repeat(30);
    run("solve - --method backtrack", &large).assert_failed(2, &["50 million"]);
}

#[test]
fn analyze_matches_the_contract() {
    let expected = json!({
        "hp": 7, "survives": true, "unique": true, "greedy_survives": true,
        "choke_points": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]], "survival": ["SSS", "DDS", "..S"],
        "runner_up_hp": 8, "runner_up_route": "DDRR", "foresight": 1, "largest_sum_survives": false,
    });
    assert_eq!(run("analyze - --json", CLASSIC).json(), expected);
    let margins = json!([[0, 0, 0], [-1, -9, 0], [null, null, 0]]);
    assert_eq!(run("analyze - --json --margins", CLASSIC).json()["margins"], margins);
    assert_eq!(run("analyze - --json", "[[1,2]]").json()["runner_up_hp"], Value::Null);
    assert_eq!(run("analyze - --json --hp 8", CLASSIC).json()["unique"], false);
    assert!(run("analyze - --hp 6", CLASSIC).out.starts_with("No route survives with 6 HP"));
}

#[test]
fn check_takes_what_solve_prints_and_names_the_first_wrong_cell() {
    let folder = folder_with(&[("level.json", CLASSIC)]);
    assert_eq!(run_in(&folder, "check level.json -", &run("solve - --table", CLASSIC).out).code, 0);
    assert_eq!(
        run_in(&folder, "check level.json -", &run("solve - --table --json", CLASSIC).out).code,
        0
    );
    let ran = run_in(&folder, "check level.json -", "[[22,18,2],[20,15,5],[1,1,6]]");
    assert_eq!(ran.code, 1);
    assert!(
        ["(1, 1)", "holds 15 but should hold 11", "max for min"]
            .iter()
            .all(|part| ran.out.contains(part)),
        "{}",
        ran.out
    );
    run_in(&folder, "check level.json -", "7 5").assert_failed(2, &["1 × 2", "3 × 3"]);
}

#[test]
fn convert_goes_round_every_format_that_holds_cells() {
    let stored = include_str!("../fixtures/v1/dungeon.json");
    let folder = folder_with(&[("a.json", stored)]);
    for step in [
        "a.json b.json",
        "b.json c.png",
        "c.png d.tmx",
        "d.tmx e.tmj",
        "e.tmj f.csv",
        "a.json g.svg --view survival",
    ] {
        assert_eq!(run_in(&folder, &format!("convert {step}"), "").code, 0, "{step}");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        (read("b.json").as_str(), read("f.csv").as_str()),
        (stored, "-2,-3,3\n-5,X,1\n10,30,-5\n")
    );
    assert!(read("g.svg").contains("Choke point"));
}

#[test]
fn tune_and_generate_hit_their_targets_or_exit_1() {
    assert_eq!(run("solve -", &run("tune - --hp 20 -o -", CLASSIC).out).out, "20\n");
    let folder = folder_with(&[]);
    run_in(&folder, "tune - --hp 200000 -o out.json", "[[-1,5]]")
        .assert_failed(1, &["nearest reachable answer is 100001"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let made = run("generate --size 30x30 --hp 25 --seed 7 --unique --tricky --walls 15", "").out;
    let analysis = run("analyze - --json", &made).json();
    assert_eq!(
        [&analysis["hp"], &analysis["unique"], &analysis["greedy_survives"]],
        [&json!(25), &json!(true), &json!(false)]
    );
    run("generate --size 1x9 --hp 5 --seed 1 --tricky", "").assert_failed(1, &["greedy"]);
    run("generate --size 9000x1 --hp 5 --seed 1", "").assert_failed(2, &["8,192"]);
}

#[test]
fn tune_takes_a_route_and_a_gap_and_warns_without_them() {
    let tuned = run("tune - --hp 12 --route DRDR --gap 3 -o -", CLASSIC);
    assert_eq!(
        (run("solve - --json", &tuned.out).json()["route"].as_str(), &*tuned.err),
        (Some("DRDR"), "")
    );
    assert!(run("analyze - --json", &tuned.out).json()["runner_up_hp"].as_i64() >= Some(15));
    let two_ways = "[[0,5,-8],[-4,null,0],[0,0,0]]";
    assert!(run("tune - --hp 13 -o -", two_ways).err.contains("changes the route"));
    assert_eq!(run("tune - --hp 13 --route keep -o -", two_ways).err, "");
    run("tune - --hp 9 --route RRD -o -", CLASSIC)
        .assert_failed(2, &["2 moves to the right and 2 down"]);

    let made = run("generate --size 6x6 --hp 9 --seed 1 --gap 4 --values -6,-2,3", "");
    let cells: Vec<Vec<i64>> = serde_json::from_value(made.json()["dungeon"].take()).unwrap();
    assert!(cells.concat().iter().all(|value| [-6, -2, 3].contains(value)));
    assert!(run("analyze - --json", &made.out).json()["runner_up_hp"].as_i64() >= Some(13));
}

const PACK: &str = include_str!("../fixtures/v2/pack.json");

#[test]
fn a_pack_goes_round_whole_and_gives_one_level_on_request() {
    let folder = folder_with(&[("a.json", PACK)]);
    let run = |arguments: &str| run_in(&folder, arguments, "");
    assert_eq!((run("convert a.json b.png").code, &*run("convert b.png -").out), (0, PACK));
    run("solve a.json").assert_failed(2, &["--level", "1. 2 × 3 The Gate", "2. 2 × 2"]);
    run("convert a.json c.csv").assert_failed(2, &["--level"]);
    run("solve a.json --level 3").assert_failed(2, &["no level 3"]);
    run("convert a.json --level 1 ./a.json").assert_failed(2, &["would lose the others"]);
    assert_eq!(run("solve a.json --level 2").out, "4\n");
    let alone = run("convert a.json --level 2 -").json();
    assert_eq!(
        (&alone["version"], &alone["kinds"][0]["name"], &alone["kinds_"]),
        (&json!(1), &json!("Goblin"), &json!("its own"))
    );
    assert_eq!(run("tune a.json --level 2 --hp 2 --route keep -o a.json").code, 0);
    let tuned = run("convert a.json -").out;
    assert_eq!(tuned.lines().zip(PACK.lines()).filter(|(new, old)| new != old).count(), 1);
}

#[test]
fn pack_list_and_replace() {
    let orc = r#"{"kinds": [{"name": "Orc", "value": -3}], "dungeon": [[-3, null]]}"#;
    let folder = folder_with(&[("a.json", PACK), ("b.csv", "-3,1\n"), ("c.json", orc)]);
    let run = |arguments: &str| run_in(&folder, arguments, "");
    assert_eq!(run("pack a.json b.csv c.json -o all.json").code, 0);
    assert_eq!(run("convert all.json -").json()["levels"][3]["cell_kinds"], json!([["Orc", null]]));
    let replaced = run("replace all.json --from -3 --to -6 -o all.json");
    assert!(replaced.err.contains("4 cells changed"));
    assert_eq!(run("convert all.json -").json()["kinds"][0]["value"], -6);
    let listed = run("list all.json missing.json --json");
    let lines: Vec<Value> = listed.out.lines().map(|line| line.parse().unwrap()).collect();
    let second = json!({"file": "all.json", "level": 2, "title": "", "rows": 2, "columns": 2, "min_hp": 5, "runner_up_hp": 7, "greedy_survives": true, "foresight": 1, "intent": null});
    assert_eq!(
        (listed.code, lines.len(), &lines[1], &lines[3]["min_hp"]),
        (2, 4, &second, &Value::Null)
    );
    assert!(run("replace all.json --from -6 --to X -o -").err.contains("Goblin is removed"));
}

#[test]
fn replacing_a_kind_by_its_name_changes_no_other_cell() {
    let folder = folder_with(&[("a.json", include_str!("../fixtures/v3/pack.json"))]);
    let run = |arguments: &str| run_in(&folder, arguments, "");
    let changed = run("replace a.json --from goblin --to -4 -o -").json();
    assert_eq!(changed["levels"][0]["dungeon"][0], json!([0, -3, -4]));
    assert_eq!([0, 1].map(|index| &changed["kinds"][index]["value"]), [-4, -3]);
    let joined = run("replace a.json --from Spikes --to 9 -o -").json();
    assert_eq!(joined["levels"][0]["dungeon"][0], json!([0, 9, -3]));
    assert_eq!(joined["levels"][1]["cell_kinds"][0], json!([null, "Potion", null]));
    run("replace a.json --from Troll --to 1 -o -").assert_failed(2, &["Troll", "Goblin, Spikes"]);
}

#[test]
fn packing_two_kinds_of_one_name_changes_no_value() {
    let demon =
        |value: i32| json!({"kinds": [{"name": "Demon", "value": value}], "dungeon": [[value]]});
    let folder =
        folder_with(&[("a.json", &demon(-9).to_string()), ("b.json", &demon(-7).to_string())]);
    let packed = run_in(&folder, "pack a.json b.json b.json -o -", "");
    assert!(packed.err.contains("Demon of -7 is now Demon 2"), "{}", packed.err);
    assert_eq!(
        packed.json()["kinds"],
        json!([{"name": "Demon", "value": -9}, {"name": "Demon 2", "value": -7}])
    );
}

#[test]
fn a_kind_past_the_limit_is_not_called_a_clash() {
    let kinds: Vec<_> = (1..=1000).map(|value| json!({"name": "Gem", "value": value})).collect();
    let full = json!({"kinds": kinds, "dungeon": [[1]]}).to_string();
    let orc = r#"{"kinds": [{"name": "Orc", "value": -3}], "dungeon": [[-3]]}"#;
    let folder = folder_with(&[("a.json", &full), ("b.json", orc)]);
    let note = run_in(&folder, "pack a.json b.json -o -", "").err;
    assert!(note.contains("Orc is left out, since a file can have at most 1,000 kinds"), "{note}");
}

#[test]
fn slides_and_pages_that_hold_a_drawing_are_not_called_pictures() {
    let folder = folder_with(&[]);
    assert_eq!(run_in(&folder, "lesson - --method table -o a.html", CLASSIC).code, 0);
    run_in(&folder, "convert a.html -", "").assert_failed(2, &["a page of slides"]);
    run("solve -", "<html><svg></svg></html>").assert_failed(2, &["a web page"]);
    run("solve -", "<svg></svg>").assert_failed(2, &["an SVG picture"]);
    let table = "<html><svg></svg><table><tr><td>-1<td>-2<tr><td>-3<td>4</table></html>";
    assert_eq!(run("solve -", table).out, "4\n");
}

fn large_json(side: usize) -> String {
    let row = format!("[{}]", vec!["-12345"; side].join(","));
    format!("[{}]", vec![row; side].join(","))
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = folder_with(&[("large.json", &large_json(200))]);
    let mut command = std::process::Command::new(BINARY);
    command
        .current_dir(&folder)
        .args(["solve", "large.json", "--table"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_save_killed_at_any_point_leaves_the_old_file_or_the_new() {
    const KILLS: u32 = 30;
    let folder = folder_with(&[("large.json", &large_json(400))]);
    let target = folder.path().join("out.json");
    let save = || {
        std::process::Command::new(BINARY)
            .current_dir(&folder)
            .args(["convert", "large.json", "out.json"])
            .spawn()
            .unwrap()
    };
    let started = Instant::now();
    assert!(save().wait().unwrap().success());
    let (duration, new) = (started.elapsed(), fs::read(&target).unwrap());
    for kill in 1..=KILLS {
        fs::write(&target, CLASSIC).unwrap();
        let mut child = save();
        std::thread::sleep(duration * kill / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
        let found = fs::read(&target).unwrap();
        assert!(
            found == CLASSIC.as_bytes() || found == new,
            "kill {kill} left {} bytes",
            found.len()
        );
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_keeps_the_old_file() {
    let folder = folder_with(&[("large.json", &large_json(200)), ("out.json", CLASSIC)]);
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" convert large.json out.json";
    Command::new("sh").current_dir(&folder).args(["-c", script, BINARY]).assert().code(2);
    assert_eq!(fs::read_to_string(folder.path().join("out.json")).unwrap(), CLASSIC);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
