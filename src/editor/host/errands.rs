//! Sending work to another thread, and knowing its result when that comes back.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::{Disk, Host};
use crate::progress::Progress;

/// A progress bar that came sooner would be a mere flicker.
const SLOW: Duration = Duration::from_millis(150);

/// Names one errand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// Held by whoever waits for the result. Dropping it cancels the work.
pub struct Errand {
    pub ticket: Ticket,
    progress: Progress,
    started: Instant,
}

impl Errand {
    /// `None` until it has gone on long enough to be worth showing.
    pub fn fraction(&self, now: Instant) -> Option<f32> {
        (now - self.started > SLOW).then(|| self.progress.fraction())
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

type Returned<T> = (Ticket, std::thread::Result<T>);

/// Where results of one kind arrive, in whatever order they are ready.
pub struct Errands<T> {
    sender: mpsc::Sender<Returned<T>>,
    receiver: mpsc::Receiver<Returned<T>>,
    newest: Ticket,
    /// Until when the newest is worth waiting for.
    awaited_until: Option<Instant>,
}

impl<T> Default for Errands<T> {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, newest: Ticket(0), awaited_until: None }
    }
}

impl<T: Send + 'static> Errands<T> {
    pub fn start(
        &mut self,
        host: &Host,
        work: impl FnOnce(&dyn Disk, &Progress) -> T + Send + 'static,
    ) -> Errand {
        self.newest.0 += 1;
        let (ticket, started) = (self.newest, host.scheduler.now());
        self.awaited_until = Some(started + host.scheduler.patience());
        let errand = Errand { ticket, progress: Progress::default(), started };
        let (disk, progress, sender) =
            (host.disk.clone(), errand.progress.clone(), self.sender.clone());
        host.scheduler.spawn(Box::new(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&*disk, &progress)));
            Box::new(move || drop(sender.send((ticket, result))))
        }));
        errand
    }

    pub fn take_finished(&mut self, host: &Host) -> Option<(Ticket, T)> {
        let now = host.scheduler.now();
        let patience = self.awaited_until.unwrap_or(now).saturating_duration_since(now);
        let (ticket, result) = self.receiver.recv_timeout(patience).ok()?;
        self.awaited_until.take_if(|_| ticket == self.newest);
        // A bug in the work must not look like work that never ends.
        Some((ticket, result.unwrap_or_else(|panic| resume_unwind(panic))))
    }
}
