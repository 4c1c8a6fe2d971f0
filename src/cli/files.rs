//! The files that a command reads, with their names in any message.

use std::fmt::Display;
use std::io;
use std::num::NonZero;
use std::ops::Range;
use std::path::Path;

use super::arguments::Choice;
use super::{Failure, note};
use crate::dungeon::{Contents, Dungeon, Size};
use crate::format::legend::MapChoices;
use crate::format::text::{self, Sheet};
use crate::format::{self, Origin, Reading};
use crate::lesson::{check, maximum_set_aside};
use crate::phrasing::{count, excerpt};
use crate::progress::Progress;

pub(super) fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

pub(super) fn name(path: &Path) -> String {
    if is_standard_stream(path) {
        "standard input".into()
    } else {
        excerpt(&path.to_string_lossy(), 4096)
    }
}

/// The failure for a file that is at fault.
pub(super) fn bad(path: &Path, cause: impl Display) -> Failure {
    Failure::BadInput(format!("{}: {cause}", name(path)))
}

pub(super) fn load(path: &Path) -> Result<Vec<u8>, Failure> {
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
    (noun, flag): (&str, &str),
    describe: impl Fn(&T) -> String,
) -> Result<T, String> {
    let problem = match (pick.map(NonZero::get), readings.len()) {
        (None, 1) => return Ok(readings.swap_remove(0)),
        (Some(number), total) if number <= total => return Ok(readings.swap_remove(number - 1)),
        (Some(number), total) => {
            format!("there is no {noun} {number} among its {}", count(total, noun))
        }
        (None, total) => format!("it has {total} {noun}s"),
    };
    let list: String = (1..)
        .zip(&readings)
        .map(|(number, reading)| format!("\n  {number}. {}", describe(reading)))
        .collect();
    Err(format!("{problem}; take one with {flag} N{list}"))
}

fn preview(reading: &Reading) -> String {
    const LENGTH: usize = 60;
    // More than fits, so that a grid which is cut short always ends in an ellipsis.
    let rows: Vec<_> =
        reading.dungeon.grid.rows().take(LENGTH).map(|row| &row[..row.len().min(LENGTH)]).collect();
    format!("{}: {}", reading.summary, excerpt(&format!("{rows:?}"), LENGTH))
}

/// An input that has been read, and the level of it that was asked for.
pub(super) struct Opened<'a> {
    pub path: &'a Path,
    pub contents: Contents,
    /// The level that was asked for, counted from 0.
    pub level: Option<usize>,
    /// How it was read.
    pub choices: MapChoices,
}

pub(super) fn open<'a>(path: &'a Path, choice: &Choice) -> Result<Opened<'a>, Failure> {
    let given =
        MapChoices { tiles: choice.tiles.clone(), pick: choice.pick, ..MapChoices::default() };
    let readings = format::read_chosen(&load(path)?, path.parent(), &given, &Progress::default())
        .map_err(|cause| bad(path, cause))?;
    let pick = if readings[0].was_picked { None } else { choice.pick };
    let reading =
        choose(readings, pick, ("reading", "--pick"), preview).map_err(|cause| bad(path, cause))?;
    if reading.origin == Origin::Imported {
        note(format_args!("{}: {}", name(path), reading.summary));
    }
    if let Some(warning) = reading.warning() {
        note(format_args!("{}: {warning}", name(path)));
    }
    let mut opened = Opened {
        path,
        choices: MapChoices { pick, ..reading.choices(&given) },
        contents: reading.into_contents(),
        level: None,
    };
    if choice.level.is_some() {
        opened.level = Some(opened.choose_level(choice.level)?);
    }
    Ok(opened)
}

impl Opened<'_> {
    fn choose_level(&self, number: Option<NonZero<usize>>) -> Result<usize, Failure> {
        let levels = self.contents.levels();
        let describe = |&index: &usize| {
            let Dungeon { grid, details } = &levels[index];
            format!("{} {}", grid.size(), excerpt(&details.title, 60)).trim_end().into()
        };
        choose((0..levels.len()).collect(), number, ("level", "--level"), describe)
            .map_err(|cause| bad(self.path, cause))
    }

    /// The index of the level that a command which needs one dungeon is to take.
    pub fn one_level(&self) -> Result<usize, Failure> {
        self.level.map_or_else(|| self.choose_level(None), Ok)
    }

    /// The level at [`Opened::one_level`], with what it takes from its pack.
    pub fn dungeon(&self) -> Result<Dungeon, Failure> {
        let level = self.contents.level(self.one_level()?);
        level.ok_or_else(|| bad(self.path, "there is no such level"))
    }

    /// Notes that the level's maximum HP plays no part in what is taught, if it has one.
    pub fn note_maximum_set_aside(&self) -> Result<(), Failure> {
        if let Some(max_hp) = self.dungeon()?.details.max_hp {
            note(format_args!("{}: {}", name(self.path), maximum_set_aside(max_hp)));
        }
        Ok(())
    }

    /// What a message calls a level: `pack.json: level 2 (The Gate)`, or else the file's name.
    pub fn level_name(&self, index: usize) -> String {
        let file = name(self.path);
        let Contents::Pack(pack) = &self.contents else { return file };
        match pack.levels[index].details.title.as_str() {
            "" => format!("{file}: level {}", index + 1),
            title => format!("{file}: level {} ({})", index + 1, excerpt(title, 60)),
        }
    }

    /// The level that was asked for, or else all of them.
    pub fn chosen_levels(&self) -> Range<usize> {
        self.level.map_or(0..self.contents.levels().len(), |index| index..index + 1)
    }
}

pub(super) fn read_table(
    path: &Path,
    pick: Option<NonZero<usize>>,
    size: Size,
) -> Result<Sheet, Failure> {
    let sheets =
        text::table_sheets(&load(path)?, &Progress::default()).map_err(|cause| bad(path, cause))?;
    let chosen = check::fitting(size, sheets)
        .and_then(|sheets| choose(sheets, pick, ("reading", "--pick-table"), Sheet::summary));
    let sheet = chosen.map_err(|cause| bad(path, cause))?;
    note(format_args!("{}: {}", name(path), sheet.summary()));
    Ok(sheet)
}
