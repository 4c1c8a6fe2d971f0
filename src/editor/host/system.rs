//! The real disk, clock and threads.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Disk, Host, Picker, Recovery, Scheduler, ThreadBody, Watch};
use crate::dungeon::Contents;
use crate::editor::id::FileId;
use crate::export::{self, Export, Written};
use crate::format;
use crate::progress::Progress;
use crate::storage::own::{OwnFile, Update};
use crate::storage::recovery::{self, Abandoned, Note, RecoveryWriter, Slot};
use crate::storage::{FileWriter, Fingerprint, Folders, Watcher, is_same_file, lasting_path};
use crate::waker::Waker;

impl Host {
    /// The real machine. Without `folders` nothing is remembered, and without `writer` unsaved work
    /// has no copies.
    pub fn new(
        folders: Option<Folders>,
        writer: Option<Arc<RecoveryWriter>>,
        picker: Arc<Picker>,
        waker: Waker,
    ) -> Self {
        let folder = folders.as_ref().map(|folders| folders.recovery.clone());
        let recovery = RecoveryFiles { writer, folder, claimed: RefCell::default() };
        let writer = FileWriter::new(folders.as_ref());
        let disk = Arc::new(SystemDisk { folders, writer, watcher: Watcher::new(waker.clone()) });
        Self { disk, scheduler: Box::new(Threads(waker)), recovery: Box::new(recovery), picker }
    }
}

/// The real file system.
struct SystemDisk {
    folders: Option<Folders>,
    writer: FileWriter,
    watcher: Watcher,
}

impl Disk for SystemDisk {
    fn fingerprint(&self, path: &Path) -> Option<Fingerprint> {
        Fingerprint::of(path)
    }

    fn is_special(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    fn lasting_path(&self, path: &Path) -> Option<PathBuf> {
        lasting_path(path)
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        is_same_file(a, b)
    }

    fn load(&self, path: &Path) -> Result<Vec<u8>, format::Error> {
        format::load(path)
    }

    fn write(
        &self,
        path: &Path,
        export: &Export,
        progress: &Progress,
    ) -> Result<Written, export::Error> {
        if self.is_special(path) {
            return Err(not_regular());
        }
        let written = export.write(path, &self.writer, progress)?;
        if written.fingerprint.is_some() { Ok(written) } else { Err(not_regular()) }
    }

    fn write_report(
        &self,
        path: &Path,
        text: &str,
        inputs: &[PathBuf],
        overwrite: bool,
    ) -> Result<(), export::Error> {
        if self.is_special(path) {
            return Err(not_regular());
        }
        export::write_report(path, text, inputs, overwrite, &self.writer)
    }

    fn watch(&self, path: &Path, known: Option<Fingerprint>) -> Watch {
        Box::new(self.watcher.watch(path.to_owned(), known))
    }

    fn load_own(&self, file: OwnFile) -> io::Result<Vec<u8>> {
        self.folders.as_ref().ok_or(io::Error::other("there is no home folder"))?.load(file)
    }

    fn update_own(&self, updates: &[Update]) -> io::Result<()> {
        self.folders.as_ref().map_or(Ok(()), |folders| folders.update(updates))
    }
}

/// The refusal of a pipe, which would take the bytes and keep none of them, or never take them.
fn not_regular() -> export::Error {
    io::Error::other("it is not a regular file").into()
}

/// The real clock and threads. Each thread wakes the window when it ends.
struct Threads(Waker);

impl Scheduler for Threads {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn spawn(&self, body: ThreadBody) {
        let waker = self.0.clone();
        std::thread::spawn(move || {
            let hand_over = body();
            hand_over();
            waker.wake();
        });
    }

    fn frame_budget(&self) -> usize {
        1 << 20
    }

    fn patience(&self) -> Duration {
        Duration::from_millis(30)
    }

    fn rest(&self) -> Duration {
        Duration::from_millis(80)
    }
}

/// The recovery folder, and the abandoned copies in it that this window has claimed.
struct RecoveryFiles {
    writer: Option<Arc<RecoveryWriter>>,
    folder: Option<PathBuf>,
    claimed: RefCell<Vec<(Abandoned, Slot)>>,
}

impl RecoveryFiles {
    fn take_claimed(&self, copy: &Path) -> Option<Slot> {
        let mut claimed = self.claimed.borrow_mut();
        let index = claimed.iter().position(|(work, _)| work.path == copy)?;
        Some(claimed.remove(index).1)
    }
}

impl Recovery for RecoveryFiles {
    fn keep(&self, file: FileId, contents: Contents, note: Note) {
        if let Some(writer) = &self.writer {
            writer.keep(file.into(), contents, note);
        }
    }

    fn discard(&self, file: FileId) {
        if let Some(writer) = &self.writer {
            writer.discard(file.into());
        }
    }

    fn flush(&self) {
        if let Some(writer) = &self.writer {
            writer.flush();
        }
    }

    fn trouble(&self) -> Option<String> {
        self.writer.as_ref()?.trouble()
    }

    fn claim(&self) {
        // Our own locks would hide what has been claimed before.
        self.release();
        self.claimed.replace(self.folder.as_deref().map(recovery::abandoned).unwrap_or_default());
    }

    fn claimed(&self) -> Vec<Abandoned> {
        self.claimed.borrow().iter().map(|(work, _)| work.clone()).collect()
    }

    fn adopt(&self, copy: &Path, file: FileId) {
        if let Some((writer, slot)) = self.writer.as_ref().zip(self.take_claimed(copy)) {
            writer.adopt(file.into(), slot);
        }
    }

    fn discard_claimed(&self, copy: &Path) {
        if let Some(slot) = self.take_claimed(copy) {
            slot.discard();
        }
    }

    fn release(&self) {
        self.claimed.borrow_mut().clear();
    }
}
