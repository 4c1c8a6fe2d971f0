//! The keys of a dungeon file.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::rows::{Rows, plain_grid};
use super::{DUNGEON_VERSION, FORMAT, KEYS, PACK_VERSION, check_depth, kinds, pack};
use crate::dungeon::{Details, Dungeon, Grid, Hp};
use crate::format::{Error, Origin, Reading, text};
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// An object's keys in order, with their values unparsed, so that the version is known before
/// anything else is judged and unknown keys survive to the letter.
pub struct Object<'a> {
    entries: Vec<(String, &'a str)>,
    /// Plain cells are read in the same pass. Their entry's text is then empty.
    grid: Option<Grid>,
}

/// With `rows`, it insists on plain cells.
struct Entries<'r, 'p> {
    rows: Option<&'r mut Rows<'p>>,
}

impl<'de> Visitor<'de> for Entries<'_, '_> {
    type Value = Vec<(String, &'de str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            let value = match self.rows.take_if(|_| key == "dungeon") {
                Some(rows) => map.next_value_seed(rows).map(|()| "")?,
                None => map.next_value::<&RawValue>()?.get(),
            };
            entries.push((key, value));
        }
        Ok(entries)
    }
}

impl<'a> Object<'a> {
    fn entries(
        json: &'a str,
        rows: Option<&mut Rows<'_>>,
    ) -> serde_json::Result<Vec<(String, &'a str)>> {
        let mut deserializer = serde_json::Deserializer::from_str(json);
        let entries = deserializer.deserialize_map(Entries { rows })?;
        deserializer.end().map(|()| entries)
    }

    pub fn parse(json: &'a str, progress: &Progress) -> serde_json::Result<Self> {
        let mut rows = Rows::new(json, progress);
        match Self::entries(json, Some(&mut rows)) {
            Ok(entries)
                if entries.iter().all(|(key, _)| key != "dungeon") || rows.builder.rows() > 0 =>
            {
                Ok(Self { entries, grid: rows.builder.finish().ok() })
            }
            _ => Self::parse_plainly(json),
        }
    }

    /// Without reading any cells.
    pub fn parse_plainly(json: &'a str) -> serde_json::Result<Self> {
        Ok(Self { entries: Self::entries(json, None)?, grid: None })
    }

    pub fn into_entries(self) -> Vec<(String, &'a str)> {
        self.entries
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(name, _)| name == key)
    }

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

    /// Takes `9.0` and `"9"` as well as `9`.
    pub fn whole_number(&self, key: &str) -> Result<Option<i64>, Error> {
        let wrong = |raw: &str| {
            Error::content(format!("\"{key}\" is {}, but must be a whole number", excerpt(raw, 24)))
        };
        self.raw(key)?.map(|raw| text::parse_whole(raw).ok_or_else(|| wrong(raw))).transpose()
    }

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
        let (cells, format) = (self.raw("dungeon")?, self.raw("format")?);
        let is_named_ours =
            self.field::<String>("format", "").is_ok_and(|name| name.as_deref() == Some(FORMAT));
        let mut notes = Vec::new();
        if is_named_ours || (cells.is_some() || self.is_pack()) && format.is_none() {
            if self.version()? == PACK_VERSION {
                return Ok(Some(Reading::of_pack(pack::read(&self, progress)?, origin, "pack")));
            }
        } else if let Some(format) = format {
            origin = Origin::Imported;
            notes.push(format!("the format {} is not ours", excerpt(format, 24)));
        }
        if cells.is_none() && !is_named_ours {
            return Ok(None);
        }
        let details = self.details_with_kinds()?;
        let dungeon = Dungeon::new(self.grid(progress)?, details);
        Ok(Some(Reading::new(dungeon, origin, "dungeon", &notes)))
    }

    pub fn details_with_kinds(&self) -> Result<Details, Error> {
        let mut details = self.details(&KEYS)?;
        // Files from before there were kinds may use the key for something of their own.
        let kinds = self.raw("kinds").ok().flatten().and_then(|json| kinds::read(json).ok());
        if let Some(kinds) = kinds.filter(|kinds| !kinds.is_empty()) {
            details.unknown.retain(|(key, _)| key != "kinds");
            details.kinds = kinds;
        }
        Ok(details)
    }

    pub fn grid(&mut self, progress: &Progress) -> Result<Grid, Error> {
        let missing = || Error::content("the key \"dungeon\" is missing");
        let cells = self.raw("dungeon")?.ok_or_else(missing)?;
        let plain =
            self.grid.take().map_or_else(|| plain_grid(cells, progress), |grid| Ok(Some(grid)))?;
        plain.map_or_else(
            || {
                check_depth(cells, 1)?;
                text::read_one_grid(cells, progress).map_err(|error| error.at("in \"dungeon\""))
            },
            Ok,
        )
    }

    fn is_pack(&self) -> bool {
        self.version().is_ok_and(|version| version == PACK_VERSION) && self.has("levels")
    }

    fn version(&self) -> Result<i64, Error> {
        match self.whole_number("version")?.unwrap_or(DUNGEON_VERSION) {
            version @ (DUNGEON_VERSION | PACK_VERSION) => Ok(version),
            version @ PACK_VERSION.. => Err(Error::content(format!(
                "format version {version} needs a newer Dungeon Lab; this one reads up to version \
                 {PACK_VERSION}"
            ))),
            version => Err(Error::content(format!("there is no format version {version}"))),
        }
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

    /// All but the kinds.
    pub fn details(&self, known: &[&str]) -> Result<Details, Error> {
        let text = |key: &str| self.field::<String>(key, "text").map(Option::unwrap_or_default);
        let start_hp = known.contains(&"start_hp").then(|| self.whole_number("start_hp"));
        let start_hp = start_hp.transpose()?.flatten().map(Hp::new).transpose();
        Ok(Details {
            title: text("title")?,
            author: text("author")?,
            notes: text("notes")?,
            puzzle: self.field("puzzle", "true or false")?.unwrap_or(false),
            start_hp: start_hp.map_err(|cause| Error::from(cause).at("\"start_hp\""))?,
            kinds: Vec::new(),
            unknown: self.unknown(known)?,
        })
    }
}
