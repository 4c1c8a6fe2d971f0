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
mod stepper;
#[cfg(test)]
mod tests;
mod top_down;

use crate::dungeon::{Grid, Pos, Size};
use crate::solver::{Required, Route};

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
trait Machine: Send {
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

/// A method's own table. It starts as zeroed memory, which costs nothing until it is written.
#[derive(Clone)]
struct Slots {
    columns: usize,
    /// 0 is unwritten, and −1 is ∞.
    entries: Vec<i32>,
}

impl Slots {
    fn new(rows: usize, columns: usize) -> Self {
        Self { columns, entries: vec![0; rows * columns] }
    }

    fn like(size: Size) -> Self {
        Self::new(size.rows(), size.columns())
    }

    fn get(&self, pos: Pos) -> Option<Required> {
        match *self
            .entries
            .get(pos.row * self.columns + pos.column)
            .filter(|_| pos.column < self.columns)?
        {
            0 => None,
            -1 => Some(Required::INFINITE),
            hp => Some(Required::exactly(hp)),
        }
    }

    /// A wall is never written, so it reads as ∞, as does everything outside.
    fn read(&self, pos: Pos) -> Required {
        self.get(pos).unwrap_or(Required::INFINITE)
    }

    fn set(&mut self, pos: Pos, required: Required) {
        let entry = required.finite().unwrap_or(-1);
        self.entries[pos.row * self.columns + pos.column] = entry;
    }
}

/// How often each cell has been evaluated.
#[derive(Clone)]
struct Visits {
    size: Size,
    counts: Vec<u32>,
}

impl Visits {
    fn new(size: Size) -> Self {
        Self { size, counts: vec![0; size.cells()] }
    }

    fn add(&mut self, pos: Pos) {
        let count = &mut self.counts[self.size.index(pos)];
        *count = count.saturating_add(1);
    }

    fn get(&self, pos: Pos) -> Option<u32> {
        self.size
            .contains(pos)
            .then(|| self.counts[self.size.index(pos)])
            .filter(|&count| count > 0)
    }
}
