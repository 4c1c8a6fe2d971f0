//! Operations on the selection, on whole rows and columns, and through the clipboard.

use super::stroke::{Ink, Shape, Stroke};
use super::{Level, ModeKind, Report, WindowRequest};
use crate::dungeon::{Anchor, Axis, Cell, Details, Dungeon, Grid, Invalid, Pos, Region, Size};
use crate::format::snippet::Language;
use crate::format::text::Layout;
use crate::format::{Reading, snippet};

/// Cells on their way into the dungeon, which may not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overhang {
    pub label: &'static str,
    pub base: Grid,
    pub cells: Grid,
    pub at: Pos,
}

impl Overhang {
    pub fn target(&self) -> Region {
        Region::at(self.at, self.cells.size())
    }

    fn fits(&self) -> bool {
        self.base.size().contains(self.target().last())
    }

    pub fn grown_size(&self) -> Result<Size, Invalid> {
        let last = self.target().union(self.base.size().region()).last();
        Size::new(last.row + 1, last.column + 1)
    }
}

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

    pub(in crate::editor) fn resize(&mut self, size: Size, anchor: Anchor) {
        self.document.edit("Resize", self.grid().resized(size, anchor));
    }

    pub(in crate::editor) fn fill(&mut self, label: &'static str, cell: Cell) {
        self.apply_ink(label, self.selection_or_cursor(), Ink::Set(cell));
    }

    pub fn selection_or_cursor(&self) -> Region {
        self.selection.unwrap_or(self.cursor.into())
    }

    pub fn selection_or_all(&self) -> Region {
        self.selection.unwrap_or(self.grid().size().region())
    }

    pub(in crate::editor) fn apply_ink(&mut self, label: &'static str, region: Region, ink: Ink) {
        let mut grid = self.grid().clone();
        if (Stroke { shape: Shape::Rectangle(region), ink, bounds: region })
            .apply(self.grid(), &mut grid)
        {
            self.warn_of_clamping();
        }
        self.document.edit(label, grid);
    }

    pub(in crate::editor) fn toggle_wall(&mut self) {
        let region = self.selection_or_cursor();
        let cell =
            if self.grid().cells_in(region).all(Cell::is_wall) { Cell::ZERO } else { Cell::WALL };
        self.apply_ink("Wall", region, Ink::Set(cell));
    }

    pub(in crate::editor) fn flip(&mut self, axis: Axis) {
        let (region, mut grid) = (self.selection_or_all(), self.grid().clone());
        grid.paste(&grid.cropped(region).flipped(axis), region.first());
        self.document.edit("Flip", grid);
    }

    pub(in crate::editor) fn transpose(&mut self) {
        let (region, mut base) = (self.selection_or_all(), self.grid().clone());
        let cells = base.cropped(region).transposed();
        if region == base.size().region() {
            self.selection = self.selection.map(|_| cells.size().region());
            self.document.edit("Transpose", cells);
        } else {
            base.map(region, |_| Cell::ZERO);
            self.put_in(Overhang { label: "Transpose", base, cells, at: region.first() });
        }
    }

    pub(in crate::editor) fn crop(&mut self) {
        self.document.edit("Crop", self.grid().cropped(self.selection_or_all()));
        (self.cursor, self.selection) = (Pos::START, None);
    }

    /// Adds or removes as many lines as are selected.
    pub(in crate::editor) fn edit_lines(&mut self, axis: Axis, edit: LineEdit) {
        let lines = axis.of(self.selection_or_cursor());
        let (label, removed, added) = match edit {
            LineEdit::InsertBefore => ("Insert", lines.start..lines.start, lines.len()),
            LineEdit::InsertAfter => ("Insert", lines.end..lines.end, lines.len()),
            LineEdit::Delete => ("Delete", lines, 0),
        };
        match self.grid().spliced(axis, removed, added) {
            Ok(grid) => {
                self.document.edit(label, grid);
                self.selection.take_if(|_| edit == LineEdit::Delete);
            }
            Err(cause) => self.warn(cause),
        }
    }

    pub(in crate::editor) fn copy(&mut self) {
        let cells = self.grid().cropped(self.selection_or_cursor());
        self.copy_text(
            snippet::TSV.text(snippet::values(&cells)),
            &format!("{} cells", cells.size()),
        );
    }

    pub(in crate::editor) fn copy_dungeon(&mut self, language: Language) {
        self.copy_text(language.dungeon(self.grid()), &format!("as {}", language.name()));
    }

    pub(in crate::editor) fn copy_table(&mut self, language: Language) {
        self.copy_text(language.table(self.document.table()), &format!("as {}", language.name()));
    }

    fn copy_text(&mut self, text: String, what: &str) {
        self.reports.push(Report::Window(WindowRequest::Copy(text)));
        self.inform(format!("Copied {what}"));
    }

    pub(in crate::editor) fn cut(&mut self) {
        self.copy();
        self.fill("Cut", Cell::ZERO);
    }

    /// A table goes in at the cursor, and anything else replaces the dungeon. Where that brings no
    /// details of its own, it gets `details`.
    pub(in crate::editor) fn paste(&mut self, reading: Reading, details: Details) {
        let Reading { dungeon, summary, layout, .. } = reading;
        let mut verb = "Pasted";
        if layout == Layout::Lines {
            let (base, at) = (self.grid().clone(), self.selection_or_cursor().first());
            let block = Overhang { label: "Paste", base, cells: dungeon.grid, at };
            verb = if block.fits() { verb } else { "Read" };
            self.put_in(block);
        } else if dungeon.details == Details::default() {
            self.replace("Paste", Dungeon::new(dungeon.grid, details));
        } else {
            self.replace("Paste", dungeon);
        }
        self.inform(format!("{verb}: {summary}"));
    }

    fn replace(&mut self, label: &'static str, dungeon: Dungeon) {
        self.document.replace(label, dungeon);
        self.selection = None;
        self.reports.push(Report::Window(WindowRequest::ResetView));
    }

    /// Asks first if the cells don't fit.
    fn put_in(&mut self, placement: Overhang) {
        if placement.fits() {
            self.place_on(placement.base.clone(), &placement);
        } else {
            self.reports.push(Report::Overhang(placement));
        }
    }

    pub(in crate::editor) fn place_on(&mut self, mut grid: Grid, placement: &Overhang) {
        grid.paste(&placement.cells, placement.at);
        self.document.edit(placement.label, grid);
        self.cursor = placement.at;
        self.selection = Some(placement.target()).filter(|region| region.size().cells() > 1);
    }
}
