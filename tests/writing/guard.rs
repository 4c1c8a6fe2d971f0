//! Every command that writes, onto every kind of file that may be there.

use std::fs;

use serde_json::json;

use crate::Folder;

/// What a command does to the file that is there, without `--overwrite`.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    /// The file is written afresh, and is the same as if it had not been there.
    Replaced,
    /// The file is written, and still holds this text of its own.
    Keeps(&'static str),
    /// Nothing is written, and the refusal names this.
    Refused(&'static str),
    /// The command can't take this file as input, or can't write its format.
    Unfit,
}

use Outcome::{Keeps, Refused, Replaced, Unfit};

const PACK: &str = r#"{"version": 2, "title": "Three", "levels": [
    {"title": "A", "dungeon": [[-1, -2], [-3, 4]]},
    {"title": "B", "dungeon": [[-2, -2], [-3, 5]]},
    {"title": "C", "dungeon": [[-3, -2], [-3, 6]]}]}"#;

/// A folder with one file of each kind, and `other.json` to write onto them.
fn occupied() -> Folder {
    let folder = Folder::with_cases("cases/occupied");
    folder.put("other.json", "[[-7,1,2],[3,-4,5],[6,7,-8]]");
    folder.put("clean.json", r#"{"title": "", "music": [1], "dungeon": [[-1, -2.0], [-3, 4]]}"#);
    folder.put("bare.json", "[[-1,-2],[-3,4]]");
    folder.put("clean.csv", "\u{feff}\"-1\";x;+3\r\n-3;-2;4\r\n;;\r\n\r\n");
    folder.put("labels.csv", ",a,b\np,-1,-2\nq,-3,4\n");
    folder.put("comment.json", "{\"dungeon\": [[-1,-2],[-3,4]] // mine\n}");
    folder.put("titled.csv", r#"{"title": "Mine", "dungeon": [[-1,-2],[-3,4]]}"#);
    folder.put("pack.json", PACK);
    for format in ["html", "png", "ldtk"] {
        folder.run(&format!("convert pack.json pack.{format}")).unwrap();
    }
    folder.put("edited.html", folder.text("pack.html").replace("</body>", "<p>Mine</p>\n</body>"));
    folder.run("lesson bare.json --method table -o slide.png").unwrap();
    folder.run("convert other.json map.tmx").unwrap();
    folder.put("map.tmx", folder.text("map.tmx").replace("</map>", "<!-- mine --></map>"));
    folder.put("map.csv", folder.text("map.json"));
    folder.put("map.ldtk", folder.text("map.json"));
    folder.put("cut.json", &folder.text("map.json")[..1300]);
    folder.put("project.html", folder.text("pack.ldtk"));
    folder.put("project.json", folder.text("ours-with-added-level.ldtk"));
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    for (name, text) in [
        ("latin.json", r#"{"title": "Café", "dungeon": [[-1,-2],[-3,4]]}"#),
        ("latin.csv", "Café\n-1,-2\n-3,4\n"),
        ("latin-map.json", &folder.text("map.json").replace("One", "Café")),
    ] {
        fs::write(folder.0.path().join(name), latin(text)).unwrap();
    }
    folder
}

/// Runs `command` on a copy of `original`, with `OUT` standing for the file `name`.
#[track_caller]
fn check(original: &Folder, command: &str, name: &str, outcome: Outcome) {
    let folder = Folder(tempfile::tempdir().unwrap());
    for (path, bytes) in original.snapshot() {
        fs::write(folder.0.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    let command = command.replace("OUT", name);
    let bytes = |name: &str| fs::read(folder.0.path().join(name)).unwrap();
    let before = folder.snapshot();
    let old = bytes(name);
    if let Replaced = outcome {
        fs::create_dir(folder.0.path().join("fresh")).unwrap();
        let (start, _) = command.rsplit_once(' ').unwrap();
        folder.run(&format!("{start} fresh/{name}")).unwrap();
    }
    let result = folder.run(&command);
    match (outcome, &result) {
        (Replaced, Ok(_)) => assert!(bytes(name) == bytes(&format!("fresh/{name}")), "{command}"),
        (Keeps(own), Ok(_)) => {
            let written = folder.text(name);
            assert!(written.contains(own), "{command}");
            // The flag only permits, so it changes nothing here.
            fs::write(folder.0.path().join(name), old).unwrap();
            folder.run(&format!("{command} --overwrite")).unwrap();
            assert!(folder.text(name).contains(own), "{command} --overwrite");
        }
        (Refused(loss), Err(refusal)) => {
            assert!(
                refusal.contains(loss) && refusal.contains("--overwrite"),
                "{command}: {refusal}"
            );
            assert!(folder.snapshot() == before, "{command}");
            folder.run(&format!("{command} --overwrite")).unwrap();
            assert!(bytes(name) != old, "{command} --overwrite");
        }
        (Unfit, Err(refusal)) => {
            assert!(!refusal.contains("--overwrite"), "{command}: {refusal}");
            assert!(folder.snapshot() == before, "{command}");
        }
        _ => panic!("{command}: expected {outcome:?}, but got {result:?}"),
    }
}

fn is_one_of(name: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| name.ends_with(extension))
}

/// Each file, with what becomes of it when it is no input, and when it is the one that is edited.
const FILES: [(&str, Outcome, Outcome); 26] = [
    ("clean.json", Replaced, Replaced),
    ("bare.json", Replaced, Replaced),
    ("clean.csv", Replaced, Replaced),
    ("pack.json", Replaced, Replaced),
    ("pack.html", Replaced, Replaced),
    ("pack.png", Replaced, Replaced),
    ("game.json", Replaced, Refused("\"enemies\", \"grid\", \"music\" and \"name\"")),
    ("comment.json", Replaced, Refused("lines")),
    ("two.csv", Replaced, Refused("My level")),
    ("labels.csv", Replaced, Refused("3 lines")),
    ("titled.csv", Replaced, Refused("\"title\"")),
    ("tbl.html", Replaced, Refused("My notes")),
    ("edited.html", Replaced, Refused("<p>Mine</p>")),
    ("slide.png", Replaced, Refused("its picture")),
    ("latin.json", Replaced, Refused("not valid UTF-8")),
    ("latin.csv", Replaced, Refused("not valid UTF-8")),
    ("map.tmx", Keeps("<!-- mine -->"), Keeps("<!-- mine -->")),
    ("map.json", Keeps("x_custom"), Keeps("x_custom")),
    ("map.csv", Refused("Tiled"), Refused("Tiled")),
    ("map.ldtk", Refused("Tiled"), Refused("Tiled")),
    ("latin-map.json", Refused("not valid UTF-8"), Refused("not valid UTF-8")),
    ("cut.json", Refused("Tiled"), Unfit),
    ("project.json", Keeps("make levels"), Keeps("make levels")),
    ("ours-with-added-level.ldtk", Keeps("Made_in_LDtk"), Keeps("Made_in_LDtk")),
    ("project.html", Refused("LDtk"), Refused("LDtk")),
    ("ldtk-project.json", Refused("not a project that"), Refused("not a project that")),
];

/// The flags with which a file gives one dungeon.
fn flags(name: &str) -> &str {
    match name {
        "two.csv" => "--pick 1 --level 1",
        "ldtk-project.json" => "--tile wall=X --level 1",
        _ => "--level 1",
    }
}

#[test]
fn a_file_that_is_no_input_is_replaced_unless_it_is_another_editors() {
    let folder = occupied();
    for (name, outcome, _) in FILES {
        for command in [
            "convert other.json OUT",
            "tune other.json --hp 20 -o OUT",
            "replace other.json --from -7 --to -9 -o OUT",
            "generate --size 3x3 --hp 5 --seed 1 -o OUT",
        ] {
            check(&folder, command, name, outcome);
        }
        let as_pack = match name {
            _ if is_one_of(name, &[".csv", ".tmx"]) => Unfit,
            "map.json" => Refused("can't hold a pack"),
            _ => outcome,
        };
        check(&folder, "pack other.json bare.json -o OUT", name, as_pack);
        let as_lesson = if is_one_of(name, &[".html", ".png"]) { outcome } else { Unfit };
        check(&folder, "lesson other.json --method greedy -o OUT", name, as_lesson);
    }
}

#[test]
fn an_input_is_rewritten_only_if_it_loses_nothing() {
    let folder = occupied();
    for (name, _, outcome) in FILES {
        let flags = flags(name);
        check(&folder, &format!("tune OUT {flags} --hp 20 -o OUT"), name, outcome);
        check(&folder, &format!("replace OUT {flags} --from -2 --to -9 -o OUT"), name, outcome);
        let whole = flags.trim_end_matches("--level 1");
        check(&folder, &format!("convert OUT {whole} OUT"), name, outcome);
        let as_pack = match name {
            _ if is_one_of(name, &[".csv", ".tmx"]) => Unfit,
            "map.json" => Refused("can't hold a pack"),
            _ => outcome,
        };
        check(&folder, &format!("pack OUT other.json {whole} -o OUT"), name, as_pack);
        let as_lesson = match name {
            "pack.html" => Refused("its dungeon would be lost"),
            _ if is_one_of(name, &[".html", ".png"]) => outcome,
            _ => Unfit,
        };
        check(&folder, &format!("lesson OUT {flags} --method greedy -o OUT"), name, as_lesson);
    }
}

#[test]
fn a_part_of_a_pack_does_not_replace_the_whole() {
    let folder = occupied();
    for name in ["pack.json", "pack.html", "pack.png", "pack.ldtk"] {
        let third = Refused(if name == "pack.ldtk" { "Level_3_c" } else { "level 3 (“C”)" });
        check(&folder, "pack OUT --level 2 -o OUT", name, third);
        check(&folder, "convert OUT --level 2 OUT", name, third);
        // There are as many levels as before, but not the same ones.
        check(&folder, "pack OUT OUT OUT --level 1 -o OUT", name, third);
    }
    folder.put("titled.json", PACK.replace("Three", "Other"));
    check(&folder, "pack titled.json OUT -o OUT", "pack.json", Refused("\"title\""));
    check(&folder, "pack other.json OUT -o OUT", "pack.json", Replaced);
    check(&folder, "pack OUT --title New -o OUT", "pack.json", Replaced);
    folder.put("bat.json", json!({"kinds": [{"name": "Bat", "value": 1}], "dungeon": [[1]]}));
    folder.put("orc.json", json!({"kinds": [{"name": "Orc", "value": 1}], "dungeon": [[1]]}));
    check(&folder, "pack bat.json OUT -o OUT", "orc.json", Replaced);
    let with_icon = |icon: &str| json!({"kinds": [{"name": "Orc", "value": 1, "icon": icon}], "dungeon": [[1]]});
    folder.put("bat.json", with_icon("bat"));
    folder.put("orc.json", with_icon("goblin"));
    check(&folder, "pack bat.json OUT -o OUT", "orc.json", Refused("its kind Orc"));
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    let folder = occupied();
    let path = |name: &str| folder.0.path().join(name);
    let before = folder.text("game.json");
    fs::hard_link(path("game.json"), path("hard.json")).unwrap();
    std::os::unix::fs::symlink("game.json", path("soft.svg")).unwrap();
    for name in ["./game.json", "hard.json", "soft.svg"] {
        let refusal = folder.run(&format!("tune game.json --hp 9 -o {name}")).unwrap_err();
        assert!(refusal.contains("\"enemies\""), "{refusal}");
    }
    let mut from_stdin = std::process::Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
    from_stdin.current_dir(&folder.0).args(["tune", "-", "--hp", "9", "-o", "game.json"]);
    let output = from_stdin.stdin(fs::File::open(path("game.json")).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), folder.text("game.json")), (Some(2), before));
}

#[cfg(unix)]
#[test]
fn the_judge_and_its_cases_pass_the_same_guard() {
    let folder = occupied();
    let judge = |output: &str, flag: &[&str], program: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
        command.current_dir(&folder.0).args(["judge", "-o", output]).args(flag);
        command.arg("--").args(program).output().unwrap().status.code()
    };
    for (name, outcome, _) in FILES {
        let before = folder.snapshot();
        let is_refused = matches!(outcome, Refused(_));
        assert_eq!(
            judge(name, &[], &["echo", "0"]),
            Some(if is_refused { 2 } else { 1 }),
            "{name}"
        );
        assert_eq!(folder.snapshot() == before, is_refused, "{name}");
        if let Keeps(own) = outcome {
            assert!(folder.text(name).contains(own), "{name}");
        }
    }
    folder.put("script.json", "echo 0");
    assert_eq!(judge("script.json", &[], &["sh", "script.json"]), Some(2));
    assert_eq!(judge("script.json", &["--overwrite"], &["sh", "script.json"]), Some(1));

    folder.put("001-single-1x1.in", folder.text("map.json"));
    let before = folder.snapshot();
    assert!(folder.run("cases -o .").unwrap_err().contains("001-single-1x1.in"));
    assert!(folder.snapshot() == before);
}
