//! Reading and changing the application's own files: settings, stamps, progress and the like.

use std::mem;
use std::time::Duration;

use super::Host;
use super::effect::Effect;
use super::jobs::{Job, SLOW};
use crate::phrasing::io_cause;
use crate::storage::own::{OwnFile, Stored, Update};

/// How long the end of the process may wait for a write.
const LAST_WRITE: Duration = Duration::from_secs(5);

/// What one of the files holds now, unless it can't be read.
pub fn load<T: Stored>(host: &Host) -> Option<T> {
    T::read(&host.disk.load_own(T::FILE).ok()?).ok()
}

/// The files that hold every change that this window has made. Reading another would take one back.
pub struct UpToDateFiles<'a> {
    writer: &'a OwnFileWriter,
    host: &'a Host,
}

impl UpToDateFiles<'_> {
    pub fn bytes(&self, file: OwnFile) -> Option<Vec<u8>> {
        let has_failed = self.writer.failed.iter().any(|update| update.file == file);
        if has_failed || self.writer.is_writing() {
            return None;
        }
        self.host.disk.load_own(file).ok()
    }

    pub fn load<T: Stored>(&self) -> Option<T> {
        T::read(&self.bytes(T::FILE)?).ok()
    }
}

/// Changes this window's copy of a stored value, and has the same change made to its file.
pub fn change<T: Stored>(value: &mut T, change: impl Fn(&mut T) + Send + 'static) -> Effect {
    change(value);
    Effect::Store(Update::new(change))
}

/// The queue of changes on their way to those files, which are written in order.
#[derive(Default)]
pub struct OwnFileWriter {
    waiting: Vec<Update>,
    /// The updates that could not be written, which are tried again with the next.
    failed: Vec<Update>,
    /// The write in hand. It returns the updates that failed, and the warning for them.
    job: Option<Job<(Vec<Update>, Effect)>>,
    has_warned: bool,
}

impl OwnFileWriter {
    pub fn add(&mut self, update: Update) {
        self.waiting.push(update);
    }

    pub fn is_writing(&self) -> bool {
        self.job.is_some() || !self.waiting.is_empty()
    }

    pub fn up_to_date<'a>(&'a self, host: &'a Host) -> UpToDateFiles<'a> {
        UpToDateFiles { writer: self, host }
    }

    /// Takes in the write that has ended, and starts the next. It warns once, not at each move.
    pub fn poll(&mut self, host: &Host) -> Effect {
        let mut effect = Effect::None;
        if let Some((failed, warning)) = self.job.as_ref().and_then(Job::poll) {
            if !self.has_warned {
                effect = warning;
            }
            self.has_warned = !failed.is_empty();
            self.failed = failed;
            self.job = None;
        }
        if self.job.is_none() && !self.waiting.is_empty() {
            self.start(SLOW, host);
        }
        effect
    }

    /// Writes all that is left, before the process ends.
    pub fn flush(&mut self, host: &Host) {
        if let Some((failed, _)) = self.job.take().and_then(|job| job.wait(LAST_WRITE)) {
            self.failed = failed;
        }
        self.start(0, host);
    }

    fn start(&mut self, cost: usize, host: &Host) {
        let mut updates = mem::take(&mut self.failed);
        updates.append(&mut self.waiting);
        let disk = host.disk.clone();
        self.job = Some(Job::start(host, cost, move |_| {
            let (mut failed, mut warning) = (Vec::new(), Effect::None);
            while let Some(file) = updates.first().map(|update| update.file) {
                let batch: Vec<_> = updates.extract_if(.., |update| update.file == file).collect();
                if let Err(cause) = disk.update_own(&batch) {
                    let cause = io_cause(&cause);
                    warning =
                        Effect::warning(format!("{} could not be saved: {cause}", file.holds));
                    failed.extend(batch);
                }
            }
            (failed, warning)
        }));
    }
}
