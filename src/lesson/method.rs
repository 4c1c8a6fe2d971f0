//! The list of methods: their names, their listings, and how long each runs.

use super::backtrack::{Backtrack, Pruning};
use super::bottom_up::{BottomUp, Edges, Rolling};
use super::forward::Forward;
use super::top_down::{Cache, TopDown};
use super::{Machine, Step, WalkEnd, Work};
use crate::dungeon::{Grid, Size};
use crate::phrasing::grouped;
use crate::progress::{Cancelled, Progress};
use crate::solver::Required;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    Backtrack,
    Pruned,
    Forward,
    Recursive,
    Memo,
    Table,
    Padded,
    Rolling,
}

/// A finished run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub answer: Required,
    pub steps: u64,
    /// The most numbers held at once.
    pub memory: usize,
}

/// A search that is not run to its end. `steps` is its length, where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong {
    pub steps: Option<u64>,
}

impl TooLong {
    pub const LIMIT: u64 = 50_000_000;
}

impl std::fmt::Display for TooLong {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.steps {
            Some(steps) => write!(
                f,
                "it would take {} steps here, past the limit of 50 million",
                grouped(steps)
            )?,
            None => write!(f, "it would pass the limit of 50 million steps here")?,
        }
        write!(f, ", because the number of routes grows exponentially")
    }
}

impl Method {
    pub const ALL: [Self; 8] = [
        Self::Backtrack,
        Self::Pruned,
        Self::Forward,
        Self::Recursive,
        Self::Memo,
        Self::Table,
        Self::Padded,
        Self::Rolling,
    ];

    pub fn is_sound(self) -> bool {
        self != Self::Forward
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Backtrack => "Backtrack",
            Self::Pruned => "Pruned",
            Self::Forward => "Forward (unsound)",
            Self::Recursive => "Recursive",
            Self::Memo => "Memo",
            Self::Table => "Table",
            Self::Padded => "Padded",
            Self::Rolling => "Rolling",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Backtrack => {
                "Walks every route from the start, adding HP whenever the knight would die."
            }
            Self::Pruned => "Walks the routes, but abandons a path once it can't beat the best.",
            Self::Forward => {
                "Keeps one pair a cell: the starting HP needed, and the running sum. The two pull \
                 against each other, so the answer can be wrong."
            }
            Self::Recursive => {
                "Asks what each exit needs, with no cache, so the same cells are solved again and \
                 again."
            }
            Self::Memo => {
                "The same recursion, but each answer is cached, so each cell is solved once."
            }
            Self::Table => {
                "Fills the table from the goal: the last row, the last column, then the rest."
            }
            Self::Padded => {
                "A border of ∞, with a 1 beside and below the goal, does away with the base cases."
            }
            Self::Rolling => {
                "Keeps a single row and overwrites it in place. It saves memory but loses the \
                 route."
            }
        }
    }

    pub fn listing(self) -> &'static [&'static str] {
        match self {
            Self::Backtrack => &[
                "walk(cell, hp, added):",
                "  hp += value; top hp up to 1",
                "  at goal: best = min(best, added+1)",
                "  walk(down); walk(right)",
            ],
            Self::Pruned => &[
                "walk(cell, hp, added):",
                "  hp += value; top hp up to 1",
                "  at goal: best = min(best, added+1)",
                "  if added+1 ≥ best: return",
                "  walk(down); walk(right)",
            ],
            Self::Forward => &[
                "for each cell, from the start:",
                "  enter with the pairs above and left",
                "  one pair: keep it",
                "  two: keep lower need, higher sum",
            ],
            Self::Recursive => &[
                "need(cell):",
                "  at goal: return max(1, 1 − value)",
                "  next = min(need(right), need(down))",
                "  return max(1, next − value)",
            ],
            Self::Memo => &[
                "need(cell):",
                "  if cached: return it",
                "  at goal: cache max(1, 1 − value)",
                "  next = min(need(right), need(down))",
                "  cache max(1, next − value)",
            ],
            Self::Table => &[
                "goal:     max(1, 1 − value)",
                "last row: max(1, right − value)",
                "last col: max(1, down − value)",
                "the rest: next = min(right, down)",
                "          max(1, next − value)",
            ],
            Self::Padded => &[
                "border = ∞; 1 by the goal",
                "for each cell, from the goal:",
                "  next = min(right, down)",
                "  t[r][c] = max(1, next − value)",
            ],
            Self::Rolling => &[
                "row = [∞, …, ∞, 1]",
                "for each cell, from the goal:",
                "  next = min(row[c+1], row[c])",
                "  row[c] = max(1, next − value)",
            ],
        }
    }

    /// The line of the listing that `step` carries out.
    pub fn line(self, step: &Step, size: Size) -> usize {
        let last = self.listing().len() - 1;
        let on_edge = (step.pos.row == size.goal().row, step.pos.column == size.goal().column);
        match (self, step.work, on_edge) {
            (_, Work::Walk { end: WalkEnd::GoesOn, .. }, _)
            | (Self::Recursive, _, (true, true)) => 1,
            (_, Work::Walk { end: WalkEnd::Cut { .. }, .. }, _) => 3,
            (_, Work::Walk { .. }, _) | (Self::Memo, _, (true, true)) => 2,
            (_, Work::Forward { above, left }, _) if above.is_none() || left.is_none() => 2,
            (Self::Table, _, (true, true)) => 0,
            (Self::Table, _, (true, false)) => 1,
            (Self::Table, _, (false, true)) => 2,
            _ => last,
        }
    }

    pub(super) fn start(self, grid: &Grid) -> Box<dyn Machine> {
        match self {
            Self::Backtrack => Box::new(Backtrack::new(grid, Pruning::Off)),
            Self::Pruned => Box::new(Backtrack::new(grid, Pruning::On)),
            Self::Forward => Box::new(Forward::new(grid)),
            Self::Recursive => Box::new(TopDown::new(grid, Cache::Off)),
            Self::Memo => Box::new(TopDown::new(grid, Cache::On)),
            Self::Table => Box::new(BottomUp::new(grid, Edges::BaseCases)),
            Self::Padded => Box::new(BottomUp::new(grid, Edges::Padding)),
            Self::Rolling => Box::new(Rolling::new(grid)),
        }
    }

    /// The number of steps, worked out without running. `None` for `pruned`, which has to be run.
    pub(super) fn length(self, grid: &Grid) -> Option<Result<u64, TooLong>> {
        Some(match self {
            Self::Pruned => return None,
            Self::Backtrack | Self::Recursive => match sum_over_cells(grid, |paths| paths) {
                steps @ ..=TooLong::LIMIT => Ok(steps),
                steps => Err(TooLong { steps: (steps < u64::MAX).then_some(steps) }),
            },
            Self::Memo => Ok(sum_over_cells(grid, |paths| paths.min(1))),
            _ => Ok(grid
                .rows()
                .map(|row| row.iter().filter(|cell| !cell.is_wall()).count() as u64)
                .sum()),
        })
    }

    /// Runs the method to its end.
    pub fn run(
        self,
        grid: &Grid,
        progress: &Progress,
    ) -> Result<Result<Outcome, TooLong>, Cancelled> {
        const BATCH: u64 = 1 << 18;
        if let Some(Err(too_long)) = self.length(grid) {
            return Ok(Err(too_long));
        }
        let (mut machine, mut steps) = (self.start(grid), 0);
        loop {
            progress.check()?;
            let (taken, _) = machine.run(grid, BATCH);
            steps += taken;
            if self == Self::Pruned && steps > TooLong::LIMIT {
                return Ok(Err(TooLong { steps: None }));
            } else if taken < BATCH {
                return Ok(Ok(Outcome {
                    answer: machine.answer(),
                    steps,
                    memory: machine.memory(),
                }));
            }
        }
    }
}

/// Adds up `weight` of the number of paths that lead to each cell, saturating.
fn sum_over_cells(grid: &Grid, weight: impl Fn(u64) -> u64) -> u64 {
    let mut paths = vec![0_u64; grid.size().columns()];
    paths[0] = 1;
    let mut total = 0_u64;
    for row in grid.rows() {
        let mut left = 0;
        for (above, cell) in paths.iter_mut().zip(row) {
            left = if cell.is_wall() { 0 } else { above.saturating_add(left) };
            *above = left;
            total = total.saturating_add(weight(left));
        }
    }
    total
}
