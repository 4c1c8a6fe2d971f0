//! The tiles of unsaved work, as a recovery note keeps them. The dungeon's own file has no ids.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::memory::{CellTiles, TileMemory, TilesTable};
use super::tile_values::TileValues;
use crate::dungeon::{Cell, Grid, Invalid, Size, TilesId};

/// What is known of a map's tiles, and where the work has moved them. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub(crate) struct UnsavedTiles {
    pub memory: TileMemory,
    /// The cells of the work, of which only the ids count.
    pub grid: Grid,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    values: TileValues,
    table: Vec<CellTiles>,
    saved: Ids,
    unsaved: Ids,
}

/// The ids of a grid's cells in reading order, each with the number of cells in a row that have it.
#[derive(Serialize, Deserialize)]
struct Ids {
    rows: usize,
    columns: usize,
    runs: Vec<(u16, usize)>,
}

impl Ids {
    fn of(grid: &Grid) -> Self {
        let mut runs = Vec::<(u16, usize)>::new();
        for TilesId(id) in grid.size().region().positions().map(|pos| grid.tiles(pos)) {
            match runs.last_mut() {
                Some((last, length)) if *last == id => *length += 1,
                _ => runs.push((id, 1)),
            }
        }
        Self { rows: grid.size().rows(), columns: grid.size().columns(), runs }
    }

    fn into_grid(self) -> Result<Grid, Invalid> {
        let mut grid = Grid::filled(Size::new(self.rows, self.columns)?, Cell::ZERO);
        let ids = self.runs.into_iter().flat_map(|(id, length)| std::iter::repeat_n(id, length));
        for (pos, id) in grid.size().region().positions().zip(ids) {
            grid.set_tiles(pos, TilesId(id));
        }
        Ok(grid)
    }
}

impl From<UnsavedTiles> for Stored {
    fn from(UnsavedTiles { memory, grid }: UnsavedTiles) -> Self {
        Self {
            table: memory.table.iter().cloned().collect(),
            saved: Ids::of(&memory.grid),
            unsaved: Ids::of(&grid),
            values: memory.values,
        }
    }
}

impl TryFrom<Stored> for UnsavedTiles {
    type Error = Invalid;

    fn try_from(stored: Stored) -> Result<Self, Invalid> {
        let table = Arc::new(TilesTable::from_iter(stored.table));
        let memory = TileMemory::new(table, stored.values, stored.saved.into_grid()?);
        Ok(Self { memory, grid: stored.unsaved.into_grid()? })
    }
}
