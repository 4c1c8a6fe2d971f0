//! Noticing that another program has changed an open file.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Fingerprint;
use crate::job::Waker;

/// Looking is simpler than being told, and also works on network drives.
const INTERVAL: Duration = Duration::from_millis(200);

/// Watches one file from a thread of its own, so that an idle window need not wake to look.
pub struct Watcher {
    changes: mpsc::Receiver<()>,
    /// The thread ends when this is dropped.
    _running: mpsc::Sender<()>,
}

impl Watcher {
    pub fn new(path: PathBuf, known: Option<Fingerprint>, waker: Waker) -> Self {
        let ((running, stopped), (report, changes)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut last = known;
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = Fingerprint::of(&path);
                if std::mem::replace(&mut last, now) != now {
                    report.send(()).ok();
                    waker.wake();
                }
            }
        });
        Self { changes, _running: running }
    }

    /// Whether the file has changed since the last call.
    pub fn take_change(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
