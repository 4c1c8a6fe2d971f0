//! A job that runs someone's program, and then its result.

use std::time::Duration;

use crate::editor::Host;
use crate::editor::jobs::{Job, SLOW};
use crate::progress::Progress;

/// How long quitting may wait for a solution's process to end.
const STOPPING: Duration = Duration::from_secs(2);

/// Slow work, which keeps its result. Dropping it cancels the work.
pub enum Work<T> {
    Running(Job<T>),
    Done(T),
}

impl<T: Send + 'static> Work<T> {
    pub(super) fn start(host: &Host, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        Self::Running(Job::start(host, SLOW, work))
    }

    pub fn result(&self) -> Option<&T> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }

    /// Takes in the result, and tells whether it has just come.
    pub(super) fn poll(&mut self) -> bool {
        let Self::Running(job) = self else { return false };
        let Some(result) = job.poll() else { return false };
        *self = Self::Done(result);
        true
    }

    /// Asks the work to stop. It still ends with a result.
    pub(super) fn cancel(&self) {
        if let Self::Running(job) = self {
            job.cancel();
        }
    }

    /// Stops the work and waits, so that the solution's process is gone before ours can be.
    pub(super) fn shut_down(self) {
        if let Self::Running(job) = self {
            job.cancel();
            job.wait(STOPPING);
        }
    }
}
