//! Saves and exports onto files that hold more than we would write.

use std::fs;

use super::*;
use crate::format::Format;

const WOULD_LOSE: &str = "Something in the file would be lost";
const PROJECT: &str = include_str!("../../../tests/fixtures/v2/pack.ldtk");
const MAP: &str = include_str!("../../../tests/fixtures/v1/dungeon.tmj");
const PACK: &str = include_str!("../../../tests/fixtures/v2/pack.json");

impl Desk {
    /// Opens a pack for editing, though it is a puzzle.
    fn designing(name: &str, contents: &str) -> Self {
        let mut desk = Self::opening(name, contents);
        desk.run(Command::Mode(ModeKind::Design)).act(DialogAction::Accept);
        desk
    }
}

#[test]
fn a_write_onto_an_open_file_names_what_it_would_lose_and_goes_ahead_only_when_told() {
    let game = r#"{"name": "Mine", "map": [[1, 2]], "music": "cave.ogg"}"#;
    let page = "<h1>My level</h1>\n<table><tr><td>1</td><td>2</td></tr></table>\n";
    for (name, contents, command, lost) in [
        ("game.json", game, Command::SaveAs, "\"music\""),
        ("a.csv", "Crypt\n1,2\n3,4\n", Command::Export(Format::Csv), "Crypt"),
        ("a.html", page, Command::ExportSlides, "My level"),
        ("p.json", PACK, Command::ExportLevel, "level"),
    ] {
        let mut desk = Desk::designing(name, contents);
        let text = desk.will_pick(name).run(command).asked(WOULD_LOSE);
        assert!(text.contains(lost), "{name}: {text}");
        assert_eq!(desk.act(DialogAction::Dismiss).text(name), contents);
        assert_ne!(desk.run(command).act(DialogAction::Alternative).text(name), contents);
        assert!(desk.dialog().is_none());
    }
}

#[test]
fn another_tabs_file_and_a_map_that_is_not_open_are_guarded_too() {
    let mut desk = Desk::opening("p.json", PACK);
    fs::write(desk.path("m.json"), MAP).unwrap();
    desk.act(Opening::Text("[[7]]".into()));
    for (name, contents) in [("p.json", PACK), ("m.json", MAP)] {
        assert!(desk.will_pick(name).run(Command::Save).asked(WOULD_LOSE).contains(name));
        assert_eq!(desk.act(DialogAction::Dismiss).text(name), contents);
    }
}

#[test]
fn a_clean_table_is_rewritten_without_a_question() {
    let mut desk = Desk::opening("a.csv", "1,2\n3,4\n");
    desk.enter("9").will_pick("a.csv").run(Command::Export(Format::Csv));
    assert!(desk.dialog().is_none() && desk.text("a.csv").starts_with("9,2"));
}

#[test]
fn our_ldtk_project_is_saved_in_place_also_after_a_crash_and_by_an_export() {
    let mut theirs: serde_json::Value = PROJECT.parse().unwrap();
    theirs["customCommands"] = serde_json::json!([{"command": "make levels", "when": "AfterSave"}]);
    let mut desk = Desk::designing("p.ldtk", &theirs.to_string());
    let check = |desk: &mut Desk| {
        assert!(desk.dialog().is_none() && desk.workspace.file().save_state() == SaveState::Saved);
        assert!(desk.text("p.ldtk").contains("make levels"));
        let on_disk = crate::format::read_file(desk.path("p.ldtk")).unwrap();
        assert_eq!(&on_disk[0].dungeon.grid, desk.workspace.grid());
    };
    check(desk.enter("7").run(Command::Save));
    check(
        desk.act(LevelAction::GoTo(Pos::START))
            .enter("8")
            .will_pick("p.ldtk")
            .run(Command::Export(Format::Ldtk)),
    );
    desk.act(LevelAction::GoTo(Pos::START)).enter("9");
    let mut desk = desk.restarted();
    check(desk.act(DialogAction::Accept).run(Command::Save));
    assert_eq!(desk.workspace.grid().value(Pos::START), Some(9));
}

#[test]
fn save_as_onto_a_map_or_project_named_json_updates_its_own_and_asks_about_any_other() {
    for (contents, owner, mark) in [(MAP, "Tiled", "tilesets"), (PROJECT, "LDtk", "__header__")] {
        let mut desk = Desk::designing("m.json", contents);
        desk.enter("77").will_pick("m.json").run(Command::SaveAs);
        assert!(desk.dialog().is_none() && !desk.workspace.file().is_edited());
        assert!(desk.text("m.json").contains(mark) && desk.text("m.json") != contents);

        fs::write(desk.path("other.json"), contents).unwrap();
        assert!(
            desk.will_pick("other.json").run(Command::SaveAs).asked(WOULD_LOSE).contains(owner)
        );
        assert_eq!(desk.act(DialogAction::Dismiss).text("other.json"), contents);
        desk.run(Command::SaveAs).act(DialogAction::Alternative);
        assert!(!desk.text("other.json").contains(mark));
    }
}
