//! What every notation produces: rows that make a sheet, or the reason why they don't.

use std::fmt::Display;

use super::entry::{self, Fault, Field};
use super::sheet::{Layout, MAX_SIDE, Sheet};
use crate::dungeon::{Invalid, Pos};
use crate::format::{Error, MAX_READINGS};

const NO_GRID: &str =
    "no grid found; expected rows in brackets, such as [[-2, 3], [1, -5]], or lines of numbers";

pub(super) type Candidate = Result<Sheet, Broken>;

/// Something that has the look of a grid, but isn't one.
#[derive(Debug)]
pub(super) struct Broken {
    /// Its size, or 0 if it has too many words to be surely meant as a grid.
    pub cells: usize,
    pub error: Error,
}

impl Broken {
    /// The size of a grid whose rows may be missing: larger than anything that is whole.
    pub const UNKNOWN_SIZE: usize = usize::MAX;

    pub fn new(cells: usize, line: usize, cause: impl Display) -> Self {
        Self { cells, error: Error::content(format!("line {line}: {cause}")) }
    }

    /// `rows` as a grid that fails at `line`.
    pub fn of(rows: &[Row<'_>], line: usize, cause: impl Display) -> Self {
        let fields = || rows.iter().flat_map(|row| row.fields.iter().copied());
        let cells = fields().count();
        let words = fields().filter(|&field| entry::is_word(field)).count();
        let is_meant = words * 3 < cells && fields().any(entry::is_value);
        Self::new(if is_meant { cells } else { 0 }, line, cause)
    }

    /// What the other readings say of it.
    pub fn note(&self) -> String {
        format!("another reading was ruled out ({})", self.error)
    }
}

/// One row of a candidate. Every field in it is a cell or a fault.
pub(super) struct Row<'a> {
    line: usize,
    pub fields: Vec<Field>,
    /// The first fault, with its column and its text.
    fault: Option<(usize, Fault, &'a str)>,
}

impl<'a> Row<'a> {
    /// `token` gives the text of a column.
    pub fn new(line: usize, fields: Vec<Field>, token: impl Fn(usize) -> &'a str) -> Self {
        let fault = (0..fields.len()).find_map(|at| Some((at, fields[at].err()?, token(at))));
        Self { line, fields, fault }
    }
}

/// The sheet that `rows` make, starting at `line`, or else the first thing that is wrong with them.
pub(super) fn from_rows(rows: Vec<Row<'_>>, layout: Layout, line: usize) -> Candidate {
    let broken = |line, cause: &dyn Display| Err(Broken::of(&rows, line, cause));
    let expected = rows.first().map_or(0, |row| row.fields.len());
    for (index, row) in rows.iter().enumerate() {
        if let Some((column, fault, token)) = row.fault {
            return broken(row.line, &fault.describe(Pos::new(index, column), token));
        }
        let cause = match row.fields.len() {
            _ if index == MAX_SIDE => Invalid::TooManyRows,
            found if found > MAX_SIDE => Invalid::TooManyColumns,
            found if found != expected => Invalid::Ragged { row: index, found, expected },
            _ => continue,
        };
        return broken(row.line, &cause);
    }
    if expected == 0 {
        return broken(line, &Invalid::Empty);
    }
    let entries = |row: Row<'_>| row.fields.into_iter().map(Result::unwrap_or_default).collect();
    Ok(Sheet::new(rows.into_iter().map(entries).collect(), layout, line))
}

/// The candidates in a text. Its size is bounded, however many there are.
#[derive(Default)]
pub(super) struct Found {
    /// All different, and at most one more than the limit on readings.
    pub sheets: Vec<Sheet>,
    /// The largest, which is the only one that matters.
    pub broken: Option<Broken>,
}

impl Found {
    pub fn extend(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        for candidate in candidates {
            match candidate {
                Ok(sheet) if self.sheets.len() > MAX_READINGS || self.holds(&sheet) => {}
                Ok(sheet) => self.sheets.push(sheet),
                Err(broken) if self.broken.is_some() && broken.cells <= self.broken_cells() => {}
                Err(broken) => self.broken = Some(broken),
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.extend(other.sheets.into_iter().map(Ok));
        self.extend(other.broken.map(Err));
    }

    /// Adds a note to every sheet.
    pub fn note(&mut self, note: &str) {
        for sheet in &mut self.sheets {
            sheet.notes.push(note.into());
        }
    }

    pub fn holds(&self, sheet: &Sheet) -> bool {
        self.sheets.iter().any(|known| known.rows == sheet.rows)
    }

    pub fn broken_cells(&self) -> usize {
        self.broken.as_ref().map_or(0, |broken| broken.cells)
    }

    /// Whether a sheet is larger than all that is broken. Otherwise the broken one is probably the
    /// grid that was meant, and to read another in its place would mislead.
    pub fn is_usable(&self) -> bool {
        self.sheets.iter().any(|sheet| sheet.cells() > self.broken_cells())
    }

    /// At least one sheet, or else the refusal.
    pub fn into_sheets(mut self) -> Result<Vec<Sheet>, Error> {
        if self.sheets.len() > MAX_READINGS {
            let cause = format!("there are more than {MAX_READINGS} grids here");
            return Err(Error::content(cause + "; copy out the one that you want"));
        } else if !self.is_usable() {
            return Err(match self.broken {
                Some(broken) if broken.cells > 0 => broken.error,
                Some(broken) => broken.error.at("no grid found; the nearest to one has a fault"),
                None => Error::content(NO_GRID),
            });
        }
        if let Some(broken) = self.broken.take_if(|broken| broken.cells > 0) {
            self.note(&broken.note());
        }
        self.sheets.sort_by_key(|sheet| sheet.is_listed_last);
        Ok(self.sheets)
    }
}
