//! Tiled maps. A tile's integer property `hp` is its value, and an empty tile is a wall.
//!
//! TMX and TMJ are two spellings of one model, so each has a thin parser that fills in a [`Map`].

mod tiles;
mod tmj;
mod tmx;
pub(crate) mod write;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::{Error, Input, MAX_READINGS, Origin, Reading, text};
use crate::dungeon::{Cell, Details, Dungeon, Grid, Hp, Pos};
use crate::phrasing::{count, excerpt};
use crate::progress::Progress;
use tiles::{Chunk, Tiles};

/// Each value as text, which is all that TMX has.
type Properties = BTreeMap<String, String>;
/// The `hp` property of each tile that has one, by the tile's number within its tileset.
type Tileset = Vec<(u32, String)>;

#[derive(Default)]
struct Map {
    is_infinite: bool,
    properties: Properties,
    /// Each with the number that its first tile has in the map.
    tilesets: Vec<(u32, TilesetSource)>,
    layers: Vec<Layer>,
}

enum TilesetSource {
    Embedded(Tileset),
    File(String),
}

struct Layer {
    name: String,
    chunks: Vec<Chunk>,
}

pub(super) fn read_tmx(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &input.text()?.content;
    tmx::is_map(text).then(|| tmx::parse(text)?.readings(input.folder, input.progress)).transpose()
}

pub(super) fn read_tmj(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &input.text()?.content;
    let read = || tmj::parse_map(text)?.readings(input.folder, input.progress);
    tmj::is_map(text)?.then(read).transpose()
}

fn load_tileset(source: &str, folder: Option<&Path>) -> Result<Tileset, Error> {
    let name = excerpt(source, 120);
    let missing = |cause: &dyn std::fmt::Display| {
        Error::content(format!(
            "the tileset {name} can't be read ({cause}). Put it where the map expects it, or \
             choose Embed Tileset in Tiled's Tilesets panel and save the map again"
        ))
    };
    let path = folder.ok_or_else(|| missing(&"the map did not come from a file"))?.join(source);
    // A map can name any path, and reading a pipe or a device might never end.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(missing(&"it is not a file"));
    }
    let bytes = super::load(&path).map_err(|cause| missing(&cause))?;
    let parse = || match &text::decode(&bytes)?.content {
        xml if xml.trim_start().starts_with('<') => tmx::parse_tileset(xml),
        json => tmj::parse_tileset(json),
    };
    parse().map_err(|error| error.at(format!("in the tileset {name}")))
}

impl Map {
    /// The cell for each tile number. A bad `hp` is reported only where a layer uses the tile.
    fn hp_by_tile(
        &mut self,
        folder: Option<&Path>,
    ) -> Result<HashMap<u32, Result<Cell, String>>, Error> {
        if self.tilesets.len() > MAX_READINGS {
            return Err(Error::content(format!(
                "the map is past the limit of {MAX_READINGS} tilesets"
            )));
        }
        self.tilesets.sort_by_key(|&(first, _)| first);
        let mut cells = HashMap::new();
        let mut end = u32::MAX;
        for (first, source) in self.tilesets.drain(..).rev() {
            let tileset = match source {
                TilesetSource::Embedded(tileset) => tileset,
                TilesetSource::File(source) => load_tileset(&source, folder)?,
            };
            // An external tileset may have grown into the numbers of the next since the map was saved.
            let own = tileset
                .iter()
                .map(|(id, hp)| (first.saturating_add(*id), hp))
                .filter(|&(tile, _)| tile < end);
            cells.extend(own.map(|(tile, hp)| (tile, text::parse_typed(hp))));
            end = first;
        }
        Ok(cells)
    }

    fn details(&self) -> Result<Details, Error> {
        let text = |name: &str| self.properties.get(name).cloned().unwrap_or_default();
        let start_hp = self.properties.get("start_hp").map(|hp| Hp::new(hp.parse().unwrap_or(0)));
        Ok(Details {
            title: text("title"),
            author: text("author"),
            notes: text("notes"),
            puzzle: text("puzzle") == "true",
            start_hp: start_hp
                .transpose()
                .map_err(|cause| Error::from(cause).at("the map property start_hp"))?,
            ..Details::default()
        })
    }

    fn readings(
        mut self,
        folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<Vec<Reading>, Error> {
        let (cells, details) = (self.hp_by_tile(folder)?, self.details()?);
        if self.layers.is_empty() {
            return Err(Error::content(
                "the map has no tile layer; add one with Layer > New > Tile Layer",
            ));
        } else if self.layers.len() > MAX_READINGS {
            return Err(Error::content(format!(
                "the map is past the limit of {MAX_READINGS} tile layers"
            )));
        }
        let (mut readings, mut only_walls) = (Vec::new(), Vec::new());
        let (mut budget, mut layers_read) = (super::MAX_INPUT, 0);
        for layer in &self.layers {
            let name = format!("layer “{}”", excerpt(&layer.name, 40));
            let tiles = Tiles::assemble(&layer.chunks, self.is_infinite, &mut budget, progress);
            let Some(tiles) = tiles.map_err(|error| error.at(&name))? else { continue };
            let found = LayerCells::new(&tiles, &cells).map_err(|error| error.at(&name))?;
            let reading = |unknown: Cell, note: Option<String>| {
                let dungeon = Dungeon::new(found.grid(unknown), details.clone());
                Reading::new(
                    dungeon,
                    Origin::Imported,
                    &format!("Tiled map, {name}"),
                    note.as_slice(),
                )
            };
            layers_read += usize::from(found.with_hp > 0);
            let unknown = count(found.without_hp, "tile");
            match (found.with_hp, found.without_hp) {
                (0, 0) => only_walls.push(reading(Cell::WALL, None)),
                (0, _) => {}
                (_, 0) => readings.push(reading(Cell::WALL, None)),
                _ => readings.extend([(Cell::ZERO, "0"), (Cell::WALL, "walls")].map(
                    |(cell, word)| {
                        reading(cell, Some(format!("{unknown} without hp read as {word}")))
                    },
                )),
            }
        }
        if let skipped @ 1.. = self.layers.len() - layers_read {
            let note = format!("; {} without hp skipped", count(skipped, "layer"));
            readings.iter_mut().for_each(|reading| reading.summary += &note);
        }
        if readings.is_empty() && only_walls.len() == self.layers.len() && !cells.is_empty() {
            readings = only_walls;
        }
        if readings.is_empty() {
            return Err(Error::content(
                "no tile on the map has an hp property. In Tiled, edit the tileset, select each \
                 tile, and add an int property named hp: negative for damage, positive for healing",
            ));
        }
        Ok(readings)
    }
}

/// A layer whose tiles have been looked up.
struct LayerCells<'a> {
    tiles: &'a Tiles,
    cells: &'a HashMap<u32, Result<Cell, String>>,
    with_hp: usize,
    without_hp: usize,
}

impl<'a> LayerCells<'a> {
    fn new(tiles: &'a Tiles, cells: &'a HashMap<u32, Result<Cell, String>>) -> Result<Self, Error> {
        let mut layer = Self { tiles, cells, with_hp: 0, without_hp: 0 };
        for pos in tiles.size.region().positions() {
            match tiles.at(pos).map(|tile| cells.get(&tile)) {
                None => {}
                Some(None) => layer.without_hp += 1,
                Some(Some(Ok(_))) => layer.with_hp += 1,
                Some(Some(Err(cause))) => {
                    return Err(Error::content(format!("the hp of cell {pos}: {cause}")));
                }
            }
        }
        Ok(layer)
    }

    fn grid(&self, without_hp: Cell) -> Grid {
        let cell = |pos: Pos| match self.tiles.at(pos).map(|tile| self.cells.get(&tile)) {
            None => Cell::WALL,
            Some(Some(&Ok(cell))) => cell,
            Some(_) => without_hp,
        };
        Grid::from_fn(self.tiles.size, cell)
    }
}
