//! Saves, reloads and dialogs that finish in any order, among edits, closing and failures.

use std::collections::{BTreeSet, HashMap};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::world::World;
use super::*;
use crate::dungeon::Contents;

const PATHS: [&str; 3] = ["/a.json", "/b.json", "/c.json"];

fn a() -> &'static Path {
    Path::new(PATHS[0])
}

fn press(column: isize) -> Action {
    Action::Press(Spot { row: 0, column }, Press::Use)
}

#[test]
fn a_queued_save_writes_what_was_committed_when_it_was_asked_for() {
    let mut world = World::with_file(a());
    let save = Action::Run(Command::Save);
    for action in [save.clone(), Action::Type('9'), save, press(1)] {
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
    for action in [save.clone(), Action::Type('9'), save, quit, Action::StopWaiting] {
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

struct Chaos {
    world: World,
    random: ChaCha8Rng,
    /// Every state that any tab has had between edits.
    committed: Vec<Contents>,
    /// What each tab with edits showed after the last step.
    edited: HashMap<FileId, Contents>,
    seen: BTreeSet<&'static str>,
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
        match self.below(12) {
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

    /// Only what the window would let through.
    fn user_action(&mut self) -> Action {
        use Action::*;
        use Command::*;
        let (column, value) = (self.below(2) as isize, self.below(1000) as i64);
        let workspace = &self.world.workspace;
        if workspace.wait().is_some() {
            self.one_of(&[Release, Release, Release, Release, Release, StopWaiting])
        } else if !workspace.dialogs.is_empty() {
            self.one_of(&[Accept, Accept, Accept, Alternative, Dismiss])
        } else if conflict(workspace).is_some() && value < 300 {
            self.one_of(&[Reload, KeepMine])
        } else if value < 5 {
            Run(Quit)
        } else {
            let commands = [
                Save,
                Save,
                Save,
                SaveAs,
                Undo,
                Undo,
                Redo,
                NextTab,
                Command::Open,
                Command::CloseTab,
                AddLevel,
                DeleteLevel,
                MoveLevelEarlier,
            ];
            let edits = [
                press(column),
                press(column),
                Release,
                Cancel,
                Arrow(Motion::By([0, 1]), Travel::SelectedCells),
                Action::Paste("5".into()),
                SetBrushValue(value),
                Type('7'),
            ];
            self.one_of(&[&commands.map(Run)[..], &edits].concat())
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
                let is_asked =
                    matches!(self.world.workspace.dialogs.last(), Some(Dialog::Unsaved(_)));
                gives_up = is_asked && action == Action::Alternative;
                self.world.workspace.apply(action);
            }
        }
        let has_quit = self.world.workspace.take_requests().contains(&WindowRequest::Close);
        self.check(gives_up, has_quit);
        !has_quit
    }

    fn check(&mut self, gives_up: bool, has_quit: bool) {
        let (workspace, mut files) = (&self.world.workspace, self.world.files());
        let open = if has_quit { &[][..] } else { workspace.tabs.files() };
        self.committed.extend(workspace.tabs.files().iter().map(OpenFile::committed));
        for (id, shown) in self.edited.drain() {
            if !open.iter().any(|file| file.id == id) {
                assert!(gives_up || files.written.contains(&shown), "closing lost {shown:?}");
                self.seen.insert(if gives_up { "given up" } else { "saved and closed" });
            }
        }
        assert!(
            files.written.last().is_none_or(|it| self.committed.contains(it)),
            "half an edit was saved"
        );
        assert!(files.kept.keys().all(|&id| open.iter().any(|file| file.id == id)));
        for file in open {
            let (shown, state) = (file.contents(), file.save_state());
            if state != SaveState::Saved {
                let is_due_soon = file.level().is_in_gesture() && workspace.next_poll().is_some();
                assert!(
                    is_due_soon || files.kept.get(&file.id) == Some(&shown),
                    "{state:?} is not kept"
                );
            } else if let Some(link) = file.link() {
                assert_eq!(files.contents(&link.path).as_ref(), Some(&shown));
                assert_eq!(files.kept.remove(&file.id), None);
            }
            if file.is_edited() && !file.level().has_open_input() {
                self.edited.insert(file.id, shown);
            }
            let cases = [
                ("queued", file.queued_saves() > 0),
                ("saving under a stroke", file.is_saving() && file.level().is_in_gesture()),
                ("only copy", state == SaveState::OnlyCopy),
                ("reloaded", file.history().undo_label() == Some("Reload")),
                ("diverged", conflict(workspace) == Some(Conflict::Diverged)),
                ("newer", matches!(workspace.dialogs.last(), Some(Dialog::Newer(..)))),
                ("failed", matches!(workspace.dialogs.last(), Some(Dialog::WriteFailed { .. }))),
                ("three tabs", open.len() >= 3),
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
        let (world, random) = (World::with_file(a()), ChaCha8Rng::seed_from_u64(seed));
        let mut chaos =
            Chaos { world, random, committed: Vec::new(), edited: HashMap::new(), seen };
        (0..500).find(|_| !chaos.step());
        seen = chaos.seen;
    }
    assert_eq!(seen.len(), 10, "some cases never came up: {seen:?}");
}
