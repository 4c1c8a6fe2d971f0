//! Changing the tiles of a tile layer, and the size of a map.

use std::collections::{BTreeMap, HashMap};

use super::markup::Markup;
use crate::dungeon::{Pos, Size};
use crate::format::Error;
use crate::format::tiled::chunk::{Chunk, Place};
use crate::format::tiled::map::{Content, Layer, Map};
use crate::format::tiled::stack::Stack;
use crate::format::tiled::tree::Dialect;
use crate::format::tiled::{new_tmj, new_tmx};

/// The side of the squares by which chunks are looked up, and the longest side of a new chunk.
const SQUARE: i64 = 16;

fn square_of(place: Place) -> Place {
    place.map(|index| index.div_euclid(SQUARE))
}

/// The rows and the columns of a chunk.
fn sides_of(chunk: &Chunk<'_>) -> Place {
    [chunk.size.rows() as i64, chunk.size.columns() as i64]
}

/// The places of a rectangle, row by row.
fn places(first: Place, [rows, columns]: Place) -> impl Iterator<Item = Place> {
    (0..rows).flat_map(move |row| (0..columns).map(move |at| [first[0] + row, first[1] + at]))
}

/// A layer as its tiles are being changed.
pub(super) struct LayerEdit<'m> {
    layer: &'m Layer<'m>,
    /// The indices of the chunks that reach into each square, if there are several.
    chunks_by_square: HashMap<Place, Vec<usize>>,
    /// Its chunks that have changed, by their index.
    changed: BTreeMap<usize, Vec<u32>>,
    /// The new tiles that lie in none of its chunks.
    added: BTreeMap<Place, u32>,
}

impl<'m> LayerEdit<'m> {
    pub fn new(layer: &'m Layer<'m>) -> Self {
        let mut chunks_by_square = HashMap::<Place, Vec<usize>>::new();
        if layer.chunks().len() > 1 {
            for (index, chunk) in layer.chunks().iter().enumerate() {
                let first = square_of(chunk.first);
                let last = square_of([0, 1].map(|it| chunk.first[it] + sides_of(chunk)[it] - 1));
                for square in places(first, [0, 1].map(|axis| last[axis] - first[axis] + 1)) {
                    chunks_by_square.entry(square).or_default().push(index);
                }
            }
        }
        Self { layer, chunks_by_square, changed: BTreeMap::new(), added: BTreeMap::new() }
    }

    /// The chunk that Tiled takes a place from, which is the last, and the index in that.
    fn find(&self, place: Place) -> Option<(usize, usize)> {
        let chunks = self.layer.chunks();
        let near = if chunks.len() == 1 {
            &[0][..]
        } else {
            self.chunks_by_square.get(&square_of(place))?
        };
        near.iter().rev().find_map(|&chunk| Some((chunk, chunks[chunk].index_of(place)?)))
    }

    /// The tile that was at `place`. Each cell is changed once at most.
    pub fn tile(&self, place: Place) -> u32 {
        self.find(place).map_or(0, |(chunk, index)| self.layer.chunks()[chunk].tiles[index])
    }

    /// Whether a tile can be put at `place`, and would take the place of none.
    pub fn is_free(&self, map: &Map<'_>, place: Place) -> bool {
        let has_room = map.is_infinite && !self.layer.chunks().is_empty();
        self.tile(place) == 0 && (has_room || self.find(place).is_some())
    }

    pub fn put(&mut self, place: Place, tile: u32) {
        if let Some((chunk, index)) = self.find(place) {
            let old = &self.layer.chunks()[chunk].tiles;
            if old[index] != tile {
                self.changed.entry(chunk).or_insert_with(|| old.clone())[index] = tile;
            }
        } else if tile != 0 {
            self.added.insert(place, tile);
        }
    }

    pub fn finish(mut self, map: &Map<'_>, markup: &mut Markup<'_>) -> Result<(), Error> {
        let chunks = self.layer.chunks();
        for (&index, tiles) in &self.changed {
            chunks[index].rewrite(tiles, chunks[index].size.columns(), &mut markup.splices)?;
        }
        while let Some((&place, _)) = self.added.first_key_value() {
            match chunks.last() {
                Some(last) if map.is_infinite => self.add_chunk(place, last, markup)?,
                _ => {
                    let layer = self.layer.described();
                    return Err(Error::content(format!("its {layer} doesn't reach every cell")));
                }
            }
        }
        Ok(())
    }

    /// Adds a chunk that holds `place`, in line with the `last` and of its size. It never overlaps
    /// another, whose tiles Tiled would erase.
    fn add_chunk(
        &mut self,
        place: Place,
        last: &Chunk<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let mut sides = sides_of(last).map(|side| side.min(SQUARE));
        let within = [0, 1].map(|axis| (place[axis] - last.first[axis]).rem_euclid(sides[axis]));
        let mut first = [0, 1].map(|axis| place[axis] - within[axis]);
        if places(first, sides).any(|place| self.find(place).is_some()) {
            (first, sides) = (place, [1, 1]);
        }
        let tiles = places(first, sides).map(|place| self.added.remove(&place).unwrap_or(0));
        let size = Size::clamped(sides[0] as usize, sides[1] as usize);
        let data = last.encoding.encode(&tiles.collect::<Vec<_>>(), size.columns())?;
        let first = [0, 1].map(|axis| first[axis] - self.layer.shift[axis]);
        let text = match markup.dialect {
            Dialect::Xml => new_tmx::chunk(first, size, &data),
            Dialect::Json => {
                format!(",\n{}", new_tmj::chunk_text(first, size, &data, last.encoding)?)
            }
        };
        markup.splices.insert_after(last.node.whole, text);
        Ok(())
    }
}

/// Whether all that is in a map lies on the cells of `stack`, and so moves with them.
pub(super) fn holds_only_cells(map: &Map<'_>, stack: &Stack<'_>) -> bool {
    let is_read = |layer: &Layer<'_>| stack.layers.iter().any(|it| std::ptr::eq(*it, layer));
    map.layers.iter().all(|layer| {
        let is_on_cells = match &layer.content {
            Content::Tiles(chunks) => {
                chunks.iter().all(|it| (it.first, it.size) == (stack.first, stack.size))
            }
            Content::Objects(objects, others) => {
                *others == 0 && objects.iter().all(|it| stack.pos_of(it.place).is_some())
            }
            Content::Image => false,
        };
        is_on_cells && (is_read(layer) || layer.uses.is_empty())
    })
}

/// Gives a finite map and its tile layers a new size. Their tiles stay where they are.
pub(super) fn resize(map: &Map<'_>, size: Size, markup: &mut Markup<'_>) -> Result<(), Error> {
    let mut nodes = vec![map.root];
    for layer in map.layers.iter().filter(|layer| layer.is_tiles()) {
        let [chunk] = layer.chunks() else {
            return Err(Error::content(format!("its {} has no cells", layer.described())));
        };
        let tile = |pos: Pos| {
            if chunk.size.contains(pos) { chunk.tiles[chunk.size.index(pos)] } else { 0 }
        };
        let tiles: Vec<u32> = size.region().positions().map(tile).collect();
        chunk.rewrite(&tiles, size.columns(), &mut markup.splices)?;
        nodes.push(layer.node);
    }
    for node in nodes {
        markup.splices.set(node, "width", size.columns());
        markup.splices.set(node, "height", size.rows());
    }
    Ok(())
}
