//! The judge, on right and wrong solutions. Those that need another toolchain are run by `judge.sh`.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

/// The exit code, the verdict, and standard error.
fn judge(name: &str, source: &str, arguments: &[&str]) -> (i32, Value, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
    let output =
        command.current_dir(&folder).args(["judge", "--json"]).args(arguments).output().unwrap();
    let verdict = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), verdict, String::from_utf8(output.stderr).unwrap())
}

/// The seconds for each case: ample even on a busy machine, unless the test waits for them to pass.
fn time_limit(expected: &str) -> &'static str {
    if expected == "too slow" { "1" } else { "30" }
}

/// `mistake` is empty where none may be named.
#[track_caller]
fn assert_verdict(name: &str, source: &str, expected: &str, mistake: &str) -> Value {
    let (code, verdict, error) = judge(name, source, &["--time-limit", time_limit(expected), name]);
    assert_eq!(
        (code, verdict["verdict"].as_str()),
        ((expected != "accepted").into(), Some(expected)),
        "{source}\n{verdict}{error}"
    );
    let named = verdict["mistake"].as_str().unwrap_or_default();
    assert!(
        named.contains(mistake) && named.is_empty() == mistake.is_empty(),
        "{source}\n{verdict}"
    );
    verdict
}

fn listing(name: &str) -> String {
    fs::read_to_string(format!("{}/assets/listings/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const RUST: &str = "impl Solution { pub fn calculate_minimum_hp(d: Vec<Vec<i32>>) -> i32 {
    let n = d[0].len(); let mut row = vec![i32::MAX; n + 1]; row[n - 1] = 1; print!(\"n = {n}\");
    for cells in d.iter().rev() { for c in (0..n).rev() { row[c] = (row[c].min(row[c + 1]) - cells[c]).max(1); } }
    row[0] } }";
const JAVASCRIPT: &str = "var calculateMinimumHP = function(d) { const memo = {}; console.log(d);
    const need = (r, c) => r == d.length || c == d[0].length ? Infinity : memo[`${r},${c}`] ??=
        Math.max(1, (r == d.length - 1 && c == d[0].length - 1 ? 1 : Math.min(need(r + 1, c), need(r, c + 1))) - d[r][c]);
    return need(0, 0); };";

#[test]
fn rust_is_built_judged_and_its_errors_shown() {
    assert_verdict("a.rs", RUST, "accepted", "");
    assert_verdict("a.rs", &RUST.replace("i32::MAX", "99999"), "wrong answer", "sentinel");
    let crash = assert_verdict("a.rs", &RUST.replace("n + 1", "n"), "crash", "");
    assert!(crash["error"].as_str().unwrap().contains("out of bounds") && crash["got"].is_null());
    let (code, _, error) = judge("a.rs", &RUST.replace("row[0]", "rwo[0]"), &["a.rs"]);
    assert!(code == 2 && error.contains("rwo"), "{error}");
    let (code, _, error) = judge("a.rs", "", &["--", "no-such-program"]);
    assert!(code == 2 && error.contains("can't be started"), "{error}");
}

#[test]
fn the_cases_are_written_with_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    Command::new(env!("CARGO_BIN_EXE_dungeonlab"))
        .current_dir(&folder)
        .args(["cases", "-o", "suite"])
        .assert()
        .success();
    let read = |end| {
        fs::read_to_string(folder.path().join(format!("suite/004-single-1x1.{end}"))).unwrap()
    };
    assert_eq!(["in", "out"].map(read), ["1 1\n-1000\n", "1001\n"]);

    let with_seed = |seed| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
        command.current_dir(&folder).args(["cases", "-o", "seeded", "--seed", seed]).assert()
    };
    with_seed("5").success();
    with_seed("6").code(2);
    with_seed("5").success();
}

#[test]
#[ignore = "needs Python, a JDK and g++"]
fn every_listing_is_what_its_lesson_says() {
    for end in ["py", "java", "cpp"] {
        for (method, verdict, mistake) in [
            ("memo", "accepted", ""),
            ("table", "accepted", ""),
            ("padded", "accepted", ""),
            ("rolling", "accepted", ""),
            ("backtrack", "too slow", ""),
            ("pruned", "too slow", ""),
            ("pairs", "accepted", ""),
            ("binary_search", "accepted", ""),
            ("recursive", "too slow", ""),
            ("forward", "wrong answer", "a forward table."),
            ("greedy", "wrong answer", "greedy"),
            ("largest_sum", "wrong answer", "largest sum"),
        ] {
            let name = format!("{method}.{end}");
            let verdict = assert_verdict(&name, &listing(&name), verdict, mistake);
            let cells = verdict["dungeon"]
                .as_array()
                .map_or(0, |rows| rows.len() * rows[0].as_array().unwrap().len());
            assert!(
                if mistake.is_empty() { verdict["cases"].as_u64() > Some(100) } else { cells <= 9 },
                "{name}: {verdict}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn mistakes_are_named_only_when_they_match() {
    let rolling = listing("rolling.py").replace("import math", "");
    for (from, to, verdict, mistake) in [
        ("        return int", "        print(row, end='')\n        return int", "accepted", ""),
        ("int(row[0])", "copy.copy(int(row[bisect.bisect([], inf)]))", "accepted", ""),
        ("row[n - 1] = 1", "row[n] = 1", "wrong answer", "reused sentinel"),
        ("int(row[0])", "int(row[0]) - 1", "wrong answer", "floor at 0"),
        ("int(row[0])", "min(int(row[0]), 10000)", "wrong answer", "capped"),
        ("int(row[0])", "int(row[0]) + (m == 3)", "wrong answer", "wrong return"),
        ("int(row[0])", "None", "wrong answer", ""),
        ("int(row[0])", "d[1][0]", "crash", ""),
        (
            "        return int",
            "        while True: print('x' * 9999)\n        return int",
            "too slow",
            "",
        ),
    ] {
        assert_verdict("a.py", &rolling.replace(from, to), verdict, mistake);
    }
    assert_verdict("a.js", JAVASCRIPT, "accepted", "");
    assert_verdict("a.js", &JAVASCRIPT.replace("${r},", "${r}"), "wrong answer", "memo key");
    assert_verdict(
        "a.js",
        &format!("const memo = {{}};{}", JAVASCRIPT.replace("const memo = {};", "")),
        "wrong answer",
        "",
    );
    let (code, _, error) = judge("a.py", "class Solution:\n  def (", &["a.py"]);
    assert!(code == 2 && error.contains("SyntaxError"), "{error}");
}

#[test]
#[ignore = "needs Python on Linux"]
fn a_command_is_judged_and_stopped_with_its_children() {
    let main = "\nimport sys\nd = [list(map(int, line.split())) for line in sys.stdin][1:]\nprint(len(d), 'rows. Answer:', Solution().calculateMinimumHP(d))";
    let (code, verdict, _) = judge(
        "a.py",
        &(listing("forward.py") + main),
        &["--time-limit", "30", "--", "python3", "a.py"],
    );
    assert!(code == 1 && verdict["mistake"].as_str().unwrap().contains("forward"), "{verdict}");

    let folder = tempfile::tempdir().unwrap();
    let script = format!("sleep 100 & echo $! >{}/child; wait", folder.path().display());
    assert_eq!(
        judge("a", "", &["--time-limit", "1", "--", "sh", "-c", &script]).1["verdict"],
        "too slow"
    );
    let child = fs::read_to_string(folder.path().join("child")).unwrap();
    let state = fs::read_to_string(format!("/proc/{}/stat", child.trim())).unwrap_or_default();
    assert!(!state.contains("(sleep) S"), "{state}");
}

#[test]
fn a_lesson_does_not_replace_the_page_that_it_is_made_from() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_dungeonlab")).current_dir(&folder).args(arguments).assert()
    };
    fs::write(folder.path().join("a.json"), "[[-2,3]]").unwrap();
    run(&["convert", "a.json", "a.html"]).success();
    run(&["lesson", "a.html", "--method", "table", "-o", "b.html"]).success();
    run(&["lesson", "a.html", "--method", "table", "-o", "./a.html"]).code(2);
    run(&["solve", "a.html"]).success().stdout("3\n");
}

#[test]
#[ignore = "needs Python, Node, a JDK and g++"]
fn files_as_people_keep_them_are_judged() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/solutions");
    let expected: Value =
        serde_json::from_slice(&fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let limit = time_limit(expected["verdict"].as_str().unwrap_or_default());
        let path = format!("{folder}/{name}");
        let (code, verdict, error) = judge("a", "", &["--time-limit", limit, &path]);
        match expected["or_error"].as_str() {
            Some(cause) if code == 2 => assert!(error.contains(cause), "{name}: {error}"),
            _ => assert_eq!(verdict["verdict"], expected["verdict"], "{name}: {error}"),
        }
        assert!(!format!("{verdict}{error}").contains("harness"), "{name}");
    }
}

#[test]
fn a_folder_is_graded_though_its_lines_are_numbered() {
    let folder = tempfile::tempdir().unwrap();
    let numbered: String =
        (8..).zip(RUST.lines()).map(|(number, line)| format!("{number}. {line}\n")).collect();
    fs::write(folder.path().join("ann.rs"), numbered).unwrap();
    fs::write(folder.path().join("=1+1.rs"), "").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
    command.current_dir(&folder).args(["judge", "ann.rs", "=1+1.rs", "-o", "a.csv"]);
    command.assert().code(1);
    let csv = fs::read_to_string(folder.path().join("a.csv")).unwrap();
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[1][..4], ["\"ann.rs\"", rows[1][2], rows[1][2], "accepted"]);
    assert_eq!(rows[2][..4], ["\"./=1+1.rs\"", "0", rows[1][2], "does not build"]);
}

#[test]
fn grades_do_not_replace_a_tiled_map_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_dungeonlab")).current_dir(&folder).args(arguments).assert()
    };
    let read = || fs::read_to_string(folder.path().join("a.csv")).unwrap();
    fs::write(folder.path().join("a.rs"), "").unwrap();
    fs::write(folder.path().join("a.json"), "[[-2,3]]").unwrap();
    run(&["convert", "a.json", "a.tmx"]).success();
    fs::rename(folder.path().join("a.tmx"), folder.path().join("a.csv")).unwrap();
    let map = read();
    run(&["judge", ".", "-o", "a.csv"]).code(2);
    assert_eq!(read(), map);
    run(&["judge", ".", "-o", "a.csv", "--overwrite"]).code(1);
    assert!(read().starts_with("file,passed"));
    run(&["judge", ".", "-o", "a.csv"]).code(1);
}

#[test]
#[ignore = "needs Python, a JDK and g++"]
fn helper_files_are_built_and_not_graded() {
    let table = listing("rolling.java")
        .replace("class Solution", "class Table")
        .replace("calculateMinimumHP(", "fill(");
    let cpp = listing("rolling.cpp").replace("return row[0]", "return same(row[0])");
    assert!(cpp.contains("same("));
    let files = [
        ("a.cpp", format!("#include \"same.h\"\n{cpp}")),
        ("same.h", "int same(int hp);".into()),
        ("same.cpp", "#include \"same.h\"\nint same(int hp) { return hp; }".into()),
        (
            "b.java",
            "class Solution { int minPoints(int[][] d) { return new Table().fill(d); } }".into(),
        ),
        ("Table.java", format!("package course;\n{table}")),
        ("c.py", format!("// Dungeon Game\n\n{}", listing("rolling.py"))),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
    let graded = command.args(["judge", "--json", "--time-limit", "30", path]).assert().success();
    let lines = String::from_utf8_lossy(&graded.get_output().stdout);
    let rows: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), 3, "{lines}");
    for (row, name) in rows.iter().zip(["a.cpp", "b.java", "c.py"]) {
        assert!(row["file"].as_str().unwrap().ends_with(name), "{row}");
        assert_eq!(row["passed"], row["cases"], "{row}");
    }
}

#[cfg(unix)]
#[test]
fn a_python_that_is_only_a_stub_is_passed_over() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).unwrap();
    let python = String::from_utf8(found.stdout).unwrap();
    fs::write(folder.path().join("a.py"), listing("table.py")).unwrap();
    let judge = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
        command.current_dir(&folder).env("PATH", folder.path());
        command.args(["judge", "--time-limit", "30", "a.py"]).output().unwrap()
    };
    for stub in ["python3", "python"] {
        symlink("/usr/bin/false", folder.path().join(stub)).unwrap();
    }
    assert!(String::from_utf8(judge().stderr).unwrap().contains("not installed"));
    symlink(python.trim(), folder.path().join("py")).unwrap();
    assert!(judge().status.success());
}
