//! Giving cells the tiles and the tile objects that their ids stand for.

use std::collections::{HashMap, HashSet};

use super::layers::LayerEdit;
use super::markup::{ItemChange, Markup};
use crate::dungeon::{Pos, TilesId};
use crate::format::Error;
use crate::format::tiled::chunk::Place;
use crate::format::tiled::geometry::{self, Projection};
use crate::format::tiled::map::{Layer, Map, TileObject};
use crate::format::tiled::memory::{CellTiles, StoredObject, TilesTable, carried_layers};
use crate::format::tiled::parse;
use crate::format::tiled::stack::Stack;

/// [`CellTiles`] in the numbers that the map has now.
struct Numbered<'a> {
    /// A tile for each of the carried layers.
    tiles: Vec<u32>,
    /// Each object with the index of its layer, and its tile.
    objects: Vec<(usize, &'a StoredObject, u32)>,
}

/// An object on its way to a cell.
struct Arrival<'a> {
    object: &'a StoredObject,
    tile: u32,
    place: Place,
}

/// The writer of whole cells.
pub(super) struct Carrier<'a> {
    map: &'a Map<'a>,
    stack: &'a Stack<'a>,
    table: &'a TilesTable,
    layers: Vec<(String, &'a Layer<'a>)>,
    edits: Vec<LayerEdit<'a>>,
    numbered: HashMap<TilesId, Option<Numbered<'a>>>,
    /// The objects that come to each layer.
    arrivals: Vec<Vec<Arrival<'a>>>,
    /// Each place that has objects, and what becomes of them.
    fates: HashMap<Place, Fate>,
}

/// What becomes of the objects on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stay,
    /// They stay, unless their cell arrives somewhere else.
    MayLeave,
    Leave,
}

impl<'a> Carrier<'a> {
    pub fn new(map: &'a Map<'a>, stack: &'a Stack<'a>, table: &'a TilesTable) -> Self {
        let layers = carried_layers(map, stack);
        let objects = layers.iter().flat_map(|(_, layer)| layer.objects());
        Self {
            map,
            stack,
            table,
            edits: layers.iter().map(|(_, layer)| LayerEdit::new(layer)).collect(),
            numbered: HashMap::new(),
            arrivals: layers.iter().map(|_| Vec::new()).collect(),
            fates: objects.map(|object| (object.place, Fate::Stay)).collect(),
            layers,
        }
    }

    /// Has every object leave its cell, also one that is outside the dungeon by now.
    pub fn take_up_all_objects(&mut self) {
        for fate in self.fates.values_mut() {
            *fate = Fate::Leave;
        }
    }

    /// Gives a cell the tiles of `id`, and returns whether that is one whose tiles the map has.
    pub fn put(&mut self, pos: Pos, id: TilesId) -> bool {
        let place = self.stack.place_of(pos);
        let numbered = self.numbered.entry(id).or_insert_with(|| {
            self.table.get(id).and_then(|tiles| numbered(self.map, &self.layers, tiles))
        });
        if let Some(fate @ Fate::Stay) = self.fates.get_mut(&place) {
            *fate = if numbered.is_some() { Fate::Leave } else { Fate::MayLeave };
        }
        let Some(numbered) = numbered else { return false };
        for (edit, &tile) in self.edits.iter_mut().zip(&numbered.tiles) {
            edit.put(place, tile);
        }
        for &(layer, object, tile) in &numbered.objects {
            self.arrivals[layer].push(Arrival { object, tile, place });
        }
        true
    }

    /// Removes the tiles of a cell.
    pub fn clear(&mut self, pos: Pos) {
        for edit in &mut self.edits {
            edit.put(self.stack.place_of(pos), 0);
        }
    }

    pub fn finish(mut self, markup: &mut Markup<'_>) -> Result<(), Error> {
        for edit in std::mem::take(&mut self.edits) {
            edit.finish(self.map, markup)?;
        }
        let mut ids = ObjectIds::of(self.map);
        for ((_, layer), arrivals) in self.layers.iter().zip(&self.arrivals) {
            self.move_objects(layer, arrivals, &mut ids, markup)?;
        }
        if ids.next != ids.first_next {
            markup.splices.set(self.map.root, "nextobjectid", ids.next);
        }
        Ok(())
    }

    /// An object that has left its cell keeps its id and its place in the list. Any other is a copy.
    fn move_objects(
        &self,
        layer: &Layer<'_>,
        arrivals: &[Arrival<'_>],
        ids: &mut ObjectIds,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let fate = |object: &TileObject<'_>| self.fates[&object.place];
        let mut loose = HashMap::<u64, Vec<&TileObject<'_>>>::new();
        for object in layer.objects().iter().rev().filter(|it| fate(it) != Fate::Stay) {
            loose.entry(object.node.number("id")?).or_default().push(object);
        }
        let mut changes = Vec::<ItemChange<'_>>::new();
        let mut added = Vec::new();
        for arrival in arrivals {
            let text = &arrival.object.text;
            let node = parse(text, self.map.dialect)?;
            let mut moved = Markup::new(text, self.map.dialect);
            moved.splices.set(&node, "gid", arrival.tile);
            let shift = [0, 1].map(|axis| arrival.place[axis] - arrival.object.place[axis]);
            let position = geometry::point(&node, ["x", "y"]);
            let shifted = Projection::of(self.map.root).shifted(position, shift);
            moved.set_position(&node, position, shifted);
            let id = node.number("id")?;
            if let Some(old) = loose.get_mut(&id).and_then(Vec::pop) {
                changes.push((old.node, Some(moved.splices.finish())));
            } else {
                moved.splices.set(&node, "id", ids.take(id));
                added.push(moved.splices.finish());
            }
        }
        let gone = loose.into_values().flatten().filter(|it| fate(it) == Fate::Leave);
        changes.extend(gone.map(|object| (object.node, None)));
        if !changes.is_empty() || !added.is_empty() {
            markup.change_items(layer.node, "objects", changes, &added);
        }
        Ok(())
    }
}

/// `None` if the map has lost one of the tiles or their layers.
fn numbered<'a>(
    map: &Map<'_>,
    layers: &[(String, &Layer<'_>)],
    cell: &'a CellTiles,
) -> Option<Numbered<'a>> {
    let index_of = |key: &str, is_tiles: bool| {
        layers.iter().position(|(own, layer)| own == key && layer.is_tiles() == is_tiles)
    };
    let mut tiles = vec![0; layers.len()];
    for (layer, tile) in &cell.tiles {
        tiles[index_of(layer, true)?] = tile.in_map(map)?;
    }
    let object =
        |it: &'a StoredObject| Some((index_of(&it.layer, false)?, it, it.tile.in_map(map)?));
    Some(Numbered { tiles, objects: cell.objects.iter().map(object).collect::<Option<_>>()? })
}

/// The ids of a map's objects, of which no two may be alike.
struct ObjectIds {
    taken: HashSet<u64>,
    next: u64,
    first_next: u64,
}

impl ObjectIds {
    fn of(map: &Map<'_>) -> Self {
        let objects = map.layers.iter().flat_map(|layer| layer.node.items("object", "objects"));
        let taken: HashSet<u64> = objects.filter_map(|object| object.number("id").ok()).collect();
        let after_last = taken.iter().max().map_or(1, |last| last.saturating_add(1));
        let next = after_last.max(map.root.number("nextobjectid").unwrap_or(0));
        Self { taken, next, first_next: next }
    }

    /// The id that is `wanted` if that is free, and otherwise a new one.
    fn take(&mut self, wanted: u64) -> u64 {
        let id = if self.taken.contains(&wanted) { self.next } else { wanted };
        self.taken.insert(id);
        self.next = self.next.max(id.saturating_add(1));
        id
    }
}
