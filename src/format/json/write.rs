//! Writing with one row or one key a line, so that a small edit is a small diff.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::layout::{Indented, Spaced, text_with, write_with};
use super::lazy::Rows;
use super::{DUNGEON_VERSION, FORMAT, PACK_VERSION};
use crate::dungeon::{Contents, Details, Dungeon, Grid, Kind, Pack};
use crate::format::snippet;
use crate::progress::Progress;

/// An object's keys in order. The values are JSON text, so unknown ones are kept to the letter.
#[derive(Default)]
pub struct Fields(pub Vec<(String, Box<RawValue>)>);

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Fields {
    fn of_kind(kind: &Kind) -> io::Result<Self> {
        let mut fields = Self::default();
        fields.add("name", &kind.name)?;
        fields.add("value", &kind.cell.value())?;
        fields.add_text("icon", &kind.icon)?;
        fields.add_unknown(&kind.unknown, &[])?;
        Ok(fields)
    }

    /// The details that are neither empty nor the default. `reserved` are the object's other keys.
    fn of_details(details: &Details, kinds: &[Kind], reserved: &[&str]) -> io::Result<Self> {
        let mut fields = Self::default();
        fields.add_text("title", &details.title)?;
        fields.add_text("author", &details.author)?;
        fields.add_text("notes", &details.notes)?;
        if details.puzzle {
            fields.add("puzzle", &true)?;
        }
        if let Some(hp) = details.start_hp {
            fields.add("start_hp", &hp.get())?;
        }
        if !kinds.is_empty() {
            let mut lines = Vec::new();
            for kind in kinds {
                lines.push(RawValue::from_string(text_with(
                    Spaced::ONE_LINE,
                    &Self::of_kind(kind)?,
                )?)?);
            }
            let list = text_with(Indented::under_a_key(), &lines)?;
            fields.add("kinds", &RawValue::from_string(list)?)?;
        }
        fields.add_unknown(&details.unknown, reserved)?;
        Ok(fields)
    }

    /// The keys that a file has before its cells or levels, whose key is `last`.
    fn of_file(version: i64, details: &Details, last: &str) -> io::Result<Self> {
        if !super::kinds::are_valid(&details.kinds) {
            let cause =
                "a file has up to 1,000 kinds, each for a value of its own that isn't a wall";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let mut fields = Self::default();
        fields.add("format", &FORMAT)?;
        fields.add("version", &version)?;
        fields.0.extend(Self::of_details(details, &details.kinds, &["format", "version", last])?.0);
        Ok(fields)
    }

    fn add(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.0.push((key.into(), to_raw_value(value)?));
        Ok(())
    }

    fn add_text(&mut self, key: &str, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { self.add(key, &text) }
    }

    /// Adds unknown keys. One whose name is needed for something else gets a longer one.
    fn add_unknown(&mut self, unknown: &[(String, String)], reserved: &[&str]) -> io::Result<()> {
        let known = self.0.len();
        for (key, value) in unknown {
            let mut name = key.clone();
            while reserved.contains(&&*name)
                || self.0[..known].iter().any(|(taken, _)| *taken == name)
                || name != *key && unknown.iter().any(|(taken, _)| *taken == name)
            {
                name.push('_');
            }
            self.0.push((name, RawValue::from_string(value.clone())?));
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct DungeonObject<Cells> {
    #[serde(flatten)]
    fields: Fields,
    dungeon: Cells,
}

#[derive(Serialize)]
struct PackObject<Level> {
    #[serde(flatten)]
    fields: Fields,
    levels: Vec<Level>,
}

fn dungeon_object(fields: Fields, grid: &Grid, progress: &Progress) -> impl Serialize {
    DungeonObject { fields, dungeon: Rows(|| snippet::values(grid), progress) }
}

pub(crate) fn write(
    contents: &Contents,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    match contents {
        Contents::Dungeon(dungeon) => write_dungeon(dungeon, out, progress),
        Contents::Pack(pack) => write_pack(pack, out, progress),
    }
}

pub(crate) fn write_dungeon(
    dungeon: &Dungeon,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let fields = Fields::of_file(DUNGEON_VERSION, &dungeon.details, "dungeon")?;
    write_with(Indented::default(), &dungeon_object(fields, &dungeon.grid, progress), out)?;
    writeln!(out)
}

pub(crate) fn write_pack(pack: &Pack, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    Pack::check(pack.levels.iter().map(|level| level.grid.size()))
        .map_err(|cause| io::Error::new(io::ErrorKind::InvalidInput, cause))?;
    let fields = Fields::of_file(PACK_VERSION, &pack.details, "levels")?;
    let mut levels = Vec::new();
    for level in &pack.levels {
        let fields = Fields::of_details(&level.details, &[], &["dungeon"])?;
        levels.push(dungeon_object(fields, &level.grid, progress));
    }
    write_with(Indented::default(), &PackObject { fields, levels }, out)?;
    writeln!(out)
}

/// The details as a JSON object, for a format that has no other place for them.
pub(crate) fn details_text(details: &Details) -> io::Result<String> {
    let reserved = ["format", "version", "dungeon"];
    text_with(Spaced::ONE_LINE, &Fields::of_details(details, &details.kinds, &reserved)?)
}
