//! Giving values to the tiles of a map that has none of its own.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Error;
use super::png::Thumbnail;
use super::tiled::TilesTable;
use crate::dungeon::Cell;
use crate::phrasing::{count, excerpt};

/// The most keys in a refusal. Nobody types more, and a map can have a million.
const MOST_KEYS_LISTED: usize = 10_000;

/// What a tile stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Meaning {
    Cell(Cell),
    /// What lies under it counts.
    Decoration,
}

impl Meaning {
    pub fn cell(self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

impl std::str::FromStr for Meaning {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_decoration = text.trim().eq_ignore_ascii_case("decoration");
        if is_decoration {
            Ok(Self::Decoration)
        } else {
            super::text::parse_typed(text).map(Self::Cell)
        }
    }
}

impl TryFrom<String> for Meaning {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Meaning> for String {
    fn from(meaning: Meaning) -> Self {
        if let Meaning::Cell(cell) = meaning { cell.to_string() } else { "decoration".into() }
    }
}

/// Which of a map's layers make the dungeon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    /// All that are visible. The topmost tile with a value wins.
    Stack,
    /// The `nth` of those with this name, in which tiles without a value mean `unvalued`.
    Layer { name: String, nth: usize, unvalued: Meaning },
}

/// When a reader gives a [`Legend`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Asking {
    #[default]
    Never,
    IfNeeded,
    Always,
}

/// What the user has said about how a map is to be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MapChoices {
    /// Meanings, each under a tile's number or class, or an IntGrid value's number or name. The
    /// last for a key stands.
    pub tiles: Vec<(String, Meaning)>,
    /// The layers to read. If they are given there is just that reading, and tiles that still have
    /// no value are decoration.
    pub part: Option<Part>,
    #[serde(skip)]
    pub asking: Asking,
    /// The reading to decode, if there are too many cells to decode them all. Counted from 1.
    #[serde(skip)]
    pub pick: Option<std::num::NonZero<usize>>,
    /// Whether `tiles` were chosen for an earlier reading, so that a tile's own `hp` may be newer.
    #[serde(skip)]
    pub is_rereading: bool,
    /// The ids that a Tiled map's cells have had. Without it they get none.
    #[serde(skip)]
    pub tiles_table: Option<Arc<TilesTable>>,
}

impl MapChoices {
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty() && self.part.is_none()
    }

    pub(super) fn meaning(&self, key: &str) -> Option<Meaning> {
        self.tiles.iter().rfind(|(given, _)| given == key && !key.is_empty()).map(|&(_, it)| it)
    }

    pub(super) fn asks_about(&self, legend: &[LegendEntry]) -> bool {
        self.asking == Asking::Always && !legend.is_empty()
            || self.asking == Asking::IfNeeded && legend.iter().any(|entry| entry.meaning.is_none())
    }
}

/// The tiles that a map uses.
pub(crate) type Legend = Vec<LegendEntry>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LegendEntry {
    /// What [`MapChoices`] know it by, even if the map is renumbered.
    pub key: String,
    pub number: u32,
    /// A class or an identifier. It may be empty.
    pub name: String,
    pub count: usize,
    pub meaning: Option<Meaning>,
    /// Whether it lies in the lowest layer that has values, where decoration would be a wall.
    pub is_ground: bool,
    pub picture: Option<Thumbnail>,
}

/// The error for tiles without values. `advice` is what can be done in the map's own editor.
pub(super) fn refusal(problem: &str, legend: &[LegendEntry], advice: &str) -> Error {
    let lacking: Vec<_> = legend.iter().filter(|entry| entry.meaning.is_none()).collect();
    let mut uses = HashMap::<u32, usize>::new();
    for entry in legend {
        *uses.entry(entry.number).or_default() += 1;
    }
    let key = |entry: &&LegendEntry| {
        // In LDtk, each layer numbers its values from 1.
        let is_shared = uses[&entry.number] > 1;
        let key = if is_shared { excerpt(&entry.key, 120) } else { entry.number.to_string() };
        match &*entry.name {
            "" => format!("{key} ({})", count(entry.count, "cell")),
            name => format!("{key} or {} ({})", excerpt(name, 30), count(entry.count, "cell")),
        }
    };
    let mut keys: Vec<_> = lacking.iter().take(MOST_KEYS_LISTED).map(key).collect();
    if lacking.len() > keys.len() {
        keys.push(format!("and {} more", lacking.len() - keys.len()));
    }
    Error::content(format!(
        "{problem}. Give each a number, X or decoration with --tile KEY=VALUE, or {advice}. \
         The keys are {}",
        keys.join(", ")
    ))
}
