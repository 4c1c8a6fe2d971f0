//! Layers as cells: the topmost tile or tile object with a value wins.

use super::chunk::{Chunk, NUMBER_BITS, Place};
use super::kinds::MapKinds;
use super::map::{Layer, Map, TileObject, Values};
use crate::dungeon::{Cell, Grid, Occupant, Pos, Size};
use crate::format::legend::{Meaning, Part};
use crate::format::{Error, text};
use crate::progress::Progress;

/// The layers of one reading, and where the dungeon lies in the map.
pub(super) struct Stack<'m> {
    pub part: Part,
    /// The layers, from the bottom up.
    pub layers: Vec<&'m Layer<'m>>,
    pub values: &'m Values,
    pub kinds: &'m MapKinds<'m>,
    pub first: Place,
    pub size: Size,
}

impl Layer<'_> {
    pub fn has_values(&self, values: &Values) -> bool {
        self.uses
            .keys()
            .any(|number| values.get(number).is_some_and(|it| *it != Ok(Meaning::Decoration)))
            || self.objects().iter().any(|object| object.hp.is_some())
    }

    /// How many of its tiles have no value, and haven't been called decoration either.
    pub fn unvalued(&self, values: &Values) -> usize {
        self.deciding_uses()
            .iter()
            .filter(|(number, _)| !values.contains_key(number))
            .map(|(_, count)| count)
            .sum()
    }
}

impl<'m> Stack<'m> {
    /// The layers of `part`, or `None` when there is no such layer or it has no tiles.
    pub fn of(
        map: &'m Map<'m>,
        part: Part,
        values: &'m Values,
        kinds: &'m MapKinds<'m>,
    ) -> Result<Option<Self>, Error> {
        let layers: Vec<&Layer<'_>> = match &part {
            Part::Stack => map.layers.iter().filter(|layer| layer.is_visible).collect(),
            Part::Layer { name, nth, .. } => Vec::from_iter(
                map.layers.iter().filter(|it| it.is_tiles() && it.name() == name).nth(*nth),
            ),
        };
        // Where decoration is drawn doesn't matter, but a missing template might have had a value.
        for layer in layers.iter().filter(|layer| !layer.is_tiles() || layer.has_values(values)) {
            if let Some(fault) = &layer.fault {
                return Err(Error::content(fault).at(layer.described()));
            }
        }
        // Decoration around an infinite map's dungeon doesn't make that larger.
        let is_valued = |layer: &&Layer<'_>| layer.is_tiles() && layer.has_values(values);
        let valued: Vec<_> = layers.iter().copied().filter(is_valued).collect();
        let counts = |number: u32| values.get(&number) != Some(&Ok(Meaning::Decoration));
        let extent = if valued.is_empty() {
            map.extent(&layers, |_| true)
        } else {
            map.extent(&valued, counts)
        };
        let extent = extent.map_err(|error| match layers[..] {
            [only] => error.at(only.described()),
            _ => error,
        })?;
        Ok(extent.map(|(first, size)| Self { part, layers, values, kinds, first, size }))
    }

    pub fn pos_of(&self, place: Place) -> Option<Pos> {
        let [row, column] = [0, 1].map(|axis| usize::try_from(place[axis] - self.first[axis]).ok());
        Some(Pos::new(row?, column?)).filter(|&pos| self.size.contains(pos))
    }

    pub fn place_of(&self, pos: Pos) -> Place {
        [self.first[0] + pos.row as i64, self.first[1] + pos.column as i64]
    }

    /// The cell that a tile stands for, or `None` when what is under it counts.
    pub fn tile_cell(&self, tile: u32) -> Option<Result<Cell, String>> {
        let unvalued = if let Part::Layer { unvalued, .. } = self.part {
            unvalued
        } else {
            Meaning::Decoration
        };
        let number = Some(tile & NUMBER_BITS).filter(|&number| number != 0)?;
        match self.values.get(&number).cloned().unwrap_or(Ok(unvalued)) {
            Ok(Meaning::Cell(cell)) => Some(Ok(cell)),
            Ok(Meaning::Decoration) => None,
            Err(cause) => Some(Err(cause)),
        }
    }

    pub fn object_cell(&self, object: &TileObject<'_>) -> Option<Result<Cell, String>> {
        object.hp.as_deref().map(text::parse_typed).or_else(|| self.tile_cell(object.tile))
    }

    /// What a cell holds if this tile is on top, or `None` when what is under it counts.
    pub fn tile_occupant(&self, tile: u32) -> Option<Result<Occupant, String>> {
        Some(self.tile_cell(tile)?.map(|cell| self.kinds.tile_occupant(tile, cell)))
    }

    pub fn object_occupant(&self, object: &TileObject<'_>) -> Option<Result<Occupant, String>> {
        Some(self.object_cell(object)?.map(|cell| self.kinds.occupant(&object.class, cell)))
    }

    /// The dungeon's cells. One on which nothing has a value is a wall.
    pub fn grid(&self, progress: &Progress) -> Result<Grid, Error> {
        let mut grid = Grid::filled(self.size, Cell::WALL);
        for layer in &self.layers {
            progress.check()?;
            let runs = layer.chunks().iter().flat_map(Chunk::runs);
            let tiles = runs.filter_map(|(place, length, number)| {
                Some((place, length, self.tile_occupant(number)?))
            });
            let objects = layer
                .objects()
                .iter()
                .filter_map(|it| Some((it.place, 1, self.object_occupant(it)?)));
            for (place, length, occupant) in tiles.chain(objects) {
                let Some(pos) = self.pos_of(place) else { continue };
                let occupant = occupant.map_err(|cause| {
                    Error::content(format!("the hp of cell {pos}: {cause}")).at(layer.described())
                })?;
                let row = &mut grid.row_mut(pos.row)[pos.column..];
                let length = length.min(row.len());
                row[..length].fill(occupant.cell);
                if occupant.rank > 0 || grid.has_tags() {
                    for column in pos.column..pos.column + length {
                        grid.put(Pos::new(pos.row, column), occupant);
                    }
                }
            }
        }
        Ok(grid)
    }
}
