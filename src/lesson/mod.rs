//! The ways to solve a dungeon, each run a step at a time, the guided lesson that leads through
//! them, and checking a student's table.

mod backtrack;
mod binary_search;
mod bottom_up;
mod chain;
pub mod check;
pub mod convention;
mod ending;
mod explain;
mod family;
mod forward;
mod greedy;
pub mod listing;
mod marking;
mod method;
pub mod mistake;
mod pages;
mod pairs;
mod question;
mod slots;
mod stepper;
#[cfg(test)]
mod tests;
mod top_down;
pub mod tour;

use crate::dungeon::{Direction, Grid, Hp, Pos};
use crate::phrasing::number;
use crate::solver::{Required, Route};
use slots::{Slots, Visits};

pub use binary_search::Guess;
pub use chain::Chain;
pub use ending::Ending;
pub use explain::Recurrence;
pub use family::Family;
pub use forward::{Pair, Preference, Regret};
pub use marking::{Edge, Ink, Marking};
pub use method::{Method, Outcome, TooLong};
pub use stepper::Stepper;
pub use top_down::{CallKind, CallTree, MadeCall};

/// The problem, for someone who hasn't met it.
pub const PROBLEM: &str = "The knight, K, must reach the princess, P, moving only right or down. \
                           Each cell adds its value to his HP, and at 0 he dies.";

/// What to say beside a listing when the dungeon has walls.
pub const WALLS_LEFT_OUT: &str = "The code leaves out walls, which LeetCode doesn't have. These \
                                  steps never enter one, and take it for the edge of the grid.";

/// What to say of a level that has a maximum HP, since the methods know of none.
pub fn maximum_set_aside(max_hp: Hp) -> String {
    format!("the maximum of {max_hp} HP is set aside: in the classic problem, healing has no limit")
}

/// One evaluation of one cell, or for `pairs` of one path into it.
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
    /// One path, as it is before it enters. It is dropped if a kept one is then as good in both numbers.
    Offer { path: Pair, last_move: Option<Direction>, beaten_by: Option<Pair> },
    /// A cell in the pass that tries a guess. He enters it with at most `entering` HP, or is dead at 0.
    Try { guess: Guess, entering: u32 },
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
    /// The result of a cell that has been solved `count` times.
    Solved {
        required: Required,
        count: u32,
    },
    /// How many pairs are kept, and the first few of them.
    Pairs {
        count: usize,
        first: [Option<Pair>; 3],
    },
    /// The most HP that he can leave it with, or 0 if he is dead.
    Hp(u32),
}

impl Mark {
    /// What its cell shows, in up to three lines.
    pub fn text(self) -> String {
        let short = |pair: Pair| format!("{}, {}", pair.needed, number(pair.sum));
        match self {
            Self::Required(required) => required.to_string(),
            Self::Visits { count, .. } => format!("×{count}"),
            Self::Solved { required, count } => format!("{required}\n×{count}"),
            Self::Pair(None) | Self::Pairs { count: 0, .. } => "∞".into(),
            Self::Pair(Some(pair)) => short(pair),
            Self::Pairs { count, first } if count > first.len() => format!("{count} pairs"),
            Self::Pairs { first, .. } => {
                first.into_iter().flatten().map(short).collect::<Vec<_>>().join("\n")
            }
            Self::Hp(hp) => hp.to_string(),
        }
    }

    /// The number that its colour stands for. `None` is ∞, or out of reach.
    pub fn magnitude(self) -> Option<i32> {
        let count = match self {
            Self::Required(required) => return required.finite(),
            Self::Pair(pair) => return Some(pair?.needed),
            Self::Visits { count, .. } | Self::Solved { count, .. } | Self::Hp(count) => {
                count as usize
            }
            Self::Pairs { count, .. } => count,
        };
        (count > 0).then(|| count.try_into().unwrap_or(i32::MAX))
    }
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
