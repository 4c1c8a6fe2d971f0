//! A result that is worked out again whenever what it depends on changes.

use super::Job;
use crate::editor::Host;
use crate::progress::Progress;

/// How a [`Cache`] stands for the key that is wanted.
pub enum Status<'a, T> {
    Unwanted,
    /// It is being worked out, and this much is done.
    Pending(f32),
    Ready(&'a T),
}

/// The result of some work for a key, which stands for all that the work depends on.
pub struct Cache<K, T> {
    wanted: Option<K>,
    latest: Option<(K, T)>,
    /// The job in hand, with its key unless it has been cancelled. There is one at a time, so that
    /// a moving pointer can't pile them up.
    running: Option<(Option<K>, Job<T>)>,
}

impl<K, T> Default for Cache<K, T> {
    fn default() -> Self {
        Self { wanted: None, latest: None, running: None }
    }
}

impl<K: PartialEq + Clone, T: Send + 'static> Cache<K, T> {
    /// Works out the result for `key`, and gives up any other. `prepare` takes the snapshots that
    /// the work needs, and is called only if there is work to do.
    pub fn refresh<W: FnOnce(&Progress) -> T + Send + 'static>(
        &mut self,
        key: Option<K>,
        cost: usize,
        host: &Host,
        prepare: impl FnOnce(K) -> W,
    ) {
        self.turn_to(&key);
        self.catch_up(cost, host, prepare);
    }

    /// Works out the result for `key`, but lets earlier work finish and keeps the [`Self::latest`]
    /// result meanwhile. So a picture keeps moving during a stroke that would outrun any thread.
    pub fn follow<W: FnOnce(&Progress) -> T + Send + 'static>(
        &mut self,
        key: Option<K>,
        cost: usize,
        host: &Host,
        prepare: impl FnOnce(K) -> W,
    ) {
        if key.is_none() {
            self.turn_to(&None);
        }
        self.wanted = key;
        self.catch_up(cost, host, prepare);
    }

    /// Tries a new key within the frame, for work whose cost is known only by trying.
    pub fn try_now(&mut self, key: &Option<K>, work: impl FnOnce(&K) -> Option<T>) {
        if *key != self.wanted {
            self.turn_to(key);
            self.latest = key.as_ref().and_then(|key| Some((key.clone(), work(key)?)));
        }
    }

    fn turn_to(&mut self, key: &Option<K>) {
        if *key != self.wanted {
            self.wanted.clone_from(key);
            self.latest = None;
            self.cancel();
        }
    }

    fn cancel(&mut self) {
        if let Some((key, job)) = &mut self.running {
            *key = None;
            job.cancel();
        }
    }

    fn catch_up<W: FnOnce(&Progress) -> T + Send + 'static>(
        &mut self,
        cost: usize,
        host: &Host,
        prepare: impl FnOnce(K) -> W,
    ) {
        self.collect();
        if !self.is_pending() {
            return self.cancel();
        }
        if let Some(key) = &self.wanted
            && (self.running.is_none() || !host.is_slow(cost))
        {
            self.running = Some((Some(key.clone()), Job::start(host, cost, prepare(key.clone()))));
            if !host.is_slow(cost) {
                self.collect();
            }
        }
    }

    fn collect(&mut self) {
        if let Some(value) = self.running.as_ref().and_then(|(_, job)| job.poll())
            && let Some((Some(key), _)) = self.running.take()
        {
            self.latest = Some((key, value));
        }
    }

    /// The result for the key that is wanted. One for any other key is never returned.
    pub fn ready(&self) -> Option<&T> {
        let (key, value) = self.latest.as_ref()?;
        (self.wanted.as_ref() == Some(key)).then_some(value)
    }

    /// The last result, with the key that it was made for.
    pub fn latest(&self) -> Option<&(K, T)> {
        self.latest.as_ref()
    }

    pub fn is_pending(&self) -> bool {
        self.wanted.is_some() && self.ready().is_none()
    }

    pub fn status(&self) -> Status<'_, T> {
        match (self.ready(), &self.running) {
            (Some(value), _) => Status::Ready(value),
            _ if self.wanted.is_none() => Status::Unwanted,
            (None, Some((Some(_), job))) => Status::Pending(job.fraction()),
            (None, _) => Status::Pending(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::jobs::SLOW;
    use crate::editor::tests::world::Machine;

    #[test]
    fn a_result_for_an_old_key_is_never_shown() {
        let (machine, mut cache) = (Machine::default(), Cache::default());
        let mut refresh = |key: u32| {
            machine.finish_threads();
            cache.refresh(Some(key), SLOW, &machine.host(), |key| move |_: &Progress| key * 10);
            cache.ready().copied()
        };
        assert_eq!([1, 2, 2, 3].map(&mut refresh), [None, None, Some(20), None]);
    }

    #[test]
    fn following_shows_each_result_that_comes_until_it_has_caught_up() {
        let (machine, mut cache) = (Machine::default(), Cache::default());
        let mut follow = |key: Option<u32>| {
            machine.finish_threads();
            cache.follow(key, SLOW, &machine.host(), |key| move |_: &Progress| key * 10);
            (cache.latest().map(|&(_, value)| value), cache.is_pending())
        };
        assert_eq!(follow(Some(1)), (None, true));
        assert_eq!(follow(Some(2)), (Some(10), true));
        assert_eq!(follow(Some(2)), (Some(20), false));
        assert_eq!(follow(None), (None, false));
    }
}
