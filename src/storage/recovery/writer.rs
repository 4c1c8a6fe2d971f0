//! Keeping a window's recovery files up to date, from a thread of its own.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Note, Slot};
use crate::dungeon::Contents;
use crate::format::json;
use crate::phrasing::io_cause;
use crate::progress::Progress;
use crate::waker::Waker;

const RETRY_DELAY: Duration = Duration::from_secs(10);

/// A message to the writer's thread.
enum Order {
    Keep(u64, Box<Contents>, Note),
    Adopt(u64, Slot),
    Discard(u64),
    /// Writes everything now, and then drops the sender.
    Flush(mpsc::Sender<()>),
    Stop,
}

/// The thread that writes a window's recovery files. Each open file has a slot of its own, under a
/// key that the caller chooses.
pub struct RecoveryWriter {
    orders: mpsc::Sender<Order>,
    thread: Option<std::thread::JoinHandle<()>>,
    trouble: Arc<Mutex<Option<String>>>,
}

impl RecoveryWriter {
    /// Starts the thread. Without a folder, every write fails and says so.
    pub fn new(folder: Option<PathBuf>, waker: Waker) -> Self {
        let (orders, inbox) = mpsc::channel();
        let trouble = Arc::new(Mutex::new(None));
        let published = Arc::clone(&trouble);
        let publish = move |now: Option<String>| {
            let mut known = published.lock().unwrap_or_else(PoisonError::into_inner);
            if *known != now {
                *known = now;
                waker.wake();
            }
        };
        let thread = std::thread::spawn(move || serve(folder.as_deref(), &inbox, publish));
        Self { orders, thread: Some(thread), trouble }
    }

    fn send(&self, order: Order) {
        self.orders.send(order).ok();
    }

    pub fn keep(&self, key: u64, contents: Contents, note: Note) {
        self.send(Order::Keep(key, Box::new(contents), note));
    }

    /// Goes on in a slot whose work has just been restored.
    pub fn adopt(&self, key: u64, slot: Slot) {
        self.send(Order::Adopt(key, slot));
    }

    pub fn discard(&self, key: u64) {
        self.send(Order::Discard(key));
    }

    /// Returns when all that has been sent is on disk, or has failed.
    pub fn flush(&self) {
        let (done, ended) = mpsc::channel();
        self.send(Order::Flush(done));
        ended.recv().ok();
    }

    /// Why some work is in no recovery file, for as long as that lasts.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        self.flush();
        self.send(Order::Stop);
        self.thread.take().map(std::thread::JoinHandle::join);
    }
}

/// A copy that is waiting to be written.
struct Pending {
    contents: Box<Contents>,
    note: Note,
    due: Instant,
}

/// One open file, as the thread knows it.
#[derive(Default)]
struct KeptFile {
    slot: Option<Slot>,
    pending: Option<Pending>,
    failure: Option<String>,
}

impl KeptFile {
    fn due(&self) -> Option<Instant> {
        self.pending.as_ref().map(|pending| pending.due)
    }

    fn write(&mut self, folder: Option<&Path>) {
        let Some(pending) = self.pending.take() else { return };
        let create = || Slot::create(folder.ok_or(io::Error::other("there is no home folder"))?);
        let written = self.slot.take().map_or_else(create, Ok).and_then(|slot| {
            self.slot.insert(slot).write(pending.note.clone(), &|out| {
                json::write(&pending.contents, out, &Progress::default())
            })
        });
        self.failure = written.as_ref().err().map(io_cause);
        self.pending =
            written.is_err().then(|| Pending { due: Instant::now() + RETRY_DELAY, ..pending });
    }
}

/// How long edits are gathered before a write. A large file takes seconds to write, so it waits.
fn delay(contents: &Contents) -> Duration {
    Duration::from_secs(if contents.cells() > 1 << 20 { 10 } else { 1 })
}

fn serve(folder: Option<&Path>, inbox: &mpsc::Receiver<Order>, publish: impl Fn(Option<String>)) {
    let mut files = BTreeMap::<u64, KeptFile>::new();
    loop {
        let order = match files.values().filter_map(KeptFile::due).min() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let mut flush = None;
        match order {
            Ok(Order::Keep(key, contents, note)) => {
                let file = files.entry(key).or_default();
                let due = file.due().unwrap_or(Instant::now() + delay(&contents));
                file.pending = Some(Pending { contents, note, due });
            }
            Ok(Order::Adopt(key, slot)) => files.entry(key).or_default().slot = Some(slot),
            Ok(Order::Discard(key)) => {
                if let Some(slot) = files.remove(&key).and_then(|file| file.slot) {
                    slot.discard();
                }
            }
            Ok(Order::Flush(done)) => flush = Some(done),
            Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {}
        }
        let now = Instant::now();
        let is_due =
            |file: &&mut KeptFile| flush.is_some() || file.due().is_some_and(|due| due <= now);
        for file in files.values_mut().filter(is_due) {
            file.write(folder);
        }
        publish(files.values().find_map(|file| file.failure.clone()));
    }
}
