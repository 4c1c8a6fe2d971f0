//! A picture that follows a key as closely as it can.

use super::derived::is_slow;
use crate::job::{Job, Waker};

/// Unlike a [`Derived`](super::derived::Derived), it keeps its last result until there is a newer
/// one, and lets work finish. So it keeps moving during a stroke that would outrun any thread.
pub struct Following<K, T> {
    wanted: Option<K>,
    latest: Option<(K, T)>,
    job: Option<Job<(K, T)>>,
}

impl<K, T> Default for Following<K, T> {
    fn default() -> Self {
        Self { wanted: None, latest: None, job: None }
    }
}

impl<K: PartialEq + Copy + Send + 'static, T: Send + 'static> Following<K, T> {
    /// `cost` is about how many cells the work visits. `prepare` takes the snapshots that it needs.
    pub(super) fn refresh<W>(
        &mut self,
        wanted: Option<K>,
        cost: usize,
        waker: &Waker,
        prepare: impl FnOnce() -> W,
    ) where
        W: FnOnce() -> T + Send + 'static,
    {
        let Some(key) = wanted else { return *self = Self::default() };
        self.wanted = wanted;
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            (self.latest, self.job) = (Some(result), None);
        }
        if !self.is_behind() {
            self.job = None;
        } else if !is_slow(cost) {
            (self.latest, self.job) = (Some((key, prepare()())), None);
        } else if self.job.is_none() {
            let work = prepare();
            self.job = Some(Job::spawn(waker, move |_| (key, work())));
        }
    }

    /// With the key that it was made for.
    pub fn latest(&self) -> Option<&(K, T)> {
        self.latest.as_ref()
    }

    pub fn is_behind(&self) -> bool {
        self.latest.as_ref().map(|(key, _)| *key) != self.wanted
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn it_shows_each_result_that_comes_until_it_has_caught_up() {
        let (woken, wakes) = mpsc::channel();
        let waker = Waker::new(move || woken.send(()).unwrap());
        let mut following = Following::default();
        let mut refresh = |key: Option<u32>| {
            following.refresh(key, usize::MAX, &waker, || move || key.map(|key| key * 10));
            (following.latest().and_then(|&(_, value)| value), following.is_behind())
        };
        assert_eq!(refresh(Some(1)), (None, true));
        wakes.recv().unwrap();
        assert_eq!(refresh(Some(2)), (Some(10), true));
        wakes.recv().unwrap();
        assert_eq!(refresh(Some(2)), (Some(20), false));
        assert_eq!(refresh(None), (None, false));
    }
}
