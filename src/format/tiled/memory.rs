//! What the editor remembers of an open map, so that its cells take their tiles wherever they go.
//!
//! Each different set of tiles on a cell gets a [`TilesId`], which the grid carries. Tiles are known
//! by their keys and ids are never reused, so one in the undo history outlasts any change to the map.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chunk::{NUMBER_BITS, Place};
use super::map::{Layer, Map, TileObject};
use super::stack::Stack;
use super::tile_values::TileValues;
use crate::dungeon::{Grid, Pos, TilesId};
use crate::progress::{Cancelled, Progress};

/// The most cells whose earlier tiles are kept in mind after a reload.
const MOST_REDRAWN: usize = 1 << 20;

/// A tile, known in a way that survives Tiled's renumbering.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct KeyedTile {
    key: String,
    flips: u32,
}

impl KeyedTile {
    fn new(map: &Map<'_>, tile: u32) -> Self {
        Self { key: map.key_of(tile & NUMBER_BITS), flips: tile & !NUMBER_BITS }
    }

    /// Its number with its flips, if the map still has it.
    pub fn in_map(&self, map: &Map<'_>) -> Option<u32> {
        Some(map.number_of(&self.key)? | self.flips)
    }
}

/// A tile object as it was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct StoredObject {
    /// The key of its layer.
    pub layer: String,
    pub text: String,
    pub tile: KeyedTile,
    pub place: Place,
}

/// All that is drawn on one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct CellTiles {
    /// Its tiles, each after the key of its layer.
    pub tiles: Vec<(String, KeyedTile)>,
    pub objects: Vec<StoredObject>,
}

/// What each [`TilesId`] stands for. It only ever grows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TilesTable {
    /// The id of each is its index plus one.
    list: Vec<Arc<CellTiles>>,
    ids: HashMap<Arc<CellTiles>, TilesId>,
}

impl FromIterator<CellTiles> for TilesTable {
    fn from_iter<I: IntoIterator<Item = CellTiles>>(all: I) -> Self {
        let mut table = Self::default();
        for tiles in all {
            table.id_of(tiles);
        }
        table
    }
}

impl TilesTable {
    /// The tiles, in the order of their ids.
    pub(super) fn iter(&self) -> impl Iterator<Item = &CellTiles> {
        self.list.iter().map(|tiles| &**tiles)
    }

    pub(super) fn get(&self, id: TilesId) -> Option<&CellTiles> {
        Some(self.list.get(usize::from(id.0).checked_sub(1)?)?)
    }

    pub(super) fn is_full(&self) -> bool {
        self.list.len() == usize::from(u16::MAX)
    }

    /// The id of these tiles, or the default if they are new and there is no room.
    fn id_of(&mut self, tiles: CellTiles) -> TilesId {
        if let Some(&id) = self.ids.get(&tiles) {
            return id;
        }
        if self.is_full() {
            return TilesId::default();
        }
        let tiles = Arc::new(tiles);
        self.list.push(tiles.clone());
        let id = TilesId(self.list.len() as u16);
        self.ids.insert(tiles, id);
        id
    }

    /// Gives each cell of `grid`, which was read from `stack`, the id of its tiles.
    fn label(
        &mut self,
        map: &Map<'_>,
        stack: &Stack<'_>,
        grid: &mut Grid,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let layers = carried_layers(map, stack);
        let mut objects = HashMap::<Place, Vec<StoredObject>>::new();
        for (key, layer) in &layers {
            for object in layer.objects() {
                objects.entry(object.place).or_default().push(StoredObject::new(map, key, object));
            }
        }
        let keyed = |tiles: &[u32]| {
            let present = layers.iter().zip(tiles).filter(|(_, tile)| **tile != 0);
            present.map(|((key, _), &tile)| (key.clone(), KeyedTile::new(map, tile))).collect()
        };
        let mut known = HashMap::<Vec<u32>, TilesId>::new();
        for row in 0..stack.size.rows() {
            progress.check()?;
            let cells = tiles_of_row(stack, &layers, row);
            for (column, tiles) in cells.chunks(layers.len().max(1)).enumerate() {
                let pos = Pos::new(row, column);
                let id = if let Some(objects) = objects.remove(&stack.place_of(pos)) {
                    self.id_of(CellTiles { tiles: keyed(tiles), objects })
                } else if let Some(&id) = known.get(tiles) {
                    id
                } else if known.len() < usize::from(u16::MAX) {
                    let id = self.id_of(CellTiles { tiles: keyed(tiles), objects: Vec::new() });
                    known.insert(tiles.to_vec(), id);
                    id
                } else {
                    TilesId::default()
                };
                grid.set_tiles(pos, id);
            }
        }
        Ok(())
    }
}

impl StoredObject {
    fn new(map: &Map<'_>, layer: &str, object: &TileObject<'_>) -> Self {
        let tile = KeyedTile::new(map, object.tile);
        Self { layer: layer.into(), text: object.node.whole.into(), tile, place: object.place }
    }
}

/// The tiles of each cell of a row in turn, with one for each of `layers`.
fn tiles_of_row(stack: &Stack<'_>, layers: &[(String, &Layer<'_>)], row: usize) -> Vec<u32> {
    let mut tiles = vec![0; stack.size.columns() * layers.len()];
    let [row, _] = stack.place_of(Pos::new(row, 0));
    for (index, (_, layer)) in layers.iter().enumerate() {
        for chunk in layer.chunks() {
            let Some(start) = chunk.index_of([row, chunk.first[1]]) else { continue };
            let own = &chunk.tiles[start..][..chunk.size.columns()];
            for (column, &tile) in (chunk.first[1]..).zip(own) {
                if let Some(pos) = stack.pos_of([row, column]) {
                    tiles[pos.column * layers.len() + index] = tile;
                }
            }
        }
    }
    tiles
}

/// The layers whose contents move with the cells, each after a key by which it is known again.
/// One that doesn't reach every cell would have no room for some tiles, so it stays as it is.
pub(super) fn carried_layers<'m>(map: &Map<'_>, stack: &Stack<'m>) -> Vec<(String, &'m Layer<'m>)> {
    let corners = [Pos::new(0, 0), stack.size.goal()].map(|pos| stack.place_of(pos));
    let reaches_all = |layer: &Layer<'_>| {
        let reaches = |place| layer.chunks().iter().any(|chunk| chunk.index_of(place).is_some());
        !layer.is_tiles() || map.is_infinite || corners.into_iter().all(reaches)
    };
    let mut namesakes = HashMap::<&str, usize>::new();
    let mut layers = Vec::new();
    for &layer in &stack.layers {
        let nth = namesakes.entry(layer.name()).or_default();
        *nth += 1;
        // Layers have had ids since Tiled 1.2.
        let key = match layer.node.text("id") {
            "" => format!("{}:{nth}", layer.name()),
            id => id.to_owned(),
        };
        if reaches_all(layer) {
            layers.push((key, layer));
        }
    }
    layers
}

/// The map as it was last read or saved. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileMemory {
    pub table: Arc<TilesTable>,
    /// What its tiles stand for. In a save, it is what they are to stand for.
    pub values: TileValues,
    /// The cells, of which only the ids count.
    pub(super) grid: Grid,
    /// The ids that cells had before Tiled drew on them. To undo a reload is not to move them.
    redrawn: Arc<HashSet<(Pos, TilesId)>>,
}

impl TileMemory {
    pub(super) fn new(table: Arc<TilesTable>, values: TileValues, grid: Grid) -> Self {
        Self { table, values, grid, redrawn: Arc::default() }
    }

    /// Gives the cells of `grid` their ids, from a copy of `table` to which the new ones are added.
    pub(super) fn of_reading(
        map: &Map<'_>,
        stack: &Stack<'_>,
        table: &TilesTable,
        grid: &mut Grid,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut table = table.clone();
        table.label(map, stack, grid, progress)?;
        let values = TileValues::of(map, stack.values, stack.kinds);
        Ok(Self::new(Arc::new(table), values, grid.clone()))
    }

    /// The memory of a reload, which follows on from this one.
    pub fn reloaded_as(&self, new: Self) -> Self {
        let mut redrawn = HashSet::new();
        let (before, after) = (&self.grid, &new.grid);
        if before.size() == after.size() {
            redrawn.clone_from(&self.redrawn);
            let changed = after.changed_region(before).into_iter().flat_map(|it| it.positions());
            let changed = changed.filter(|&pos| before.tiles(pos) != after.tiles(pos));
            let room = MOST_REDRAWN - redrawn.len();
            redrawn.extend(changed.take(room).map(|pos| (pos, before.tiles(pos))));
        }
        Self { redrawn: Arc::new(redrawn), ..new }
    }

    pub fn with_values(&self, values: TileValues) -> Self {
        Self { values, ..self.clone() }
    }

    /// The memory once `grid` has been saved.
    pub fn saved(&self, grid: &Grid) -> Self {
        let mut redrawn = HashSet::new();
        if self.grid.size() == grid.size() {
            for &(pos, id) in self.redrawn.iter() {
                if !self.has_moved(pos, grid.tiles(pos)) {
                    redrawn.extend([(pos, id), (pos, self.grid.tiles(pos))]);
                }
            }
        }
        let redrawn = Arc::new(redrawn.into_iter().take(MOST_REDRAWN).collect());
        Self { grid: grid.clone(), redrawn, ..self.clone() }
    }

    /// Whether a cell with this id has come to `pos` from somewhere else. `pos` is within its grid.
    pub(super) fn has_moved(&self, pos: Pos, id: TilesId) -> bool {
        self.grid.tiles(pos) != id && !self.redrawn.contains(&(pos, id))
    }

    /// Whether every cell that has tiles in the map is somewhere in `grid`.
    pub(super) fn is_all_in(&self, grid: &Grid) -> bool {
        let mut lacking = vec![0_i64; usize::from(u16::MAX) + 1];
        for (grid, change) in [(&self.grid, 1), (grid, -1)] {
            for pos in grid.size().region().positions() {
                lacking[usize::from(grid.tiles(pos).0)] += change;
            }
        }
        !self.table.is_full() && lacking[1..].iter().all(|&cells| cells <= 0)
    }
}
