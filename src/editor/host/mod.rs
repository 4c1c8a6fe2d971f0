//! The seam between the editor and the world. Tests put their own disk and clock behind it.

mod errands;
mod system;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::FileId;
use crate::dungeon::Contents;
use crate::export::{self, Export};
use crate::format::{self, Format};
use crate::job::Waker;
use crate::progress::Progress;
use crate::storage::recovery::{Note, Slot};
use crate::storage::{Fingerprint, Folders};
pub use errands::{Errand, Errands, Ticket};

pub struct Host {
    pub disk: Arc<dyn Disk>,
    pub scheduler: Box<dyn Scheduler>,
    pub recovery: Arc<dyn Recovery>,
    pub picker: Arc<Picker>,
    /// Without them, nothing is remembered.
    pub folders: Option<Folders>,
    pub waker: Waker,
}

/// The user's files.
pub trait Disk: Send + Sync {
    /// `None` when there is no regular file there.
    fn fingerprint(&self, path: &Path) -> Option<Fingerprint>;

    /// Whether a folder, a pipe or a device is there.
    fn is_special(&self, path: &Path) -> bool;

    /// As [`crate::storage::lasting_path`].
    fn lasting_path(&self, path: &Path) -> Option<PathBuf>;

    fn is_same_file(&self, a: &Path, b: &Path) -> bool;

    fn load(&self, path: &Path) -> Result<Vec<u8>, format::Error>;

    fn write(
        &self,
        path: &Path,
        export: &Export,
        progress: &Progress,
    ) -> Result<Fingerprint, export::Error>;

    fn watch(&self, path: &Path, known: Option<Fingerprint>) -> Watch;
}

/// Tells whether a file has changed since it was last asked.
pub type Watch = Box<dyn FnMut() -> bool>;

/// Does something slow, and returns the step that hands over its result.
pub type Work = Box<dyn FnOnce() -> Box<dyn FnOnce()> + Send>;

/// Time, and other threads.
pub trait Scheduler {
    fn now(&self) -> Instant;

    fn spawn(&self, work: Work);

    /// How long a frame may wait for new work, so that small work seems instant.
    fn patience(&self) -> Duration;
}

/// Copies of the work that would be lost in a crash.
pub trait Recovery {
    fn keep(&self, file: FileId, contents: Contents, note: Note);

    /// Goes on in a slot whose work has just been restored.
    fn adopt(&self, file: FileId, slot: Slot);

    /// The work has been saved, or given up on purpose.
    fn discard(&self, file: FileId);

    /// Waits until the copies are up to date.
    fn flush(&self);

    /// Why some work has no copy.
    fn trouble(&self) -> Option<String>;
}

/// Shows the system's file dialog and waits for it. It is called off the UI thread.
pub type Picker = dyn Fn(&Prompt) -> Picked + Send + Sync;

pub struct Prompt {
    pub title: String,
    pub folder: PathBuf,
    pub wanted: Wanted,
}

pub enum Wanted {
    OneFile,
    SomeFiles,
    NewFile { name: String, format: Format },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picked {
    /// None at all when it was cancelled.
    Paths(Vec<PathBuf>),
    /// The system has no file dialog.
    Unavailable,
}
