//! Writing a new map, with an embedded tileset that has one tile for each value in use.

use std::io::{self, Write};

use serde::Serialize;

use super::properties::NewProperty;
use super::tree::Dialect;
use super::{new_tmj, new_tmx, properties};
use crate::dungeon::{Cell, Dungeon, Grid, Kind, Size};
use crate::progress::Progress;

/// With more tiles than this, they are small and have no numbers.
const MOST_NUMBERED: usize = 4096;

/// A tileset of our own, and how its tiles lie in its picture.
#[derive(Clone)]
pub(crate) struct TileSheet {
    /// The value of each tile, by id. There is at least one.
    pub cells: Vec<Cell>,
    pub columns: usize,
    /// The side of one tile, in pixels.
    pub side: usize,
    /// The name of the picture, which goes beside the map.
    pub picture: String,
}

impl TileSheet {
    pub fn new(cells: Vec<Cell>, picture: String) -> Self {
        let side = if cells.len() <= MOST_NUMBERED { 48 } else { 8 };
        Self { columns: cells.len().isqrt().max(8).min(cells.len()), side, cells, picture }
    }

    /// A tile for each value in `grid`, and always one for 0, so that there is a floor to paint with.
    pub fn for_grid(grid: &Grid, picture: String) -> Self {
        let mut used = vec![false; slot(Cell::LIMIT) + 1];
        used[slot(0)] = true;
        for value in grid.rows().flatten().filter_map(|cell| cell.value()) {
            used[slot(value)] = true;
        }
        let values = (-Cell::LIMIT..=Cell::LIMIT).filter(|&value| used[slot(value)]);
        Self::new(values.map(|value| Cell::clamped(value.into())).collect(), picture)
    }

    pub fn size(&self) -> Size {
        Size::clamped(self.cells.len().div_ceil(self.columns), self.columns)
    }

    /// The width and the height of its picture.
    pub fn pixels(&self) -> [usize; 2] {
        [self.size().columns() * self.side, self.size().rows() * self.side]
    }

    pub fn has_numbers(&self) -> bool {
        self.cells.len() <= MOST_NUMBERED
    }

    /// The text of the tiles from the id `from` on, to go after the last tile of a tileset.
    pub(super) fn tiles_text(
        &self,
        from: usize,
        kinds: &[Kind],
        dialect: Dialect,
    ) -> io::Result<String> {
        let mut text = String::new();
        for tile in self.tiles(kinds).skip(from) {
            match dialect {
                Dialect::Xml => text += &new_tmx::tile(&tile),
                Dialect::Json => text.extend([",\n", &serde_json::to_string(&tile)?]),
            }
        }
        Ok(text)
    }

    /// The text of the whole tileset, to go after the last tileset of a map.
    pub(super) fn tileset_text(
        &self,
        name: &str,
        first: u32,
        kinds: &[Kind],
        dialect: Dialect,
    ) -> io::Result<String> {
        Ok(match dialect {
            Dialect::Xml => format!("\n {}", new_tmx::tileset(self, name, first, kinds)),
            Dialect::Json => format!(",\n{}", new_tmj::tileset_text(self, name, first, kinds)?),
        })
    }

    pub(super) fn tiles<'a>(&self, kinds: &'a [Kind]) -> impl Iterator<Item = NewTile<'a>> {
        self.cells.iter().enumerate().map(|(id, &cell)| {
            let hp = cell.value().map_or("X".into(), Into::into);
            let class = Kind::of(kinds, cell.into()).map(|kind| &*kind.name);
            NewTile { id, class, properties: [NewProperty::new("hp", hp)] }
        })
    }

    /// A function that gives the number of a cell's tile in a new map. A wall has none, which is 0.
    pub(super) fn numbering(&self) -> impl Fn(&Cell) -> i32 {
        let mut numbers = vec![0; slot(Cell::LIMIT) + 1];
        for (number, cell) in (1..).zip(&self.cells) {
            numbers[slot(cell.value().unwrap_or(0))] = number;
        }
        move |cell| cell.value().map_or(0, |value| numbers[slot(value)])
    }
}

#[derive(Serialize)]
pub(super) struct NewTile<'a> {
    pub id: usize,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub class: Option<&'a str>,
    pub properties: [NewProperty; 1],
}

/// The index of `value` in a list of all values.
fn slot(value: i32) -> usize {
    (value + Cell::LIMIT) as usize
}

/// Writes a new map. `sheet` has a tile for every value of the dungeon.
pub(crate) fn write_map(
    dungeon: &Dungeon,
    sheet: &TileSheet,
    dialect: Dialect,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let properties = NewProperty::all_of(&properties::of(&dungeon.details)?);
    match dialect {
        Dialect::Xml => new_tmx::write(dungeon, &properties, sheet, out, progress),
        Dialect::Json => new_tmj::write(dungeon, &properties, sheet, out, progress),
    }
}
