use std::fs;

use super::*;

fn recovery_files(desk: &Desk) -> Vec<PathBuf> {
    let paths = fs::read_dir(desk.path("recovery"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "json")).collect()
}

fn offered(desk: &Desk) -> &[crate::storage::recovery::Abandoned] {
    if let Some(Dialog::Recover(dialog)) = desk.dialog() { &dialog.work } else { &[] }
}

fn restore(desk: &mut Desk) -> &mut Desk {
    desk.act(Action::Open(Opening::Abandoned(Box::new(offered(desk)[0].clone()))))
}

#[test]
fn an_edit_reaches_a_recovery_file_that_no_other_window_takes() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9");
    wait_until(|| !recovery_files(&desk).is_empty());
    assert_eq!(
        crate::format::read_file(&recovery_files(&desk)[0]).unwrap()[0].dungeon.grid,
        grid("[[9,2]]")
    );
    assert_eq!(desk.text("a.json"), "[[1,2]]");
    assert!(Desk::in_folder(desk.folder.clone()).dialog().is_none());
}

#[test]
fn recovered_work_is_kept_until_it_is_saved() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("9");
    let mut desk = desk.restarted();
    desk.act(DialogAction::Dismiss);
    let mut desk = desk.restarted();
    assert_eq!(
        restore(&mut desk).assert_grid("[[9,2]]").workspace.window_title(),
        "a.json* — Dungeon Lab"
    );
    let mut desk = desk.restarted();
    assert_eq!(offered(&desk).len(), 1);
    assert!(restore(&mut desk).run(Command::Save).text("a.json").contains("[9, 2]"));
    assert_eq!(fs::read_dir(desk.restarted().path("recovery")).unwrap().count(), 0);
}

#[test]
fn work_that_is_given_up_on_purpose_is_not_offered() {
    let mut desk = Desk::with("[[1,2]]");
    desk.enter("9").run(Command::Quit).act(DialogAction::Alternative);
    assert!(desk.restarted().dialog().is_none());
}

#[test]
fn damaged_files_stop_nothing() {
    let desk = Desk::new();
    for (name, contents) in [
        ("settings/settings.json", "{\"view\": 7, \"rec"),
        ("recovery/1.json", "{\"dungeon\": [[1,"),
        ("recovery/1.note", "\0"),
    ] {
        fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
        fs::write(desk.path(name), contents).unwrap();
    }
    let mut desk = Desk::in_folder(desk.folder.clone());
    assert!(restore(&mut desk).asked("Can't read 1.json").contains("ine 1"));
    let damaged = desk.path("recovery/1.json");
    desk.act(DialogAction::Dismiss).run(Command::Recover).act(Action::DiscardRecovery(damaged));
    assert!(desk.dialog().is_none() && recovery_files(&desk).is_empty());
}

#[test]
fn a_version_1_recovery_file_opens_whole() {
    let (desk, fixtures) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1"));
    fs::create_dir_all(desk.path("recovery")).unwrap();
    fs::copy(fixtures.join("dungeon.json"), desk.path("recovery/1-1.json")).unwrap();
    fs::copy(fixtures.join("recovery.note"), desk.path("recovery/1-1.note")).unwrap();
    let mut desk = Desk::in_folder(desk.folder.clone());
    assert!(offered(&desk)[0].note.fingerprint.is_some());
    let workspace = &restore(&mut desk).workspace;
    assert_eq!(
        workspace.level().document().dungeon(),
        crate::format::read_file(fixtures.join("dungeon.json")).unwrap()[0].dungeon
    );
    assert_eq!(
        (workspace.file().name().as_str(), workspace.file().own_path()),
        ("cellar.json", Some(Path::new("/levels/cellar.json")))
    );
}

#[test]
fn a_recovered_puzzle_still_hides_its_solution() {
    let mut desk = Desk::new();
    desk.act(Action::Open(Opening::Text(r#"{"puzzle": true, "dungeon": [[-1, 2]]}"#.into())));
    let mut desk = desk.restarted();
    assert!(
        restore(&mut desk).workspace.level().mode_kind() == ModeKind::Play
            && desk.workspace.file().hides_solution()
    );
}

#[test]
fn every_tab_is_recovered_in_its_own_place() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    desk.enter("8").open("b.json", "[[3]]").open("c.json", "[[4,5]]").act(LevelAction::Type('9'));
    let mut desk = desk.restarted();
    assert_eq!(desk.act(DialogAction::Accept).tab_names(), ["a.json", "b.json", "c.json"]);
    let files = desk.workspace.tabs().files().iter();
    assert_eq!(
        files.map(|file| (file.level().grid().clone(), file.is_edited())).collect::<Vec<_>>(),
        [(grid("[[8,2]]"), true), (grid("[[3]]"), false), (grid("[[9,5]]"), true)]
    );
}

#[test]
fn having_nowhere_to_keep_a_recovery_file_is_told_until_the_work_is_saved() {
    let mut desk = Desk::opening("a.json", "[[1,2]]");
    fs::write(desk.path("recovery"), "a file where the folder should be").unwrap();
    desk.enter("9").wait_until(|workspace| workspace.recovery_trouble().is_some());
    desk.run(Command::Save).wait_until(|workspace| workspace.recovery_trouble().is_none());
}

#[test]
fn work_that_is_asked_for_twice_is_recovered_once() {
    let mut desk = Desk::with("[[1,2]]");
    desk.enter("9");
    let mut desk = desk.restarted();
    let recover = Action::Open(Opening::Abandoned(Box::new(offered(&desk)[0].clone())));
    desk.act(recover.clone()).act(recover).assert_grid("[[9,2]]");
    assert!(desk.tab_names().len() == 1 && desk.dialog().is_none());
}
