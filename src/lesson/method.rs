//! The list of methods, and running each to its end.

use super::{Machine, Mark};
use std::ops::RangeInclusive;

use super::backtrack::{Backtrack, Pruning};
use super::binary_search::BinarySearch;
use super::bottom_up::{BottomUp, Edges, Rolling};
use super::forward::{Forward, Preference};
use super::greedy::Greedy;
use super::pairs::Pairs;
use super::top_down::{Cache, TopDown};
use crate::dungeon::{Grid, Pos, Size};
use crate::phrasing::grouped;
use crate::progress::{Cancelled, Progress};
use crate::solver::{Required, Table};

/// The steps between two looks at whether a run has been cancelled.
const BATCH: u64 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    Backtrack,
    Pruned,
    Pairs,
    BinarySearch,
    Recursive,
    Memo,
    Table,
    Padded,
    Rolling,
    Forward,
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
    /// The greatest [`magnitude`](super::Mark::magnitude) among the marks that it leaves.
    pub highest: i32,
}

/// A method that is not run to its end. `steps` is its length, where that is known.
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
                "it would take {} steps here, past the limit of 50 million, because the number of \
                 routes grows exponentially",
                grouped(steps)
            ),
            None => write!(f, "it would pass the limit of 50 million steps here"),
        }
    }
}

impl Method {
    /// All of them, by family.
    pub const ALL: [Self; 12] = [
        Self::Backtrack,
        Self::Pruned,
        Self::Pairs,
        Self::BinarySearch,
        Self::Recursive,
        Self::Memo,
        Self::Table,
        Self::Padded,
        Self::Rolling,
        Self::Forward,
        Self::Greedy,
        Self::LargestSum,
    ];

    pub(super) fn start(self, grid: &Grid) -> Box<dyn Machine> {
        match self {
            Self::Backtrack => Box::new(Backtrack::new(grid, Pruning::Off)),
            Self::Pruned => Box::new(Backtrack::new(grid, Pruning::On)),
            Self::Forward => Box::new(Forward::new(grid, Preference::LowNeed)),
            Self::LargestSum => Box::new(Forward::new(grid, Preference::HighSum)),
            Self::Pairs => Box::new(Pairs::new(grid)),
            Self::BinarySearch => Box::new(BinarySearch::new(grid)),
            Self::Greedy => Box::<Greedy>::default(),
            Self::Recursive => Box::new(TopDown::new(grid, Cache::Off)),
            Self::Memo => Box::new(TopDown::new(grid, Cache::On)),
            Self::Table => Box::new(BottomUp::new(grid, Edges::BaseCases)),
            Self::Padded => Box::new(BottomUp::new(grid, Edges::Padding)),
            Self::Rolling => Box::new(Rolling::new(grid)),
        }
    }

    /// The number of steps, worked out without running. `None` for one that has to be run.
    pub(super) fn length(self, grid: &Grid) -> Option<Result<u64, TooLong>> {
        Some(match self {
            Self::Pruned | Self::Pairs | Self::BinarySearch => return None,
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
        let length = self.length(grid);
        if let Some(Err(too_long)) = length {
            return Ok(Err(too_long));
        }
        let mut machine = self.start(grid);
        let mut steps = 0;
        loop {
            progress.check()?;
            let (taken, _) = machine.run(grid, BATCH);
            steps += taken;
            if length.is_none() && steps > TooLong::LIMIT {
                return Ok(Err(TooLong { steps: None }));
            } else if taken < BATCH {
                let marks = grid.size().region().positions().filter_map(|pos| machine.mark(pos));
                return Ok(Ok(Outcome {
                    answer: machine.answer(),
                    steps,
                    memory: machine.memory(),
                    highest: marks.filter_map(Mark::magnitude).fold(1, i32::max),
                }));
            }
        }
    }

    /// The numbers that its colours span. They are the same at every step. A search that has no
    /// `outcome` visits no cell more often than there are routes.
    pub fn range(self, table: &Table, outcome: Option<Outcome>) -> RangeInclusive<i32> {
        let highest_entry = table.finite_range().map_or(1, |range| *range.end());
        match (self, outcome) {
            // It ends with only its first row.
            (Self::Rolling, _) => 1..=highest_entry,
            (_, Some(outcome)) => 1..=outcome.highest,
            (Self::Backtrack | Self::Pruned | Self::Recursive | Self::Pairs, None) => {
                1..=routes_across(table.size())
            }
            (_, None) => 1..=highest_entry,
        }
    }

    /// The number of the first step at `pos`, if there is one within the limit.
    pub fn first_step_at(
        self,
        grid: &Grid,
        pos: Pos,
        progress: &Progress,
    ) -> Result<Option<u64>, Cancelled> {
        let mut machine = self.start(grid);
        for number in 1..=self.length(grid).and_then(Result::ok).unwrap_or(TooLong::LIMIT) {
            if number.is_multiple_of(BATCH) {
                progress.check()?;
            }
            match machine.step(grid) {
                Some(step) if step.pos == pos => return Ok(Some(number)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }
}

/// The number of routes across a grid without walls.
fn routes_across(size: Size) -> i32 {
    let grow = |routes: i32, row: usize| {
        i32::try_from(routes as usize * (size.columns() - 1 + row) / row).ok()
    };
    (1..size.rows()).try_fold(1, grow).unwrap_or(i32::MAX)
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
