//! Dungeon Lab's own format, version 1.

use std::fmt;
use std::io::{self, Write};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::text::{self, Decoded, Encoding};
use super::{Error, MAX_DEPTH, Origin, Reading, snippet, unsupported};
use crate::dungeon::{Cell, Details, Dungeon, Grid, GridBuilder, Hp, Invalid, Size};
use crate::progress::Progress;
use crate::words::excerpt;

const FORMAT: &str = "dungeonlab";
const VERSION: i64 = 1;
const KEYS: [&str; 8] =
    ["format", "version", "title", "author", "notes", "puzzle", "start_hp", "dungeon"];

pub(super) enum Found {
    Dungeon(Reading),
    TiledMap,
    /// Not JSON, or JSON of another shape. The text readers may still find a grid in it.
    Nothing,
}

pub(super) fn read(text: &Decoded<'_>, progress: &Progress) -> Result<Found, Error> {
    let json = text.content.as_ref();
    // A guessed encoding may have garbled the title, so such a file is not written over.
    let origin = if text.encoding == Encoding::Guessed { Origin::Imported } else { Origin::Native };
    match json.trim_start().bytes().next() {
        Some(b'[') => Ok(match plain_grid(json, progress)? {
            Some(grid) => Found::Dungeon(Reading::new(grid.into(), origin, "dungeon", &[])),
            None if is_array_of_rows(json) => {
                let grid = text::read_one_grid(json, progress)?;
                Found::Dungeon(Reading::new(grid.into(), origin, "dungeon", &[]))
            }
            None => Found::Nothing,
        }),
        Some(b'{') => match serde_json::from_str::<Object<'_>>(json) {
            Ok(object) => object.interpret(origin, progress),
            Err(error) => read_loosely(json, &error, progress),
        },
        _ => Ok(Found::Nothing),
    }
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

/// JSON as people type it, with comments and trailing commas.
fn read_loosely(
    json: &str,
    strict_error: &serde_json::Error,
    progress: &Progress,
) -> Result<Found, Error> {
    let mended = without_trailing_commas(&text::without_comments(json));
    let error = match serde_json::from_str::<Object<'_>>(&mended) {
        Ok(object) => {
            return Ok(match object.interpret(Origin::Imported, progress)? {
                Found::TiledMap => return Err(syntax_error(strict_error)),
                found => found,
            });
        }
        Err(error) => error,
    };
    let has_keys = json.trim_start()[1..].trim_start().starts_with('"');
    let is_known =
        ["\"dungeonlab\"", "\"version\"", "\"layers\""].iter().any(|key| json.contains(key));
    if has_keys && (error.is_eof() || is_known) {
        Err(syntax_error(&error))
    } else {
        Ok(Found::Nothing)
    }
}

pub(super) fn syntax_error(error: &serde_json::Error) -> Error {
    let place = format!("line {}, column {}", error.line(), error.column());
    if error.is_eof() {
        return Error::content("the text ends too soon, so the file may be cut off").at(place);
    }
    let text = error.to_string();
    Error::content(excerpt(text.rsplit_once(" at line").map_or(&text, |(cause, _)| cause), 200))
        .at(place)
}

/// The bytes of `json` that are outside strings, with their offsets. A string shows as its quotes.
fn structure(json: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut escaped) = (false, false);
    json.bytes().enumerate().filter(move |&(_, byte)| {
        let is_quote = byte == b'"' && !escaped;
        escaped = in_string && !escaped && byte == b'\\';
        in_string ^= is_quote;
        is_quote || !in_string
    })
}

fn without_trailing_commas(json: &str) -> String {
    let mut mended = json.to_owned();
    let mut last_comma = None;
    for (offset, byte) in structure(json).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        if let (Some(comma), b']' | b'}') = (last_comma, byte) {
            mended.replace_range(comma..=comma, " ");
        }
        last_comma = (byte == b',').then_some(offset);
    }
    mended
}

/// Refuses `json` if it nests too deeply, given that `outer` levels surround it.
pub(super) fn check_depth(json: &str, outer: usize) -> Result<(), Error> {
    let deepest = structure(json).try_fold(outer, |depth, (_, byte)| match byte {
        b'[' | b'{' => Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH),
        b']' | b'}' => Some(depth.saturating_sub(1)),
        _ => Some(depth),
    });
    deepest.map(drop).ok_or_else(Error::too_deep)
}

/// An object's keys in order, with their values unparsed, so that the version is known before
/// anything else is judged and unknown keys survive to the letter.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;
        impl<'de> Visitor<'de> for Entries {
            type Value = Object<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Object)
            }
        }
        deserializer.deserialize_map(Entries)
    }
}

impl<'a> Object<'a> {
    fn raw(&self, key: &str) -> Result<Option<&'a str>, Error> {
        let mut values =
            self.0.iter().filter(|(name, _)| name == key).map(|(_, value)| value.get());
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

    fn interpret(mut self, mut origin: Origin, progress: &Progress) -> Result<Found, Error> {
        if !self.0.iter().any(|(key, _)| key == "dungeon") {
            origin = Origin::Imported;
            for (key, _) in
                self.0.iter_mut().filter(|(key, _)| KEYS.contains(&key.to_lowercase().as_str()))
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
            return match self.raw("type")? {
                _ if is_named_ours => Err(Error::content("the key \"dungeon\" is missing")),
                Some("\"tileset\"") => Err(unsupported::lone_tileset()),
                _ if self.raw("layers")?.is_some() && self.raw("tilesets")?.is_some() => {
                    Ok(Found::TiledMap)
                }
                _ => Ok(Found::Nothing),
            };
        };
        let details = self.details()?;
        let grid = match plain_grid(cells, progress)? {
            Some(grid) => grid,
            None => {
                check_depth(cells, 1)?;
                text::read_one_grid(cells, progress).map_err(|error| error.at("in \"dungeon\""))?
            }
        };
        Ok(Found::Dungeon(Reading::new(Dungeon::new(grid, details), origin, "dungeon", &notes)))
    }

    fn check_version(&self) -> Result<(), Error> {
        match self.whole_number("version")? {
            Some(version) if version > VERSION => Err(Error::content(format!(
                "format version {version} needs a newer Dungeon Lab; this one reads version {VERSION}"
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
        let unknown =
            self.0.iter().filter(|(key, _)| !KEYS.contains(&key.as_str())).map(|(key, value)| {
                check_depth(value.get(), 1)
                    .map_err(|error| error.at(format!("in \"{}\"", excerpt(key, 24))))?;
                Ok((key.clone(), value.get().to_owned()))
            });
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

/// Reads rows of integers and nulls straight into a grid. Anything else gives `None`, and is left
/// to the bracket reader, which reads decimals exactly and explains what is wrong.
fn plain_grid(json: &str, progress: &Progress) -> Result<Option<Grid>, Error> {
    let expected_rows = json.bytes().filter(|&byte| byte == b'[').count();
    let mut rows = Rows { builder: GridBuilder::default(), refusal: None, expected_rows, progress };
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let parsed = deserializer.deserialize_seq(&mut rows).and_then(|()| deserializer.end());
    progress.check()?;
    match rows.refusal {
        Some(limit @ (Invalid::TooManyRows | Invalid::TooManyColumns)) => Err(limit.into()),
        _ if parsed.is_err() => Ok(None),
        _ => Ok(Some(rows.builder.finish()?)),
    }
}

struct Rows<'a> {
    builder: GridBuilder,
    refusal: Option<Invalid>,
    expected_rows: usize,
    progress: &'a Progress,
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let mut cells = Vec::new();
        while rows.next_element_seed(Row(&mut cells))?.is_some() {
            if let Err(invalid) = self.builder.push_row(&cells) {
                return Err(de::Error::custom(self.refusal.insert(invalid)));
            }
            self.progress
                .report(self.builder.rows(), self.expected_rows)
                .map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

struct Row<'a>(&'a mut Vec<Cell>);

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        self.0.clear();
        while let Some(value) = values.next_element::<Option<i64>>()? {
            // One cell past the limit is enough for the builder to refuse the row.
            if self.0.len() <= Size::MAX_SIDE {
                self.0.push(value.map_or(Ok(Cell::WALL), Cell::new).map_err(de::Error::custom)?);
            }
        }
        Ok(())
    }
}

pub(crate) fn write(dungeon: &Dungeon, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    let Details { title, author, notes, puzzle, start_hp, unknown } = &dungeon.details;
    writeln!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},")?;
    for (key, text) in [("title", title), ("author", author), ("notes", notes)] {
        if !text.is_empty() {
            writeln!(out, "  \"{key}\": {},", serde_json::to_string(text)?)?;
        }
    }
    if *puzzle {
        writeln!(out, "  \"puzzle\": true,")?;
    }
    if let Some(hp) = start_hp {
        writeln!(out, "  \"start_hp\": {hp},")?;
    }
    for (key, value) in unknown {
        writeln!(out, "  {}: {value},", serde_json::to_string(key)?)?;
    }
    write!(out, "  \"dungeon\": ")?;
    snippet::JSON_FILE.write(snippet::values(&dungeon.grid), out, progress)?;
    writeln!(out, "\n}}")
}
