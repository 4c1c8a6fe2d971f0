//! The list of methods: their names, and how long each runs.

use super::Machine;
use super::backtrack::{Backtrack, Pruning};
use super::bottom_up::{BottomUp, Edges, Rolling};
use super::forward::{Forward, Preference};
use super::greedy::Greedy;
use super::top_down::{Cache, TopDown};
use crate::dungeon::Grid;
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
    Greedy,
    LargestSum,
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
    pub const ALL: [Self; 10] = [
        Self::Backtrack,
        Self::Pruned,
        Self::Forward,
        Self::Recursive,
        Self::Memo,
        Self::Table,
        Self::Padded,
        Self::Rolling,
        Self::Greedy,
        Self::LargestSum,
    ];

    pub fn is_sound(self) -> bool {
        !matches!(self, Self::Forward | Self::Greedy | Self::LargestSum)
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
            Self::Greedy => "Greedy (unsound)",
            Self::LargestSum => "Max sum (unsound)",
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
            Self::Greedy => {
                "Steps onto the better next cell and never looks further, so the answer can be \
                 wrong."
            }
            Self::LargestSum => {
                "Keeps the path with the best total. He can die before the healing comes, so the \
                 answer can be wrong."
            }
            Self::Rolling => {
                "Keeps a single row and overwrites it in place. It saves memory but loses the \
                 route."
            }
        }
    }

    pub(super) fn start(self, grid: &Grid) -> Box<dyn Machine> {
        match self {
            Self::Backtrack => Box::new(Backtrack::new(grid, Pruning::Off)),
            Self::Pruned => Box::new(Backtrack::new(grid, Pruning::On)),
            Self::Forward => Box::new(Forward::new(grid, Preference::LowNeed)),
            Self::LargestSum => Box::new(Forward::new(grid, Preference::HighSum)),
            Self::Greedy => Box::<Greedy>::default(),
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
            Self::Greedy => Ok(Greedy::default().run(grid, u64::MAX).0),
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
        let mut machine = self.start(grid);
        let mut steps = 0;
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
