use std::fs;

use super::*;
use crate::format::Format;

const SAVED: &str =
    "{\n  \"format\": \"dungeonlab\",\n  \"version\": 1,\n  \"dungeon\": [\n    [9, 2]\n  ]\n}\n";

#[test]
fn saving_writes_over_our_own_file_and_clears_the_star() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    assert_eq!(desk.enter("9").editor.window_title(), "a.json* — Dungeon Lab");
    assert_eq!(desk.run(Command::Save).editor.window_title(), "a.json — Dungeon Lab");
    assert_eq!(desk.text("a.json"), SAVED);
    assert_eq!(Desk::in_folder(desk.folder.clone()).editor.settings.recent, [desk.path("a.json")]);
}

#[test]
fn an_imported_file_is_never_written_over() {
    let mut desk = Desk::opening("a.csv", "1,2\n");
    desk.enter("9").will_pick("b").run(Command::Save);
    assert_eq!((desk.text("a.csv").as_str(), desk.text("b.json").as_str()), ("1,2\n", SAVED));
}

#[test]
fn adding_an_extension_asks_before_it_replaces_a_file() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    fs::write(desk.path("b.json"), "precious").unwrap();
    desk.enter("9").will_pick("b").run(Command::SaveAs);
    assert!(
        matches!(desk.dialog(), Some(Dialog::Replace(..))) && desk.text("b.json") == "precious"
    );
    assert_eq!(desk.act(Action::Accept).text("b.json"), SAVED);
}

#[test]
fn without_a_file_dialog_a_path_is_typed() {
    let mut desk = Desk::with("[[9,2]]");
    *desk.picked.lock().unwrap() = Picked::Unavailable;
    let Some(Dialog::Path { pick, .. }) = desk.run(Command::Save).dialog().cloned() else {
        panic!("no path was asked for")
    };
    let text = desk.path("typed.json").display().to_string();
    assert_eq!(desk.answer(Dialog::Path { pick, text }).text("typed.json"), SAVED);
}

#[test]
fn all_that_would_close_unsaved_work_asks_first() {
    let others = [
        Intent::New,
        Intent::Browse,
        Intent::Quit,
        Intent::FromText("[[5]]".into()),
        Intent::BuiltIn(built_in::WELCOME),
        Intent::Open("x".into()),
    ];
    for intent in others {
        let mut desk = Desk::with("[[1,2]]");
        desk.enter("9").act(Action::Begin(intent.clone()));
        assert_eq!(desk.dialog(), Some(&Dialog::Unsaved(intent)));
        // Cancelling the name cancels all of it.
        desk.act(Action::Accept).assert_grid("[[9,2]]");
        assert!(
            desk.dialog().is_none()
                && desk.editor.document.is_modified()
                && !desk.editor.take_requests().contains(&WindowRequest::Close)
        );
    }
}

#[test]
fn quitting_waits_for_the_save_that_it_asked_for() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9").run(Command::Quit).act(Action::Accept);
    assert!(desk.editor.take_requests().contains(&WindowRequest::Close));
    assert_eq!(desk.text("a.json"), SAVED);
}

#[test]
fn a_bad_file_is_explained_and_leaves_the_document_as_it_was() {
    for (contents, cause) in [
        ("[[1,2],[3]]", "ow 1"),
        ("[[1.5]]", "whole"),
        (r#"{"version":2,"dungeon":[[1]]}"#, "newer"),
        ("[[1,2],[3,", "ine 1"),
    ] {
        let mut desk = Desk::with("[[1,2]]");
        fs::write(desk.path("bad.json"), contents).unwrap();
        desk.enter("9").will_pick("bad.json").run(Command::Open).act(Action::Alternative);
        let Some(Dialog::Problem { title, message }) = desk.dialog() else {
            panic!("{contents} was not refused")
        };
        assert!(title.contains("bad.json") && message.contains(cause), "{message}");
        assert!(desk.assert_grid("[[9,2]]").editor.document.is_modified());
    }
}

#[test]
fn a_failed_save_stays_unsaved_and_offers_another_place() {
    let mut desk = Desk::with("[[1,2]]");
    desk.enter("9").will_pick("gone/a.json").run(Command::Quit).act(Action::Accept);
    assert!(
        matches!(desk.dialog(), Some(Dialog::WriteFailed { message, .. }) if message.contains("a.json"))
    );
    assert!(
        desk.editor.document.is_modified()
            && !desk.editor.take_requests().contains(&WindowRequest::Close)
    );
    assert_eq!(desk.will_pick("b.json").act(Action::Accept).text("b.json"), SAVED);
}

#[test]
fn one_of_several_readings_is_chosen() {
    let mut desk = Desk::opening("two.txt", "a = [[1]]\nb = [[2,3]]\n");
    assert!(
        matches!(desk.dialog(), Some(Dialog::Readings { readings, .. }) if readings.len() == 2)
    );
    desk.act(Action::Choose(1)).act(Action::Accept).assert_grid("[[2,3]]");
}

#[test]
fn a_clean_document_follows_its_file_as_an_undo_step() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    fs::write(desk.path("a.json"), "[[3,4,5]]").unwrap();
    desk.wait_until(|editor| editor.grid() == &grid("[[3,4,5]]"));
    assert!(!desk.editor.document.is_modified());
    assert!(desk.run(Command::Undo).assert_grid("[[1,2]]").editor.document.is_modified());
}

#[test]
fn edits_are_kept_when_the_file_changes_and_saving_asks() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9");
    fs::write(desk.path("a.json"), "[[3,4,5]]").unwrap();
    desk.wait_until(|editor| editor.files.conflict == Some(Conflict::Diverged))
        .assert_grid("[[9,2]]");
    desk.act(Action::KeepMine).run(Command::Save);
    assert!(matches!(desk.dialog(), Some(Dialog::Newer(..))) && desk.text("a.json") == "[[3,4,5]]");
    desk.act(Action::Dismiss)
        .act(Action::Type('9'))
        .act(Action::Reload)
        .wait_until(|editor| !editor.document.is_modified())
        .assert_grid("[[3,4,5]]")
        .run(Command::Undo)
        .assert_grid("[[9,2]]");
}

#[test]
fn an_exported_puzzle_opens_in_play_with_its_spare_hp() {
    for (format, name) in [(Format::Json, "p.json"), (Format::Png, "p.png")] {
        let mut author = Desk::with(CLASSIC);
        author
            .will_pick(name)
            .run(Command::ExportPuzzle)
            .answer(Dialog::ExportPuzzle(PuzzleForm { spare_hp: 2, format }));
        assert!(!author.editor.document.is_modified());
        let mut player = Desk::new();
        player.act(Action::Begin(Intent::Open(author.path(name)))).assert_grid(CLASSIC);
        assert!(matches!(&player.editor.mode, Mode::Play(game) if game.run.start().get() == 9));
    }
    assert!(!Desk::with("[[0,null]]").run(Command::ExportPuzzle).editor.can_accept());
}

#[test]
fn the_cursor_is_inside_as_soon_as_a_smaller_file_has_been_reloaded() {
    let mut desk = Desk::opening("a.json", CLASSIC);
    desk.select((1, 1), (2, 2));
    fs::write(desk.path("a.json"), "[[1]]").unwrap();
    wait_until(|| {
        desk.editor.poll_files();
        desk.editor.grid().size().cells() == 1
    });
    desk.run(Command::ToggleWall).assert_grid("[[null]]");
}

#[test]
fn a_document_whose_file_has_been_ruined_counts_as_unsaved() {
    let mut desk = Desk::opening("a.json", CLASSIC);
    fs::write(desk.path("a.json"), "[[1,").unwrap();
    desk.wait_until(|editor| matches!(editor.files.conflict, Some(Conflict::Unreadable(_))));
    assert_eq!(
        desk.act(Action::KeepMine).run(Command::Quit).dialog(),
        Some(&Dialog::Unsaved(Intent::Quit))
    );
}

#[test]
fn a_save_asked_for_during_another_is_never_dropped() {
    let mut desk = Desk::opening("a.json", "[[1]]");
    desk.run(Command::Resize)
        .answer(Dialog::Resize(crate::Size::clamped(1000, 1000), Default::default()));
    for action in [
        Action::Run(Command::Save),
        Action::Type('9'),
        Action::Run(Command::Save),
        Action::Run(Command::Quit),
        Action::StopWaiting,
    ] {
        desk.editor.apply(action);
    }
    desk.wait_until(|editor| !editor.is_busy());
    assert!(desk.text("a.json").contains("[9, 0") && !desk.editor.document.is_modified());
}
