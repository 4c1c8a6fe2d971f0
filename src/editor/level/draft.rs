//! Edits that are too large for a frame: all that follows from them is worked out on a snapshot.

use super::{CellDifference, Level, Report};
use crate::dungeon::{Grid, Region};
use crate::editor::chore::Chore;
use crate::editor::derived::is_slow;
use crate::progress::{Cancelled, Progress};
use crate::solver::Solved;

/// Making the cells, solving them, and finding the undo step.
pub(super) const STAGES: usize = 3;

/// A document's cells and table, for another thread.
pub struct Draft {
    pub(super) solved: Solved,
    /// Without the edit that is still going on.
    pub(super) committed: Grid,
}

/// What a document is to show next.
pub enum NewCells {
    Unsolved(Grid),
    /// From a [`Draft`] of the document as it still is.
    Solved {
        solved: Box<Solved>,
        changed: Option<Region>,
        from_committed: Option<CellDifference>,
    },
}

impl From<Grid> for NewCells {
    fn from(grid: Grid) -> Self {
        Self::Unsolved(grid)
    }
}

impl Draft {
    pub fn grid(&self) -> &Grid {
        self.solved.grid()
    }

    pub fn solve(&self, grid: Grid, progress: &Progress) -> Result<NewCells, Cancelled> {
        let (mut solved, rows) = (Box::new(self.solved.clone()), grid.size().rows());
        let changed =
            solved.try_replace(grid, |next| progress.report(2 * rows - next.end, STAGES * rows))?;
        progress.report(2, STAGES)?;
        Ok(NewCells::Solved { solved, changed, from_committed: None })
    }

    fn solve_for_commit(&self, grid: Grid, progress: &Progress) -> Result<NewCells, Cancelled> {
        let mut cells = self.solve(grid.clone(), progress)?;
        if let NewCells::Solved { from_committed, .. } = &mut cells {
            *from_committed = Some(CellDifference::between(&self.committed, &grid));
        }
        Ok(cells)
    }
}

impl Level {
    /// Previews the grid that `make` gives, and leaves the rest to `finish`.
    pub(super) fn rework<T: Send + 'static>(
        &self,
        label: &'static str,
        cost: usize,
        make: impl FnOnce(&Grid, &Progress) -> Result<(Grid, T), Cancelled> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> Chore<Self> {
        // While there is a snapshot of the table, a repair has to copy the rows that it changes.
        let (before, draft) = (self.grid().clone(), is_slow(cost).then(|| self.document.draft()));
        let work = move |progress: &Progress| {
            let (grid, made) = make(&before, progress)?;
            match draft {
                Some(draft) => Ok((draft.solve_for_commit(grid, progress)?, made)),
                None => Ok((grid.into(), made)),
            }
        };
        Chore::new(label, cost, work, |level: &mut Self, (cells, made): (NewCells, T)| {
            level.document.preview(cells);
            finish(level, made);
        })
    }

    /// One undo step, to the grid that `make` gives.
    pub(in crate::editor) fn edit(
        &self,
        label: &'static str,
        cost: usize,
        make: impl FnOnce(&Grid) -> Grid + Send + 'static,
    ) -> Chore<Self> {
        self.rework(
            label,
            cost,
            |grid, _| Ok((make(grid), ())),
            move |level, ()| level.document.commit(label),
        )
    }

    /// Does a small chore at once, and leaves a slow one to its owner.
    pub(super) fn take_on(&mut self, chore: Chore<Self>) {
        if let Some(slow) = chore.do_if_quick(self) {
            self.reports.push(Report::Chore(slow));
        }
    }

    /// What it costs to change `region`. A row that is written to is copied whole.
    pub(super) fn cost_of(&self, region: Region) -> usize {
        region.rows().len() * self.grid().size().columns()
    }

    pub(in crate::editor) fn cost_of_all(&self) -> usize {
        self.grid().size().cells()
    }
}
