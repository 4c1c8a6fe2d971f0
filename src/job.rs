//! Work that runs off the UI thread.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, mpsc};

use crate::progress::Progress;

/// Asks the window for a frame, from any thread.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn wake(&self) {
        self.0();
    }
}

/// Dropping a job cancels it.
pub struct Job<T> {
    result: mpsc::Receiver<std::thread::Result<T>>,
    progress: Progress,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let job = Self { result, progress: Progress::default() };
        let (progress, waker) = (job.progress.clone(), waker.clone());
        std::thread::spawn(move || {
            if sender.send(catch_unwind(AssertUnwindSafe(|| work(&progress)))).is_ok() {
                waker.wake();
            }
        });
        job
    }

    /// The result, once.
    pub fn poll(&self) -> Option<T> {
        // A bug in the work must not look like work that never ends.
        Some(self.result.try_recv().ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
