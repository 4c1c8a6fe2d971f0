//! The editor's behaviour, without a window.

mod blocks;
mod chores;
mod design;
mod editing;
mod files;
mod maps;
mod modes;
mod packs;
mod playing;
mod recovery;
mod simulation;
mod tabs;
mod world;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::*;
use crate::built_in;
use crate::dungeon::{Hp, Pos, Region};
use crate::job::Waker;
use crate::storage::Folders;
use crate::storage::recovery::RecoveryWriter;
use crate::testing::{grid, wait_until};

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

/// An editor with folders of its own, and a file dialog that gives the answer it is told to.
struct Desk {
    workspace: Workspace,
    folder: Arc<TempDir>,
    picked: Arc<Mutex<Picked>>,
    suggested: Arc<Mutex<String>>,
}

impl Desk {
    fn in_folder(folder: Arc<TempDir>) -> Self {
        let picked = Arc::new(Mutex::new(Picked::Paths(Vec::new())));
        let suggested = Arc::new(Mutex::new(String::new()));
        let (answer, suggestion) = (picked.clone(), suggested.clone());
        let [settings, recovery, session] =
            ["settings", "recovery", "state"].map(|name| folder.path().join(name));
        let waker = Waker::new(|| {});
        let writer = Arc::new(RecoveryWriter::new(Some(recovery.clone()), waker.clone()));
        let picker = Arc::new(move |prompt: &Prompt| {
            if let Wanted::NewFile { name, .. } = &prompt.wanted {
                name.clone_into(&mut suggestion.lock().unwrap());
            }
            answer.lock().unwrap().clone()
        });
        let host = Host::new(Some(Folders { settings, recovery, session }), writer, picker, waker);
        let mut desk =
            Self { workspace: Workspace::new(host, Vec::new()), folder, picked, suggested };
        desk.settle();
        desk
    }

    /// The next start, after an end that saved nothing.
    fn restarted(mut self) -> Self {
        self.workspace.shut_down();
        let folder = self.folder.clone();
        drop(self);
        Self::in_folder(folder)
    }

    fn new() -> Self {
        Self::in_folder(Arc::new(TempDir::new().unwrap()))
    }

    fn with(json: &str) -> Self {
        let mut desk = Self::new();
        desk.workspace.open_untitled(grid(json).into());
        desk
    }

    /// With `contents` open as the file `name`.
    fn opening(name: &str, contents: &str) -> Self {
        let mut desk = Self::new();
        desk.open(name, contents);
        desk
    }

    fn open(&mut self, name: &str, contents: &str) -> &mut Self {
        std::fs::write(self.path(name), contents).unwrap();
        self.act(Action::Open(Opening::Path(self.path(name))))
    }

    fn tab_names(&self) -> Vec<String> {
        self.workspace.tabs.files().iter().map(OpenFile::name).collect()
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn will_pick(&mut self, name: &str) -> &mut Self {
        *self.picked.lock().unwrap() = Picked::Paths(vec![self.path(name)]);
        self
    }

    fn wait_until(&mut self, is_done: impl Fn(&Workspace) -> bool) -> &mut Self {
        wait_until(|| {
            self.workspace.poll();
            self.workspace.refresh();
            is_done(&self.workspace)
        });
        self
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.workspace.apply(action);
        self.settle()
    }

    fn settle(&mut self) -> &mut Self {
        self.wait_until(|workspace| !workspace.is_busy() && workspace.wait().is_none())
    }

    fn run(&mut self, command: Command) -> &mut Self {
        self.act(Action::Run(command))
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| self.workspace.apply(Action::Type(c)));
        self.act(Action::Commit(Advance::Enter))
    }

    fn drag(&mut self, press: Press, path: &[(isize, isize)]) -> &mut Self {
        let spot = |&(row, column): &(isize, isize)| Spot { row, column };
        self.act(Action::Press(spot(&path[0]), press));
        path[1..].iter().for_each(|place| self.workspace.apply(Action::Drag(spot(place))));
        self.act(Action::Release)
    }

    fn select(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.act(Action::Select(Region::spanning(Pos::new(from.0, from.1), Pos::new(to.0, to.1))))
    }

    fn answer(&mut self, dialog: Dialog) -> &mut Self {
        self.act(Action::EditDialog(Box::new(dialog))).act(Action::Accept)
    }

    #[track_caller]
    fn assert_grid(&mut self, json: &str) -> &mut Self {
        assert_eq!(self.workspace.grid(), &grid(json));
        self
    }

    #[track_caller]
    fn assert_warns(&mut self, part: &str) -> &mut Self {
        assert!(
            matches!(&self.workspace.notice, Some(Notice::Warning(text)) if text.contains(part)),
            "{:?}",
            self.workspace.notice
        );
        self
    }

    /// As the window does, it changes the showing dialog and accepts it.
    fn tune(&mut self, hp: i64, gap: u32) -> &mut Self {
        let Some(Dialog::Tune(tuning)) = self.dialog().cloned() else { panic!("nothing to tune") };
        self.answer(Dialog::Tune(crate::authoring::Tuning { hp: Hp::clamped(hp), gap, ..tuning }))
    }

    fn dialog(&self) -> Option<&Dialog> {
        self.workspace.dialogs.last()
    }
}

fn conflict(workspace: &Workspace) -> Option<Conflict<'_>> {
    workspace.file().link()?.conflict()
}
