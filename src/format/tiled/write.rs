//! Writing a new map, with an embedded tileset that has a tile for each kind and value.

use std::io::{self, Write};

use serde::Serialize;

use super::properties::NewProperty;
use super::tree::Dialect;
use super::{new_tmj, new_tmx, properties};
use crate::dungeon::{Cell, Dungeon, Grid, Kind, Occupant, Picture, Pos, Size};
use crate::progress::Progress;

/// With more tiles than this, they are small and have no numbers.
const MOST_NUMBERED: usize = 4096;

/// A tileset of our own, and how its tiles lie in its picture.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct TileSheet {
    /// The tiles, by id. There is at least one.
    pub tiles: Vec<SheetTile>,
    pub columns: usize,
    /// The side of one tile, in pixels.
    pub side: usize,
    /// The name of the picture, which goes beside the map.
    pub picture: String,
}

/// A tile of our own, for a kind or for a value that has none.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SheetTile {
    pub cell: Cell,
    pub class: String,
    /// The art that is drawn on it, in place of its number.
    pub picture: Option<Picture>,
}

impl From<Cell> for SheetTile {
    fn from(cell: Cell) -> Self {
        Self { cell, class: String::new(), picture: None }
    }
}

impl From<&Kind> for SheetTile {
    fn from(kind: &Kind) -> Self {
        Self { cell: kind.cell, class: kind.name.clone(), picture: kind.picture.clone() }
    }
}

impl TileSheet {
    pub fn new(tiles: Vec<SheetTile>, picture: String) -> Self {
        let side = if tiles.len() <= MOST_NUMBERED { 48 } else { 8 };
        Self { columns: tiles.len().isqrt().max(8).min(tiles.len()), side, tiles, picture }
    }

    /// A tile for each kind and for each other value in use, in the order of their values. There is
    /// always one for 0, so that there is a floor to paint with.
    pub fn for_dungeon(Dungeon { grid, details }: &Dungeon, picture: String) -> Self {
        let mut needs_tile = vec![false; slot(Cell::LIMIT) + 1];
        needs_tile[slot(0)] = true;
        for value in grid.rows().flatten().filter_map(|cell| cell.value()) {
            needs_tile[slot(value)] = true;
        }
        for value in details.kinds.iter().filter_map(|kind| kind.cell.value()) {
            needs_tile[slot(value)] = false;
        }
        let values = (-Cell::LIMIT..=Cell::LIMIT).filter(|&value| needs_tile[slot(value)]);
        let mut tiles: Vec<SheetTile> = details.kinds.iter().map(Into::into).collect();
        tiles.extend(values.map(|value| SheetTile::from(Cell::clamped(value.into()))));
        tiles.sort_by_key(|tile| tile.cell.value());
        Self::new(tiles, picture)
    }

    pub fn size(&self) -> Size {
        Size::clamped(self.tiles.len().div_ceil(self.columns), self.columns)
    }

    /// The width and the height of its picture.
    pub fn pixels(&self) -> [usize; 2] {
        [self.size().columns() * self.side, self.size().rows() * self.side]
    }

    pub fn has_numbers(&self) -> bool {
        self.tiles.len() <= MOST_NUMBERED
    }

    /// The text of the tiles from the id `from` on, to go after the last tile of a tileset.
    pub(super) fn tiles_text(&self, from: usize, dialect: Dialect) -> io::Result<String> {
        let mut text = String::new();
        for tile in self.new_tiles().skip(from) {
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
        dialect: Dialect,
    ) -> io::Result<String> {
        Ok(match dialect {
            Dialect::Xml => format!("\n {}", new_tmx::tileset(self, name, first)),
            Dialect::Json => format!(",\n{}", new_tmj::tileset_text(self, name, first)?),
        })
    }

    pub(super) fn new_tiles(&self) -> impl Iterator<Item = NewTile<'_>> {
        self.tiles.iter().enumerate().map(|(id, tile)| {
            let class = (!tile.class.is_empty()).then_some(&*tile.class);
            NewTile { id, class, properties: [NewProperty::new("hp", hp_value(tile.cell))] }
        })
    }

    /// A function that gives the number of a cell's tile in a new map. A wall has none, which is 0.
    pub(super) fn numbering(&self) -> impl Fn(Occupant) -> i32 {
        // The first number of each value, and how many tiles it has.
        let mut runs = vec![(0, 0); slot(Cell::LIMIT) + 1];
        for (number, tile) in (1..).zip(&self.tiles) {
            let Some(value) = tile.cell.value() else { continue };
            let (first, count) = runs[slot(value)];
            runs[slot(value)] = (if count == 0 { number } else { first }, count + 1);
        }
        move |occupant| {
            let (first, count) = occupant.cell.value().map_or((0, 0), |value| runs[slot(value)]);
            let rank = i32::from(occupant.rank);
            if rank < count { first + rank } else { first }
        }
    }
}

/// The value of the property `hp` for a cell.
pub(super) fn hp_value(cell: Cell) -> serde_json::Value {
    cell.value().map_or("X".into(), Into::into)
}

/// The occupants of each row of `grid`.
pub(super) fn occupant_rows(
    grid: &Grid,
) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Occupant>> {
    let row = move |row| (0..grid.size().columns()).map(move |at| grid.occupant(Pos::new(row, at)));
    (0..grid.size().rows()).map(row)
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

/// Writes a new map. `sheet` is [`TileSheet::for_dungeon`].
pub(crate) fn write_map(
    dungeon: &Dungeon,
    sheet: &TileSheet,
    dialect: Dialect,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let properties = NewProperty::all_of(&properties::of(&dungeon.details)?);
    match dialect {
        Dialect::Xml => new_tmx::write(&dungeon.grid, &properties, sheet, out, progress),
        Dialect::Json => new_tmj::write(&dungeon.grid, &properties, sheet, out, progress),
    }
}
