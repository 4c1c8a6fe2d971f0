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
use crate::job::Waker;
use crate::phrasing::io_cause;
use crate::progress::Progress;

const RETRY_DELAY: Duration = Duration::from_secs(10);

enum Order {
    Keep(u64, Box<Contents>, Note),
    Adopt(u64, Slot),
    Discard(u64),
    /// The sender is dropped once all has been written.
    Flush(mpsc::Sender<()>),
    Stop,
}

/// Each open file has a slot of its own, under a key that the caller chooses.
pub struct RecoveryWriter {
    orders: mpsc::Sender<Order>,
    thread: Option<std::thread::JoinHandle<()>>,
    trouble: Arc<Mutex<Option<String>>>,
}

impl RecoveryWriter {
    /// Without a folder, every write fails and says so.
    pub fn new(folder: Option<PathBuf>, waker: Waker) -> Self {
        let ((orders, inbox), trouble) = (mpsc::channel(), Arc::new(Mutex::new(None)));
        let published = Arc::clone(&trouble);
        let publish = move |now: Option<String>| {
            let mut known = published.lock().unwrap_or_else(PoisonError::into_inner);
            if std::mem::replace(&mut *known, now) != *known {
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

struct Pending {
    contents: Box<Contents>,
    note: Note,
    due: Instant,
}

#[derive(Default)]
struct Work {
    slot: Option<Slot>,
    pending: Option<Pending>,
    failure: Option<String>,
}

impl Work {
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
    let mut works = BTreeMap::<u64, Work>::new();
    loop {
        let order = match works.values().filter_map(Work::due).min() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let mut flush = None;
        match order {
            Ok(Order::Keep(key, contents, note)) => {
                let work = works.entry(key).or_default();
                let due = work.due().unwrap_or(Instant::now() + delay(&contents));
                work.pending = Some(Pending { contents, note, due });
            }
            Ok(Order::Adopt(key, slot)) => works.entry(key).or_default().slot = Some(slot),
            Ok(Order::Discard(key)) => {
                works.remove(&key).and_then(|work| work.slot).into_iter().for_each(Slot::discard);
            }
            Ok(Order::Flush(done)) => flush = Some(done),
            Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {}
        }
        let now = Instant::now();
        let is_due = |work: &&mut Work| flush.is_some() || work.due().is_some_and(|due| due <= now);
        works.values_mut().filter(is_due).for_each(|work| work.write(folder));
        publish(works.values().find_map(|work| work.failure.clone()));
    }
}
