//! The files that a command reads and writes, with their names in any message.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::arguments::Input;
use super::{Answer, Failure, note};
use crate::dungeon::{Dungeon, Size};
use crate::export::{Export, Look};
use crate::format::Format;
use crate::format::text::{self, Sheet};
use crate::format::{self, Origin, Reading};
use crate::lesson::check;
use crate::phrasing::{count, excerpt, io_cause};
use crate::progress::Progress;
use crate::storage::{FileWriter, Folders};

fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

pub(super) fn name(path: &Path) -> String {
    if is_standard_stream(path) {
        "standard input".into()
    } else {
        excerpt(&path.to_string_lossy(), 4096)
    }
}

fn bad(path: &Path, cause: impl Display) -> Failure {
    Failure::BadInput(format!("{}: {cause}", name(path)))
}

fn load(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = if is_standard_stream(path) {
        format::load_from(io::stdin().lock(), 0)
    } else {
        format::load(path)
    };
    bytes.map_err(|cause| bad(path, cause))
}

/// Takes the reading that was picked, or the only one. Otherwise it lists them.
fn choose<T>(
    mut readings: Vec<T>,
    pick: Option<NonZero<usize>>,
    flag: &str,
    describe: impl Fn(&T) -> String,
) -> Result<T, String> {
    let problem = match (pick.map(NonZero::get), readings.len()) {
        (None, 1) => return Ok(readings.swap_remove(0)),
        (Some(number), total) if number <= total => return Ok(readings.swap_remove(number - 1)),
        (Some(number), total) => {
            format!("there is no reading {number} among its {}", count(total, "reading"))
        }
        (None, total) => format!("it has {total} readings"),
    };
    let list: String = (1..)
        .zip(&readings)
        .map(|(number, reading)| format!("\n  {number}. {}", describe(reading)))
        .collect();
    Err(format!("{problem}; take one with {flag} N{list}"))
}

fn preview(reading: &Reading) -> String {
    let rows: Vec<_> =
        reading.dungeon.grid.rows().take(8).map(|row| &row[..row.len().min(24)]).collect();
    format!("{}: {}", reading.summary, excerpt(&format!("{rows:?}"), 60))
}

pub(super) fn read_dungeon(Input { file, pick }: &Input) -> Result<Dungeon, Failure> {
    let readings = format::read_with(&load(file)?, file.parent(), &Progress::default())
        .map_err(|cause| bad(file, cause))?;
    let reading = choose(readings, *pick, "--pick", preview).map_err(|cause| bad(file, cause))?;
    if reading.origin == Origin::Imported {
        note(format_args!("{}: {}", name(file), reading.summary));
    }
    Ok(reading.dungeon)
}

pub(super) fn read_table(
    path: &Path,
    pick: Option<NonZero<usize>>,
    size: Size,
) -> Result<Sheet, Failure> {
    let sheets =
        text::table_sheets(&load(path)?, &Progress::default()).map_err(|cause| bad(path, cause))?;
    let chosen = check::fitting(size, sheets)
        .and_then(|sheets| choose(sheets, pick, "--pick-table", Sheet::summary));
    let sheet = chosen.map_err(|cause| bad(path, cause))?;
    note(format_args!("{}: {}", name(path), sheet.summary()));
    Ok(sheet)
}

/// Where a dungeon goes. It is settled first, so that a bad name is refused before any long work.
pub(super) enum Output {
    Standard,
    File(PathBuf, Format),
}

impl Output {
    pub fn new(path: Option<PathBuf>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| !is_standard_stream(path)) else {
            return Ok(Self::Standard);
        };
        let known = Format::all().map(Format::extension).collect::<Vec<_>>().join(", .");
        match Format::of_path(&path) {
            Some(format) => Ok(Self::File(path, format)),
            None => {
                Err(bad(&path, format_args!("the extension names no format; use one of .{known}")))
            }
        }
    }

    pub fn write(
        &self,
        dungeon: &Dungeon,
        look: Look,
        out: &mut dyn Write,
    ) -> Result<Answer, Failure> {
        match self {
            Self::Standard => format::write_json(dungeon, out)?,
            Self::File(path, format) => {
                let writer = FileWriter::new(Folders::of_user().as_ref());
                Export { dungeon: dungeon.clone(), format: *format, look }
                    .write(path, &writer, &Progress::default())
                    .map_err(|cause| bad(path, io_cause(&cause)))?;
            }
        }
        Ok(Answer::Yes)
    }
}
