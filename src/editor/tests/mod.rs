//! The editor's behaviour, without a window.

mod blocks;

mod design;
mod editing;
mod files;
mod generating;
mod guard;
mod intents;
mod keys;
mod kinds;
mod map_tiles;
mod maps;
mod maximum;
mod modes;
mod packs;
mod playing;
mod playtests;
mod recovery;
mod simulation;
mod slow_edits;
mod tabs;
mod teaching;
mod testing;
mod windows;
pub mod world;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::dialogs::{Field, Question};
use super::id::FileId;
use super::*;
use crate::built_in;
use crate::dungeon::{Hp, Pos, Region};
use crate::storage::Folders;
use crate::storage::recovery::RecoveryWriter;
use crate::testing::{grid, wait_until};
use crate::waker::Waker;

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
        Self::starting(folder, Vec::new())
    }

    fn starting(folder: Arc<TempDir>, to_open: Vec<Opening>) -> Self {
        let picked = Arc::new(Mutex::new(Picked::Paths(Vec::new())));
        let suggested = Arc::new(Mutex::new(String::new()));
        let (answer, suggestion) = (picked.clone(), suggested.clone());
        let folders = Folders::within(folder.path());
        let waker = Waker::new(|| {});
        let writer = Arc::new(RecoveryWriter::new(Some(folders.recovery.clone()), waker.clone()));
        let picker = Arc::new(move |prompt: &Prompt| {
            if let PromptKind::NewFile { name, .. } = &prompt.wanted {
                name.clone_into(&mut suggestion.lock().unwrap());
            }
            answer.lock().unwrap().clone()
        });
        let host = Host::new(Some(folders), Some(writer), picker, waker);
        let mut desk = Self { workspace: Workspace::new(host, to_open), folder, picked, suggested };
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
        self.workspace.tabs().files().iter().map(OpenFile::name).collect()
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

    fn act(&mut self, action: impl Into<Action>) -> &mut Self {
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
        text.chars().for_each(|c| self.workspace.apply(LevelAction::Type(c)));
        self.act(LevelAction::Commit(Advance::Enter))
    }

    fn drag(&mut self, press: Press, path: &[(isize, isize)]) -> &mut Self {
        let spot = |&(row, column): &(isize, isize)| Spot { row, column };
        self.act(LevelAction::Press(spot(&path[0]), press));
        path[1..].iter().for_each(|place| self.workspace.apply(LevelAction::Drag(spot(place))));
        self.act(LevelAction::Release)
    }

    fn select(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.act(LevelAction::Select(Region::spanning(
            Pos::new(from.0, from.1),
            Pos::new(to.0, to.1),
        )))
    }

    fn set(&mut self, field: Field) -> &mut Self {
        self.act(DialogAction::Set(field))
    }

    /// As the window does, it fills in the showing dialog and accepts it.
    fn answer(&mut self, fields: impl IntoIterator<Item = Field>) -> &mut Self {
        for field in fields {
            self.set(field);
        }
        self.act(DialogAction::Accept)
    }

    /// The text of the question that is showing, which must have this title.
    #[track_caller]
    fn asked(&self, title: &str) -> &str {
        let question = question(&self.workspace).expect("no question is showing");
        assert_eq!(question.title, title);
        &question.text
    }

    fn can_accept(&self) -> bool {
        self.dialog().is_some_and(|dialog| dialog.can_accept(self.workspace.tabs()))
    }

    fn stars(&self, level: usize) -> u8 {
        self.workspace.player().stars(self.workspace.file(), level)
    }

    #[track_caller]
    fn assert_grid(&mut self, json: &str) -> &mut Self {
        assert_eq!(self.workspace.grid(), &grid(json));
        self
    }

    #[track_caller]
    fn assert_warns(&mut self, part: &str) -> &mut Self {
        assert!(
            matches!(self.workspace.notice(), Some(Notice::Warning(text)) if text.contains(part)),
            "{:?}",
            self.workspace.notice()
        );
        self
    }

    fn tune(&mut self, hp: i64, gap: u32) -> &mut Self {
        let Some(Dialog::Fit(dialog)) = self.dialog() else { panic!("nothing to fit") };
        let mut request = dialog.request.clone();
        (request.intent.hp, request.intent.gap) = (Hp::clamped(hp), gap);
        self.answer([Field::Fit(request)])
    }

    fn dialog(&self) -> Option<&Dialog> {
        self.workspace.dialog()
    }
}

fn question(workspace: &Workspace) -> Option<&Question> {
    if let Dialog::Question(question) = workspace.dialog()? { Some(question) } else { None }
}

fn conflict(workspace: &Workspace) -> Option<Conflict<'_>> {
    workspace.file().link()?.conflict()
}
