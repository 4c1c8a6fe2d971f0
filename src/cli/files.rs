//! The files that a command reads and writes, with their names in any message.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZero;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::arguments::{Choice, Input, OverwriteFlag};
use super::{Answer, Failure, note};
use crate::dungeon::{Contents, Dungeon, Grid, Size};
use crate::export::{self, Existing, Export, LessonStep, Look, holds_map};
use crate::format::Format;
use crate::format::legend::MapChoices;
use crate::format::text::{self, Sheet};
use crate::format::{self, Origin, Reading, json};
use crate::lesson::check;
use crate::phrasing::{count, excerpt, io_cause};
use crate::progress::Progress;
use crate::storage::{FileWriter, Folders, is_same_file};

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

/// The failure for a file that is at fault.
pub(super) fn bad(path: &Path, cause: impl Display) -> Failure {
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
    /// How it was read, if it is a map.
    choices: MapChoices,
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
    let mut opened = Opened {
        path,
        choices: reading.choices(&given),
        contents: reading.into_contents(),
        level: None,
    };
    if choice.level.is_some() {
        opened.level = Some(opened.choose_level(choice.level)?);
    }
    Ok(opened)
}

impl Opened<'_> {
    pub fn made(contents: Contents) -> Self {
        Self { path: Path::new("-"), contents, level: None, choices: MapChoices::default() }
    }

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

    /// The level that was asked for, or else all of them.
    pub fn chosen_levels(&self) -> Range<usize> {
        self.level.map_or(0..self.contents.levels().len(), |index| index..index + 1)
    }
}

pub(super) fn read_grid(Input { file, choice }: &Input) -> Result<Grid, Failure> {
    let opened = open(file, choice)?;
    Ok(opened.contents.levels()[opened.one_level()?].grid.clone())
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

/// Where a dungeon goes. It is settled first, so that a bad name is refused before any long work.
pub(super) enum Output {
    Standard,
    /// The last part is what may be done when the file can't be updated.
    File(PathBuf, Format, Existing),
}

impl Output {
    pub fn new(path: Option<PathBuf>, flag: &OverwriteFlag) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| !is_standard_stream(path)) else {
            return Ok(Self::Standard);
        };
        let known = Format::all().map(Format::extension).collect::<Vec<_>>().join(", .");
        match Format::of_path(&path) {
            // Older versions of Tiled gave their maps this extension.
            Some(Format::Json) if !flag.overwrite && holds_map(&path) => {
                Ok(Self::File(path, Format::Tmj, Existing::UpdateInPlace))
            }
            Some(format) if flag.overwrite => Ok(Self::File(path, format, Existing::Replaced)),
            Some(format) => Ok(Self::File(path, format, Existing::UpdateInPlace)),
            None => {
                Err(bad(&path, format_args!("the extension names no format; use one of .{known}")))
            }
        }
    }

    pub fn holds_packs(&self) -> bool {
        !matches!(self, Self::File(_, format, _) if !format.holds_packs())
    }

    pub fn is_same_file_as(&self, input: &Path) -> bool {
        matches!(self, Self::File(path, ..) if is_same_file(path, input))
    }

    /// All of `opened` where the format holds a pack, and otherwise its chosen level.
    pub fn write(
        &self,
        opened: Opened<'_>,
        look: Option<Look>,
        out: &mut dyn Write,
    ) -> Result<Answer, Failure> {
        let level =
            if self.holds_packs() { opened.level.unwrap_or(0) } else { opened.one_level()? };
        let contents = opened.contents;
        let progress = Progress::default();
        match self {
            Self::Standard => json::write(&contents, out, &progress)?,
            Self::File(path, format, at_worst) => {
                let mut export =
                    Export { level, choices: opened.choices, ..Export::new(contents, *format) };
                export.look = look.unwrap_or(export.look);
                if !self.is_same_file_as(opened.path) {
                    export.choices.part = None;
                }
                write_file(export, path, *at_worst)?;
            }
        }
        Ok(Answer::Yes)
    }
}

pub(super) fn write_lesson(
    opened: Opened<'_>,
    lesson: LessonStep,
    path: &Path,
) -> Result<Answer, Failure> {
    let format = match Format::of_path(path) {
        Some(Format::Html) if lesson.step.is_some() => {
            return Err(bad(path, "slides hold every step; for one, use .svg or .png"));
        }
        Some(format @ (Format::Svg | Format::Png | Format::Html)) => format,
        _ => return Err(bad(path, "a lesson is written as .svg, .png or .html")),
    };
    if is_same_file(path, opened.path) {
        return Err(bad(path, "the lesson would replace its own dungeon; give it another name"));
    }
    let export = Export {
        level: opened.one_level()?,
        lesson: Some(lesson),
        ..Export::new(opened.contents, format)
    };
    write_file(export, path, Existing::UpdateInPlace).map(|()| Answer::Yes)
}

fn write_file(mut export: Export, path: &Path, at_worst: Existing) -> Result<(), Failure> {
    let writer = FileWriter::new(Folders::of_user().as_ref());
    let Err(cause) = export.write(path, &writer, &Progress::default()) else { return Ok(()) };
    match (cause, at_worst) {
        (export::Error::Io(cause), _) => Err(bad(path, io_cause(&cause))),
        (export::Error::WouldLose(losses), Existing::UpdateInPlace) => {
            Err(bad(path, format_args!("{losses}. To replace it all the same, add --overwrite")))
        }
        (export::Error::WouldLose(_), Existing::Replaced) => {
            export.existing = Existing::Replaced;
            write_file(export, path, Existing::UpdateInPlace)
        }
    }
}
