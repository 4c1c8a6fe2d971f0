//! Operations on the selection, and on whole rows and columns.

use super::draft::STAGES;
use super::{Ink, Level, ModeKind};
use crate::dungeon::{Anchor, Axis, Cell, Grid, Pos, Region, Size};
use crate::editor::chore::Chore;
use crate::progress::Progress;

/// What can be done to the rows, or to the columns, of the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEdit {
    InsertBefore,
    InsertAfter,
    Delete,
}

impl LineEdit {
    pub const ALL: [Self; 3] = [Self::InsertBefore, Self::InsertAfter, Self::Delete];

    pub fn name(self, axis: Axis) -> &'static str {
        match (self, axis) {
            (Self::InsertBefore, Axis::Rows) => "Insert Row Above",
            (Self::InsertAfter, Axis::Rows) => "Insert Row Below",
            (Self::Delete, Axis::Rows) => "Delete Row",
            (Self::InsertBefore, Axis::Columns) => "Insert Column Left",
            (Self::InsertAfter, Axis::Columns) => "Insert Column Right",
            (Self::Delete, Axis::Columns) => "Delete Column",
        }
    }
}

impl Level {
    pub(in crate::editor) fn select(&mut self, region: Region) {
        self.cursor = region.first();
        self.selection = Some(region).filter(|_| self.mode_kind() == ModeKind::Design);
    }

    pub(in crate::editor) fn replace_value(
        &self,
        region: Region,
        from: Cell,
        to: Cell,
    ) -> Chore<Self> {
        self.edit("Replace Value", self.cost_of(region), move |grid| {
            let mut grid = grid.clone();
            grid.map(region, |cell| if cell == from { to } else { cell });
            grid
        })
    }

    pub(in crate::editor) fn resize(&self, size: Size, anchor: Anchor) -> Chore<Self> {
        self.edit("Resize", size.cells(), move |grid| grid.resized(size, anchor))
    }

    /// A floating block is taken away, and what it covered stays.
    pub(in crate::editor) fn clear(&self, label: &'static str) -> Chore<Self> {
        self.remove_block(label).unwrap_or_else(|| {
            self.apply_ink(label, self.selection_or_cursor(), Ink::Set(Cell::ZERO))
        })
    }

    pub(in crate::editor) fn fill(&self, ink: Ink) -> Chore<Self> {
        self.apply_ink("Fill", self.selection_or_cursor(), ink)
    }

    pub fn selection_or_cursor(&self) -> Region {
        self.selection.unwrap_or(self.cursor.into())
    }

    pub fn selection_or_all(&self) -> Region {
        self.selection.unwrap_or(self.grid().size().region())
    }

    pub(in crate::editor) fn apply_ink(
        &self,
        label: &'static str,
        region: Region,
        ink: Ink,
    ) -> Chore<Self> {
        let paint = move |before: &Grid, progress: &Progress| {
            let (mut grid, mut was_clamped) = (before.clone(), false);
            for (done, row) in region.rows().enumerate() {
                progress.report(done, STAGES * region.rows().len())?;
                was_clamped |= ink.paint(before, &mut grid, row, region.columns());
            }
            Ok((grid, was_clamped))
        };
        self.rework(label, self.cost_of(region), paint, move |level, was_clamped| {
            level.document.commit(label);
            if was_clamped {
                level.warn_of_clamping();
            }
        })
    }

    pub(in crate::editor) fn toggle_wall(&self) -> Chore<Self> {
        let region = self.selection_or_cursor();
        let cell =
            if self.grid().cells_in(region).all(Cell::is_wall) { Cell::ZERO } else { Cell::WALL };
        self.apply_ink("Wall", region, Ink::Set(cell))
    }

    pub(in crate::editor) fn crop(&self) -> Chore<Self> {
        let region = self.selection_or_all();
        self.edit("Crop", region.size().cells(), move |grid| grid.cropped(region))
            .then(|level| (level.cursor, level.selection) = (Pos::START, None))
    }

    /// Adds or removes as many lines as are selected.
    pub(in crate::editor) fn edit_lines(&self, axis: Axis, edit: LineEdit) -> Chore<Self> {
        let lines = axis.of(self.selection_or_cursor());
        let (label, removed, added) = match edit {
            LineEdit::InsertBefore => ("Insert", lines.start..lines.start, lines.len()),
            LineEdit::InsertAfter => ("Insert", lines.end..lines.end, lines.len()),
            LineEdit::Delete => ("Delete", lines, 0),
        };
        let splice = move |grid: &Grid, _: &Progress| match grid.spliced(axis, removed, added) {
            Ok(spliced) => Ok((spliced, None)),
            Err(cause) => Ok((grid.clone(), Some(cause))),
        };
        self.rework(label, self.cost_of_all(), splice, move |level, refusal| match refusal {
            Some(cause) => level.warn(cause),
            None => {
                level.document.commit(label);
                level.selection.take_if(|_| edit == LineEdit::Delete);
            }
        })
    }
}
