//! Solving new cells on another thread, for an edit that is too large for a frame.

use super::CellDifference;
use crate::dungeon::{Grid, Region};
use crate::progress::{Cancelled, Progress};
use crate::solver::Solved;

/// The stages of a slow edit: making the cells, solving them, and finding the undo step.
pub(super) const STAGES: usize = 3;

/// A document's cells and table, for another thread.
pub struct Snapshot {
    pub(super) solved: Solved,
    /// The cells without the edit that is still going on.
    pub(super) committed: Grid,
}

/// What a document is to show next.
pub enum NewCells {
    Unsolved(Grid),
    /// Cells that were solved from a [`Snapshot`] of the document as it still is.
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

impl Snapshot {
    pub fn grid(&self) -> &Grid {
        self.solved.grid()
    }

    pub fn solve(&self, grid: Grid, progress: &Progress) -> Result<NewCells, Cancelled> {
        let rows = grid.size().rows();
        let mut solved = Box::new(self.solved.clone());
        let changed =
            solved.try_replace(grid, |next| progress.report(2 * rows - next.end, STAGES * rows))?;
        progress.report(2, STAGES)?;
        Ok(NewCells::Solved { solved, changed, from_committed: None })
    }

    /// Solves `grid`, and finds the undo step that committing it will need.
    pub(super) fn solve_for_commit(
        &self,
        grid: Grid,
        progress: &Progress,
    ) -> Result<NewCells, Cancelled> {
        let mut cells = self.solve(grid.clone(), progress)?;
        if let NewCells::Solved { from_committed, .. } = &mut cells {
            *from_committed = Some(CellDifference::between(&self.committed, &grid));
        }
        Ok(cells)
    }
}
