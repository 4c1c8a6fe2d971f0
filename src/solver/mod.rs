//! The backward table of required HP, and what follows from it.

mod band;
mod block;
mod blockade;
mod breach;
mod entries;
mod foresight;
mod largest_sum;
mod margin;
mod maximum;
mod prefetch;
mod repair;
mod route;
mod rules;
mod scalar;
mod solved;
mod survival;
mod table;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_with_maximum;
mod transpose;
mod verdict;
mod wavefront;

use std::fmt;

use crate::dungeon::Hp;

pub(crate) use blockade::Blockade;
pub(crate) use breach::Breach;
pub(crate) use foresight::{Foresight, Lookahead, prospects};
pub(crate) use largest_sum::largest_sum_survives;
pub(crate) use margin::{Margins, Passage, try_for_each_margin_row};
pub(crate) use maximum::{Bottleneck, Shortfall};
pub use route::Route;
pub(crate) use rules::Rules;
pub use solved::Solved;
pub(crate) use survival::sweep_forward;
pub use survival::{Fate, Survival};
pub use table::Table;
pub(crate) use verdict::{Greedy, Verdict};

/// How the table stores ∞: above the largest finite entry, 1,638,300,001, and far enough below
/// `i32::MAX` that adding a cell to it can't overflow.
const INFINITY: i32 = 2_000_000_000;

/// The HP needed on entering a cell: a number from 1 up, or ∞, which is above them all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Required(i32);

impl Required {
    /// No HP is enough.
    pub const INFINITE: Self = Self(INFINITY);
    /// What the knight needs once he is past the goal.
    pub(crate) const ALIVE: Self = Self(1);

    /// The HP, or `None` for ∞.
    #[inline]
    pub fn hp(self) -> Option<Hp> {
        self.finite().map(|hp| Hp::clamped(hp.into()))
    }

    #[inline]
    pub(crate) fn finite(self) -> Option<i32> {
        (self != Self::INFINITE).then_some(self.0)
    }

    /// A finite entry. `hp` is what some route needs, so it is within the range.
    pub(crate) fn exactly(hp: i32) -> Self {
        debug_assert!((1..INFINITY).contains(&hp));
        Self(hp)
    }

    /// The HP needed before entering a cell of `value`, in order to leave it with `self`, in the
    /// classic problem.
    #[inline]
    pub(crate) fn before(self, value: i32) -> Self {
        Self(Rules::CLASSIC.entry(value, self.0))
    }

    #[inline]
    pub(crate) fn is_met_by(self, hp: i64) -> bool {
        self.finite().is_some_and(|needed| hp >= needed.into())
    }
}

impl fmt::Display for Required {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.finite() {
            Some(hp) => hp.fmt(f),
            None => f.pad("∞"),
        }
    }
}

impl fmt::Debug for Required {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The lowest and highest finite entries in a part of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bounds {
    low: i32,
    high: i32,
}

impl Bounds {
    const NONE: Self = Self { low: INFINITY, high: 0 };

    #[inline(always)]
    fn of(entries: &[i32]) -> Self {
        entries.iter().fold(Self::NONE, |bounds, &entry| {
            bounds.merged(Self { low: entry, high: if entry == INFINITY { 0 } else { entry } })
        })
    }

    /// The bounds once entries within `lost` are replaced by ones within `gained`, if that can be
    /// told without a search.
    fn replacing(self, lost: Self, gained: Self) -> Option<Self> {
        let keeps_low = lost.low > self.low || gained.low <= self.low;
        let keeps_high = lost.high < self.high || gained.high >= self.high;
        (keeps_low && keeps_high).then(|| self.merged(gained))
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}
