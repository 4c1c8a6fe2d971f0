//! Jobs of every kind that finish in any order, among edits, closing, failures and crashes.

use std::collections::{BTreeSet, HashMap};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::world::World;
use super::*;
use crate::dungeon::{Axis, Cell, Contents, Kind};

const PATHS: [&str; 3] = ["/a.json", "/b.json", "/c.json"];
const MAP: &str = "/m.tmx";

fn a() -> &'static Path {
    Path::new(PATHS[0])
}

fn press(column: isize) -> Action {
    LevelAction::Press(Spot { row: 0, column }, Press::Use).into()
}

#[test]
fn a_queued_save_writes_what_was_committed_when_it_was_asked_for() {
    let mut world = World::with_file(a());
    let save = Action::Run(Command::Save);
    for action in [save.clone(), LevelAction::Type('9').into(), save, press(1)] {
        world.workspace.apply(action);
    }
    assert_eq!(world.workspace.file().queued_saves(), 1);
    world.settle();
    assert_eq!(world.workspace.grid(), &grid("[[9,-5]]"));
    world.workspace.apply(Action::Cancel);
    assert_eq!(world.files().contents(a()), Some(grid("[[9,2]]").into()));
    assert_eq!(world.workspace.file().save_state(), SaveState::Saved);
}

#[test]
fn a_queued_save_outlives_a_quit_that_is_called_off() {
    let mut world = World::with_file(a());
    let [save, quit] = [Command::Save, Command::Quit].map(Action::Run);
    for action in [save.clone(), LevelAction::Type('9').into(), save, quit, Action::StopWaiting] {
        world.workspace.apply(action);
    }
    assert_eq!(world.workspace.file().queued_saves(), 1);
    world.settle();
    assert_eq!(world.files().contents(a()), Some(grid("[[9,2]]").into()));
    assert!(!world.workspace.file().looks_unsaved() && !world.workspace.has_quit());
}

#[test]
fn reloading_goes_on_after_a_file_was_empty_cut_off_or_gone() {
    for (interim, pause) in
        [Some(""), Some("[[-9"), None].into_iter().flat_map(|it| [(it, 1000), (it, 60_000)])
    {
        let mut world = World::with_file(a());
        match interim {
            Some(text) => drop(world.files().put(a(), text)),
            None => world.files().remove(a()),
        }
        world.settle();
        world.pass(pause);
        assert_eq!(conflict(&world.workspace).is_some(), pause > 1000);
        assert!(world.workspace.file().needs_saving() && !world.workspace.file().is_edited());
        world.files().put(a(), "[[-9]]");
        world.settle();
        assert_eq!((world.workspace.grid(), conflict(&world.workspace)), (&grid("[[-9]]"), None));
        assert_eq!(world.workspace.file().save_state(), SaveState::Saved);
    }
}

#[test]
fn a_file_that_changes_during_every_reload_is_still_followed() {
    let mut world = World::with_file(a());
    world.files().put(a(), "[[0]]");
    world.pass(150);
    for value in 0..5 {
        world.step_thread(0);
        world.files().put(a(), format!("[[{}]]", value + 1));
        world.step_thread(0);
        assert_eq!(world.workspace.grid(), &grid(&format!("[[{value}]]")));
    }
}

#[test]
fn a_dialog_edits_its_own_tab_after_a_save_has_failed_in_another() {
    let mut world = World::with_file(a());
    world.files().is_full = true;
    world.workspace.apply(Command::Save);
    world.workspace.open_untitled(grid("[[5]]").into());
    world.workspace.apply(Command::Resize);
    world.workspace.apply(DialogAction::Set(Field::Size(crate::Size::clamped(2, 1))));
    world.settle();
    assert_eq!(question(&world.workspace).unwrap().title, "Can't write the file");
    // Save As shows the first tab, and is then cancelled.
    world.workspace.apply(DialogAction::Accept);
    assert_eq!(world.workspace.grid(), &grid("[[1,2]]"));
    world.settle();
    assert_eq!(world.workspace.grid(), &grid("[[5]]"));
    world.workspace.apply(DialogAction::Accept);
    let grids: Vec<_> = world.workspace.tabs().files().iter().map(|it| it.level().grid()).collect();
    assert_eq!(grids, [&grid("[[1,2]]"), &grid("[[5],[0]]")]);
}

/// A map of one row, whose tiles have the values that the edits below can make.
fn map_of(first_tile: usize) -> String {
    let tile = |(id, hp)| {
        let class = if hp == -5 { "Bat" } else { "" };
        format!(
            r#"<tile id="{id}" type="{class}"><properties><property name="hp" type="int" value="{hp}"/></properties></tile>"#
        )
    };
    let tiles: String = [0, -5, 5, 7].into_iter().enumerate().map(tile).collect();
    let tileset = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4">{tiles}</tileset>"#
    );
    let layer = format!(
        r#"<layer id="1" name="l" width="2" height="1"><data encoding="csv">{first_tile},1</data></layer>"#
    );
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">{tileset}{layer}</map>"#
    )
}

/// The cells of each level. A map gives back other details than it was given, such as kinds.
fn cells(contents: &Contents) -> Vec<&crate::Grid> {
    contents.levels().iter().map(|level| &level.grid).collect()
}

/// The contents as a file can hold them, without the ids of a map's tiles.
fn stored(mut contents: Contents) -> Contents {
    for level in contents.levels_mut() {
        level.grid = level.grid.without_tiles();
    }
    contents
}

struct Chaos {
    world: World,
    random: ChaCha8Rng,
    /// Every state that any tab has had between edits.
    committed: Vec<Contents>,
    /// What each tab with edits showed after the last step.
    edited: HashMap<FileId, Contents>,
    seen: BTreeSet<&'static str>,
    has_map: bool,
    /// What the last crash has left, until a tab shows it.
    to_recover: Vec<Contents>,
}

impl Chaos {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn disturb(&mut self) {
        let (path, value) = (Path::new(self.one_of(&PATHS)), self.below(1000));
        match self.below(13) {
            12 if value < 200 || self.has_map => return self.crash(),
            0 if self.has_map => drop(self.world.files().put(MAP.as_ref(), map_of(1 + value % 4))),
            7 if self.has_map => self.world.files().to_pick = vec![MAP.into()],
            0..=2 => drop(self.world.files().put(path, format!("[[{value},0]]"))),
            3 => drop(self.world.files().put(path, "[[1,")),
            4 => self.world.files().remove(path),
            5..=6 => self.world.files().is_full = value < 300,
            7..=9 => {
                self.world.files().to_pick = Vec::from_iter((value > 150).then(|| path.into()))
            }
            _ => self.world.pass(value as u64 * 2),
        }
        self.world.workspace.poll();
    }

    /// Whatever was shown as unsaved between edits has to be on offer at the next start.
    fn crash(&mut self) {
        self.world.crash_and_restart();
        let files = self.world.files();
        let offered: Vec<_> =
            files.abandoned.iter().filter_map(|it| files.contents(&it.path)).collect();
        for (_, shown) in self.edited.drain() {
            assert!(offered.contains(&stored(shown.clone())), "a crash lost {shown:?}");
        }
        assert_eq!(
            matches!(self.world.workspace.dialog(), Some(Dialog::Recover(_))),
            !offered.is_empty()
        );
        self.to_recover = offered;
    }

    /// Only what the window would let through.
    fn user_action(&mut self) -> Action {
        use Command::*;
        use DialogAction::*;
        use LevelAction::{Arrow, Drag, Hover, Release, Type};
        let (column, value) = (self.below(2) as isize, self.below(1000) as i64);
        let (workspace, spot) = (&self.world.workspace, Spot { row: 0, column });
        if workspace.wait().is_some() {
            if value < 160 { Action::StopWaiting } else { Release.into() }
        } else if workspace.dialog().is_some() {
            self.one_of(&[Accept, Accept, Accept, Alternative, Dismiss]).into()
        } else if conflict(workspace).is_some() && value < 300 {
            self.one_of(&[FileAction::Reload, FileAction::KeepMine]).into()
        } else if value < 5 {
            Quit.into()
        } else {
            let saving = [Save, Save, Save, SaveAs, NextTab, Open, CloseTab];
            let editing = [
                Undo,
                Undo,
                Redo,
                AddLevel,
                DeleteLevel,
                MoveLevelEarlier,
                Add,
                Flip(Axis::Columns),
            ];
            let tool = self.one_of(&[crate::editor::Tool::Brush, crate::editor::Tool::Line]);
            let others = [
                press(column),
                press(column),
                Drag(spot).into(),
                Release.into(),
                Hover(Some((spot, Press::Use))).into(),
                Tool(tool).into(),
                Action::Cancel,
                Arrow(Motion::By([0, 1]), ArrowMoves::SelectedCells).into(),
                Action::Paste("5".into()),
                ToolAction::SetBrushValue(if self.has_map { -5 } else { value }).into(),
                Type('7').into(),
                FileAction::SetKind {
                    index: Some(0),
                    kind: Kind::new("Bat", Cell::clamped(value % 3 - 6)),
                }
                .into(),
            ];
            self.one_of(
                &[&saving.map(Action::Run)[..], &editing.map(Action::Run), &others].concat(),
            )
        }
    }

    /// Returns whether the window is still open.
    fn step(&mut self) -> bool {
        let mut gives_up = false;
        match self.below(10) {
            0..=2 if self.world.threads() > 0 => {
                let index = self.below(self.world.threads());
                self.world.step_thread(index);
            }
            3 => self.disturb(),
            _ => {
                let action = self.user_action();
                let is_asked = matches!(self.world.workspace.dialog(), Some(Dialog::Unsaved(_)));
                gives_up = is_asked && action == DialogAction::Alternative.into();
                self.world.workspace.apply(action);
            }
        }
        self.world.workspace.refresh();
        self.check_answers();
        let has_quit = self.world.workspace.take_requests().contains(&WindowRequest::Close);
        self.check(gives_up, has_quit);
        !has_quit
    }

    /// Whatever has been worked out on a thread is right for the cells as they are now.
    fn check_answers(&mut self) {
        let level = self.world.workspace.level();
        assert_eq!(level.document().table(), &crate::Table::new(level.grid()));
        let Some(analysis) = level.design().map(Design::analysis) else { return };
        if let Status::Ready(Some(what_if)) = analysis.what_if() {
            assert_eq!(what_if.changed, what_if.grid.changed_region(level.grid()));
        }
        if let Some((totals, region)) = analysis.totals().zip(level.selection()) {
            let values = level.grid().cells_in(region).filter_map(|cell| cell.value());
            assert_eq!(totals.sum, values.map(i64::from).sum::<i64>());
        }
        if analysis.is_pending() {
            self.seen.insert("answer pending");
        }
        if level.wait(self.world.workspace.host()).is_some() {
            self.seen.insert("slow drag");
        }
    }

    fn check(&mut self, gives_up: bool, has_quit: bool) {
        let (workspace, mut files) = (&self.world.workspace, self.world.files());
        let open = if has_quit { &[][..] } else { workspace.tabs().files() };
        self.committed.extend(workspace.tabs().files().iter().map(OpenFile::committed));
        for (id, shown) in self.edited.drain() {
            if !open.iter().any(|file| file.id() == id) {
                assert!(gives_up || files.written.contains(&shown), "closing lost {shown:?}");
                self.seen.insert(if gives_up { "given up" } else { "saved and closed" });
            }
        }
        assert!(
            files.written.last().is_none_or(|it| self.committed.contains(it)),
            "half an edit was saved"
        );
        assert!(files.kept.keys().all(|&id| open.iter().any(|file| u64::from(file.id()) == id)));
        for file in open {
            let (shown, state) = (file.contents(), file.save_state());
            if state != SaveState::Saved {
                let is_due_soon = file.level().is_in_gesture() && workspace.next_poll().is_some();
                assert!(
                    is_due_soon
                        || files.kept.get(&file.id().into()).is_some_and(|it| it.0 == shown),
                    "{state:?} is not kept"
                );
            } else if let Some(link) = file.link() {
                let on_disk = files.contents(&link.path).unwrap();
                assert!(
                    on_disk == stored(shown.clone())
                        || link.is_to_map() && cells(&on_disk) == cells(&shown)
                );
                assert_eq!(files.kept.remove(&file.id().into()), None);
            }
            let is_recovered = file.is_edited()
                && file.history().is_empty()
                && self.to_recover.contains(&stored(shown.clone()));
            let is_map = file.link().is_some_and(|link| link.is_to_map());
            let title = question(workspace).map(|it| it.title.as_str());
            if file.is_edited() && !file.level().has_open_input() {
                self.edited.insert(file.id(), shown.clone());
            }
            let cases = [
                ("queued", file.queued_saves() > 0),
                ("saving under a stroke", file.is_saving() && file.level().is_in_gesture()),
                ("only copy", state == SaveState::OnlyCopy),
                ("reloaded", file.history().undo_label() == Some("Reload")),
                ("diverged", conflict(workspace) == Some(Conflict::Diverged)),
                ("newer", title == Some("The file on disk is newer")),
                ("failed", title == Some("Can't write the file")),
                ("three tabs", open.len() >= 3),
                ("recovered", is_recovered),
                (
                    "map saved",
                    is_map && state == SaveState::Saved && files.written.contains(&shown),
                ),
                ("map recovered", is_map && is_recovered),
            ];
            self.seen.extend(cases.into_iter().filter(|case| case.1).map(|case| case.0));
        }
    }
}

#[test]
fn a_file_shown_as_saved_is_on_disk_and_all_else_is_in_recovery() {
    let mut seen = BTreeSet::new();
    for seed in 0..300 {
        println!("seed {seed}");
        let (mut world, random) = (World::with_file(a()), ChaCha8Rng::seed_from_u64(seed));
        // Maps are written to a real disk, so fewer runs have one.
        let has_map = seed % 5 == 0;
        if has_map {
            world.files().put(MAP.as_ref(), map_of(2));
            world.workspace.apply(Opening::Path(MAP.into()));
        }
        if seed % 2 == 0 {
            world.machine.make_everything_slow();
        }
        let (committed, edited, to_recover) = Default::default();
        let mut chaos = Chaos { world, random, committed, edited, seen, has_map, to_recover };
        (0..500).find(|_| !chaos.step());
        seen = chaos.seen;
    }
    assert_eq!(seen.len(), 15, "some cases never came up: {seen:?}");
}

#[test]
fn a_crash_at_any_point_of_reopening_keeps_all_the_last_tabs() {
    for steps in 0..12 {
        let mut world = World::with_file(a());
        for path in &PATHS[1..] {
            world.files().put(path.as_ref(), "[[3]]");
            world.workspace.apply(Opening::Path(path.into()));
        }
        world.settle();
        world.crash_and_restart();
        for _ in 0..steps {
            if let Some(newest) = world.threads().checked_sub(1) {
                world.step_thread(newest);
            }
        }
        world.crash_and_restart();
        world.settle();
        let names: Vec<_> = world.workspace.tabs().files().iter().map(OpenFile::name).collect();
        assert_eq!(names, ["a.json", "b.json", "c.json"], "after {steps} steps");
        assert_eq!(world.workspace.file().name(), "c.json");
    }
}
