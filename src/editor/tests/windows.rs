//! Two windows of one user, and what the next start finds.

use std::fs;

use super::playing::PACK;
use super::*;
use crate::storage::settings::Theme;

impl Desk {
    fn beside(&self) -> Self {
        Self::in_folder(self.folder.clone())
    }

    /// The window that `dungeonlab NAME` opens.
    fn beside_with(&self, name: &str) -> Self {
        Self::starting(self.folder.clone(), vec![Opening::Path(self.path(name))])
    }

    fn quit(mut self) -> Arc<TempDir> {
        self.run(Command::Quit).workspace.shut_down();
        assert!(self.workspace.has_quit());
        self.folder
    }
}

#[test]
fn stars_and_runs_outlast_an_older_window_and_a_kill() {
    let mut older = Desk::opening("p.json", PACK);
    let mut newer = older.beside();
    newer.walk("RRDD").run(Command::GoOn).walk("D");
    // It is dropped without shutting down.
    drop(newer);
    assert_eq!(older.act(Action::WindowFocused).stars(0), 3);
    older.run(Command::Hint).walk("RRDD");
    let mut next = Desk::in_folder(older.quit());
    assert_eq!((next.stars(0), next.act(FileAction::ShowLevel(1)).moves().as_str()), (3, "D"));
}

#[test]
fn each_window_stores_only_what_it_has_changed() {
    let mut first = Desk::with("[[1,2,3]]");
    let mut second = first.beside();
    first.select((0, 0), (0, 1)).run(Command::MakeStamp);
    second.open("b.json", "[[4,5]]").run(Command::SelectAll).run(Command::MakeStamp);
    second.run(Command::Theme(Theme::Dark)).run(Command::ToggleGreedy);
    first.select((0, 1), (0, 2)).run(Command::MakeStamp).run(Command::ForgetStamp);
    first.run(Command::ToggleRoute).open("a.json", "[[1]]");
    second.quit();
    let next = Desk::in_folder(first.quit());
    let settings = next.workspace.settings();
    assert_eq!(
        (settings.theme, settings.shows_greedy, settings.shows_route),
        (Theme::Dark, true, false)
    );
    assert_eq!(settings.recent, [next.path("a.json"), next.path("b.json")]);
    assert_eq!(
        next.workspace.tools().shelf().stamps(),
        [grid("[[4,5]]").into(), grid("[[1,2]]").into()]
    );
    assert_eq!(next.tab_names(), ["b.json", "a.json"]);
}

#[test]
fn progress_moves_out_of_the_settings_once() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("settings")).unwrap();
    let released = include_str!("../../../tests/fixtures/v2/settings.json");
    fs::write(desk.path("settings/settings.json"), released).unwrap();
    let mut desk = desk.beside();
    desk.run(Command::ToggleRoute).act(Opening::Puzzle(1)).walk("RRDR").run(Command::Restart);
    let desk = desk.restarted();
    assert_eq!((desk.stars(0), desk.stars(1), desk.moves().as_str()), (2, 2, ""));
}

#[test]
fn a_start_with_a_file_leaves_the_last_tabs_for_the_next_plain_one() {
    let mut desk = Desk::opening("a.json", "[[1]]");
    desk.open("b.json", "[[2]]");
    fs::write(desk.path("one.json"), "[[3]]").unwrap();
    let visit = desk.beside_with("one.json");
    assert_eq!(visit.tab_names(), ["one.json"]);
    desk.quit();
    let mut desk = Desk::in_folder(visit.quit());
    assert_eq!(desk.tab_names(), ["a.json", "b.json", "one.json"]);

    // A tab that has been closed stays so, and a start that opens nothing adds nothing.
    desk.run(Command::CloseTab);
    let failed = desk.beside_with("missing.json");
    desk.quit();
    assert_eq!(Desk::in_folder(failed.quit()).tab_names(), ["a.json", "b.json"]);
}

#[test]
fn every_tab_that_cannot_be_reopened_is_named() {
    let mut desk = Desk::opening("gone.json", "[[1]]");
    desk.open("kept.json", "[[2]]").open("ruined.json", "[[3]]").open("folder.json", "[[4]]");
    let folder = desk.quit();
    let path = |name: &str| folder.path().join(name);
    fs::remove_file(path("gone.json")).unwrap();
    fs::write(path("ruined.json"), "[[3,").unwrap();
    fs::remove_file(path("folder.json")).and(fs::create_dir(path("folder.json"))).unwrap();
    let desk = Desk::in_folder(folder);
    let text = desk.asked("Can't open 3 tabs again");
    assert!(["gone", "ruined", "folder"].iter().all(|name| text.contains(name)), "{text}");
    assert_eq!(desk.tab_names(), ["kept.json"]);
}

#[test]
fn progress_that_cannot_be_stored_is_told_and_goes_with_the_next_write() {
    let mut desk = Desk::opening("p.json", PACK);
    fs::create_dir(desk.path("state/progress.json")).unwrap();
    desk.walk("R").assert_warns("progress could not be saved").walk("RDD");
    fs::remove_dir(desk.path("state/progress.json")).unwrap();
    assert_eq!(Desk::in_folder(desk.quit()).stars(0), 3);
}

#[test]
fn a_damaged_file_is_kept_beside_the_one_that_replaces_it() {
    let mut desk = Desk::opening("p.json", PACK);
    fs::write(desk.path("state/progress.json"), "{\"stars\": {").unwrap();
    assert_eq!(desk.walk("R").text("state/progress.json.damaged"), "{\"stars\": {");
    assert_eq!(desk.restarted().moves(), "R");
}

#[cfg(unix)]
#[test]
fn the_folders_are_private_even_if_an_earlier_release_made_them() {
    use std::os::unix::fs::PermissionsExt;
    let mut desk = Desk::opening("a.json", "[[1]]");
    desk.enter("2").workspace.shut_down();
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(["settings", "state", "recovery"].map(mode), [0o700; 3]);
    for name in ["state", "recovery"] {
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    Folders::within(desk.folder.path()).make_private();
    assert_eq!(["state", "recovery"].map(mode), [0o700; 2]);
}

#[test]
fn a_file_that_cannot_be_stored_keeps_no_other_from_being_read_again() {
    let mut desk = Desk::opening("p.json", PACK);
    fs::create_dir(desk.path("state/progress.json")).unwrap();
    desk.walk("RRDD");
    desk.beside().open("other.json", "[[1]]");
    let recent = &desk.act(Action::WindowFocused).workspace.settings().recent;
    assert!(recent[0].ends_with("other.json"));
    assert_eq!(desk.stars(0), 3);
}
