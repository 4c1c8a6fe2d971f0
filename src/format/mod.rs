//! Reading and writing dungeons.
//!
//! [`read`] goes by content, never by extension. It takes Dungeon Lab's JSON, grids in source code
//! and prose, tables, Tiled maps, and PNG files that Dungeon Lab exported.

pub(crate) mod json;
pub(crate) mod png;
pub(crate) mod snippet;
mod table;
pub(crate) mod text;
pub(crate) mod tiled;
mod unsupported;
pub(crate) mod xml;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::dungeon::{Dungeon, Grid, Invalid};
use crate::progress::{Cancelled, Progress};
pub(crate) use table::Format;
use table::Input;

/// The most bytes that an input may hold, also once decompressed.
const MAX_INPUT: usize = 1 << 30;
const MAX_DEPTH: usize = 64;
/// Nobody chooses from more readings than this, and each one costs memory.
const MAX_READINGS: usize = 200;

/// One way to understand an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What was read.
    pub dungeon: Dungeon,
    /// Whether saving may write over the input.
    pub origin: Origin,
    /// What was read and what was skipped: `2 × 3 table; 1 heading line skipped`.
    pub summary: String,
    pub(crate) layout: text::Layout,
}

/// Where a reading came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Dungeon Lab's own JSON. Writing it again loses nothing.
    Native,
    /// Anything else.
    Imported,
}

impl Reading {
    fn new(dungeon: Dungeon, origin: Origin, kind: &str, notes: &[String]) -> Self {
        let head = format!("{} {kind}", dungeon.grid.size());
        let summary = notes.iter().fold(head, |summary, note| summary + "; " + note);
        Self { dungeon, origin, summary, layout: text::Layout::Brackets }
    }
}

/// Why an input could not be read. The message names the place and the cause, but not the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes could not be had.
    #[error("{}", crate::phrasing::io_cause(.0))]
    Io(#[from] io::Error),
    /// The bytes hold no valid dungeon.
    #[error("{0}")]
    Content(String),
    /// The user stopped the reading.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    fn content(message: impl Into<String>) -> Self {
        Self::Content(message.into())
    }

    fn too_large() -> Self {
        Self::content("the input is past the limit of 1 GiB")
    }

    fn too_deep() -> Self {
        Self::content(format!("the nesting is past the limit of {MAX_DEPTH} levels"))
    }

    /// Puts the place in front of the cause.
    fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Cancelled => self,
            cause => Self::content(format!("{place}: {cause}")),
        }
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::content(invalid.to_string())
    }
}

/// Every way to read `bytes` as a dungeon. There is at least one; with more, ask the user.
///
/// # Errors
/// When there is no way, or when the input is past a limit.
pub fn read(bytes: &[u8]) -> Result<Vec<Reading>, Error> {
    read_with(bytes, None, &Progress::default())
}

/// As [`read`], and a Tiled map can find the tilesets beside it.
///
/// # Errors
/// As [`read`], and when the file can't be read.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<Reading>, Error> {
    read_path(path.as_ref(), &Progress::default())
}

/// Writes format version 1, one row a line.
///
/// # Errors
/// Those of `out`.
pub fn write_json(dungeon: &Dungeon, mut out: impl Write) -> io::Result<()> {
    json::write(dungeon, &mut out, &Progress::default())
}

/// Writes the cells split by commas, with `X` for a wall.
///
/// # Errors
/// Those of `out`.
pub fn write_csv(grid: &Grid, mut out: impl Write) -> io::Result<()> {
    snippet::CSV.write(snippet::values(grid), &mut out, &Progress::default())
}

pub(crate) fn read_path(path: &Path, progress: &Progress) -> Result<Vec<Reading>, Error> {
    read_with(&load(path)?, path.parent(), progress)
}

/// `folder` is where files that the input names are looked for.
pub(crate) fn read_with(
    bytes: &[u8],
    folder: Option<&Path>,
    progress: &Progress,
) -> Result<Vec<Reading>, Error> {
    if bytes.len() > MAX_INPUT {
        return Err(Error::too_large());
    }
    Input::new(bytes, folder, progress).read()
}

pub(crate) fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).ok().filter(|&length| length <= MAX_INPUT);
    load_from(file, length.ok_or_else(Error::too_large)?)
}

/// Reads to the end, or to the limit. `expected` saves growing the buffer.
pub(crate) fn load_from(source: impl Read, expected: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_INPUT { Err(Error::too_large()) } else { Ok(bytes) }
}
