use std::fs;

use super::*;
use crate::render::View;

#[test]
fn each_opening_gets_a_tab_and_only_an_untouched_built_in_gives_way() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9").run(Command::Example(0)).run(Command::New).act(DialogAction::Accept);
    desk.run(Command::Example(0)).enter("1").run(Command::Generate).act(DialogAction::Accept);
    assert_eq!(desk.workspace.level().document().answer().finite(), Some(15));
    let classic = built_in::EXAMPLES[0].title();
    assert_eq!(desk.tab_names(), ["a.json", "Untitled", &classic, "Untitled 2"]);
    assert!(desk.workspace.file().needs_saving());
    desk.act(Action::Open(Opening::Path(desk.path("./a.json")))).assert_grid("[[9,2]]");
    assert_eq!((desk.tab_names().len(), desk.text("a.json").as_str()), (4, "[[1,2]]"));
}

#[test]
fn a_tab_has_its_own_history_mode_and_view_and_shares_the_clipboard() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9").run(Command::SelectAll).run(Command::Copy).run(Command::View(View::Values));
    let Some(WindowRequest::Copy(copied)) = desk.workspace.take_requests().pop() else { panic!() };
    desk.open("b.json", "[[0,0,0]]").run(Command::View(View::Survival));
    desk.act(Action::Paste(copied)).assert_grid("[[9,2,0]]").run(Command::Mode(ModeKind::Play));
    desk.run(Command::NextTab).run(Command::Undo).assert_grid("[[1,2]]");
    let level = desk.workspace.level();
    assert_eq!((level.mode_kind(), level.display().view), (ModeKind::Design, View::Values));
    let level = desk.run(Command::PreviousTab).assert_grid("[[9,2,0]]").workspace.level();
    assert_eq!((level.mode_kind(), level.display().view), (ModeKind::Play, View::Survival));
}

#[test]
fn quitting_asks_once_and_saves_all() {
    let mut desk = Desk::opening("a.json", "[[1]]");
    desk.enter("7").open("b.json", "[[2]]").act(Action::Open(Opening::Text("[[8]]".into())));
    desk.run(Command::Quit);
    let unsaved: Vec<_> =
        CloseScope::Window.unsaved(desk.workspace.tabs()).map(OpenFile::name).collect();
    assert_eq!(
        (unsaved, desk.workspace.dialog_count()),
        (vec!["a.json".into(), "Untitled".into()], 1)
    );
    desk.will_pick("c").act(DialogAction::Accept);
    assert!(desk.workspace.take_requests().contains(&WindowRequest::Close));
    assert!(desk.text("a.json").contains("[7]") && desk.text("c.json").contains("[8]"));
    assert_eq!(desk.restarted().tab_names(), ["a.json", "b.json", "c.json"]);
}

#[test]
fn the_next_start_comes_back_as_it_was_left() {
    let mut desk = Desk::new();
    desk.act(Action::Open(Opening::Puzzle(0)));
    desk.act(LevelAction::Arrow(Motion::By([1, 0]), ArrowMoves::Cursor)).open("gone.json", "[[1]]");
    desk.open("two.txt", "a = [[1]]\nb = [[2,3]]\n")
        .act(DialogAction::Set(Field::Choice(1)))
        .act(DialogAction::Accept);
    let viewpoint = Some(Viewpoint { center: [1.5, 0.5], side: 80.0 });
    desk.select((0, 1), (0, 1)).act(LevelAction::SetViewpoint(viewpoint));
    desk.run(Command::Mode(ModeKind::Inspect)).run(Command::New).act(DialogAction::Accept);
    let mut names = desk.run(Command::PreviousTab).tab_names();
    fs::remove_file(desk.path(names.remove(1))).unwrap();

    let mut desk = desk.restarted();
    assert_eq!(desk.assert_grid("[[2,3]]").assert_warns("gone.json").tab_names(), names);
    let level = desk.workspace.level();
    assert_eq!(
        (level.mode_kind(), level.cursor(), level.display().viewpoint),
        (ModeKind::Inspect, Pos::new(0, 1), viewpoint)
    );
    assert!(desk.run(Command::PreviousTab).workspace.file().hides_solution());
}

#[test]
fn the_first_session_format_opens_whole() {
    use crate::storage::own::Stored;
    let stored = include_str!("../../../tests/fixtures/v2/session.json");
    let tabs = crate::storage::last_tabs::SavedTabs::read(stored.as_bytes()).unwrap();
    assert_eq!(serde_json::json!(tabs), stored.parse::<serde_json::Value>().unwrap());
}
