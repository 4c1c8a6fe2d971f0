//! Operations on the selection, on whole rows and columns, and through the clipboard.

use super::stroke::{Shape, Stroke};
use super::{Block, Ink, Level, ModeKind, Report, Toolbox, WindowRequest};
use crate::dungeon::{Anchor, Axis, Cell, Details, Dungeon, Pos, Region, Size};
use crate::format::snippet::Language;
use crate::format::text::Layout;
use crate::format::{Reading, snippet};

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

    pub(in crate::editor) fn replace_value(&mut self, region: Region, from: Cell, to: Cell) {
        let mut grid = self.grid().clone();
        grid.map(region, |cell| if cell == from { to } else { cell });
        self.document.edit("Replace Value", grid);
    }

    pub(in crate::editor) fn resize(&mut self, size: Size, anchor: Anchor) {
        self.document.edit("Resize", self.grid().resized(size, anchor));
    }

    /// A floating block is taken away, and what it covered stays.
    pub(in crate::editor) fn clear(&mut self, label: &'static str) {
        if !self.remove_block(label) {
            self.apply_ink(label, self.selection_or_cursor(), Ink::Set(Cell::ZERO));
        }
    }

    pub(in crate::editor) fn fill(&mut self, tools: &mut Toolbox) {
        self.apply_ink("Fill", self.selection_or_cursor(), tools.ink(tools.seed));
        tools.seed += 1;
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
        self.clear("Cut");
    }

    /// A table goes in at the cursor, and anything else replaces the dungeon. Where that brings no
    /// details of its own, it gets `details`.
    pub(in crate::editor) fn paste(&mut self, reading: Reading, details: Details) {
        let Reading { dungeon, summary, layout, .. } = reading;
        let mut verb = "Pasted";
        if let Some(selection) =
            self.selection.filter(|_| dungeon.grid.size().cells() == 1 && layout == Layout::Lines)
        {
            self.apply_ink("Paste", selection, Ink::Set(dungeon.grid[Pos::START]));
        } else if layout == Layout::Lines {
            let (base, at) = (self.grid().clone(), self.selection_or_cursor().first());
            let block = Block { label: "Paste", base, cells: dungeon.grid, at };
            verb = if block.fits() { verb } else { "Read" };
            self.float_or_ask(block);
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
}
