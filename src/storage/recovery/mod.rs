//! Copies of unsaved work, for the start after a crash.
//!
//! A slot is a dungeon file, `ID.json`, and a note on where it came from, `ID.note`. The window that
//! owns a slot holds a lock on `ID.lock`. The system drops that lock however the process ends, so a
//! slot whose lock can be taken has been abandoned.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::Stamp;
use super::atomic::{Contents, replace_own};
use crate::dungeon::Dungeon;
use crate::format::json;
use crate::job::Waker;
use crate::progress::Progress;

/// Where the work came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub name: String,
    pub path: Option<PathBuf>,
    /// The state of that file when the work began.
    pub stamp: Option<Stamp>,
    /// A puzzle whose solution the player hasn't chosen to see.
    pub is_sealed: bool,
}

#[derive(Debug)]
pub struct Slot {
    /// The dungeon file.
    pub path: PathBuf,
    lock: File,
}

impl Slot {
    /// `None` when another window owns it.
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Where there are no locks, offering work twice is better than not keeping it.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path, lock })),
        }
    }

    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = folder.join(format!("{now}-{}.json", std::process::id()));
        Self::claim(path)?.ok_or_else(|| io::Error::other("the recovery file is in use"))
    }

    pub(super) fn write(&self, mut note: Note, contents: Contents<'_>) -> io::Result<()> {
        // JSON can't hold a path that isn't Unicode.
        note.path = note.path.filter(|path| path.to_str().is_some());
        let note = serde_json::to_vec(&note)?;
        replace_own(&self.path.with_extension("note"), &|out| out.write_all(&note))?;
        replace_own(&self.path, contents)
    }

    pub fn discard(self) {
        // What can't be removed is offered again, which does no harm.
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("note")).ok();
        drop(self.lock);
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

/// Work that a window left behind. No other window is offered it while this exists.
#[derive(Debug)]
pub struct Abandoned {
    pub slot: Slot,
    pub note: Note,
    pub written: SystemTime,
}

/// The newest comes first.
pub fn abandoned(folder: &Path) -> Vec<Abandoned> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let examine = |path: PathBuf| {
        let written = path.metadata().ok()?.modified().ok()?;
        let note = fs::read(path.with_extension("note"))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let note = note.unwrap_or_else(|| Note { name: "Untitled".into(), ..Note::default() });
        Some(Abandoned { slot: Slot::claim(path).ok()??, note, written })
    };
    let mut found: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .filter_map(examine)
        .collect();
    found.sort_by_key(|work| std::cmp::Reverse(work.written));
    found
}

enum Request {
    Keep(Box<Dungeon>, Note),
    Adopt(Slot),
    Discard,
}

/// Keeps one window's recovery file up to date, from a thread of its own.
pub struct RecoveryWriter {
    worker: Option<(mpsc::Sender<Request>, JoinHandle<()>)>,
    failures: mpsc::Receiver<io::Error>,
}

impl RecoveryWriter {
    pub fn new(folder: PathBuf, waker: Waker) -> Self {
        let ((requests, inbox), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            keep(&folder, &inbox, |failure| {
                report.send(failure).ok();
                waker.wake();
            });
        });
        Self { worker: Some((requests, thread)), failures }
    }

    fn request(&self, request: Request) {
        if let Some((requests, _)) = &self.worker {
            requests.send(request).ok();
        }
    }

    pub fn keep(&self, dungeon: Dungeon, note: Note) {
        self.request(Request::Keep(Box::new(dungeon), note));
    }

    /// Goes on in a slot whose work has just been restored.
    pub fn adopt(&self, slot: Slot) {
        self.request(Request::Adopt(slot));
    }

    /// The work has been saved, or given up on purpose.
    pub fn discard(&self) {
        self.request(Request::Discard);
    }

    pub fn take_failure(&self) -> Option<io::Error> {
        self.failures.try_iter().last()
    }
}

/// Writes what is still pending.
impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.worker.take() {
            drop(requests);
            thread.join().ok();
        }
    }
}

/// How long edits are gathered before a write. A large file takes seconds to write, so it waits.
fn delay(dungeon: &Dungeon) -> Duration {
    Duration::from_secs(if dungeon.grid.size().cells() > 1 << 20 { 10 } else { 1 })
}

fn keep(folder: &Path, inbox: &mpsc::Receiver<Request>, report: impl Fn(io::Error)) {
    let mut slot: Option<Slot> = None;
    let mut pending: Option<(Box<Dungeon>, Note, Instant)> = None;
    loop {
        let request = match &pending {
            Some((.., due)) if *due <= Instant::now() => Err(RecvTimeoutError::Timeout),
            Some((.., due)) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        match request {
            Ok(Request::Keep(dungeon, note)) => {
                let due = pending.map_or(Instant::now() + delay(&dungeon), |(.., due)| due);
                pending = Some((dungeon, note, due));
            }
            Ok(Request::Adopt(adopted)) => slot = Some(adopted),
            Ok(Request::Discard) => {
                pending = None;
                if let Some(slot) = slot.take() {
                    slot.discard();
                }
            }
            Err(cause) => {
                if let Some((dungeon, note, _)) = pending.take() {
                    let claimed = slot.take().map_or_else(|| Slot::create(folder), Ok);
                    claimed
                        .and_then(|claimed| {
                            slot.insert(claimed).write(note, &|out| {
                                json::write(&dungeon, out, &Progress::default())
                            })
                        })
                        .unwrap_or_else(&report);
                }
                if cause == RecvTimeoutError::Disconnected {
                    return;
                }
            }
        }
    }
}
