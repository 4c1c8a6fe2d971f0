//! A command in two parts: work on snapshots, which may be slow, and a quick step that uses its result.

use super::derived::is_slow;
use crate::progress::{Cancelled, Progress};

pub type Finish<Owner> = Box<dyn FnOnce(&mut Owner) + Send>;
type Work<Owner> = Box<dyn FnOnce(&Progress) -> Result<Finish<Owner>, Cancelled> + Send>;

/// Nothing has changed until it is finished, so it can be cancelled at any time before that.
#[must_use]
pub struct Chore<Owner> {
    pub name: &'static str,
    /// About how many cells the work visits.
    cost: usize,
    work: Work<Owner>,
}

impl<Owner: 'static> Chore<Owner> {
    pub fn new<T: Send + 'static>(
        name: &'static str,
        cost: usize,
        work: impl FnOnce(&Progress) -> Result<T, Cancelled> + Send + 'static,
        finish: impl FnOnce(&mut Owner, T) + Send + 'static,
    ) -> Self {
        let work = |progress: &Progress| {
            let result = work(progress)?;
            Ok(Box::new(|owner: &mut Owner| finish(owner, result)) as Finish<Owner>)
        };
        Self { name, cost, work: Box::new(work) }
    }

    /// One that has no work to do first.
    pub fn quick(finish: impl FnOnce(&mut Owner) + Send + 'static) -> Self {
        Self::new("", 0, |_| Ok(()), |owner, ()| finish(owner))
    }

    /// The same work, for whoever can `hand_down` its last step.
    pub fn within<Outer: 'static>(
        self,
        hand_down: impl FnOnce(&mut Outer, Finish<Owner>) + Send + 'static,
    ) -> Chore<Outer> {
        Chore::new(self.name, self.cost, self.work, hand_down)
    }

    pub fn then(self, next: impl FnOnce(&mut Owner) + Send + 'static) -> Self {
        self.within(|owner, finish| {
            finish(owner);
            next(owner);
        })
    }

    /// Gives a slow one back.
    pub fn do_if_quick(self, owner: &mut Owner) -> Option<Self> {
        if is_slow(self.cost) {
            return Some(self);
        }
        self.work(&Progress::default()).into_iter().for_each(|finish| finish(owner));
        None
    }

    pub fn work(self, progress: &Progress) -> Result<Finish<Owner>, Cancelled> {
        (self.work)(progress)
    }
}
