use std::convert::Infallible;
use std::ops::Range;

use super::{Rules, Table};
use crate::dungeon::{Cell, Dungeon, Grid, Hp, Pos, Region};

/// A grid with its table. Every edit goes through it, so the table is never out of date.
///
/// ```
/// use dungeonlab::{Cell, Grid, Hp, Pos, Solved};
///
/// let mut level = Solved::new(Grid::from_values([[-2, -3], [-5, 1]])?);
/// level.set(Pos::new(0, 1), Cell::WALL);
/// assert_eq!(level.table().min_hp().map(Hp::get), Some(8));
/// # Ok::<(), dungeonlab::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    grid: Grid,
    table: Table,
}

impl Solved {
    /// Solves `grid`, with no limit to healing.
    pub fn new(grid: Grid) -> Self {
        Self::with_max_hp(grid, None)
    }

    /// Solves `grid` for a knight whose HP never rises above `max_hp`. Edits keep to that.
    pub fn with_max_hp(grid: Grid, max_hp: Option<Hp>) -> Self {
        Self { table: Table::with_max_hp(&grid, max_hp), grid }
    }

    /// Solves `dungeon` under its own maximum HP, if it has one.
    pub fn of(dungeon: &Dungeon) -> Self {
        Self::with_max_hp(dungeon.grid.clone(), dungeon.details.max_hp)
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Their table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The HP that the knight never rises above, if there is such a limit.
    pub fn max_hp(&self) -> Option<Hp> {
        self.table.max_hp()
    }

    /// Changes the maximum HP. If it differs, the whole grid is solved again.
    pub fn set_max_hp(&mut self, max_hp: Option<Hp>) {
        if max_hp != self.max_hp() {
            self.table.solve_under(&self.grid, Rules::new(max_hp));
        }
    }

    /// Changes one cell, as [`Solved::edit`] does.
    ///
    /// # Panics
    /// When `pos` is outside the grid.
    pub fn set(&mut self, pos: Pos, cell: Cell) -> Option<Region> {
        self.edit(|grid| grid.set(pos, cell))
    }

    /// Swaps in another grid and solves all of it. For a change all over the grid, that is quicker
    /// than looking for what differs.
    pub(crate) fn swap(&mut self, grid: &mut Grid) {
        std::mem::swap(&mut self.grid, grid);
        self.table.solve(&self.grid);
    }

    /// Changes the grid in any way, its size too, and solves again only what that can reach.
    /// Returns a region that holds every cell and entry that changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Grid)) -> Option<Region> {
        let mut grid = self.grid.clone();
        change(&mut grid);
        let Ok(changed) = self.try_replace(grid, |_| Ok::<_, Infallible>(()));
        changed
    }

    /// Takes another grid, and asks `allow` before solving any rows. After a refusal the table is
    /// out of date.
    pub(crate) fn try_replace<E>(
        &mut self,
        grid: Grid,
        allow: impl FnMut(Range<usize>) -> Result<(), E>,
    ) -> Result<Option<Region>, E> {
        let is_resized = grid.size() != self.grid.size();
        let edited =
            if is_resized { Some(grid.size().region()) } else { grid.changed_region(&self.grid) };
        let Some(edited) = edited else { return Ok(None) };
        self.grid = grid;
        let repaired = self.table.try_repair(&self.grid, edited, allow)?;
        Ok(Some(repaired.map_or(edited, |repaired| repaired.union(edited))))
    }
}
