//! A result that follows from a key, worked out in the frame when it is cheap and off it when not.

use crate::job::{Job, Waker};
use crate::progress::Progress;

/// The most cell visits that are made within a frame.
pub(super) const FRAME_BUDGET: usize = 1 << 20;

/// Whether work on so many cells is kept off the UI thread.
pub(super) fn is_slow(cost: usize) -> bool {
    cost > FRAME_BUDGET
}

pub enum Status<'a, T> {
    Unwanted,
    /// With how much of it is done.
    Pending(f32),
    Ready(&'a T),
}

/// A result for any key but the latest is never shown.
pub struct Derived<K, T> {
    key: Option<K>,
    value: Option<T>,
    /// One at a time, so that a moving pointer can't pile them up.
    job: Option<Job<T>>,
    job_is_stale: bool,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { key: None, value: None, job: None, job_is_stale: false }
    }
}

impl<K: PartialEq + Clone + Send + 'static, T: Send + 'static> Derived<K, T> {
    /// `cost` is about how many cells the work visits. `prepare` takes the snapshots that it needs.
    pub(super) fn refresh<W>(
        &mut self,
        key: Option<K>,
        cost: usize,
        waker: &Waker,
        prepare: impl FnOnce() -> W,
    ) where
        W: FnOnce(K, &Progress) -> T + Send + 'static,
    {
        self.turn_to(&key);
        if let Some(value) = self.job.as_ref().and_then(Job::poll) {
            self.job = None;
            if !self.job_is_stale {
                self.value = Some(value);
            }
        }
        let Some(key) = key.filter(|_| self.value.is_none()) else { return };
        if !is_slow(cost) {
            self.value = Some(prepare()(key, &Progress::default()));
        } else if self.job.is_none() {
            let work = prepare();
            self.job = Some(Job::spawn(waker, move |progress| work(key, progress)));
            self.job_is_stale = false;
        }
    }

    /// For work whose cost is known only by trying. What it leaves undone, `refresh` does.
    pub(super) fn attempt(&mut self, key: &Option<K>, work: impl FnOnce(&K) -> Option<T>) {
        if self.turn_to(key) {
            self.value = key.as_ref().and_then(work);
        }
    }

    /// Returns whether `key` is new.
    fn turn_to(&mut self, key: &Option<K>) -> bool {
        let is_new = *key != self.key;
        if is_new {
            (self.key, self.value, self.job_is_stale) = (key.clone(), None, true);
            self.job.iter().for_each(Job::cancel);
        }
        is_new
    }

    pub fn status(&self) -> Status<'_, T> {
        match (&self.value, &self.key) {
            (Some(value), _) => Status::Ready(value),
            (None, Some(_)) => Status::Pending(
                self.job.as_ref().filter(|_| !self.job_is_stale).map_or(0.0, Job::fraction),
            ),
            (None, None) => Status::Unwanted,
        }
    }

    pub fn ready(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.status(), Status::Pending(_))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_result_for_an_old_key_is_never_shown() {
        let (woken, wakes) = mpsc::channel();
        let waker = Waker::new(move || woken.send(()).unwrap());
        let mut derived = Derived::default();
        let mut refresh = |key: u32| {
            derived.refresh(Some(key), usize::MAX, &waker, || |key, _: &Progress| key * 10);
            derived.ready().copied()
        };
        assert_eq!(refresh(1), None);
        wakes.recv().unwrap();
        assert_eq!(refresh(2), None);
        wakes.recv().unwrap();
        assert_eq!(refresh(2), Some(20));
        assert_eq!(refresh(3), None);
        wakes.recv().unwrap();
    }
}
