//! The editor's behaviour, without a window.

mod editing;
mod files;
mod modes;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::*;
use crate::testing::{grid, wait_until};

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

/// An editor with folders of its own, and a file dialog that gives the answer it is told to.
struct Desk {
    editor: Editor,
    folder: Arc<TempDir>,
    picked: Arc<Mutex<Picked>>,
}

impl Desk {
    fn in_folder(folder: Arc<TempDir>) -> Self {
        let picked = Arc::new(Mutex::new(Picked::Cancelled));
        let answer = picked.clone();
        let folders = Folders {
            settings: folder.path().join("settings"),
            recovery: folder.path().join("recovery"),
        };
        let host = Host {
            folders: Some(folders),
            picker: Arc::new(move |_, _, _| answer.lock().unwrap().clone()),
        };
        Self { editor: Editor::new(host, Waker::new(|| {}), None), folder, picked }
    }

    fn new() -> Self {
        Self::in_folder(Arc::new(TempDir::new().unwrap()))
    }

    fn with(json: &str) -> Self {
        let mut desk = Self::new();
        desk.editor.open_untitled(grid(json).into());
        desk
    }

    /// With `contents` open as the file `name`.
    fn opening(name: &str, contents: &str) -> Self {
        let mut desk = Self::new();
        std::fs::write(desk.path(name), contents).unwrap();
        desk.act(Action::Begin(Intent::Open(desk.path(name))));
        desk
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn will_pick(&mut self, name: &str) -> &mut Self {
        *self.picked.lock().unwrap() = Picked::Path(self.path(name));
        self
    }

    fn wait_until(&mut self, is_done: impl Fn(&Editor) -> bool) -> &mut Self {
        wait_until(|| {
            self.editor.poll_files();
            self.editor.refresh();
            is_done(&self.editor)
        });
        self
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.editor.apply(action);
        self.wait_until(|editor| !editor.is_busy() && editor.files.wait().is_none())
    }

    fn run(&mut self, command: Command) -> &mut Self {
        self.act(Action::Run(command))
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| self.editor.apply(Action::Type(c)));
        self.act(Action::Commit([1, 0]))
    }

    fn select(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.act(Action::Select(Region::spanning(Pos::new(from.0, from.1), Pos::new(to.0, to.1))))
    }

    fn answer(&mut self, dialog: Dialog) -> &mut Self {
        self.act(Action::EditDialog(Box::new(dialog))).act(Action::Accept)
    }

    #[track_caller]
    fn assert_grid(&mut self, json: &str) -> &mut Self {
        assert_eq!(self.editor.grid(), &grid(json));
        self
    }

    #[track_caller]
    fn assert_warns(&mut self, part: &str) -> &mut Self {
        assert!(
            matches!(&self.editor.notice, Some(Notice::Warning(text)) if text.contains(part)),
            "{:?}",
            self.editor.notice
        );
        self
    }

    fn dialog(&self) -> Option<&Dialog> {
        self.editor.dialogs.last()
    }
}
