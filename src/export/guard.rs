//! The one check before a file is written over.
//!
//! A Tiled map, an LDtk project and the user's inputs are guarded, whatever they are named. Any
//! other file is replaced, as an output is expected to be.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::map::MapFile;
use super::{Error, Existing, Export, WouldLose, input};
use crate::dungeon::Contents;
use crate::format::legend::MapChoices;
use crate::format::tiled::update::{NewTileset, Updated};
use crate::format::{self, BYTE_ORDER_MARK, Format, Owner, Relation, ldtk, tiled};
use crate::phrasing::{excerpt, file_name, listed};
use crate::progress::Progress;
use crate::storage::{FileWriter, is_same_file};

/// What is to be done to the file.
pub(super) enum Change {
    Replace,
    /// It takes a new text, and a map may need other files to be written with it.
    Update(Updated),
}

/// A change, and what the file would lose by it.
struct Plan {
    change: Change,
    loss: Option<WouldLose>,
}

impl Plan {
    fn replace(loss: Option<WouldLose>) -> Self {
        Self { change: Change::Replace, loss }
    }

    /// For a file of which nothing can be kept.
    fn lose_all(cause: impl Display) -> Self {
        Self::replace(Some(WouldLose::all(cause)))
    }
}

impl WouldLose {
    pub(super) fn all(cause: impl Display) -> Self {
        Self(format!("{cause}, so all that is in it would be lost"))
    }

    pub(super) fn unreadable(cause: format::Error) -> Self {
        Self::all(format_args!("it can't be read ({cause})"))
    }

    fn of_owner(owner: Owner) -> Self {
        Self::all(match owner {
            Owner::Tiled => "it is a Tiled file, and would be replaced by another format",
            Owner::Ldtk => "it is an LDtk project, and would be replaced by another format",
        })
    }
}

fn relation(export: &Export, path: &Path) -> Relation {
    if export.source.as_ref().is_some_and(|source| is_same_file(source, path)) {
        Relation::Source
    } else if export.inputs.iter().any(|input| is_same_file(input, path)) {
        Relation::Input
    } else {
        Relation::Unrelated
    }
}

/// The bytes of the file at `path`, if it is a regular one and is not blank.
fn present_bytes(path: &Path) -> Result<Option<Vec<u8>>, format::Error> {
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = format::load(path)?;
    Ok(if bytes.trim_ascii().is_empty() { None } else { Some(bytes) })
}

/// Decides how `export` is to be written, and refuses a loss that the user has not agreed to.
pub(super) fn approve(export: &Export, file: &MapFile<'_>) -> Result<Change, Error> {
    let plan = plan(export, file)?;
    // A cancelled check has seen only a part of the file, so it decides nothing.
    file.progress.check().map_err(io::Error::from)?;
    match (plan.loss, plan.change) {
        (_, change) if export.overwrite => Ok(change),
        (Some(loss), _) => Err(loss.into()),
        (None, Change::Update(new)) if !new.tilesets.is_empty() => Err(shared(&new.tilesets)),
        (None, change) => Ok(change),
    }
}

fn shared(tilesets: &[NewTileset]) -> Error {
    let names = listed(tilesets.iter().map(|it| excerpt(&file_name(&it.path), 60)));
    let changes = listed(tilesets.iter().flat_map(|it| it.changes.iter().cloned()));
    Error::SharedTileset(format!("this changes {names}, which other maps may use too: {changes}"))
}

fn plan(export: &Export, file: &MapFile<'_>) -> io::Result<Plan> {
    let relation = relation(export, file.path);
    let is_for_editor = matches!(export.format, Format::Tmj | Format::Tmx | Format::Ldtk);
    let bytes = match present_bytes(file.path) {
        Ok(Some(bytes)) => bytes,
        Err(cause) if is_for_editor || relation != Relation::Unrelated => {
            return Ok(Plan::replace(Some(WouldLose::unreadable(cause))));
        }
        Ok(None) | Err(_) => return Ok(Plan::replace(None)),
    };
    let updates = export.existing == Existing::UpdateInPlace;
    // Both editors have given their files the extension .json.
    Ok(match (Owner::of(&bytes, file.progress), export.format) {
        (Some(Owner::Tiled), Format::Json | Format::Tmj | Format::Tmx) if updates => {
            update_text(&bytes, |text| update_map(export, relation, file, text))?
        }
        (Some(Owner::Ldtk), Format::Json | Format::Ldtk) if updates => {
            update_text(&bytes, |text| Ok(update_project(export, relation, text, file.progress)))?
        }
        (Some(owner), _) => Plan::replace(Some(WouldLose::of_owner(owner))),
        (None, Format::Tmj | Format::Tmx) => Plan::lose_all("it is not a Tiled map"),
        (None, Format::Ldtk) => Plan::lose_all("it is not a project that Dungeon Lab wrote"),
        (None, _) if relation == Relation::Unrelated || export.overwrite => Plan::replace(None),
        (None, _) => {
            let present =
                input::Present { path: file.path, bytes: &bytes, progress: file.progress };
            Plan::replace(present.loss(export, relation)?)
        }
    })
}

/// Gives the text in `bytes` to `update`, and keeps a byte order mark in front of its result.
fn update_text(bytes: &[u8], update: impl FnOnce(&str) -> io::Result<Plan>) -> io::Result<Plan> {
    let Ok(whole) = str::from_utf8(bytes) else {
        return Ok(Plan::lose_all("it is not valid UTF-8, and can't be updated"));
    };
    let text = whole.trim_start_matches(BYTE_ORDER_MARK);
    let mut plan = update(text)?;
    if let Change::Update(new) = &mut plan.change {
        new.text.insert_str(0, &whole[..whole.len() - text.len()]);
    }
    Ok(plan)
}

fn update_map(
    export: &Export,
    relation: Relation,
    file: &MapFile<'_>,
    text: &str,
) -> io::Result<Plan> {
    let Some(dialect) = tiled::dialect_of(text) else {
        return Ok(Plan::lose_all("it is a Tiled file, but not a map that can be read"));
    };
    if export.level.is_none() && matches!(export.contents, Contents::Pack(_)) {
        return Ok(Plan::lose_all("it is a Tiled map, which can't hold a pack"));
    }
    let mut choices = export.choices.clone();
    if relation != Relation::Source {
        // It names the layers of another map.
        choices.part = None;
    }
    let update = tiled::update::Update {
        dungeon: &export.dungeon()?,
        relation,
        choices: &choices,
        tiles: export.tiles.as_ref().filter(|_| relation == Relation::Source),
        folder: file.path.parent(),
        pictures: file,
        progress: file.progress,
    };
    Ok(match update.apply(text, dialect) {
        Ok(new) => Plan { change: Change::Update(new), loss: None },
        Err(loss) => Plan::replace(Some(WouldLose(loss))),
    })
}

fn update_project(export: &Export, relation: Relation, text: &str, progress: &Progress) -> Plan {
    let is_source = relation == Relation::Source;
    let update = ldtk::update::Update {
        contents: &export.contents,
        relation,
        choices: if is_source { &export.choices } else { &MapChoices::default() },
        progress,
    };
    match update.apply(text) {
        Ok(ldtk::update::Updated { text, losses }) => {
            let loss = (!losses.is_empty())
                .then(|| WouldLose(format!("updating it would lose {}", listed(losses))));
            Plan { change: Change::Update(Updated { text, ..Updated::default() }), loss }
        }
        Err(cause) => Plan::lose_all(cause),
    }
}

/// Writes a small file that holds no dungeon of ours, for a command that has no inputs.
pub fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    if let Ok(Some(bytes)) = present_bytes(path)
        && let Some(owner) = Owner::of(&bytes, &Progress::default())
    {
        return Err(WouldLose::of_owner(owner).into());
    }
    Ok(std::fs::write(path, text)?)
}

/// Writes a report on `inputs`, which holds no dungeon.
pub fn write_report(
    path: &Path,
    text: &str,
    inputs: &[PathBuf],
    overwrite: bool,
    writer: &FileWriter,
) -> Result<(), Error> {
    if !overwrite {
        if inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(WouldLose::all("it is one of the inputs").into());
        }
        if let Ok(Some(bytes)) = present_bytes(path)
            && let Some(owner) = Owner::of(&bytes, &Progress::default())
        {
            return Err(WouldLose::of_owner(owner).into());
        }
    }
    writer.write(path, &|out| out.write_all(text.as_bytes()))?;
    Ok(())
}
