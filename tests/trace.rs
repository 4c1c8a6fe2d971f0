//! `trace`, on right and wrong solutions. Those that need another toolchain are run by `judge.sh`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};

/// A dungeon, and its table as it is worked out on paper.
const DUNGEON: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const TABLE: [[i64; 3]; 3] = [[7, 5, 2], [6, 11, 5], [1, 1, 6]];
const OBLONG: &str = "[[2,-8,1,-4],[-3,0,-9,2],[-6,5,2,-1]]";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

/// A folder with a solution, and a command that traces it there.
fn command(name: &str, source: &str, dungeon: Option<&str>) -> (tempfile::TempDir, Command) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
    command.current_dir(&folder).args(["trace", name]);
    if let Some(dungeon) = dungeon {
        fs::write(folder.path().join("dungeon.json"), dungeon).unwrap();
        command.arg("dungeon.json");
    }
    (folder, command)
}

fn plain(name: &str, source: &str, dungeon: Option<&str>) -> Output {
    let (_folder, mut command) = command(name, source, dungeon);
    command.output().unwrap()
}

/// The JSON of a trace that exits with `code`.
#[track_caller]
fn traced(name: &str, source: &str, dungeon: Option<&str>, code: i32) -> Value {
    let (_folder, mut command) = command(name, source, dungeon);
    let output = command.arg("--json").output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{name}: {output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Traces each buggy solution with this extension, and again once its `fix` has been made.
fn check_buggy(extension: &str) {
    let cases: Value = serde_json::from_str(&read("tests/cases/buggy/expected.json")).unwrap();
    for (name, case) in cases.as_object().unwrap().iter().filter(|it| it.0.ends_with(extension)) {
        let source = read(&format!("tests/cases/buggy/{name}"));
        let trace = traced(name, &source, None, 1);
        let says = case["says"].as_str().unwrap_or_default();
        assert!(trace["finding"].as_str().is_some_and(|it| it.contains(says)), "{name}: {trace}");
        if let Some(line) = case.get("line") {
            assert_eq!(&trace["first_wrong"]["line"], line, "{name}: {trace}");
        }
        if let Some(table) = case.get("table") {
            assert_eq!(&trace["table"], table, "{name}: {trace}");
        }
        if let (Some(from), Some(to)) = (case["fix"][0].as_str(), case["fix"][1].as_str()) {
            let fixed = traced(name, &source.replace(from, to), Some(OBLONG), 0);
            assert!(
                fixed["first_wrong"].is_null() && fixed["finding"].is_null(),
                "{name}: {fixed}"
            );
            assert_eq!(fixed["table"], case["table"], "{name}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn bugs_in_python_are_traced_to_their_lines() {
    check_buggy(".py");
}

#[test]
#[ignore = "needs a JDK"]
fn bugs_in_java_are_traced_to_their_lines() {
    check_buggy(".java");
}

#[test]
#[ignore = "needs g++ and gdb"]
fn bugs_in_cpp_are_traced_to_their_lines() {
    check_buggy(".cpp");
}

#[test]
#[ignore = "needs Python, a JDK, g++ and gdb"]
fn the_sound_listings_write_the_right_table_or_none() {
    for extension in ["py", "java", "cpp"] {
        for method in ["table", "padded", "rolling", "memo", "recursive", "backtrack", "pruned"] {
            let name = format!("{method}.{extension}");
            let trace = traced(&name, &read(&format!("assets/listings/{name}")), Some(DUNGEON), 0);
            assert!(
                trace["first_wrong"].is_null() && trace["finding"].is_null(),
                "{name}: {trace}"
            );
            let mut table = [[0; 3]; 3];
            for write in trace["writes"].as_array().unwrap() {
                let [row, column] = [0, 1].map(|it| write["cell"][it].as_u64().unwrap() as usize);
                table[row][column] = write["value"].as_i64().unwrap();
            }
            let has_table = !["backtrack", "pruned"].contains(&method);
            assert_eq!(table, if has_table { TABLE } else { [[0; 3]; 3] }, "{name}: {trace}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_plain_output_shows_the_line_and_keeps_escape_codes_out() {
    let source = read("tests/cases/buggy/cached-goal.py")
        .replace("-d[i][j])\n", "-d[i][j])  # \x1b[2J\n")
        .replace("m, n = ", "note, m, n = '\x1b[2J', ");
    let text = String::from_utf8(plain("a.py", &source, Some(DUNGEON)).stdout).unwrap();
    for part in
        ["9 | return max(1, -d[i][j])", "i = 2", "Returned for (2, 2): 5", "Belongs there: 6"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(!text.contains('\x1b'), "{text:?}");
}

#[test]
#[ignore = "needs Python and a JDK"]
fn the_judge_names_mistakes_by_the_trace() {
    for (name, mistake) in [
        ("rows-are-one-list.py", "rows that are one list"),
        ("forward-pairs.py", "a forward table"),
        ("loop-stops-early.py", "a cell that is never written"),
        ("in-place-negative.py", "min for max"),
        ("GoalIsAbsolute.java", "the goal's sign"),
        ("BoxedMemo.java", "a border left at 0"),
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_dungeonlab"))
            .args(["judge", "--json"])
            .arg(in_project("tests/cases/buggy").join(name))
            .output()
            .unwrap();
        let verdict: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(verdict["mistake"].as_str().is_some_and(|it| it.starts_with(mistake)), "{verdict}");
    }
}

#[test]
fn a_dungeon_that_is_too_large_or_has_walls_is_refused() {
    let large = json!(vec![vec![0; 21]; 20]).to_string();
    for (dungeon, cause) in [(&*large, "at most 400 cells"), ("[[0,null],[0,0]]", "walls")] {
        let output = plain("a.py", "", Some(dungeon));
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_language_that_is_not_traced_still_gets_its_verdict() {
    let source = "impl Solution { pub fn calculate_minimum_hp(_: Vec<Vec<i32>>) -> i32 { 1 } }";
    let output = plain("a.rs", source, None);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("Rust can't be traced"));
    assert!(output.stdout.starts_with(b"Wrong answer"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python, a JDK, g++ and gdb"]
fn a_trace_that_is_cancelled_leaves_no_process() {
    use std::time::{Duration, Instant};

    let java = "class Solution { int calculateMinimumHP(int[][] d) { while (d != null) {\n\
                d[0][0]++; } return 1; } }";
    let cpp = "struct Solution { int calculateMinimumHP(vector<vector<int>>& d) {\n\
               for (;;) d[0][0] ^= 1; } };";
    for (name, source, tracer) in [("A.java", java, "jdwp"), ("a.cpp", cpp, "gdb_tracer")] {
        let (folder, mut command) = command(name, source, Some(DUNGEON));
        let builds = folder.path().join("builds");
        fs::create_dir(&builds).unwrap();
        // The command lines of the processes that run in a build's folder.
        let running = || -> Vec<String> {
            let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
            processes
                .filter(|it| {
                    fs::read_link(it.join("cwd")).is_ok_and(|cwd| cwd.starts_with(&builds))
                })
                .filter_map(|it| fs::read_to_string(it.join("cmdline")).ok())
                .collect()
        };
        let wait_until = |is_done: &dyn Fn() -> bool| {
            let started = Instant::now();
            while !is_done() {
                assert!(started.elapsed().as_secs() < 120, "{name}: {:?}", running());
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        let mut child = command.env("TMPDIR", &builds).spawn().unwrap();
        wait_until(&|| running().len() > 2 && running().iter().any(|it| it.contains(tracer)));
        assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(2), "{name}");
        wait_until(&|| running().is_empty());
    }
}
