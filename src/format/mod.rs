//! Reading and writing dungeons.
//!
//! [`read`] goes by content, never by extension. It takes Dungeon Lab's JSON, grids in source code
//! and prose, tables, Tiled maps, LDtk projects, and pages and PNG files that Dungeon Lab exported.

mod existing;
pub(crate) mod json;
pub(crate) mod ldtk;
pub(crate) mod legend;
pub(crate) mod page;
pub(crate) mod png;
pub(crate) mod results;
pub(crate) mod snippet;
mod splices;
mod table;
pub(crate) mod text;
pub(crate) mod tiled;
pub(crate) mod unsupported;
pub(crate) mod xml;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::dungeon::{Contents, Details, Dungeon, Grid, Invalid, Pack};
use crate::phrasing::count;
use crate::progress::{Cancelled, Progress};
pub(crate) use existing::{Owner, Relation};
use legend::{Legend, MapChoices, Part};
pub(crate) use table::Format;
use table::Input;

/// The most bytes that an input may hold, also once decompressed.
const MAX_INPUT: usize = 1 << 30;
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
const MAX_DEPTH: usize = 64;
/// The most readings of one input. Nobody chooses from more, and each one costs memory.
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
    /// All of a pack, of which `dungeon` is the first level.
    pack: Option<Pack>,
    pub(crate) is_likeliest: bool,
    /// Whether the input has other readings, which were not decoded.
    pub(crate) was_picked: bool,
    pub(crate) map: Option<MapReading>,
    /// The tiles that the user is to be asked about first.
    pub(crate) legend: Option<Legend>,
    /// The other files that it was read from, whether or not they were there.
    pub(crate) dependencies: Vec<PathBuf>,
    /// What its cells' tiles are, if that was asked for.
    pub(crate) tiles: Option<tiled::TileMemory>,
}

/// What a reading of another editor's file is, so that it can be read in the same way again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MapReading {
    Tiled(Part),
    /// `is_updatable` says whether it is one file that we exported, so that Save can change it.
    Ldtk {
        is_updatable: bool,
    },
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
        Self {
            dungeon,
            origin,
            summary,
            layout: text::Layout::Brackets,
            pack: None,
            is_likeliest: false,
            was_picked: false,
            map: None,
            legend: None,
            dependencies: Vec::new(),
            tiles: None,
        }
    }

    fn of_pack(pack: Pack, origin: Origin, kind: &str) -> Self {
        let summary = format!("{kind} of {}", count(pack.levels.len(), "level"));
        let first = Self::new(pack.levels[0].clone(), origin, kind, &[]);
        Self { summary, pack: Some(pack), ..first }
    }

    /// The same contents, found inside a file of another format.
    fn carried_in(self, carrier: &str) -> Self {
        Self { summary: format!("{} in {carrier}", self.summary), origin: Origin::Imported, ..self }
    }

    /// The choices that give this reading again, after `given` led to it.
    pub(crate) fn choices(&self, given: &MapChoices) -> MapChoices {
        let part = self.map.as_ref().map(|map| match map {
            MapReading::Tiled(part) => part.clone(),
            MapReading::Ldtk { .. } => Part::Stack,
        });
        MapChoices { tiles: given.tiles.clone(), part, ..MapChoices::default() }
    }

    /// A note that a `max_hp` is only an unknown key here, if there is such a one.
    pub(crate) fn warning(&self) -> Option<String> {
        let is_max_hp = |(key, value): &(String, String)| key == "max_hp" && value != "null";
        let of_pack = self
            .pack
            .iter()
            .flat_map(|pack| pack.levels.iter().map(|level| &level.details).chain([&pack.details]));
        let mut all = of_pack.chain([&self.dungeon.details]);
        if !all.any(|details| details.unknown.iter().any(is_max_hp)) {
            return None;
        }
        let remedy = match self.origin {
            Origin::Native => "set \"version\": 3 in the file",
            Origin::Imported => "write the file as JSON, and set \"version\": 3 there",
        };
        Some(format!("\"max_hp\" is not in force before format version 3. To apply it, {remedy}"))
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.clone().into_contents().is_puzzle()
    }

    pub(crate) fn is_pack(&self) -> bool {
        self.pack.is_some()
    }

    pub(crate) fn into_contents(self) -> Contents {
        self.pack.map_or(Contents::Dungeon(self.dungeon), Contents::Pack)
    }

    /// A pack becomes a reading for each level. To write one back over it would lose the rest.
    fn into_levels(self) -> Vec<Self> {
        let Some(pack) = &self.pack else { return vec![self] };
        let reading = |(number, level): (usize, Dungeon)| {
            let kind = format!("level {number} of {}", pack.levels.len());
            Self::new(level, Origin::Imported, &kind, &[])
        };
        (1..).zip((0..).map_while(|index| pack.level(index))).map(reading).collect()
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
    #[doc(hidden)]
    #[error("these are playtest results, and no dungeon")]
    Results(results::Received),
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
/// Each level of a pack is one.
///
/// # Errors
/// When there is no way, or when the input is past a limit.
pub fn read(bytes: &[u8]) -> Result<Vec<Reading>, Error> {
    read_with(bytes, None, &Progress::default()).map(levels)
}

/// As [`read`], and a Tiled map can find the tilesets beside it.
///
/// # Errors
/// As [`read`], and when the file can't be read.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<Reading>, Error> {
    read_path(path.as_ref(), &Progress::default()).map(levels)
}

fn levels(readings: Vec<Reading>) -> Vec<Reading> {
    readings.into_iter().flat_map(Reading::into_levels).collect()
}

/// Reads a whole pack. A single dungeon is taken as a pack of one level.
///
/// # Errors
/// As [`read`], and when the input has several readings.
pub fn read_pack(bytes: &[u8]) -> Result<Pack, Error> {
    let only = <[Reading; 1]>::try_from(read_with(bytes, None, &Progress::default())?);
    let [reading] = only.map_err(|all| Error::content(format!("it has {} readings", all.len())))?;
    match reading.into_contents() {
        Contents::Pack(pack) => Ok(pack),
        Contents::Dungeon(dungeon) => Ok(Pack::new(Details::default(), vec![dungeon])?),
    }
}

/// Writes format version 2, or 3 if the pack needs it, one row a line.
///
/// # Errors
/// Those of `out`, and when the pack is past a limit.
pub fn write_pack(pack: &Pack, mut out: impl Write) -> io::Result<()> {
    json::write_pack(pack, &mut out, &Progress::default())
}

/// Writes format version 1, or 3 if the dungeon needs it, one row a line.
///
/// # Errors
/// Those of `out`.
pub fn write_json(dungeon: &Dungeon, mut out: impl Write) -> io::Result<()> {
    json::write_dungeon(dungeon, &mut out, &Progress::default())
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

/// Every reading of `bytes`, with a pack as one. Files that they name are looked for in `folder`.
pub(crate) fn read_with(
    bytes: &[u8],
    folder: Option<&Path>,
    progress: &Progress,
) -> Result<Vec<Reading>, Error> {
    read_chosen(bytes, folder, &MapChoices::default(), progress)
}

pub(crate) fn read_chosen(
    bytes: &[u8],
    folder: Option<&Path>,
    choices: &MapChoices,
    progress: &Progress,
) -> Result<Vec<Reading>, Error> {
    if bytes.len() > MAX_INPUT {
        return Err(Error::too_large());
    }
    Input::new(bytes, folder, choices, progress).read()
}

pub(crate) fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).ok().filter(|&length| length <= MAX_INPUT);
    load_from(file, length.ok_or_else(Error::too_large)?)
}

/// Loads a file that another names. `room` is how many more bytes such files may have in all.
fn load_beside(
    folder: Option<&Path>,
    name: impl AsRef<Path>,
    room: &mut usize,
) -> Result<(PathBuf, Vec<u8>), Error> {
    let path = folder.ok_or_else(|| Error::content("the map did not come from a file"))?.join(name);
    let metadata = path.metadata()?;
    // A map can name any path, and reading a pipe or a device might never end.
    if !metadata.is_file() {
        return Err(Error::content("it is not a file"));
    }
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    *room = room.checked_sub(length).ok_or_else(Error::too_large)?;
    load(&path).map(|bytes| (path, bytes))
}

/// Reads to the end, or to the limit. `expected` saves growing the buffer.
pub(crate) fn load_from(source: impl Read, expected: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_INPUT { Err(Error::too_large()) } else { Ok(bytes) }
}
