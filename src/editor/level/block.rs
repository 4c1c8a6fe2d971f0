//! A block of cells that has been pasted, lifted or turned.

use super::Spot;
use crate::dungeon::{Anchor, Cell, Grid, Invalid, Pos, Region, Size};

/// Cells that float over a dungeon until they are dropped. What they pass over is left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The name of the undo step.
    pub label: &'static str,
    /// The dungeon without the block.
    pub base: Grid,
    pub cells: Grid,
    pub at: Pos,
}

impl Block {
    /// A copy of the cells of `region`.
    pub(super) fn copied(label: &'static str, grid: &Grid, region: Region) -> Self {
        Self { label, base: grid.clone(), cells: grid.cropped(region), at: region.first() }
    }

    /// The cells of `region`, whose place becomes 0.
    pub(super) fn lifted(label: &'static str, grid: &Grid, region: Region) -> Self {
        let mut block = Self::copied(label, grid, region);
        block.base.map(region, |_| Cell::ZERO);
        block
    }

    pub(super) fn region(&self) -> Region {
        Region::at(self.at, self.cells.size())
    }

    pub(super) fn fits(&self) -> bool {
        self.base.size().contains(self.region().last())
    }

    /// The size that the dungeon needs to hold it.
    pub fn grown_size(&self) -> Result<Size, Invalid> {
        let last = self.region().union(self.base.size().region()).last();
        Size::new(last.row + 1, last.column + 1)
    }

    pub(super) fn on_grown_dungeon(self) -> Self {
        let size = self.grown_size().unwrap_or(self.base.size());
        Self { base: self.base.resized(size, Anchor::default()), ..self }
    }

    pub(super) fn cut_to_fit(self) -> Self {
        let inside = self.region().intersection(self.base.size().region()).unwrap_or(self.region());
        Self { cells: self.cells.cropped(inside.size().region()), ..self }
    }

    /// The dungeon with the block on it.
    pub(super) fn on_base(&self) -> Grid {
        let mut grid = self.base.clone();
        grid.paste(&self.cells, self.at);
        grid
    }

    /// The block with its first cell at `first`. It stops at the edge, so that no cell is lost.
    pub(super) fn moved_to(self, first: Spot) -> Self {
        let (room, own) = (self.base.size(), self.cells.size());
        let slack = |room: usize, own: usize| (room + 1).saturating_sub(own);
        let places =
            Size::clamped(slack(room.rows(), own.rows()), slack(room.columns(), own.columns()));
        Self { at: first.nearest(places), ..self }
    }
}
