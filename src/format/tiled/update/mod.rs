//! Changing an existing map in place. Only the text of what differs is touched, so everything else
//! stays, whether we know of it or not.
//!
//! The map goes through a series of steps. After each that changes it, it is read again, so
//! that the next sees just what a reader would. The last reading is the check of the whole.

mod carry;
mod cells;
mod layers;
mod markup;
mod sheets;
mod steps;
mod supply;
mod tiles;
mod wanted;

use std::path::{Path, PathBuf};

use super::kinds::MapKinds;
use super::map::{Content, Map};
use super::memory::TileMemory;
use super::tile_values::TileValues;
use super::tree::Dialect;
use super::write::TileSheet;
use super::{dialect_of, parse, properties, readings};
use crate::dungeon::Dungeon;
use crate::format::legend::{MapChoices, Meaning};
use crate::format::{Error, Relation, text};
use crate::phrasing::{count, excerpt};
use crate::progress::Progress;
use steps::{Outcome, Steps};
pub(crate) use tiles::NewTileset;

/// The folder of the map, as far as its pictures go.
pub(crate) trait PictureFolder {
    /// A name that no file has.
    fn unused_name(&self) -> String;

    /// Whether the sheet's picture is just as we drew it.
    fn is_untouched(&self, sheet: &TileSheet) -> bool;
}

/// The folder of a map that is changed only in memory.
pub(crate) struct NoPictures;

impl PictureFolder for NoPictures {
    fn unused_name(&self) -> String {
        "unsaved.tiles.png".into()
    }

    fn is_untouched(&self, _: &TileSheet) -> bool {
        false
    }
}

/// A dungeon that is to be written into a map.
pub(crate) struct Update<'a> {
    pub dungeon: &'a Dungeon,
    pub relation: Relation,
    pub choices: &'a MapChoices,
    /// What the editor knows of this very map. Without it, the ids of the dungeon's tiles mean nothing.
    pub tiles: Option<&'a TileMemory>,
    pub folder: Option<&'a Path>,
    pub pictures: &'a dyn PictureFolder,
    pub progress: &'a Progress,
}

#[derive(Default)]
pub(crate) struct Updated {
    pub text: String,
    /// The pictures that have to be drawn for it.
    pub sheets: Vec<TileSheet>,
    /// The tilesets in other files that have to be changed for it.
    pub tilesets: Vec<NewTileset>,
    /// The other files that it is read from.
    pub dependencies: Vec<PathBuf>,
}

impl Update<'_> {
    /// Gives the map's new text. The error says why it can't, and what replacing it would lose.
    pub fn apply(&self, text: &str, dialect: Dialect) -> Result<Updated, String> {
        self.change(text, dialect).map_err(|cause| {
            match self.with_map(text, dialect, &[], |map| Ok(inventory(map))) {
                Ok(inventory) => format!("{cause}. Replacing it would lose {inventory}"),
                Err(cause) => {
                    format!("it can't be read ({cause}), so all that is in it would be lost")
                }
            }
        })
    }

    /// The dungeon and the values of its tiles, if it were saved and then read with new `meanings`.
    pub fn with_meanings(
        &self,
        bytes: &[u8],
        meanings: Vec<(String, Meaning)>,
    ) -> Result<(Dungeon, TileValues), Error> {
        let text = &text::decode(bytes)?.content;
        let dialect = dialect_of(text).ok_or_else(|| Error::content("it is no longer a map"))?;
        let saved = self.change(text, dialect)?;
        let choices = MapChoices {
            tiles: meanings,
            part: self.choices.part.clone(),
            ..MapChoices::default()
        };
        self.with_map(&saved.text, dialect, &saved.tilesets, |map| {
            let read = readings::of(map, &choices, self.progress)?.swap_remove(0).dungeon;
            let mut dungeon = Dungeon::new(read.grid, self.dungeon.details.clone());
            dungeon.details.kinds = read.details.kinds;
            dungeon.grid.copy_tiles(&self.dungeon.grid);
            let values = map.values(&choices);
            let new = TileValues::of(map, &values, &MapKinds::of(map, &values)?);
            // The tiles that saving would add are in no file yet.
            let old = self.tiles.map(|tiles| tiles.values.clone()).unwrap_or_default();
            Ok((dungeon, old.updated_from(&new)))
        })
    }

    fn change(&self, text: &str, dialect: Dialect) -> Result<Updated, Error> {
        let mut draft = Updated { text: text.into(), ..Updated::default() };
        let mut steps = None;
        loop {
            let outcome = self.with_map(&draft.text, dialect, &draft.tilesets, |map| {
                let steps = match &mut steps {
                    Some(steps) => steps,
                    None => steps.insert(Steps::new(self, map)?),
                };
                steps.go_on(map, &draft.text)
            })?;
            match outcome {
                Outcome::Changed(text, tilesets) => {
                    draft.text = text;
                    draft.tilesets.extend(tilesets);
                }
                Outcome::Done { sheets, dependencies } => {
                    return Ok(Updated { sheets, dependencies, ..draft });
                }
            }
        }
    }

    /// Reads a map, with `tilesets` in the place of their files, and hands it to `work`.
    fn with_map<T>(
        &self,
        text: &str,
        dialect: Dialect,
        tilesets: &[NewTileset],
        work: impl FnOnce(&Map<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let root = parse(text, dialect)?;
        let drafts = tilesets.iter().map(|it| (it.path.clone(), it.text.clone())).collect();
        work(&Map::with_drafts(&root, dialect, self.folder, drafts, self.progress)?)
    }
}

/// What is in a map besides its cells, as a phrase.
fn inventory(map: &Map<'_>) -> String {
    let list = |noun: &str, names: Vec<&str>| {
        let shown: Vec<_> = names.iter().take(6).map(|name| excerpt(name, 24)).collect();
        let more = if names.len() > shown.len() { ", …" } else { "" };
        (!names.is_empty())
            .then(|| format!("{} ({}{more})", count(names.len(), noun), shown.join(", ")))
    };
    let objects = map.layers.iter().map(|layer| match &layer.content {
        Content::Objects(tiles, others) => tiles.len() + others,
        _ => 0,
    });
    let parts = [
        list("layer", map.layers.iter().map(|layer| layer.name()).collect()),
        Some(objects.sum()).filter(|&objects| objects > 0).map(|objects| count(objects, "object")),
        list("tileset", map.tilesets.iter().map(|tileset| &*tileset.name).collect()),
        list(
            "property value",
            map.root
                .properties()
                .map(|(name, _)| name)
                .filter(|it| !properties::is_detail(it))
                .collect(),
        ),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + " and its tile size"
}
