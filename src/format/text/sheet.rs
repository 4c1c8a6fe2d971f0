//! A rectangle of entries that a text reader found, before the limits on values are applied.

use super::Entry;
use crate::dungeon::{Cell, Grid, GridBuilder, Invalid, Pos, Size};
use crate::format::{Error, Origin, Reading};

/// The longest side that is kept: a dungeon's, with room for a border and an index.
pub(super) const MAX_SIDE: usize = Size::MAX_SIDE + 8;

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
    pub notes: Vec<String>,
    /// It comes after the others, whose numbers scripts rely on.
    pub(super) is_added: bool,
    pub(super) is_likeliest: bool,
}

/// Something that is plainly meant as a grid, but isn't one.
#[derive(Debug)]
pub(super) struct Broken {
    pub cells: usize,
    pub error: Error,
}

pub(super) type Candidate = Result<Sheet, Broken>;

impl Broken {
    /// A note on the broken grids, if all have fewer than `good_cells`. Otherwise a broken one is
    /// probably the grid that was meant, and to read another in its place would mislead.
    pub fn excuse(broken: Vec<Self>, good_cells: usize) -> Result<Option<String>, Error> {
        match broken.into_iter().rev().max_by_key(|broken| broken.cells) {
            Some(worst) if worst.cells >= good_cells => Err(worst.error),
            worst => {
                Ok(worst.map(|worst| format!("another reading was ruled out ({})", worst.error)))
            }
        }
    }
}

impl Sheet {
    /// On failure, also gives the row at fault.
    pub(super) fn new(
        rows: Vec<Vec<Entry>>,
        layout: Layout,
        line: usize,
    ) -> Result<Self, (usize, Invalid)> {
        let expected = rows.first().map_or(0, Vec::len);
        if rows.len() > MAX_SIDE {
            return Err((0, Invalid::TooManyRows));
        }
        for (row, found) in rows.iter().map(Vec::len).enumerate() {
            if found > MAX_SIDE {
                return Err((row, Invalid::TooManyColumns));
            } else if found != expected {
                return Err((row, Invalid::Ragged { row, found, expected }));
            }
        }
        if expected == 0 {
            Err((0, Invalid::Empty))
        } else {
            Ok(Self { rows, layout, line, notes: Vec::new(), is_added: false, is_likeliest: false })
        }
    }

    pub(super) fn added(mut self, note: &str) -> Self {
        self.notes.extend((!note.is_empty()).then(|| note.into()));
        Self { is_added: true, ..self }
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

    fn kind(&self) -> String {
        let noun = if self.layout == Layout::Brackets { "grid" } else { "table" };
        if self.line > 1 { format!("{noun} at line {}", self.line) } else { noun.into() }
    }

    /// Its first few rows and columns, to know it by.
    pub fn corner(&self) -> String {
        let entry = |entry: &Entry| match entry {
            Entry::Number(number) => format!("{number:>6}"),
            Entry::Infinite | Entry::Wall => format!("{:>6}", "∞"),
            Entry::Empty => " ".repeat(6),
        };
        let more = |is_cut: bool| is_cut.then(|| format!("{:>6}", "…"));
        let row = |row: &Vec<Entry>| {
            row.iter().take(8).map(entry).chain(more(row.len() > 8)).collect::<Vec<_>>().join(" ")
        };
        self.rows
            .iter()
            .take(6)
            .map(row)
            .chain(more(self.rows.len() > 6))
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn summary(&self) -> String {
        let head = format!("{} × {} {}", self.rows.len(), self.columns(), self.kind());
        self.notes.iter().fold(head, |summary, note| summary + "; " + note)
    }

    /// One reading, or two if there are empty cells.
    pub(super) fn readings(&self) -> Result<Vec<Reading>, Error> {
        let read = |empty: Option<(Cell, &str)>| {
            let mut notes = self.notes.clone();
            notes.extend(empty.map(|(_, name)| format!("empty cells read as {name}")));
            let grid = self.grid(empty.map(|(cell, _)| cell))?;
            let reading = Reading::new(grid.into(), Origin::Imported, &self.kind(), &notes);
            Ok(Reading { layout: self.layout, is_likeliest: self.is_likeliest, ..reading })
        };
        if self.rows.iter().any(|row| row.contains(&Entry::Empty)) {
            [(Cell::ZERO, "0"), (Cell::WALL, "walls")].into_iter().map(Some).map(read).collect()
        } else {
            Ok(vec![read(None)?])
        }
    }

    pub(super) fn grid(&self, empty: Option<Cell>) -> Result<Grid, Error> {
        Size::new(self.rows.len(), self.columns())?;
        let mut builder = GridBuilder::default();
        for (row, entries) in self.rows.iter().enumerate() {
            let cell = |(column, &entry): (usize, &Entry)| {
                let cell = match entry {
                    Entry::Number(value) => {
                        Cell::new(value.into()).map_err(|cause| cause.to_string())
                    }
                    Entry::Wall => Ok(Cell::WALL),
                    Entry::Infinite => {
                        Err("∞, which a dungeon can't hold; write X for a wall".into())
                    }
                    Entry::Empty => empty.ok_or_else(|| "empty".into()),
                };
                cell.map_err(|cause| {
                    Error::content(format!("cell {} is {cause}", Pos::new(row, column)))
                })
            };
            builder
                .push_row(&entries.iter().enumerate().map(cell).collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(builder.finish()?)
    }
}
