//! Writing with one row or one key a line, so that a small edit is a small diff.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::layout::{Indented, Spaced, text_with, write_with};
use super::lazy::Rows;
use super::{FORMAT, Version, cell_kinds};
use crate::dungeon::{Contents, Details, Dungeon, Grid, Intent, Kind, Pack};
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
    fn of_kind(kind: &Kind, version: Version) -> io::Result<Self> {
        let mut fields = Self::default();
        fields.add("name", &kind.name)?;
        fields.add("value", &kind.cell.value())?;
        fields.add_text("icon", &kind.icon)?;
        if let Some(picture) = &kind.picture {
            fields.add("picture", &picture.address())?;
        }
        fields.add_unknown(&kind.unknown, version.kind_keys())?;
        Ok(fields)
    }

    fn of_intent(intent: &Intent) -> io::Result<Self> {
        let mut fields = Self::default();
        fields.add("route", &String::from_iter(intent.route.iter().map(|way| way.letter())))?;
        fields.add("hp", &intent.hp.get())?;
        fields.add("gap", &intent.gap)?;
        if let Some(foresight) = intent.foresight {
            fields.add("foresight", &foresight)?;
        }
        fields.add_unknown(&intent.unknown, &[])?;
        Ok(fields)
    }

    /// The details that are neither empty nor the default. `reserved` are the object's other keys.
    fn of_details(
        details: &Details,
        kinds: &[Kind],
        version: Version,
        reserved: &[&str],
    ) -> io::Result<Self> {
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
        if let Some(hp) = details.max_hp {
            fields.add("max_hp", &hp.get())?;
        }
        if !kinds.is_empty() {
            let mut lines = Vec::new();
            for kind in kinds {
                lines.push(RawValue::from_string(text_with(
                    Spaced::ONE_LINE,
                    &Self::of_kind(kind, version)?,
                )?)?);
            }
            let list = text_with(Indented::under_a_key(), &lines)?;
            fields.add("kinds", &RawValue::from_string(list)?)?;
        }
        if let Some(intent) = &details.intent {
            fields.add_on_one_line("intent", &Self::of_intent(intent)?)?;
        }
        if !details.locked.is_empty() {
            let cells: Vec<_> = details.locked.iter().map(|pos| [pos.row, pos.column]).collect();
            fields.add_on_one_line("locked", &cells)?;
        }
        let is_level = reserved.contains(&"dungeon");
        let added = version.keys(is_level);
        // In version 3 "dungeon" tells a dungeon from a pack, and "kinds" has only one shape.
        let telling = if version == Version::Three { &["dungeon", "kinds"][..] } else { &[] };
        fields.add_unknown(&details.unknown, &[reserved, added, telling].concat())?;
        Ok(fields)
    }

    /// The keys that a file has before its cells or levels, whose key is `last`.
    fn of_file(version: Version, details: &Details, last: &str) -> io::Result<Self> {
        if !super::kinds::are_valid(&details.kinds) {
            let cause =
                "a file has up to 1,000 kinds, of which none is a wall and no two are alike";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let mut fields = Self::default();
        fields.add("format", &FORMAT)?;
        fields.add("version", &(version as u8))?;
        fields.0.extend(
            Self::of_details(details, &details.kinds, version, &["format", "version", last])?.0,
        );
        Ok(fields)
    }

    fn add(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.0.push((key.into(), to_raw_value(value)?));
        Ok(())
    }

    fn add_on_one_line(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.add(key, &RawValue::from_string(text_with(Spaced::ONE_LINE, value)?)?)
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
struct DungeonObject<Names, Cells> {
    #[serde(flatten)]
    fields: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_kinds: Option<Names>,
    dungeon: Cells,
}

#[derive(Serialize)]
struct PackObject<Level> {
    #[serde(flatten)]
    fields: Fields,
    levels: Vec<Level>,
}

fn dungeon_object<'a>(
    fields: Fields,
    grid: &'a Grid,
    kinds: &'a [Kind],
    progress: &'a Progress,
) -> impl Serialize {
    let cell_kinds = cell_kinds::rows(grid, kinds, progress);
    DungeonObject { fields, cell_kinds, dungeon: Rows(|| snippet::values(grid), progress) }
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
    let Dungeon { grid, details } = dungeon;
    let fields = Fields::of_file(Version::One.raised_for([details]), details, "dungeon")?;
    write_with(Indented::default(), &dungeon_object(fields, grid, &details.kinds, progress), out)?;
    writeln!(out)
}

pub(crate) fn write_pack(pack: &Pack, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    Pack::check(pack.levels.iter().map(|level| level.grid.size()))
        .map_err(|cause| io::Error::new(io::ErrorKind::InvalidInput, cause))?;
    let of_levels = pack.levels.iter().map(|level| &level.details);
    let version = Version::Two.raised_for(of_levels.chain([&pack.details]));
    let fields = Fields::of_file(version, &pack.details, "levels")?;
    let mut levels = Vec::new();
    for level in &pack.levels {
        let fields = Fields::of_details(&level.details, &[], version, &["dungeon"])?;
        levels.push(dungeon_object(fields, &level.grid, &pack.details.kinds, progress));
    }
    write_with(Indented::default(), &PackObject { fields, levels }, out)?;
    writeln!(out)
}

/// The details as a JSON object, for a format that has no other place for them.
pub(crate) fn details_text(details: &Details) -> io::Result<String> {
    let reserved = ["format", "version", "dungeon"];
    let version = Version::One.raised_for([details]);
    let mut fields = Fields::of_details(details, &details.kinds, version, &reserved)?;
    if version != Version::One {
        fields.add("version", &(version as u8))?;
    }
    text_with(Spaced::ONE_LINE, &fields)
}
