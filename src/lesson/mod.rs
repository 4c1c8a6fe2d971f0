//! Ten ways to solve a dungeon, each run a step at a time, and checking a student's table.

mod backtrack;
mod bottom_up;
pub mod check;
pub mod convention;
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

use crate::dungeon::{Grid, Hp, Pos};
use crate::solver::{Required, Route};
use slots::{Slots, Visits};

pub use explain::Recurrence;
pub use forward::{Pair, Preference, Regret};
pub use method::{Method, Outcome, TooLong};
pub use stepper::Stepper;
pub use top_down::{CallKind, CallTree};

/// What to say of a level that has a maximum HP, since the methods know of none.
pub fn maximum_set_aside(max_hp: Hp) -> String {
    format!("the maximum of {max_hp} HP is set aside: in the classic problem, healing has no limit")
}

/// One evaluation of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub pos: Pos,
    pub value: i32,
    pub kind: StepKind,
}

/// What a step does, with the numbers that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// The backward recurrence. `cached` says which of the two exits came from the memo.
    Backward { right: Required, down: Required, cached: [bool; 2] },
    /// Walking into the cell. He leaves it with `hp`, having started with `added` more than 1.
    Walk { hp: i64, added: i32, end: WalkEnd },
    /// The pairs on offer, after entering the cell.
    Forward { above: Option<Pair>, left: Option<Pair>, kept: Option<Pair> },
}

/// What becomes of a path once it has entered a cell.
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
    /// The pair that was kept, or `None` where no path arrives.
    Pair(Option<Pair>),
}

/// A method in the middle of its run.
trait Machine {
    /// Takes the next step, or gives `None` once it has finished.
    fn step(&mut self, grid: &Grid) -> Option<Step>;

    /// The best answer so far.
    fn answer(&self) -> Required;

    /// What it has written at `pos`. The row below the grid and the column beside it hold what a
    /// method keeps outside the grid.
    fn mark(&self, pos: Pos) -> Option<Mark>;

    /// The most numbers that it has held at once.
    fn memory(&self) -> usize;

    /// The route that its own records give, once it has finished.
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
        let mut taken = 0;
        let mut last = None;
        while taken < most
            && let Some(step) = self.step(grid)
        {
            taken += 1;
            last = Some(step);
        }
        (taken, last)
    }
}
