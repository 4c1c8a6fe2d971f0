//! The one table of formats: what each is called, and how it is recognised and read.

use std::cell::OnceCell;
use std::path::Path;

use super::legend::MapChoices;
use super::text::{self, Decoded};
use super::{Error, Reading, json, ldtk, page, png, tiled, unsupported};
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Html,
    Tmx,
    Svg,
    Json,
    Ldtk,
    Tmj,
    Csv,
}

/// `None` when the input is in some other format.
type Reader = fn(&Input<'_>) -> Result<Option<Vec<Reading>>, Error>;

struct Entry {
    format: Format,
    extension: &'static str,
    name: &'static str,
    holds: Holds,
    read: Reader,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    OneLevel,
    Pack,
}

const fn entry(
    format: Format,
    extension: &'static str,
    name: &'static str,
    holds: Holds,
    read: Reader,
) -> Entry {
    Entry { format, extension, name, holds, read }
}

/// An input is offered to each reader in turn. The last takes any text, so it stays last.
const TABLE: [Entry; 8] = [
    entry(Format::Png, "png", "Picture (PNG)", Holds::Pack, png::read),
    entry(Format::Html, "html", "Web Page (HTML)", Holds::Pack, page::read),
    entry(Format::Tmx, "tmx", "Tiled Map (TMX)", Holds::OneLevel, tiled::read_tmx),
    entry(Format::Svg, "svg", "Picture (SVG)", Holds::OneLevel, unsupported::refuse_markup),
    entry(Format::Json, "json", "Dungeon (JSON)", Holds::Pack, json::read),
    entry(Format::Ldtk, "ldtk", "LDtk Project", Holds::Pack, ldtk::read),
    entry(Format::Tmj, "tmj", "Tiled Map (TMJ)", Holds::OneLevel, tiled::read_tmj),
    entry(Format::Csv, "csv", "Spreadsheet (CSV)", Holds::OneLevel, text::read),
];

impl Format {
    /// By name, as lists show them.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut formats = TABLE.map(|entry| entry.format);
        formats.sort_by_key(|format| format.name());
        formats.into_iter()
    }

    fn entry(self) -> &'static Entry {
        TABLE.iter().find(|entry| entry.format == self).expect("every format is in the table")
    }

    pub fn extension(self) -> &'static str {
        self.entry().extension
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn holds_packs(self) -> bool {
        self.entry().holds == Holds::Pack
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::all().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// What a reader is given.
pub(super) struct Input<'a> {
    pub bytes: &'a [u8],
    /// Where files that the input names are looked for.
    pub folder: Option<&'a Path>,
    pub choices: &'a MapChoices,
    pub progress: &'a Progress,
    text: OnceCell<Decoded<'a>>,
}

impl<'a> Input<'a> {
    pub fn new(
        bytes: &'a [u8],
        folder: Option<&'a Path>,
        choices: &'a MapChoices,
        progress: &'a Progress,
    ) -> Self {
        Self { bytes, folder, choices, progress, text: OnceCell::new() }
    }

    /// Decoded once, by the first reader that wants text.
    pub fn text(&self) -> Result<&Decoded<'a>, Error> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let decoded = text::decode(self.bytes)?;
        Ok(self.text.get_or_init(|| decoded))
    }

    pub fn read(&self) -> Result<Vec<Reading>, Error> {
        let found = TABLE.iter().find_map(|entry| (entry.read)(self).transpose());
        found.unwrap_or_else(|| Err(unsupported::unknown_binary()))
    }
}
