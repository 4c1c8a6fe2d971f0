//! Tiled maps. A tile's integer property `hp` is its value, and a cell without one is a wall.
//!
//! TMX and TMJ are two spellings of one model, so each has a thin parser that gives the same tree.

mod art;
mod chunk;
mod geometry;
mod kinds;
mod layer;
mod linked;
mod map;
mod memory;
mod new_tmj;
mod new_tmx;
mod object;
mod project;
mod properties;
mod readings;
mod stack;
mod tile_values;
mod tileset;
mod tmj;
mod tmx;
mod tree;
mod unsaved;
pub(crate) mod update;
pub(crate) mod write;

use super::legend::MapChoices;
use super::{Error, Input, MapReading, Reading};
use crate::progress::Progress;
use kinds::MapKinds;
use map::Map;
pub(crate) use memory::{TileMemory, TilesTable};
use stack::Stack;
pub(crate) use tile_values::TileValues;
pub(crate) use tree::Dialect;
use tree::Node;
pub(crate) use unsaved::UnsavedTiles;

/// The dialect of the map in `text`, if it is a map.
pub(crate) fn dialect_of(text: &str) -> Option<Dialect> {
    let json = || tmj::is_map(text).is_ok_and(|is_map| is_map).then_some(Dialect::Json);
    tmx::is_map(text).then_some(Dialect::Xml).or_else(json)
}

/// Whether `text` is a map, a damaged one, or a tileset in JSON.
pub(super) fn is_tiled_file(text: &str) -> bool {
    // Looking for a word first saves parsing a large dungeon.
    tmx::is_map(text) || text.contains("\"tile") && tmj::is_map(text).unwrap_or(true)
}

fn parse(text: &str, dialect: Dialect) -> Result<Node<'_>, Error> {
    if dialect == Dialect::Xml { tmx::parse(text) } else { tmj::parse(text) }
}

fn read(input: &Input<'_>, dialect: Dialect) -> Result<Vec<Reading>, Error> {
    let root = parse(&input.text()?.content, dialect)?;
    let mut map = Map::new(&root, dialect, input.folder, input.progress)?;
    let mut choices = input.choices.clone();
    if choices.is_rereading {
        map.remembered.extend(choices.tiles.drain(..));
        // A tileset that is being written is no reason to ask about its tiles.
        map.check_tilesets(&map.values(&choices))?;
    }
    let mut readings = readings::of(&map, &choices, input.progress)?;
    let dependencies = map.dependencies();
    for reading in &mut readings {
        reading.dependencies.clone_from(&dependencies);
    }
    if let Some(table) = &choices.tiles_table {
        remember_tiles(&map, &choices, table, &mut readings, input.progress)?;
    }
    Ok(readings)
}

/// Gives each reading a memory of its tiles, and its cells their ids.
fn remember_tiles(
    map: &Map<'_>,
    choices: &MapChoices,
    table: &TilesTable,
    readings: &mut [Reading],
    progress: &Progress,
) -> Result<(), Error> {
    let values = map.values(choices);
    let kinds = MapKinds::of(map, &values)?;
    for reading in readings {
        if let Some(MapReading::Tiled(part)) = &reading.map
            && let Some(stack) = Stack::of(map, part.clone(), &values, &kinds)?
        {
            let grid = &mut reading.dungeon.grid;
            reading.tiles = Some(TileMemory::of_reading(map, &stack, table, grid, progress)?);
        }
    }
    Ok(())
}

pub(super) fn read_tmx(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    tmx::is_map(&input.text()?.content).then(|| read(input, Dialect::Xml)).transpose()
}

pub(super) fn read_tmj(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    tmj::is_map(&input.text()?.content)?.then(|| read(input, Dialect::Json)).transpose()
}
