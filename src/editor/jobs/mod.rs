//! Work that may take longer than a frame.

mod cache;
mod foreground;

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::Host;
use crate::progress::Progress;
pub use cache::{Cache, Status};
pub use foreground::{Foreground, Purpose, Wait};

/// The cost of work that never belongs in a frame, such as any that touches the disk.
pub const SLOW: usize = usize::MAX;

/// How long a job runs before its progress is shown. A bar that came sooner would only flicker.
const BRIEF: Duration = Duration::from_millis(150);

/// The result of any job. It is boxed so that the channel's code is compiled only once.
type Outcome = std::thread::Result<Box<dyn Any + Send>>;

/// A piece of work whose result is polled for. Dropping it cancels the work.
pub struct Job<T> {
    outcome: mpsc::Receiver<Outcome>,
    result: PhantomData<T>,
    progress: Progress,
    started: Instant,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` now if it is quick, and otherwise on the scheduler. `cost` is about how many
    /// cells it visits.
    pub fn start(
        host: &Host,
        cost: usize,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Self {
        let (sender, outcome) = mpsc::channel();
        let started = host.scheduler.now();
        let job = Self { outcome, result: PhantomData, progress: Progress::default(), started };
        let progress = job.progress.clone();
        let run = move || -> Outcome {
            Ok(Box::new(catch_unwind(AssertUnwindSafe(|| work(&progress)))?))
        };
        if host.is_slow(cost) {
            host.scheduler.spawn(Box::new(move || {
                let outcome = run();
                Box::new(move || drop(sender.send(outcome)))
            }));
        } else {
            sender.send(run()).ok();
        }
        job
    }

    /// Takes the result if it is ready.
    pub fn poll(&self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    /// Takes the result, and waits a moment for that of a new job, so that small work seems instant.
    pub fn poll_patiently(&self, host: &Host) -> Option<T> {
        self.wait(host.scheduler.patience().saturating_sub(host.scheduler.now() - self.started))
    }

    /// Takes the result if it is ready within `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<T> {
        let outcome = self.outcome.recv_timeout(timeout).ok()?;
        // A bug in the work must not look like work that never ends.
        let result = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        Some(*result.downcast().expect("`start` sends only a `T`"))
    }

    /// How much of it is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    /// How much of it is done, once it has gone on long enough for that to be worth showing.
    pub fn fraction_to_show(&self, host: &Host) -> Option<f32> {
        (host.scheduler.now() - self.started > BRIEF).then(|| self.fraction())
    }

    /// Asks the work to stop. It still ends with a result.
    pub fn cancel(&self) {
        self.progress.cancel();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
