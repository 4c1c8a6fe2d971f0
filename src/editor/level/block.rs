//! A block of cells that has been pasted, lifted or turned. It floats until it is dropped, and what
//! it passes over is left as it was.

use super::{Level, Place, Report, Spot};
use crate::dungeon::{Anchor, Cell, Grid, Invalid, Pos, Region, Size};
use crate::editor::chore::Chore;
use crate::progress::Progress;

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

    /// The cells of `region`, whose place becomes 0.
    fn lifted(label: &'static str, grid: &Grid, region: Region) -> Self {
        let mut base = grid.clone();
        base.map(region, |_| Cell::ZERO);
        Self { label, base, cells: grid.cropped(region), at: region.first() }
    }

    fn on_base(&self) -> Grid {
        let mut grid = self.base.clone();
        grid.paste(&self.cells, self.at);
        grid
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
    fn float(&mut self, block: Block) {
        self.document.preview(block.on_base());
        self.hold(block);
    }

    /// `block` is on show.
    fn hold(&mut self, block: Block) {
        let home = self.floating.take().map_or(self.place(), |floating| floating.home);
        (self.cursor, self.selection) = (block.at, Some(block.target()));
        self.floating = Some(Floating { block, home });
    }

    /// Floats the block that `make` gives, if it fits, and otherwise asks what to do.
    fn float_made(
        &self,
        label: &'static str,
        cost: usize,
        make: impl FnOnce(&Grid) -> Option<Block> + Send + 'static,
    ) -> Chore<Self> {
        let show = |grid: &Grid, _: &Progress| {
            let block = make(grid);
            let fitting = block.as_ref().filter(|block| block.fits());
            Ok((fitting.map_or_else(|| grid.clone(), Block::on_base), block))
        };
        self.rework(label, cost, show, |level, block: Option<Block>| match block {
            Some(block) if block.fits() => level.hold(block),
            overhang => level.reports.extend(overhang.map(Report::Overhang)),
        })
    }

    pub(in crate::editor) fn float_or_ask(
        &self,
        block: Block,
        fit: fn(Block) -> Option<Block>,
    ) -> Chore<Self> {
        // The dungeon may have to grow.
        let cost = match block.fits() {
            true => self.cost_of(block.target()),
            false => block.grown_size().map_or(self.cost_of_all(), Size::cells),
        };
        self.float_made(block.label, cost, move |_| fit(block))
    }

    fn floating_block(&self) -> Option<Block> {
        self.floating.as_ref().map(|floating| floating.block.clone())
    }

    pub(super) fn lift_selection(&mut self) {
        if !self.is_floating() {
            self.hold(Block::lifted("Move", self.grid(), self.selection_or_cursor()));
        }
    }

    pub(super) fn lift_copy(&mut self, region: Region) {
        let (base, cells) = (self.grid().clone(), self.grid().cropped(region));
        self.hold(Block { label: "Duplicate", base, cells, at: region.first() });
    }

    pub(super) fn move_block_to(&mut self, first: Spot) {
        if let Some(mut block) = self.floating_block() {
            let from = block.at;
            block.move_to(first);
            if block.at != from {
                self.float(block);
            }
        }
    }

    pub(super) fn move_selection_to(&self, first: Pos) -> Chore<Self> {
        let (floating, region) = (self.floating_block(), self.selection_or_cursor());
        let moved = move |grid: &Grid| {
            let mut block = floating.unwrap_or_else(|| Block::lifted("Move", grid, region));
            block.move_to(first.into());
            Some(block)
        };
        self.float_made("Move", self.cost_of(region), moved)
            .then(|level| level.reveal(level.cursor))
    }

    /// Flips or turns the selection, or with none the whole dungeon.
    pub(in crate::editor) fn rearrange(
        &self,
        label: &'static str,
        change: impl FnOnce(&Grid) -> Grid + Send + 'static,
    ) -> Chore<Self> {
        let (floating, region) = (self.floating_block(), self.selection_or_all());
        let was_floating = floating.is_some();
        if !was_floating && region == self.grid().size().region() {
            return self.edit(label, self.cost_of_all(), change).then(|level| {
                level.selection = level.selection.map(|_| level.grid().size().region());
            });
        }
        let turn = move |grid: &Grid| {
            let mut block = floating.unwrap_or_else(|| Block::lifted(label, grid, region));
            block.cells = change(&block.cells);
            block.move_to(block.at.into());
            Some(block)
        };
        let longest = region.rows().len().max(region.columns().len());
        self.float_made(label, longest * self.grid().size().columns(), turn).then(move |level| {
            let covers_nothing_new = level.selection == Some(region);
            if covers_nothing_new && !was_floating {
                level.drop_block();
            }
        })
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

    /// `None` when there is none.
    pub(super) fn remove_block(&self, label: &'static str) -> Option<Chore<Self>> {
        let block = self.floating_block()?;
        let removal = self.edit(label, self.cost_of(block.target()), |_| block.base);
        Some(removal.then(|level| (level.floating, level.selection) = (None, None)))
    }
}
