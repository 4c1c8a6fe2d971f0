//! Operations on the selection, on whole rows and columns, and through the clipboard.

use super::stroke::{Ink, Shape, Stroke};
use super::{Dialog, Editor, Overhang, Side, WindowRequest};
use crate::dungeon::{Axis, Cell, Details, Dungeon, Grid, Pos, Region};
use crate::format::text::Layout;
use crate::format::{Reading, snippet};

impl Editor {
    pub fn selection_or_cursor(&self) -> Region {
        self.selection.unwrap_or(self.cursor.into())
    }

    pub fn selection_or_all(&self) -> Region {
        self.selection.unwrap_or(self.grid().size().region())
    }

    pub(super) fn apply_ink(&mut self, label: &'static str, region: Region, ink: Ink) {
        let mut grid = self.grid().clone();
        if (Stroke { shape: Shape::Rectangle(region), ink, bounds: region })
            .apply(self.grid(), &mut grid)
        {
            self.warn_of_clamping();
        }
        self.document.edit(label, grid);
    }

    pub(super) fn toggle_wall(&mut self) {
        let region = self.selection_or_cursor();
        let cell =
            if self.grid().cells_in(region).all(Cell::is_wall) { Cell::ZERO } else { Cell::WALL };
        self.apply_ink("Wall", region, Ink::Set(cell));
    }

    pub(super) fn flip(&mut self, axis: Axis) {
        let (region, mut grid) = (self.selection_or_all(), self.grid().clone());
        grid.paste(&grid.cropped(region).flipped(axis), region.first());
        self.document.edit("Flip", grid);
    }

    pub(super) fn transpose(&mut self) {
        let (region, mut base) = (self.selection_or_all(), self.grid().clone());
        let cells = base.cropped(region).transposed();
        if region == base.size().region() {
            self.selection = self.selection.map(|_| cells.size().region());
            self.document.edit("Transpose", cells);
        } else {
            base.map(region, |_| Cell::ZERO);
            self.place(Overhang { label: "Transpose", base, cells, at: region.first() });
        }
    }

    pub(super) fn crop(&mut self) {
        self.document.edit("Crop", self.grid().cropped(self.selection_or_all()));
        (self.cursor, self.selection) = (Pos::START, None);
    }

    /// Adds as many lines as are selected.
    pub(super) fn insert_lines(&mut self, axis: Axis, side: Side) {
        let lines = axis.of(self.selection_or_cursor());
        let at = if side == Side::Before { lines.start } else { lines.end };
        match self.grid().spliced(axis, at..at, lines.len()) {
            Ok(grid) => self.document.edit("Insert", grid),
            Err(cause) => self.warn(cause),
        }
    }

    pub(super) fn remove_lines(&mut self, axis: Axis) {
        match self.grid().spliced(axis, axis.of(self.selection_or_cursor()), 0) {
            Ok(grid) => {
                self.document.edit("Delete", grid);
                self.selection = None;
            }
            Err(cause) => self.warn(cause),
        }
    }

    pub(super) fn copy(&mut self) {
        let cells = self.grid().cropped(self.selection_or_cursor());
        self.requests.push(WindowRequest::Copy(snippet::TSV.text(snippet::values(&cells))));
        self.inform(format!("Copied {} cells", cells.size()));
    }

    /// A table goes in at the cursor, and anything else replaces the dungeon.
    pub(super) fn paste(&mut self, reading: Reading) {
        let Reading { dungeon, summary, layout, .. } = reading;
        if layout == Layout::Lines {
            let at = self.selection_or_cursor().first();
            self.place(Overhang {
                label: "Paste",
                base: self.grid().clone(),
                cells: dungeon.grid,
                at,
            });
        } else if dungeon.details == Details::default() {
            self.replace_cells("Paste", dungeon.grid);
        } else {
            self.replace("Paste", dungeon);
        }
        self.inform(format!("{}: {summary}", if self.is_held() { "Read" } else { "Pasted" }));
    }

    /// The user's own title and notes stay. Those of a built-in dungeon describe only its cells.
    pub(super) fn replace_cells(&mut self, label: &'static str, grid: Grid) {
        let details = &self.document.dungeon().details;
        let is_borrowed = self
            .files
            .source
            .built_in
            .is_some_and(|built_in| built_in.dungeon().details == *details);
        self.replace(
            label,
            Dungeon::new(grid, if is_borrowed { Details::default() } else { details.clone() }),
        );
    }

    fn replace(&mut self, label: &'static str, dungeon: Dungeon) {
        self.document.replace(label, dungeon);
        self.selection = None;
        self.requests.push(WindowRequest::ResetView);
    }

    /// Asks first if the cells don't fit.
    fn place(&mut self, placement: Overhang) {
        if placement.base.size().contains(placement.target().last()) {
            self.place_on(placement.base.clone(), &placement);
        } else {
            self.dialogs.push(Dialog::Overhang(placement));
        }
    }

    pub(super) fn place_on(&mut self, mut grid: Grid, placement: &Overhang) {
        grid.paste(&placement.cells, placement.at);
        self.document.edit(placement.label, grid);
        self.cursor = placement.at;
        self.selection = Some(placement.target()).filter(|region| region.size().cells() > 1);
    }
}
