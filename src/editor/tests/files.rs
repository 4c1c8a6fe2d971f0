use std::fs;

use super::*;
use crate::format::Format;

const SAVED: &str =
    "{\n  \"format\": \"dungeonlab\",\n  \"version\": 1,\n  \"dungeon\": [\n    [9, 2]\n  ]\n}\n";

#[test]
fn saving_writes_over_our_own_file_and_clears_the_star() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    assert_eq!(desk.enter("9").workspace.window_title(), "a.json* — Dungeon Lab");
    assert_eq!(desk.run(Command::Save).workspace.window_title(), "a.json — Dungeon Lab");
    assert_eq!(desk.text("a.json"), SAVED);
    assert_eq!(
        Desk::in_folder(desk.folder.clone()).workspace.settings().recent,
        [desk.path("a.json")]
    );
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
        desk.asked("Replace the file?").contains("b.json") && desk.text("b.json") == "precious"
    );
    assert_eq!(desk.act(DialogAction::Accept).text("b.json"), SAVED);
}

#[test]
fn without_a_file_dialog_a_path_is_typed() {
    let mut desk = Desk::with("[[9,2]]");
    *desk.picked.lock().unwrap() = Picked::Unavailable;
    assert!(matches!(desk.run(Command::Save).dialog(), Some(Dialog::Path(_))));
    let text = desk.path("typed.json").display().to_string();
    assert_eq!(desk.answer([Field::Text(text)]).text("typed.json"), SAVED);
}

#[test]
fn all_that_would_close_unsaved_work_asks_first() {
    for command in [Command::Quit, Command::CloseTab] {
        let mut desk = Desk::with("[[1,2]]");
        assert!(matches!(desk.enter("9").run(command).dialog(), Some(Dialog::Unsaved(_))));
        // Cancelling the name cancels all of it.
        desk.act(DialogAction::Accept).assert_grid("[[9,2]]");
        assert!(
            desk.dialog().is_none()
                && desk.workspace.file().looks_unsaved()
                && !desk.workspace.take_requests().contains(&WindowRequest::Close)
        );
    }
}

#[test]
fn quitting_waits_for_the_save_that_it_asked_for() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9").run(Command::Quit).act(DialogAction::Accept);
    assert!(desk.workspace.take_requests().contains(&WindowRequest::Close));
    assert_eq!(desk.text("a.json"), SAVED);
}

#[test]
fn a_bad_file_is_explained_and_leaves_the_document_as_it_was() {
    for (contents, cause) in [
        ("[[1,2],[3]]", "ow 1"),
        ("[[1.5]]", "whole"),
        (r#"{"version":4,"dungeon":[[1]]}"#, "newer"),
        ("[[1,2],[3,", "ine 1"),
    ] {
        let mut desk = Desk::with("[[1,2]]");
        fs::write(desk.path("bad.json"), contents).unwrap();
        desk.enter("9").will_pick("bad.json").run(Command::Open);
        let Some(Question { title, text: message, .. }) = question(&desk.workspace) else {
            panic!("{contents} was not refused")
        };
        assert!(title.contains("bad.json") && message.contains(cause), "{message}");
        assert!(desk.assert_grid("[[9,2]]").workspace.file().looks_unsaved());
    }
}

#[test]
fn a_failed_save_stays_unsaved_and_offers_another_place() {
    let mut desk = Desk::with("[[1,2]]");
    desk.enter("9").will_pick("gone/a.json").run(Command::Quit).act(DialogAction::Accept);
    assert!(desk.asked("Can't write the file").contains("a.json"));
    assert!(
        desk.workspace.file().looks_unsaved()
            && !desk.workspace.take_requests().contains(&WindowRequest::Close)
    );
    assert_eq!(desk.will_pick("b.json").act(DialogAction::Accept).text("b.json"), SAVED);
}

#[test]
fn one_of_several_readings_is_chosen() {
    let mut desk = Desk::opening("two.txt", "a = [[1]]\nb = [[2,3]]\n");
    assert!(matches!(desk.dialog(), Some(Dialog::Readings(it)) if it.loaded.readings.len() == 2));
    desk.act(DialogAction::Set(Field::Choice(1))).act(DialogAction::Accept).assert_grid("[[2,3]]");
}

#[test]
fn a_clean_document_follows_its_file_as_an_undo_step() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    fs::write(desk.path("a.json"), "[[3,4,5]]").unwrap();
    desk.wait_until(|workspace| workspace.grid() == &grid("[[3,4,5]]"));
    assert!(!desk.workspace.file().looks_unsaved());
    assert!(desk.run(Command::Undo).assert_grid("[[1,2]]").workspace.file().looks_unsaved());
}

#[test]
fn edits_are_kept_when_the_file_changes_and_saving_asks() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9");
    fs::write(desk.path("a.json"), "[[3,4,5]]").unwrap();
    desk.wait_until(|workspace| conflict(workspace) == Some(Conflict::Diverged))
        .assert_grid("[[9,2]]");
    desk.act(FileAction::KeepMine).run(Command::Save);
    assert!(
        desk.asked("The file on disk is newer").contains("a.json")
            && desk.text("a.json") == "[[3,4,5]]"
    );
    desk.act(DialogAction::Dismiss)
        .act(Action::Cancel)
        .act(LevelAction::Type('9'))
        .act(FileAction::Reload)
        .wait_until(|workspace| !workspace.file().looks_unsaved())
        .assert_grid("[[3,4,5]]")
        .run(Command::Undo)
        .assert_grid("[[9,2]]");
}

#[test]
fn an_exported_puzzle_opens_in_play_with_its_spare_hp() {
    for (format, name) in
        [(Format::Json, "p.json"), (Format::Png, "p.png"), (Format::Html, "p.html")]
    {
        let mut author = Desk::with(CLASSIC);
        author.will_pick(name).run(Command::ExportPuzzle).answer([
            Field::Text("Mine".into()),
            Field::Number(2),
            Field::Format(format),
        ]);
        assert!(!author.workspace.file().looks_unsaved());
        let mut player = Desk::new();
        player.act(Action::Open(Opening::Path(author.path(name)))).assert_grid(CLASSIC);
        assert_eq!(player.workspace.file().title(), "Mine");
        assert!(
            matches!(player.workspace.level().mode(), Mode::Play(game) if game.run().start().get() == 9)
        );
    }
    assert!(!Desk::with("[[0,null]]").run(Command::ExportPuzzle).can_accept());
}

#[test]
fn the_cursor_is_inside_as_soon_as_a_smaller_file_has_been_reloaded() {
    let mut desk = Desk::opening("a.json", CLASSIC);
    desk.select((1, 1), (2, 2));
    fs::write(desk.path("a.json"), "[[1]]").unwrap();
    wait_until(|| {
        desk.workspace.poll();
        desk.workspace.grid().size().cells() == 1
    });
    desk.run(Command::ToggleWall).assert_grid("[[null]]");
}

#[test]
fn a_document_whose_file_has_been_ruined_counts_as_unsaved() {
    let mut desk = Desk::opening("a.json", CLASSIC);
    fs::write(desk.path("a.json"), "[[1,").unwrap();
    desk.wait_until(|workspace| {
        matches!(conflict(workspace), Some(Conflict::Lost(Loss::Unreadable(_))))
    });
    assert!(
        matches!(desk.act(FileAction::KeepMine).run(Command::Quit).dialog(), Some(Dialog::Unsaved(it)) if it.closing == CloseScope::Window)
    );
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_but_is_no_place_to_save() {
    let mut desk = Desk::new();
    let pipe = desk.path("pipe.json");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let writer = std::thread::spawn(move || fs::write(pipe, "[[1,2]]").unwrap());
    desk.act(Action::Open(Opening::Path(desk.path("pipe.json")))).assert_grid("[[1,2]]");
    writer.join().unwrap();
    assert!(desk.workspace.file().needs_saving() && desk.workspace.settings().recent.is_empty());
    desk.enter("9").will_pick("pipe.json").run(Command::Save);
    assert!(desk.asked("Can't write the file").contains("regular"));
    assert_eq!(desk.will_pick("a.json").act(DialogAction::Accept).text("a.json"), SAVED);
}

#[test]
fn an_imported_file_is_followed_too() {
    let mut desk = Desk::opening("a.csv", "1,2\n");
    fs::write(desk.path("a.csv"), "3,4,5\n").unwrap();
    desk.wait_until(|workspace| workspace.grid() == &grid("[[3,4,5]]"));
    assert!(!desk.workspace.file().looks_unsaved());
}

#[test]
fn the_suggested_name_follows_the_title_until_the_file_has_one() {
    let mut desk = Desk::with(CLASSIC);
    let suggested = |desk: &mut Desk| desk.run(Command::SaveAs).suggested.lock().unwrap().clone();
    assert_eq!(suggested(&mut desk), "untitled.json");
    desk.act(LevelAction::SetDetail(Detail::Title("../Fool's Gold: v1.2".into())));
    assert_eq!(suggested(desk.will_pick("mine.v2.json")), "fools-gold-v1-2.json");
    assert_eq!(suggested(&mut desk), "mine.v2.json");
}
