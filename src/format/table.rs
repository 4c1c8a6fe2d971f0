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

/// A format's reader. It gives `None` when the input is in some other format.
type Reader = fn(&Input<'_>) -> Result<Option<Vec<Reading>>, Error>;

struct FormatRow {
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

const fn row(
    format: Format,
    extension: &'static str,
    name: &'static str,
    holds: Holds,
    read: Reader,
) -> FormatRow {
    FormatRow { format, extension, name, holds, read }
}

/// Every format. An input is offered to each reader in turn, and the last takes any text.
const TABLE: [FormatRow; 8] = [
    row(Format::Png, "png", "Picture (PNG)", Holds::Pack, png::read),
    row(Format::Html, "html", "Web Page (HTML)", Holds::Pack, page::read),
    row(Format::Tmx, "tmx", "Tiled Map (TMX)", Holds::OneLevel, tiled::read_tmx),
    row(Format::Svg, "svg", "Picture (SVG)", Holds::OneLevel, unsupported::refuse_markup),
    row(Format::Json, "json", "Dungeon (JSON)", Holds::Pack, json::read),
    row(Format::Ldtk, "ldtk", "LDtk Project", Holds::Pack, ldtk::read),
    row(Format::Tmj, "tmj", "Tiled Map (TMJ)", Holds::OneLevel, tiled::read_tmj),
    row(Format::Csv, "csv", "Spreadsheet (CSV)", Holds::OneLevel, text::read),
];

impl Format {
    /// Every format, in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut formats = TABLE.map(|row| row.format);
        formats.sort_by_key(|format| format.name());
        formats.into_iter()
    }

    fn row(self) -> &'static FormatRow {
        TABLE.iter().find(|row| row.format == self).expect("every format is in the table")
    }

    pub fn extension(self) -> &'static str {
        self.row().extension
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn holds_packs(self) -> bool {
        self.row().holds == Holds::Pack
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

    /// The input as text. It is decoded once, by the first reader that wants text.
    pub fn text(&self) -> Result<&Decoded<'a>, Error> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let decoded = text::decode(self.bytes)?;
        Ok(self.text.get_or_init(|| decoded))
    }

    pub fn read(&self) -> Result<Vec<Reading>, Error> {
        let found = TABLE.iter().find_map(|row| (row.read)(self).transpose());
        found.unwrap_or_else(|| Err(unsupported::unknown_binary()))
    }
}
