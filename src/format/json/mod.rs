//! Dungeon Lab's own format: version 1 for a dungeon, version 2 for a pack, and version 3 for
//! either if it needs more than those can hold.

mod cell_kinds;
mod entry;
mod intent;
mod kinds;
pub(crate) mod layout;
pub(crate) mod lazy;
mod object;
mod pack;
mod rows;
mod syntax;
mod version;
mod write;

use serde_json::value::RawValue;

use super::results;
use super::text::{self, Decoded};
use super::{Error, Input, Origin, Reading};
use crate::dungeon::{Details, Size};
use crate::progress::Progress;
pub(super) use object::Object;
pub(super) use pack::items;
use rows::plain_grid;
use syntax::without_trailing_commas;
pub(crate) use version::Version;

pub(super) use syntax::{check_depth, syntax_error};
pub(super) use write::Fields;
pub(crate) use write::{details_text, write, write_dungeon, write_pack};

const FORMAT: &str = "dungeonlab";
const KEYS: [&str; 8] =
    ["format", "version", "title", "author", "notes", "puzzle", "start_hp", "dungeon"];

/// Reads our JSON. That of another shape gives `None`, since a later reader may find a grid in it.
pub(super) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = input.text()?;
    match read_text(text, input.progress) {
        Ok(Some(reading)) => Ok(Some(vec![reading])),
        _ if results::are_in(&text.content) => {
            Err(Error::Results(results::Received(results::read(text.content.as_bytes())?)))
        }
        other => other.map(|_| None),
    }
}

pub(super) fn read_text(text: &Decoded<'_>, progress: &Progress) -> Result<Option<Reading>, Error> {
    let json = text.content.as_ref();
    let origin = if text.is_valid { Origin::Native } else { Origin::Imported };
    match json.trim_start().bytes().next() {
        Some(b'[') => Ok(match plain_grid(json, progress)? {
            Some(grid) => Some(Reading::new(grid.into(), origin, "dungeon", &[])),
            None if is_array_of_rows(json) => {
                let grid = text::read_one_grid(json, progress)?;
                Some(Reading::new(grid.into(), origin, "dungeon", &[]))
            }
            None => None,
        }),
        Some(b'{') => match Object::parse(json, progress) {
            Ok(object) => object.interpret(origin, progress),
            Err(_) => read_loosely(json, progress),
        },
        _ => read_surrounded(json, progress),
    }
}

/// Reads a file of version 3 that has a comment or a Markdown fence around it. Its cells alone,
/// which the text reader would find, may have another answer than it has.
fn read_surrounded(text: &str, progress: &Progress) -> Result<Option<Reading>, Error> {
    if !text.contains("\"version\"") {
        return Ok(None);
    }
    let object = text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end));
    match object.and_then(|json| Object::parse(json, progress).ok()) {
        Some(object) if Version::of(&object).is_ok_and(|it| it == Version::Three) => {
            object.interpret(Origin::Imported, progress)
        }
        _ => Ok(None),
    }
}

/// Whether `text` starts as an object with a key does.
pub(super) fn has_keys(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Reads what [`details_text`] wrote.
pub(super) fn read_details(json: &str) -> Result<Details, Error> {
    let object = Object::parse_plainly(json).map_err(|error| syntax_error(&error))?;
    object.details_with_kinds(Version::of(&object)?)
}

/// Whether `json` is strict JSON that holds one list of rows, whatever their cells are.
fn is_array_of_rows(json: &str) -> bool {
    let is_row =
        |row: &&RawValue| row.get().strip_prefix('[').is_some_and(|cells| !cells.contains('['));
    // Counting first keeps a long flat list from being collected.
    json.matches("[").count() > 1
        && json.matches(",").count() < Size::MAX_SIDE * Size::MAX_SIDE
        && serde_json::from_str::<Vec<&RawValue>>(json).is_ok_and(|rows| rows.iter().all(is_row))
}

/// Reads JSON as people type it, with comments and trailing commas.
fn read_loosely(json: &str, progress: &Progress) -> Result<Option<Reading>, Error> {
    let mended = without_trailing_commas(&text::without_comments(json));
    let error = match Object::parse(&mended, progress) {
        Ok(object) => return object.interpret(Origin::Imported, progress),
        Err(error) => error,
    };
    // JSON has no such numbers, but Python writes them. As text, they are reported with their cell.
    let named = mended
        .replace("NaN", "\"NaN\"")
        .replace("-Infinity", "Infinity")
        .replace("Infinity", "\"inf\"");
    if named != mended
        && let Ok(object) = Object::parse(&named, progress)
    {
        object.interpret(Origin::Imported, progress)?;
    }
    let is_known = ["\"dungeonlab\"", "\"version\""].iter().any(|key| json.contains(key));
    if has_keys(json) && (error.is_eof() || is_known) {
        let cause = syntax_error(&error);
        Err(match pack::level_at(&mended, &error) {
            Some(number) => cause.at(format_args!("level {number}")),
            None => cause,
        })
    } else {
        Ok(None)
    }
}
