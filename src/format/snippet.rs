//! A grid or a table as text: for files, for the clipboard and for source code.

use std::io::{self, Write};

use crate::dungeon::Grid;
use crate::progress::{Cancelled, Progress};
use crate::solver::{Required, Table};

/// The punctuation around rows of numbers.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    grid: [&'a str; 3],
    row: [&'a str; 3],
    /// The text that stands for a wall, or for ∞.
    absent: &'a str,
}

impl<'a> Syntax<'a> {
    /// `grid` and `row` each give what comes before, between and after their parts.
    pub const fn new(grid: [&'a str; 3], row: [&'a str; 3], absent: &'a str) -> Self {
        Self { grid, row, absent }
    }

    pub fn write<Row: Iterator<Item = Option<i32>>>(
        self,
        rows: impl ExactSizeIterator<Item = Row>,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> io::Result<()> {
        let total = rows.len();
        let mut line = String::new();
        let mut digits = itoa::Buffer::new();
        for (index, row) in rows.enumerate() {
            line.clear();
            line.push_str(self.grid[index.min(1)]);
            for (column, value) in row.enumerate() {
                line.push_str(self.row[column.min(1)]);
                line.push_str(value.map_or(self.absent, |value| digits.format(value)));
            }
            line.push_str(self.row[2]);
            out.write_all(line.as_bytes())?;
            progress.report(index, total)?;
        }
        out.write_all(self.grid[2].as_bytes())
    }

    pub fn text<Row: Iterator<Item = Option<i32>>>(
        self,
        rows: impl ExactSizeIterator<Item = Row>,
    ) -> String {
        self.text_with(rows, &Progress::default()).expect("nobody else can cancel it")
    }

    pub fn text_with<Row: Iterator<Item = Option<i32>>>(
        self,
        rows: impl ExactSizeIterator<Item = Row>,
        progress: &Progress,
    ) -> Result<String, Cancelled> {
        let mut bytes = Vec::new();
        // Writing to memory fails in no other way.
        self.write(rows, &mut bytes, progress).map_err(|_| Cancelled)?;
        Ok(String::from_utf8(bytes).expect("every part is text"))
    }
}

pub const JSON_LINE: Syntax<'_> = Syntax::new(["[", ",", "]"], ["[", ",", "]"], "null");
pub const CSV: Syntax<'_> = Syntax::new(["", "\n", "\n"], ["", ",", ""], "X");
pub const TSV: Syntax<'_> = Syntax::new(["", "\n", "\n"], ["", "\t", ""], "X");

pub fn values(grid: &Grid) -> impl ExactSizeIterator<Item = impl Iterator<Item = Option<i32>>> {
    grid.rows().map(|row| row.iter().map(|cell| cell.value()))
}

pub fn entries(table: &Table) -> impl ExactSizeIterator<Item = impl Iterator<Item = Option<i32>>> {
    (0..table.size().rows()).map(|row| table.row(row).map(Required::finite))
}

/// What Copy As offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Json,
    Python,
    Java,
    Rust,
    Markdown,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::Json, Self::Python, Self::Java, Self::Rust, Self::Markdown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Python => "Python",
            Self::Java => "Java / C++",
            Self::Rust => "Rust",
            Self::Markdown => "Markdown",
        }
    }

    /// The dungeon as source code. Where integers have no null, a wall is a constant `WALL` for the
    /// user to define.
    pub fn dungeon(self, grid: &Grid, progress: &Progress) -> Result<String, Cancelled> {
        let wall = match self {
            Self::Json => "null",
            Self::Python => "None",
            Self::Java | Self::Rust => "WALL",
            Self::Markdown => "X",
        };
        self.text(values(grid), grid.size().columns(), wall, progress)
    }

    pub fn table(self, table: &Table, progress: &Progress) -> Result<String, Cancelled> {
        let infinity = match self {
            Self::Json => "null",
            Self::Python => "float('inf')",
            Self::Java => "2147483647",
            Self::Rust => "i32::MAX",
            Self::Markdown => "∞",
        };
        self.text(entries(table), table.size().columns(), infinity, progress)
    }

    fn text<Row: Iterator<Item = Option<i32>>>(
        self,
        rows: impl ExactSizeIterator<Item = Row>,
        columns: usize,
        absent: &str,
        progress: &Progress,
    ) -> Result<String, Cancelled> {
        let (grid, row) = match self {
            Self::Json => (JSON_LINE.grid, JSON_LINE.row),
            Self::Python => (["[\n", ",\n", ",\n]"], ["    [", ", ", "]"]),
            Self::Java => (["{\n", ",\n", "\n}"], ["    {", ", ", "}"]),
            Self::Rust => (["vec![\n", ",\n", ",\n]"], ["    vec![", ", ", "]"]),
            Self::Markdown => {
                let labels: String = (0..columns).map(|column| format!(" {column} |")).collect();
                let body = Syntax::new(["", "\n", ""], ["| ", " | ", " |"], absent)
                    .text_with(rows, progress)?;
                let body: String = body
                    .lines()
                    .enumerate()
                    .map(|(row, line)| format!("| {row} {line}\n"))
                    .collect();
                return Ok(format!("| |{labels}\n|{}\n{body}", "--:|".repeat(columns + 1)));
            }
        };
        Syntax::new(grid, row, absent).text_with(rows, progress)
    }
}
