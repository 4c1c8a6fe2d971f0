//! Painting cells: changing the topmost tile or tile object that has a value.

use std::collections::HashMap;

use super::layers::LayerEdit;
use super::markup::Markup;
use super::supply::TileSupply;
use super::wanted::Wanted;
use crate::dungeon::{Cell, Occupant, Pos};
use crate::format::Error;
use crate::format::tiled::chunk::{NUMBER_BITS, Place};
use crate::format::tiled::geometry;
use crate::format::tiled::map::{Map, TileObject};
use crate::format::tiled::stack::Stack;
use crate::format::tiled::tileset::class_of;

/// Something on a cell that has a value.
#[derive(Clone, Copy)]
enum Holder<'m> {
    /// A tile in the stack's layer at this index.
    Tile(usize),
    Object(&'m TileObject<'m>),
}

/// The writer of the cells that differ.
pub(super) struct Painter<'a> {
    map: &'a Map<'a>,
    stack: &'a Stack<'a>,
    wanted: &'a Wanted<'a>,
    supply: TileSupply<'a>,
    edits: Vec<LayerEdit<'a>>,
    /// The objects of each layer on each cell.
    objects: HashMap<(usize, Place), Vec<&'a TileObject<'a>>>,
    /// The layers in which a cell without a value may get its tile, from the bottom up.
    homes: Vec<usize>,
}

impl<'a> Painter<'a> {
    pub fn new(
        map: &'a Map<'a>,
        stack: &'a Stack<'a>,
        wanted: &'a Wanted<'a>,
        supply: TileSupply<'a>,
    ) -> Self {
        let mut objects = HashMap::<_, Vec<_>>::new();
        for (index, layer) in stack.layers.iter().enumerate() {
            for object in layer.objects() {
                objects.entry((index, object.place)).or_default().push(object);
            }
        }
        let mut homes: Vec<usize> =
            (0..stack.layers.len()).filter(|&index| stack.layers[index].is_tiles()).collect();
        if homes.iter().any(|&index| stack.layers[index].has_values(stack.values)) {
            homes.retain(|&index| stack.layers[index].has_values(stack.values));
        }
        let edits = stack.layers.iter().map(|layer| LayerEdit::new(layer)).collect();
        Self { map, stack, wanted, supply, edits, objects, homes }
    }

    /// What has a value at `place`, from the bottom up, with what it holds unless its `hp` is bad.
    fn holders(&self, place: Place) -> Vec<(Holder<'a>, Option<Occupant>)> {
        let mut holders = Vec::new();
        let occupant =
            |class, cell: Result<Cell, String>| Some(self.wanted.occupant(class, cell.ok()?));
        for (index, edit) in self.edits.iter().enumerate() {
            let tile = edit.tile(place);
            if let Some(cell) = self.stack.tile_cell(tile) {
                let class = self.map.class_of(tile & NUMBER_BITS);
                holders.push((Holder::Tile(index), occupant(class, cell)));
            }
            for &object in self.objects.get(&(index, place)).into_iter().flatten() {
                if let Some(cell) = self.stack.object_cell(object) {
                    holders.push((Holder::Object(object), occupant(&object.class, cell)));
                }
            }
        }
        holders
    }

    /// Makes a cell hold what the dungeon's does.
    pub fn paint(&mut self, pos: Pos, markup: &mut Markup<'_>) {
        let (place, occupant) = (self.stack.place_of(pos), self.wanted.grid.occupant(pos));
        let mut holders = self.holders(place);
        let top = holders.pop();
        // An infinite map ends where its tiles do, so there a wall needs one.
        let needs_no_tile = !self.supply.has(Cell::WALL.into()) && !self.map.is_infinite;
        let bare = needs_no_tile.then_some(Cell::WALL.into());
        let beneath = holders.last().map_or(bare, |&(_, occupant)| occupant);
        match top {
            Some((Holder::Tile(index), _)) if beneath == Some(occupant) => {
                self.edits[index].put(place, 0)
            }
            Some((Holder::Tile(index), old)) => {
                let tile = self.supply.tile_for(occupant);
                let is_floor = holders.is_empty() && old.is_some_and(|it| it.cell == Cell::ZERO);
                let above = if is_floor { self.usual_layer(tile, place) } else { None };
                self.edits[above.map_or(index, |above| above.max(index))].put(place, tile);
            }
            Some((Holder::Object(object), _)) => self.set_object(object, occupant, markup),
            None => {
                let free = self.homes.iter().find(|&&it| self.edits[it].is_free(self.map, place));
                if let Some(&index) = free.or(self.homes.first()) {
                    self.edits[index].put(place, self.supply.tile_for(occupant));
                }
            }
        }
    }

    /// Gives a wall that has no tile at all the map's own tile for one, if there is such a tile.
    pub fn draw_wall(&mut self, pos: Pos, markup: &mut Markup<'_>) {
        let place = self.stack.place_of(pos);
        if self.supply.has(Cell::WALL.into()) && self.edits.iter().all(|it| it.tile(place) == 0) {
            self.paint(pos, markup);
        }
    }

    /// The layer that has most of `tile`, if it is free at `place`. The floor then stays beneath.
    fn usual_layer(&self, tile: u32, place: Place) -> Option<usize> {
        let uses = |&index: &usize| Some((self.stack.layers[index].uses.get(&tile)?, index));
        let (_, index) = self.homes.iter().filter_map(uses).max()?;
        self.edits[index].is_free(self.map, place).then_some(index)
    }

    /// Changes what an object stands for. It keeps its place, its name and its other properties.
    fn set_object(&mut self, object: &TileObject<'_>, occupant: Occupant, markup: &mut Markup<'_>) {
        let (node, cell) = (object.node, occupant.cell);
        let old_cell = self.stack.object_cell(object).and_then(Result::ok).unwrap_or(cell);
        let is_its_name = |name: &str| {
            name == object.class || name == self.wanted.name_of(&object.class, old_cell)
        };
        let is_customised = object.hp.is_some() || object.has_own_class(self.map);
        let name = self.wanted.kind_of(occupant).map(|kind| &*kind.name);
        let keeps_tile = match name {
            Some(name) => is_customised && (is_its_name(name) || !self.supply.has(occupant)),
            None => object.hp.is_some() && !cell.is_wall(),
        };
        if keeps_tile {
            markup.set_hp(node, cell);
        } else {
            let tile = self.supply.tile_for(occupant);
            markup.set_number(node, "gid", tile);
            let position = self.map.position_for(object, &self.supply.shape_of(tile), object.place);
            markup.set_position(node, object.pose.position, position);
            if geometry::size(node, ["width", "height"]).is_none() {
                markup.set_number(node, "width", object.pose.size[0]);
                markup.set_number(node, "height", object.pose.size[1]);
            }
            // An `hp` from a template can only be overridden.
            let has_template = node.attribute("template").is_some();
            if object.hp.is_some() && (has_template || !markup.remove_hp(node)) {
                markup.set_hp(node, cell);
            }
        }
        if let Some(name) = name {
            let is_first_of_value = object.class.is_empty() && occupant.rank == 0;
            let keeps_class = keeps_tile || object.has_own_class(self.map);
            if keeps_class && !is_its_name(name) && !is_first_of_value {
                markup.set_class(node, name);
            }
        }
    }

    /// Writes the changes. Returns the name of the picture of a tileset that has been added.
    pub fn finish(self, markup: &mut Markup<'_>) -> Result<Option<String>, Error> {
        for edit in self.edits {
            edit.finish(self.map, markup)?;
        }
        self.supply.finish(&mut markup.splices)
    }
}

impl TileObject<'_> {
    /// Whether its class would stay if it had another tile.
    fn has_own_class(&self, map: &Map<'_>) -> bool {
        class_of(self.node).is_some() || self.class != map.class_of(self.tile & NUMBER_BITS)
    }
}
