//! A rectangle of entries that a text reader found, before the limits on values are applied.

use super::entry::Entry;
use crate::dungeon::{Cell, Grid, GridBuilder, Pos, Size};
use crate::format::{Error, Origin, Reading};

/// The longest side that is kept: a dungeon's, with room for a border and an index.
pub(super) const MAX_SIDE: usize = Size::MAX_SIDE + 8;
const NO_INFINITY: &str = "∞, which a dungeon can't hold; write X for a wall";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Brackets,
    Lines,
    /// Each entry came with its row and column.
    Keyed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    /// Not empty, and all of one length, which is not 0.
    pub rows: Vec<Vec<Entry>>,
    pub layout: Layout,
    /// Where it starts, counted from 1.
    pub line: usize,
    /// What was skipped or assumed in reading it.
    pub notes: Vec<String>,
    /// It comes after the others, whose numbers scripts rely on.
    pub(super) is_listed_last: bool,
    /// The window offers it first.
    is_likeliest: bool,
}

impl Sheet {
    pub(super) fn new(rows: Vec<Vec<Entry>>, layout: Layout, line: usize) -> Self {
        Self { rows, layout, line, notes: Vec::new(), is_listed_last: false, is_likeliest: false }
    }

    pub(super) fn noted(mut self, note: &str) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(super) fn listed_last(self) -> Self {
        Self { is_listed_last: true, ..self }
    }

    pub(super) fn likeliest(self) -> Self {
        Self { is_likeliest: true, ..self }
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }

    pub fn cells(&self) -> usize {
        self.rows.len() * self.columns()
    }

    pub(super) fn is_two_dimensional(&self) -> bool {
        self.rows.len() > 1 && self.columns() > 1
    }

    /// Whether it holds only −1, 0 and 1, as a program's list of moves does.
    pub(super) fn could_be_moves(&self) -> bool {
        self.rows.iter().flatten().all(|entry| matches!(entry, Entry::Number(-1..=1)))
    }

    fn kind(&self) -> String {
        let noun = if self.layout == Layout::Brackets { "grid" } else { "table" };
        if self.line > 1 { format!("{noun} at line {}", self.line) } else { noun.into() }
    }

    /// Its first few rows and columns, to know it by.
    pub fn corner(&self) -> String {
        let mut lines = Vec::new();
        for row in self.rows.iter().take(6) {
            let entries = row.iter().take(8).map(|entry| match entry {
                Entry::Number(number) => format!("{number:>6}"),
                Entry::Infinite | Entry::Wall => "     ∞".into(),
                Entry::Empty => " ".repeat(6),
            });
            let more = if row.len() > 8 { "      …" } else { "" };
            lines.push(entries.collect::<Vec<_>>().join(" ") + more);
        }
        lines.join("\n") + if self.rows.len() > 6 { "\n     …" } else { "" }
    }

    pub fn summary(&self) -> String {
        let head = format!("{} × {} {}", self.rows.len(), self.columns(), self.kind());
        self.notes.iter().fold(head, |summary, note| summary + "; " + note)
    }

    /// One reading, or two if there are empty cells.
    pub(super) fn readings(&self) -> Result<Vec<Reading>, Error> {
        if !self.rows.iter().any(|row| row.contains(&Entry::Empty)) {
            return Ok(vec![self.reading(None)?]);
        }
        let zeros = self.clone().noted("empty cells read as 0").reading(Some(Cell::ZERO))?;
        let walls = self.clone().noted("empty cells read as walls").reading(Some(Cell::WALL))?;
        Ok(vec![zeros, walls])
    }

    fn reading(&self, empty: Option<Cell>) -> Result<Reading, Error> {
        let dungeon = self.grid(empty)?.into();
        let reading = Reading::new(dungeon, Origin::Imported, &self.kind(), &self.notes);
        Ok(Reading { layout: self.layout, is_likeliest: self.is_likeliest, ..reading })
    }

    /// Its entries as cells, with `empty` for those that are empty.
    pub(super) fn grid(&self, empty: Option<Cell>) -> Result<Grid, Error> {
        Size::new(self.rows.len(), self.columns())?;
        let mut builder = GridBuilder::default();
        for (row, entries) in self.rows.iter().enumerate() {
            let mut cells = Vec::with_capacity(entries.len());
            for (column, entry) in entries.iter().enumerate() {
                let cell = match *entry {
                    Entry::Number(value) => Cell::new(value.into()).map_err(|it| it.to_string()),
                    Entry::Wall => Ok(Cell::WALL),
                    Entry::Infinite => Err(NO_INFINITY.into()),
                    Entry::Empty => empty.ok_or_else(|| "empty".into()),
                };
                let refusal = |cause| format!("cell {} is {cause}", Pos::new(row, column));
                cells.push(cell.map_err(refusal).map_err(Error::content)?);
            }
            builder.push_row(&cells)?;
        }
        Ok(builder.finish()?)
    }
}
