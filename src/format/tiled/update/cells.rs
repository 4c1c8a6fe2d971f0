//! Changing the tiles of the cells that differ.

use std::collections::{BTreeMap, HashMap};

use super::supply::TileSupply;
use crate::dungeon::{Cell, Grid, Pos};
use crate::format::Error;
use crate::format::tiled::chunk::{NUMBER_BITS, Place};
use crate::format::tiled::map::{Layer, Map, TileObject};
use crate::format::tiled::stack::Stack;
use crate::format::tiled::tree::{Dialect, Splices};
use crate::format::tiled::{new_tmj, new_tmx};
use crate::progress::Progress;

/// The side of the chunks that are added to an infinite layer, as Tiled's own are.
const CHUNK_SIDE: i64 = 16;

/// A tile layer as it is being changed.
struct LayerEdit<'m> {
    layer: &'m Layer<'m>,
    /// Its chunks that have changed, by their index.
    changed: BTreeMap<usize, Vec<u32>>,
    /// Its new chunks, by their first cell.
    added: BTreeMap<Place, Vec<u32>>,
    /// The chunk that was found last. Cells come row by row, so the next is usually in it too.
    recent: usize,
}

impl LayerEdit<'_> {
    fn find(&mut self, place: Place) -> Option<(usize, usize)> {
        let chunks = self.layer.chunks();
        let mut order = (self.recent..chunks.len()).chain(0..self.recent);
        let found = order.find_map(|chunk| Some((chunk, chunks[chunk].index_of(place)?)))?;
        self.recent = found.0;
        Some(found)
    }

    /// The tile that was at `place`. Each cell is changed once at most.
    fn tile(&mut self, place: Place) -> u32 {
        self.find(place).map_or(0, |(chunk, index)| self.layer.chunks()[chunk].tiles[index])
    }

    /// Puts a tile at `place`, flipped as the old one was.
    fn put(&mut self, place: Place, number: u32) {
        let tile = if number == 0 { 0 } else { number | self.tile(place) & !NUMBER_BITS };
        if let Some((chunk, index)) = self.find(place) {
            let old = &self.layer.chunks()[chunk].tiles;
            self.changed.entry(chunk).or_insert_with(|| old.clone())[index] = tile;
        } else if tile != 0 {
            let [row, column] = place.map(|index| index.rem_euclid(CHUNK_SIDE));
            let tiles = self.added.entry([place[0] - row, place[1] - column]);
            let tiles = tiles.or_insert(vec![0; CHUNK_SIDE.pow(2) as usize]);
            tiles[(row * CHUNK_SIDE + column) as usize] = tile;
        }
    }

    fn finish(self, map: &Map<'_>, splices: &mut Splices<'_>) -> Result<(), Error> {
        let chunks = self.layer.chunks();
        for (index, tiles) in self.changed {
            chunks[index].rewrite(&tiles, chunks[index].size.columns(), splices)?;
        }
        for (first, tiles) in self.added {
            let no_room = || {
                Error::content(format!("its {} doesn't reach every cell", self.layer.described()))
            };
            let last = match chunks.last() {
                Some(last) if map.is_infinite => last,
                _ => return Err(no_room()),
            };
            let side = CHUNK_SIDE as usize;
            let data = last.encoding.encode(&tiles, side)?;
            let text = match map.dialect {
                Dialect::Xml => new_tmx::chunk(first, side, &data),
                Dialect::Json => {
                    format!(",\n{}", new_tmj::chunk_text(first, side, &data, last.encoding)?)
                }
            };
            splices.insert_after(last.node.whole, text);
        }
        Ok(())
    }
}

/// Something on a cell that has a value.
#[derive(Clone, Copy)]
enum Holder<'m> {
    /// A tile in the stack's layer at this index.
    Tile(usize),
    Object(&'m TileObject<'m>),
}

pub(super) fn rewrite(
    map: &Map<'_>,
    stack: &Stack<'_>,
    wanted: &Grid,
    supply: &mut TileSupply<'_>,
    splices: &mut Splices<'_>,
    progress: &Progress,
) -> Result<(), Error> {
    let present = stack.grid(progress)?;
    if present.size() != wanted.size() {
        return resize(map, stack, wanted, supply, splices);
    }
    let edit =
        |&layer| LayerEdit { layer, changed: BTreeMap::new(), added: BTreeMap::new(), recent: 0 };
    let mut edits: Vec<LayerEdit<'_>> = stack.layers.iter().map(edit).collect();
    let mut objects = HashMap::<(usize, Place), Vec<&TileObject<'_>>>::new();
    for (index, layer) in stack.layers.iter().enumerate() {
        for object in layer.objects() {
            objects.entry((index, object.place)).or_default().push(object);
        }
    }
    // A cell without a value gets its tile in the lowest layer that has values, if there is room.
    let mut homes: Vec<usize> =
        (0..edits.len()).filter(|&index| stack.layers[index].is_tiles()).collect();
    if homes.iter().any(|&index| stack.layers[index].has_values(stack.values)) {
        homes.retain(|&index| stack.layers[index].has_values(stack.values));
    }

    for pos in wanted.changed_cells(&present) {
        let place = stack.place_of(pos);
        let cell = wanted[pos];
        let mut holders = Vec::new();
        for (index, edit) in edits.iter_mut().enumerate() {
            holders
                .extend(stack.tile_cell(edit.tile(place)).map(|it| (Holder::Tile(index), it.ok())));
            let here = objects.get(&(index, place)).into_iter().flatten();
            holders.extend(
                here.filter_map(|&it| Some((Holder::Object(it), stack.object_cell(it)?.ok()))),
            );
        }
        let top = holders.pop().map(|(holder, _)| holder);
        // An infinite map ends where its tiles do, so there a wall needs one.
        let bare = (!supply.has(Cell::WALL) && !map.is_infinite).then_some(Cell::WALL);
        let beneath = holders.last().map_or(bare, |&(_, cell)| cell);
        match top {
            Some(Holder::Tile(index)) if beneath == Some(cell) => edits[index].put(place, 0),
            Some(Holder::Tile(index)) => edits[index].put(place, supply.tile_for(cell)),
            Some(Holder::Object(object)) => set_object(object, cell, supply, splices),
            None => {
                let free = homes.iter().find(|&&index| edits[index].tile(place) == 0);
                if let Some(&index) = free.or(homes.first()) {
                    edits[index].put(place, supply.tile_for(cell));
                }
            }
        }
    }
    edits.into_iter().try_for_each(|edit| edit.finish(map, splices))
}

/// Changes an object's value. It keeps its name and all its other properties.
fn set_object(
    object: &TileObject<'_>,
    cell: Cell,
    supply: &mut TileSupply<'_>,
    splices: &mut Splices<'_>,
) {
    let properties = object.node.child("properties").into_iter().flat_map(|list| &list.children);
    match properties.into_iter().find(|it| it.text("name").eq_ignore_ascii_case("hp")) {
        Some(own) if !cell.is_wall() => splices.set(own, "value", cell),
        _ => splices.set(object.node, "gid", supply.tile_for(cell) | object.tile & !NUMBER_BITS),
    }
}

/// Gives a map of one layer a new size. With more, there is no telling where their contents go.
fn resize(
    map: &Map<'_>,
    stack: &Stack<'_>,
    wanted: &Grid,
    supply: &mut TileSupply<'_>,
    splices: &mut Splices<'_>,
) -> Result<(), Error> {
    let size = wanted.size();
    let ([layer], false) = (&map.layers[..], map.is_infinite) else {
        return Err(Error::content(format!("it is {}, and the dungeon is {size}", stack.size)));
    };
    let [chunk] = layer.chunks() else { return Err(Error::content("its layer has no cells")) };
    let tile = |pos: Pos| {
        let old = chunk.index_of(stack.place_of(pos)).map(|index| chunk.tiles[index]);
        match old.filter(|&old| stack.tile_cell(old).unwrap_or(Ok(Cell::WALL)) == Ok(wanted[pos])) {
            Some(old) => old,
            None if wanted[pos].is_wall() && !supply.has(Cell::WALL) => 0,
            None => supply.tile_for(wanted[pos]),
        }
    };
    chunk.rewrite(
        &size.region().positions().map(tile).collect::<Vec<_>>(),
        size.columns(),
        splices,
    )?;
    for node in [map.root, layer.node] {
        splices.set(node, "width", size.columns());
        splices.set(node, "height", size.rows());
    }
    Ok(())
}
