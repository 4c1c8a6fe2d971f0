//! A block of cells that has been pasted, lifted or turned. It floats until it is dropped, and what
//! it passes over is left as it was.

use super::{Level, Place, Report, Spot};
use crate::dungeon::{Anchor, Cell, Grid, Invalid, Pos, Region, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The name of the undo step.
    pub label: &'static str,
    /// The dungeon without the block.
    pub base: Grid,
    pub cells: Grid,
    pub at: Pos,
}

pub(super) struct Floating {
    block: Block,
    /// Where Escape leaves the cursor and the selection.
    home: Place,
}

impl Block {
    fn target(&self) -> Region {
        Region::at(self.at, self.cells.size())
    }

    pub(super) fn fits(&self) -> bool {
        self.base.size().contains(self.target().last())
    }

    pub fn grown_size(&self) -> Result<Size, Invalid> {
        let last = self.target().union(self.base.size().region()).last();
        Size::new(last.row + 1, last.column + 1)
    }

    pub(in crate::editor) fn on_grown_dungeon(self) -> Option<Self> {
        Some(Self { base: self.base.resized(self.grown_size().ok()?, Anchor::default()), ..self })
    }

    pub(in crate::editor) fn cut_to_fit(self) -> Option<Self> {
        let inside = self.target().intersection(self.base.size().region())?;
        Some(Self { cells: self.cells.cropped(inside.size().region()), ..self })
    }

    /// It stops at the edge, so that no cell is lost over it.
    fn move_to(&mut self, first: Spot) {
        let (room, own) = (self.base.size(), self.cells.size());
        let slack = |room: usize, own: usize| (room + 1).saturating_sub(own);
        self.at = first.nearest(Size::clamped(
            slack(room.rows(), own.rows()),
            slack(room.columns(), own.columns()),
        ));
    }
}

impl Level {
    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    /// `block` fits.
    pub(in crate::editor) fn float(&mut self, block: Block) {
        let home = self.floating.take().map_or(self.place(), |floating| floating.home);
        let mut grid = block.base.clone();
        grid.paste(&block.cells, block.at);
        self.document.preview(grid);
        (self.cursor, self.selection) = (block.at, Some(block.target()));
        self.floating = Some(Floating { block, home });
    }

    pub(super) fn float_or_ask(&mut self, block: Block) {
        if block.fits() {
            self.float(block);
        } else {
            self.reports.push(Report::Overhang(block));
        }
    }

    /// The floating block, or else the selected cells, whose place becomes 0.
    fn selected_block(&self, label: &'static str) -> Block {
        if let Some(floating) = &self.floating {
            return floating.block.clone();
        }
        let (region, mut base) = (self.selection_or_cursor(), self.grid().clone());
        base.map(region, |_| Cell::ZERO);
        Block { label, base, cells: self.grid().cropped(region), at: region.first() }
    }

    pub(super) fn lift_selection(&mut self) {
        self.float(self.selected_block("Move"));
    }

    pub(super) fn lift_copy(&mut self, region: Region) {
        let (base, cells) = (self.grid().clone(), self.grid().cropped(region));
        self.float(Block { label: "Duplicate", base, cells, at: region.first() });
    }

    pub(super) fn move_block_to(&mut self, first: Spot) {
        if let Some(mut block) = self.floating.as_ref().map(|floating| floating.block.clone()) {
            block.move_to(first);
            self.float(block);
        }
    }

    /// Flips or turns the selection, or with none the whole dungeon.
    pub(in crate::editor) fn rearrange(
        &mut self,
        label: &'static str,
        change: impl Fn(&Grid) -> Grid,
    ) {
        if !self.is_floating() && self.selection_or_all() == self.grid().size().region() {
            self.document.edit(label, change(self.grid()));
            self.selection = self.selection.map(|_| self.grid().size().region());
            return;
        }
        let (was_floating, mut block) = (self.is_floating(), self.selected_block(label));
        let before = block.target();
        block.cells = change(&block.cells);
        block.move_to(block.at.into());
        let covers_nothing_new = block.target() == before;
        self.float_or_ask(block);
        if covers_nothing_new && !was_floating {
            self.drop_block();
        }
    }

    pub(super) fn drop_block(&mut self) {
        if let Some(Floating { block, .. }) = self.floating.take() {
            self.document.commit(block.label);
            self.selection.take_if(|region| region.size().cells() == 1);
        }
    }

    pub(super) fn put_block_back(&mut self) {
        if let Some(Floating { home, .. }) = self.floating.take() {
            self.document.cancel();
            self.go_to(home);
        }
    }

    /// Returns whether there was one.
    pub(super) fn remove_block(&mut self, label: &'static str) -> bool {
        let Some(Floating { block, .. }) = self.floating.take() else { return false };
        self.document.edit(label, block.base);
        self.selection = None;
        true
    }
}
