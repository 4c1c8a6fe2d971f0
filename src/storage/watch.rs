//! Noticing that another program has changed an open file.
//!
//! The files are looked at in turn, from one thread. The system's own notifications would miss
//! changes on a network drive, and a file that is replaced by a rename needs its folder watched too.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::Fingerprint;
use crate::waker::Waker;

const INTERVAL: Duration = Duration::from_millis(200);

/// The thread that watches a window's files, so that an idle window need not wake to look. It ends
/// when this is dropped.
pub struct Watcher(mpsc::Sender<Watched>);

/// One file, as the thread knows it.
struct Watched {
    path: PathBuf,
    last: Option<Fingerprint>,
    has_changed: Weak<AtomicBool>,
}

impl Watcher {
    pub fn new(waker: Waker) -> Self {
        let (sender, added) = mpsc::channel();
        std::thread::spawn(move || run(&added, &waker));
        Self(sender)
    }

    /// Returns a function that tells whether the file has changed since it was last called. The
    /// file is watched for as long as that is kept.
    pub fn watch(
        &self,
        path: PathBuf,
        known: Option<Fingerprint>,
    ) -> impl FnMut() -> bool + Send + use<> {
        let has_changed = Arc::new(AtomicBool::new(false));
        self.0.send(Watched { path, last: known, has_changed: Arc::downgrade(&has_changed) }).ok();
        move || has_changed.swap(false, Ordering::Relaxed)
    }
}

fn run(added: &mpsc::Receiver<Watched>, waker: &Waker) {
    let mut files = Vec::new();
    let mut due = Instant::now() + INTERVAL;
    loop {
        match added.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(file) => files.push(file),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                files.retain_mut(|file| file.look(waker));
                due = Instant::now() + INTERVAL;
            }
        }
    }
}

impl Watched {
    /// Reports a change, and returns whether anyone still wants to know.
    fn look(&mut self, waker: &Waker) -> bool {
        let Some(has_changed) = self.has_changed.upgrade() else { return false };
        let now = Fingerprint::of(&self.path);
        if now != self.last {
            self.last = now;
            has_changed.store(true, Ordering::Relaxed);
            waker.wake();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::wait_until;

    #[test]
    fn of_many_files_only_the_changed_one_is_reported_and_only_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = |number: usize| folder.path().join(number.to_string());
        let watcher = Watcher::new(Waker::new(|| {}));
        let mut watches: Vec<_> =
            (0..300).map(|number| watcher.watch(path(number), None)).collect();
        std::fs::File::create(path(299)).unwrap();
        wait_until(&mut watches[299]);
        assert!(watches.iter_mut().all(|has_changed| !has_changed()));
    }
}
