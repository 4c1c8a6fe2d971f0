//! The real disk, clock and threads.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Disk, Host, Picker, Recovery, Scheduler, Watch, Work};
use crate::dungeon::Contents;
use crate::editor::FileId;
use crate::export::{self, Export};
use crate::format;
use crate::job::Waker;
use crate::progress::Progress;
use crate::storage::recovery::{Note, RecoveryWriter, Slot};
use crate::storage::{FileWriter, Fingerprint, Folders, Watcher, is_same_file, lasting_path};

impl Host {
    pub fn new(
        folders: Option<Folders>,
        recovery: Arc<dyn Recovery>,
        picker: Arc<Picker>,
        waker: Waker,
    ) -> Self {
        let disk = SystemDisk { writer: FileWriter::new(folders.as_ref()), waker: waker.clone() };
        let scheduler = Box::new(Threads(waker.clone()));
        Self { disk: Arc::new(disk), scheduler, recovery, picker, folders, waker }
    }

    /// One that stores nothing of its own.
    pub fn detached(picker: Arc<Picker>, waker: Waker) -> Self {
        Self::new(None, Arc::new(NoRecovery), picker, waker)
    }
}

struct SystemDisk {
    writer: FileWriter,
    waker: Waker,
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

    /// A pipe would take the bytes and keep none of them, or never take them at all.
    fn write(
        &self,
        path: &Path,
        export: &Export,
        progress: &Progress,
    ) -> Result<Fingerprint, export::Error> {
        let refusal = || io::Error::other("it is not a regular file").into();
        if self.is_special(path) {
            return Err(refusal());
        }
        export.write(path, &self.writer, progress)?.ok_or_else(refusal)
    }

    fn watch(&self, path: &Path, known: Option<Fingerprint>) -> Watch {
        let watcher = Watcher::new(path.to_owned(), known, self.waker.clone());
        Box::new(move || watcher.take_change())
    }
}

struct Threads(Waker);

impl Scheduler for Threads {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn spawn(&self, work: Work) {
        let waker = self.0.clone();
        std::thread::spawn(move || {
            let hand_over = work();
            hand_over();
            waker.wake();
        });
    }

    fn patience(&self) -> Duration {
        Duration::from_millis(30)
    }
}

impl Recovery for RecoveryWriter {
    fn keep(&self, file: FileId, contents: Contents, note: Note) {
        self.keep(file.into(), contents, note);
    }

    fn adopt(&self, file: FileId, slot: Slot) {
        self.adopt(file.into(), slot);
    }

    fn discard(&self, file: FileId) {
        self.discard(file.into());
    }

    fn flush(&self) {
        self.flush();
    }

    fn trouble(&self) -> Option<String> {
        self.trouble()
    }
}

struct NoRecovery;

impl Recovery for NoRecovery {
    fn keep(&self, _: FileId, _: Contents, _: Note) {}

    fn adopt(&self, _: FileId, _: Slot) {}

    fn discard(&self, _: FileId) {}

    fn flush(&self) {}

    fn trouble(&self) -> Option<String> {
        None
    }
}
