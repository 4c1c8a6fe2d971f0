//! The rules of the game: what a cell does to the knight's HP, and so what he needs to enter it.

use std::hint::select_unpredictable;

use super::{INFINITY, Required};
use crate::dungeon::{Cell, Hp};

/// The highest ceiling: no finite entry reaches it, and ∞ less any healing is still above it.
const HIGHEST_CEILING: i32 = INFINITY - Cell::LIMIT - 1;

/// How HP changes from cell to cell. All scalar code asks this, rather than adding HP up itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// The HP that the knight never rises above.
    pub max_hp: Option<Hp>,
}

impl Rules {
    /// The classic problem, in which healing has no limit.
    pub const CLASSIC: Self = Self::new(None);

    pub const fn new(max_hp: Option<Hp>) -> Self {
        Self { max_hp }
    }

    /// The most HP that a knight can set out with.
    pub fn full_hp(self) -> Hp {
        self.max_hp.unwrap_or(Hp::MAX)
    }

    /// The HP that a knight who is given `hp` sets out with.
    pub fn start(self, hp: Hp) -> Hp {
        hp.min(self.full_hp())
    }

    /// What he keeps of `hp`.
    #[inline]
    pub fn trim(self, hp: i64) -> i64 {
        hp.min(self.max_hp.map_or(i64::MAX, i64::from))
    }

    /// His HP after he has entered a cell of `value` with `hp`. At 0 or less he is dead.
    #[inline]
    pub fn enter(self, hp: i64, value: impl Into<i64>) -> i64 {
        self.trim(hp + value.into())
    }

    /// The healing that he loses to the maximum when he enters a cell of `value` with `hp`.
    pub fn wasted(self, hp: i64, value: i32) -> i64 {
        hp + i64::from(value) - self.enter(hp, value)
    }

    /// The HP needed on entering `cell`, in order to leave it with `after`.
    #[inline(always)]
    pub fn required(self, cell: Cell, after: Required) -> Required {
        Required(self.entry(cell.bits(), after.0))
    }

    /// The recurrence, on a cell and an entry as they are stored. The vector kernel mirrors it.
    #[inline(always)]
    pub(super) fn entry(self, cell: i32, after: i32) -> i32 {
        // `max(1, after - cell)`, spelled so that it isn't compiled to a branch.
        let needed = select_unpredictable(after > cell, after.wrapping_sub(cell), 1);
        // One comparison finds all three causes of ∞: too much is needed, `after` is ∞, or the
        // cell is a wall, which is stored as `i32::MIN`.
        select_unpredictable(after > self.ceiling() + cell, INFINITY, needed)
    }

    /// The number above which an entry is ∞.
    #[inline(always)]
    pub(super) fn ceiling(self) -> i32 {
        self.full_hp().get().min(HIGHEST_CEILING)
    }
}
