//! Ten ways to solve a dungeon, each run a step at a time, and checking a student's table.

mod backtrack;
mod bottom_up;
pub mod check;
mod convention;
mod explain;
mod forward;
mod greedy;
pub mod listing;
mod method;
pub mod mistake;
mod pages;
mod slots;
mod stepper;
#[cfg(test)]
mod tests;
mod top_down;

use crate::dungeon::{Grid, Pos};
use crate::solver::{Required, Route};
use slots::{Slots, Visits};

pub use explain::Recurrence;
pub use forward::{Pair, Preference, Regret};
pub use method::{Method, Outcome, TooLong};
pub use stepper::Stepper;
pub use top_down::{CallKind, CallTree};

/// One evaluation of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub pos: Pos,
    pub value: i32,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// The backward recurrence. `cached` says which of the two exits came from the memo.
    Backward { right: Required, down: Required, cached: [bool; 2] },
    /// Walking into the cell.
    Walk { in_hand: i64, added: i32, end: WalkEnd },
    /// The pairs on offer, after entering the cell.
    Forward { above: Option<Pair>, left: Option<Pair>, kept: Option<Pair> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkEnd {
    GoesOn,
    NewBest,
    NoBetter {
        best: Required,
    },
    Cut {
        best: Required,
    },
    /// The only route that is tried has reached the goal.
    Arrives,
}

/// What a method has written on a cell so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Required(Required),
    Visits {
        count: u32,
        was_cut: bool,
    },
    /// `None` where no pair can arrive.
    Pair(Option<Pair>),
}

/// A method in the middle of its run.
trait Machine {
    /// `None` once it has finished.
    fn step(&mut self, grid: &Grid) -> Option<Step>;

    /// The best answer so far.
    fn answer(&self) -> Required;

    /// The row below the grid and the column beside it hold what a method keeps outside the grid.
    fn mark(&self, pos: Pos) -> Option<Mark>;

    /// The most numbers that it has held at once.
    fn memory(&self) -> usize;

    /// Once finished: the route, from its own records.
    fn route(&self, grid: &Grid) -> Option<Route>;

    fn duplicate(&self) -> Box<dyn Machine>;

    /// The path being walked, or the calls that are waiting.
    fn stack(&self) -> Vec<Pos> {
        Vec::new()
    }

    fn call_tree(&self) -> Option<&CallTree> {
        None
    }

    /// The best route that a search has found so far.
    fn best_path(&self) -> &[Pos] {
        &[]
    }

    /// Takes up to `most` steps behind one virtual call. Gives their number and the last of them.
    fn run(&mut self, grid: &Grid, most: u64) -> (u64, Option<Step>) {
        (0..most)
            .map_while(|_| self.step(grid))
            .fold((0, None), |(taken, _), step| (taken + 1, Some(step)))
    }
}
