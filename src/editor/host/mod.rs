//! The seam between the editor and the world. Tests put their own disk and clock behind it.

mod system;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::id::FileId;
use crate::dungeon::Contents;
use crate::export::{self, Export, Written};
use crate::format::{self, Format};
use crate::progress::Progress;
use crate::storage::Fingerprint;
use crate::storage::own::{OwnFile, Update};
use crate::storage::recovery::{Abandoned, Note};

/// All that the editor has of the machine that it runs on.
pub struct Host {
    pub disk: Arc<dyn Disk>,
    pub scheduler: Box<dyn Scheduler>,
    pub recovery: Box<dyn Recovery>,
    pub picker: Arc<Picker>,
}

impl Host {
    /// Whether work that visits so many cells is kept off the UI thread.
    pub fn is_slow(&self, cost: usize) -> bool {
        cost > self.scheduler.frame_budget()
    }
}

/// The user's files, and the application's own.
pub trait Disk: Send + Sync {
    /// The state of the regular file at `path`, if there is one.
    fn fingerprint(&self, path: &Path) -> Option<Fingerprint>;

    /// The state of the file that has this fingerprint, together with the files that it depends on.
    fn with_dependencies(
        &self,
        own: Option<Fingerprint>,
        paths: &[PathBuf],
    ) -> Option<Fingerprint> {
        Some(own?.with_dependencies(paths.iter().map(|path| self.fingerprint(path))))
    }

    /// Whether a folder, a pipe or a device is there.
    fn is_special(&self, path: &Path) -> bool;

    /// The path by which a regular file can be found again in a later run.
    fn lasting_path(&self, path: &Path) -> Option<PathBuf>;

    fn is_same_file(&self, a: &Path, b: &Path) -> bool;

    fn load(&self, path: &Path) -> Result<Vec<u8>, format::Error>;

    fn write(
        &self,
        path: &Path,
        export: &Export,
        progress: &Progress,
    ) -> Result<Written, export::Error>;

    /// Writes a table that is no dungeon, such as the grades, and never over one of the `inputs`
    /// unless it may `overwrite`.
    fn write_report(
        &self,
        path: &Path,
        text: &str,
        inputs: &[PathBuf],
        overwrite: bool,
    ) -> Result<(), export::Error>;

    fn watch(&self, path: &Path, known: Option<Fingerprint>) -> Watch;

    /// The bytes of one of the application's own files, of which a missing file has none.
    fn load_own(&self, file: OwnFile) -> io::Result<Vec<u8>>;

    /// Applies updates, which are all for one file, to what that holds now.
    fn update_own(&self, updates: &[Update]) -> io::Result<()>;
}

/// A function that tells whether a file has changed since it was last called.
pub type Watch = Box<dyn FnMut() -> bool>;

/// What a thread runs. It returns the step that hands over its result, which a test can hold back.
pub type ThreadBody = Box<dyn FnOnce() -> Box<dyn FnOnce()> + Send>;

/// The clock, and other threads.
pub trait Scheduler {
    fn now(&self) -> Instant;

    fn spawn(&self, body: ThreadBody);

    /// The most cells that one piece of work may visit within a frame.
    fn frame_budget(&self) -> usize;

    /// How long a frame may wait for a new job.
    fn patience(&self) -> Duration;

    /// How long the pointer must rest before a core is given to the cell under it. Work that is
    /// about to be thrown away would only slow the solver's threads.
    fn rest(&self) -> Duration;
}

/// Copies of the work that would be lost in a crash, and those that earlier crashes have left.
pub trait Recovery {
    fn keep(&self, file: FileId, contents: Contents, note: Note);

    /// Removes the copy of work that has been saved, or given up on purpose.
    fn discard(&self, file: FileId);

    /// Waits until the copies are up to date.
    fn flush(&self);

    /// Why some work has no copy.
    fn trouble(&self) -> Option<String>;

    /// Finds the work that other windows have left, and keeps any other from being offered it.
    fn claim(&self);

    /// The work that has been claimed, with the newest first.
    fn claimed(&self) -> Vec<Abandoned>;

    /// Makes a claimed copy that of an open file.
    fn adopt(&self, copy: &Path, file: FileId);

    fn discard_claimed(&self, copy: &Path);

    /// Frees what is still claimed for other windows.
    fn release(&self);
}

/// A function that shows the system's file dialog and waits for it, off the UI thread.
pub type Picker = dyn Fn(&Prompt) -> Picked + Send + Sync;

/// What the system's file dialog is opened with.
pub struct Prompt {
    pub title: String,
    pub folder: PathBuf,
    pub wanted: PromptKind,
}

/// The sort of answer that a file dialog takes.
pub enum PromptKind {
    OneFile,
    SomeFiles,
    Folder,
    NewFile { name: String, format: Format },
}

/// The answer of the system's file dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picked {
    /// The chosen paths, of which a cancelled dialog has none.
    Paths(Vec<PathBuf>),
    /// The system has no file dialog.
    Unavailable,
}
