//! The keys of a dungeon file.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::rows::{Rows, plain_grid};
use super::{FORMAT, KEYS, VERSION, check_depth};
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
    pub fn parse(json: &'a str, progress: &Progress) -> serde_json::Result<Self> {
        let entries = |rows: Option<&mut Rows<'_>>| {
            let mut deserializer = serde_json::Deserializer::from_str(json);
            let entries = deserializer.deserialize_map(Entries { rows })?;
            deserializer.end().map(|()| entries)
        };
        let mut rows = Rows::new(json, progress);
        match entries(Some(&mut rows)) {
            Ok(entries)
                if entries.iter().all(|(key, _)| key != "dungeon") || rows.builder.rows() > 0 =>
            {
                Ok(Self { entries, grid: rows.builder.finish().ok() })
            }
            _ => Ok(Self { entries: entries(None)?, grid: None }),
        }
    }

    fn raw(&self, key: &str) -> Result<Option<&'a str>, Error> {
        let mut values =
            self.entries.iter().filter(|(name, _)| name == key).map(|&(_, value)| value);
        match (values.next(), values.next()) {
            (_, Some(_)) => Err(Error::content(format!("the key \"{key}\" appears twice"))),
            (value, None) => Ok(value.filter(|&value| value != "null")),
        }
    }

    fn field<T: Deserialize<'a>>(&self, key: &str, expected: &str) -> Result<Option<T>, Error> {
        let wrong = |raw: &str| {
            Error::content(format!("\"{key}\" is {}, but must be {expected}", excerpt(raw, 24)))
        };
        self.raw(key)?.map(|raw| serde_json::from_str(raw).map_err(|_| wrong(raw))).transpose()
    }

    /// Takes `9.0` and `"9"` as well as `9`.
    fn whole_number(&self, key: &str) -> Result<Option<i64>, Error> {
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
        if !self.entries.iter().any(|(key, _)| key == "dungeon") {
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
        if is_named_ours || (cells.is_some() && format.is_none()) {
            self.check_version()?;
        } else if let Some(format) = format {
            origin = Origin::Imported;
            notes.push(format!("the format {} is not ours", excerpt(format, 24)));
        }
        let Some(cells) = cells else {
            let missing = || Error::content("the key \"dungeon\" is missing");
            return if is_named_ours { Err(missing()) } else { Ok(None) };
        };
        let details = self.details()?;
        let plain =
            self.grid.take().map_or_else(|| plain_grid(cells, progress), |grid| Ok(Some(grid)))?;
        let grid = match plain {
            Some(grid) => grid,
            None => {
                check_depth(cells, 1)?;
                text::read_one_grid(cells, progress).map_err(|error| error.at("in \"dungeon\""))?
            }
        };
        Ok(Some(Reading::new(Dungeon::new(grid, details), origin, "dungeon", &notes)))
    }

    fn check_version(&self) -> Result<(), Error> {
        match self.whole_number("version")? {
            Some(version) if version > VERSION => Err(Error::content(format!(
                "format version {version} needs a newer Dungeon Lab; this one reads version \
                 {VERSION}"
            ))),
            Some(version) if version != VERSION => {
                Err(Error::content(format!("there is no format version {version}")))
            }
            _ => Ok(()),
        }
    }

    fn details(&self) -> Result<Details, Error> {
        let text = |key: &str| self.field::<String>(key, "text").map(Option::unwrap_or_default);
        let start_hp = self.whole_number("start_hp")?;
        let unknown = self.entries.iter().filter(|(key, _)| !KEYS.contains(&key.as_str())).map(
            |(key, value)| {
                check_depth(value, 1)
                    .map_err(|error| error.at(format!("in \"{}\"", excerpt(key, 24))))?;
                Ok((key.clone(), value.to_string()))
            },
        );
        Ok(Details {
            title: text("title")?,
            author: text("author")?,
            notes: text("notes")?,
            puzzle: self.field("puzzle", "true or false")?.unwrap_or(false),
            start_hp: start_hp
                .map(Hp::new)
                .transpose()
                .map_err(|cause| Error::from(cause).at("\"start_hp\""))?,
            unknown: unknown.collect::<Result<_, Error>>()?,
        })
    }
}
