//! The keys of a dungeon file.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::rows::{leading_grid, plain_grid};
use super::syntax::{after, structure};
use super::{FORMAT, KEYS, Version, cell_kinds, check_depth, intent, kinds, pack};
use crate::dungeon::{Details, Dungeon, Grid, Hp, Kind};
use crate::format::{Error, Origin, Reading, text};
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// An object's keys in order, with their values unparsed, so that the version is known before
/// anything else is judged and unknown keys survive to the letter.
pub struct Object<'a> {
    entries: Vec<(String, &'a str)>,
    /// The cells, if they were plain enough to be read in the same pass.
    grid: Option<Grid>,
}

struct EntriesVisitor;

impl<'de> Visitor<'de> for EntriesVisitor {
    type Value = Vec<(String, &'de str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            entries.push((key, value.get()));
        }
        Ok(entries)
    }
}

/// Where the value of the key "dungeon" seems to begin.
fn likely_cells(json: &str) -> Option<usize> {
    let mut keys = json.match_indices("\"dungeon\"");
    let start = keys.find_map(|(at, key)| after(json.as_bytes(), at + key.len(), b':'))?;
    let depth = structure(&json[..start]).map(|(_, byte)| match byte {
        b'[' | b'{' => 1,
        b']' | b'}' => -1,
        _ => 0,
    });
    (depth.sum::<isize>() == 1).then_some(start)
}

impl<'a> Object<'a> {
    pub fn parse(json: &'a str, progress: &Progress) -> serde_json::Result<Self> {
        Self::parse_around_cells(json, progress).map_or_else(|| Self::parse_plainly(json), Ok)
    }

    /// Reads the cells itself, and gives serde_json the text with `[]` in their place, since even
    /// skipping them takes it long.
    fn parse_around_cells(json: &'a str, progress: &Progress) -> Option<Self> {
        let start = likely_cells(json)?;
        let (grid, length) = leading_grid(&json[start..], progress).ok()??;
        let outline = [&json[..start], "[]", &json[start + length..]].concat();
        let in_json = |at: usize| if at <= start { at } else { at + length - "[]".len() };
        let mut entries = Vec::new();
        let mut is_confirmed = false;
        for (key, value) in Object::parse_plainly(&outline).ok()?.entries {
            let at = value.as_ptr().addr() - outline.as_ptr().addr();
            is_confirmed |= at == start && key == "dungeon";
            entries.push((key, json.get(in_json(at)..in_json(at + value.len()))?));
        }
        is_confirmed.then_some(Self { entries, grid: Some(grid) })
    }

    /// Finds the keys, without reading any cells.
    pub fn parse_plainly(json: &'a str) -> serde_json::Result<Self> {
        let mut deserializer = serde_json::Deserializer::from_str(json);
        let entries = deserializer.deserialize_map(EntriesVisitor)?;
        deserializer.end().map(|()| Self { entries, grid: None })
    }

    pub fn into_entries(self) -> Vec<(String, &'a str)> {
        self.entries
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(name, _)| name == key)
    }

    /// The JSON text under `key`, even if it is `null`.
    pub fn text_of(&self, key: &str) -> Option<&'a str> {
        self.entries.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }

    /// The JSON text under `key`, unless it is absent or `null`.
    pub fn raw(&self, key: &str) -> Result<Option<&'a str>, Error> {
        let mut values =
            self.entries.iter().filter(|(name, _)| name == key).map(|&(_, value)| value);
        match (values.next(), values.next()) {
            (_, Some(_)) => Err(Error::content(format!("the key \"{key}\" appears twice"))),
            (value, None) => Ok(value.filter(|&value| value != "null")),
        }
    }

    pub fn field<T: Deserialize<'a>>(&self, key: &str, expected: &str) -> Result<Option<T>, Error> {
        let wrong = |raw: &str| {
            Error::content(format!("\"{key}\" is {}, but must be {expected}", excerpt(raw, 24)))
        };
        self.raw(key)?.map(|raw| serde_json::from_str(raw).map_err(|_| wrong(raw))).transpose()
    }

    /// The whole number under `key`. It takes `9.0` and `"9"` as well as `9`.
    pub fn whole_number(&self, key: &str) -> Result<Option<i64>, Error> {
        let wrong = |raw: &str| {
            Error::content(format!("\"{key}\" is {}, but must be a whole number", excerpt(raw, 24)))
        };
        self.raw(key)?.map(|raw| text::parse_whole(raw).ok_or_else(|| wrong(raw))).transpose()
    }

    /// The dungeon or pack that the object is, if it is one.
    pub fn interpret(
        mut self,
        mut origin: Origin,
        progress: &Progress,
    ) -> Result<Option<Reading>, Error> {
        if !self.has("dungeon") && !self.is_pack() {
            origin = Origin::Imported;
            for (key, _) in self
                .entries
                .iter_mut()
                .filter(|(key, _)| KEYS.contains(&key.to_lowercase().as_str()))
            {
                key.make_ascii_lowercase();
            }
        }
        let cells = self.raw("dungeon")?;
        let format = self.raw("format")?;
        let is_named_ours =
            self.field::<String>("format", "").is_ok_and(|name| name.as_deref() == Some(FORMAT));
        let mut notes = Vec::new();
        let mut version = Version::One;
        if is_named_ours || (cells.is_some() || self.is_pack()) && format.is_none() {
            version = Version::of(&self)?;
            if version == Version::Two || self.is_pack() {
                let pack = pack::read(&self, version, progress)?;
                return Ok(Some(Reading::of_pack(pack, origin, "pack")));
            }
        } else if let Some(format) = format {
            origin = Origin::Imported;
            notes.push(format!("the format {} is not ours", excerpt(format, 24)));
        }
        if cells.is_none() && !is_named_ours {
            return Ok(None);
        }
        let details = self.details_with_kinds(version)?;
        let dungeon = Dungeon::new(self.grid_of_kinds(&details.kinds, version, progress)?, details);
        Ok(Some(Reading::new(dungeon, origin, "dungeon", &notes)))
    }

    pub(super) fn details_with_kinds(&self, version: Version) -> Result<Details, Error> {
        let mut details = self.details(&KEYS, version)?;
        let kinds = self.raw("kinds").and_then(|json| kinds::read(json.unwrap_or("[]"), version));
        // Files from before there were kinds may use the key for something of their own.
        let kinds = if version == Version::One { kinds.unwrap_or(None) } else { kinds? };
        if let Some(kinds) = kinds.filter(|kinds| !kinds.is_empty()) {
            details.unknown.retain(|(key, _)| key != "kinds");
            details.kinds = kinds;
        }
        Ok(details)
    }

    /// The cells, each with the one of `kinds` that it holds.
    pub(super) fn grid_of_kinds(
        &mut self,
        kinds: &[Kind],
        version: Version,
        progress: &Progress,
    ) -> Result<Grid, Error> {
        let mut grid = self.grid(progress)?;
        if version == Version::Three
            && let Some(json) = self.raw("cell_kinds")?
        {
            cell_kinds::read(json, kinds, &mut grid, progress)?;
        }
        Ok(grid)
    }

    pub fn grid(&mut self, progress: &Progress) -> Result<Grid, Error> {
        let missing = || Error::content("the key \"dungeon\" is missing");
        let cells = self.raw("dungeon")?.ok_or_else(missing)?;
        if let Some(grid) = self.grid.take() {
            return Ok(grid);
        }
        if let Some(grid) = plain_grid(cells, progress)? {
            return Ok(grid);
        }
        check_depth(cells, 1)?;
        text::read_one_grid(cells, progress).map_err(|error| error.at("in \"dungeon\""))
    }

    fn is_pack(&self) -> bool {
        match Version::of(self) {
            Ok(Version::Two) => self.has("levels"),
            Ok(Version::Three) => self.has("levels") && !self.has("dungeon"),
            Ok(Version::One) | Err(_) => false,
        }
    }

    fn max_hp(&self) -> Result<Option<Hp>, Error> {
        let wrong = |raw: &str| {
            let range = "a whole number from 1 to 2,147,483,647";
            Error::content(format!("\"max_hp\" is {}, but must be {range}", excerpt(raw, 24)))
        };
        let hp =
            |raw| text::parse_whole(raw).and_then(|hp| Hp::new(hp).ok()).ok_or_else(|| wrong(raw));
        self.raw("max_hp")?.map(hp).transpose()
    }

    /// The entries that aren't among the `known`, to the letter.
    pub fn unknown(&self, known: &[&str]) -> Result<Vec<(String, String)>, Error> {
        let keep = |(key, value): &(String, &str)| {
            check_depth(value, 1)
                .map_err(|error| error.at(format!("in \"{}\"", excerpt(key, 24))))?;
            Ok((key.clone(), value.to_string()))
        };
        self.entries.iter().filter(|(key, _)| !known.contains(&key.as_str())).map(keep).collect()
    }

    /// The details, without the kinds.
    pub(super) fn details(&self, known: &[&str], version: Version) -> Result<Details, Error> {
        let text = |key: &str| self.field::<String>(key, "text").map(Option::unwrap_or_default);
        let is_level = known.contains(&"start_hp");
        let added = |key: &str| {
            if version.keys(is_level).contains(&key) { self.raw(key) } else { Ok(None) }
        };
        let intent = added("intent")?.map(intent::read).transpose();
        let locked = added("locked")?.map(intent::read_locks).transpose();
        let start_hp = if is_level { self.whole_number("start_hp")? } else { None };
        let start_hp = start_hp.map(Hp::new).transpose();
        Ok(Details {
            title: text("title")?,
            author: text("author")?,
            notes: text("notes")?,
            puzzle: self.field("puzzle", "true or false")?.unwrap_or(false),
            start_hp: start_hp.map_err(|cause| Error::from(cause).at("\"start_hp\""))?,
            max_hp: if version == Version::Three { self.max_hp()? } else { None },
            kinds: Vec::new(),
            intent: intent.map_err(|cause| cause.at("\"intent\""))?,
            locked: locked.map_err(|cause| cause.at("\"locked\""))?.unwrap_or_default(),
            unknown: self.unknown(&[known, version.keys(is_level)].concat())?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_lifted_out_only_from_the_real_key_and_the_other_values_are_untouched() {
        for (json, is_lifted) in [
            (r#"{"title":"dungeon", "dungeon" : [[1, 2]] ,"é":[3, {}]}"#, true),
            (r#"{"a\"dungeon": [[9]], "dungeon": [[1,2]]}"#, false),
            (r#"{"old": {"dungeon": [[9]]}, "dungeon": [[1,2]]}"#, false),
            (r#"{"notes": "\"dungeon\": [[9]]", "dungeon": [[1,2]]}"#, true),
            (r#"{"dunge\u006fn": [[1,2]]}"#, false),
        ] {
            let mut object = Object::parse(json, &Progress::default()).unwrap();
            assert_eq!(object.entries, Object::parse_plainly(json).unwrap().entries);
            assert_eq!(object.grid.is_some(), is_lifted, "{json}");
            assert_eq!(object.grid(&Progress::default()).unwrap(), crate::testing::grid("[[1,2]]"));
        }
    }
}
