//! A map's kinds, and which of them each tile and tile object stands for.
//!
//! A kind is a class together with a value, so several tiles can be variants of one kind.

use std::collections::{HashMap, HashSet};

use super::chunk::NUMBER_BITS;
use super::map::{Map, TileObject, Values};
use super::properties;
use crate::dungeon::{Cell, Kind, Occupant};
use crate::format::{Error, text};

/// The kinds of a map: those that it stores, and then the classes in use, by tile number.
pub(super) struct MapKinds<'m> {
    map: &'m Map<'m>,
    pub list: Vec<Kind>,
    /// What a cell holds for each of `list`.
    occupants: Vec<Occupant>,
    /// The index of the kind that each class is at each value.
    indices: HashMap<(&'m str, Cell), usize>,
    /// The tile whose art each kind has.
    art_tiles: Vec<Option<u32>>,
    /// The lowest of the user's own tiles that has each class.
    class_tiles: HashMap<&'m str, u32>,
}

/// A tile or a tile object that has a class and a value.
#[derive(Clone, Copy)]
struct Source<'m> {
    class: &'m str,
    cell: Cell,
    number: u32,
    is_used: bool,
    /// Whether it is an object, whose tile may be of another class or value.
    is_object: bool,
}

impl<'m> Source<'m> {
    fn key(&self) -> (&'m str, Cell) {
        (self.class, self.cell)
    }
}

/// Those in use first, and otherwise in an order that doesn't depend on where they are.
fn sources<'m>(map: &'m Map<'m>, values: &Values) -> Vec<Source<'m>> {
    let cell_of = |number: u32| values.get(&number)?.as_ref().ok()?.cell();
    let tile_layers = map.layers.iter().filter(|layer| layer.is_tiles());
    let used: HashSet<u32> = tile_layers.flat_map(|layer| layer.uses.keys().copied()).collect();
    let tile = |&number: &u32| {
        let (class, is_used) = (map.class_of(number), used.contains(&number));
        Some(Source { class, cell: cell_of(number)?, number, is_used, is_object: false })
    };
    let object = |object: &'m TileObject<'m>| {
        let number = object.tile & NUMBER_BITS;
        let cell = match &object.hp {
            Some(hp) => text::parse_typed(hp).ok()?,
            None => cell_of(number)?,
        };
        Some(Source { class: &object.class, cell, number, is_used: true, is_object: true })
    };
    let objects = map.layers.iter().flat_map(|layer| layer.objects()).filter_map(object);
    let all = values.keys().filter_map(tile).chain(objects);
    let mut sources: Vec<_> = all.filter(|it| !it.class.is_empty() && !it.cell.is_wall()).collect();
    // An object with an `hp` of its own leaves the plain name to its tile.
    let is_exception = |it: &Source<'_>| cell_of(it.number) != Some(it.cell);
    sources.sort_by_key(|it| (!it.is_used, is_exception(it), it.number, it.class, it.cell.bits()));
    sources
}

/// The class of a kind that was given a number to tell it from another: `Goblin` for `Goblin 2`.
fn without_number(name: &str) -> Option<&str> {
    let (class, number) = name.rsplit_once(' ')?;
    number.parse::<u16>().is_ok().then_some(class)
}

impl<'m> MapKinds<'m> {
    pub fn of(map: &'m Map<'m>, values: &Values) -> Result<Self, Error> {
        let sources = sources(map, values);
        let mut kinds = Self {
            map,
            list: properties::read(map.root)?.kinds,
            occupants: Vec::new(),
            indices: HashMap::new(),
            art_tiles: Vec::new(),
            class_tiles: HashMap::new(),
        };
        kinds.match_stored(&sources);
        kinds.add_new(&sources);
        kinds.occupants = Kind::occupants(&kinds.list);
        kinds.find_art(sources);
        Ok(kinds)
    }

    /// Finds the lowest of the user's own tiles for each kind and each class. Whether a tile is in
    /// use plays no part, so that painting never changes a kind's picture.
    fn find_art(&mut self, mut sources: Vec<Source<'m>>) {
        sources.retain(|it| self.map.tileset_of(it.number).is_some_and(|set| !set.is_ours()));
        sources.sort_by_key(|source| (source.is_object, source.number));
        self.art_tiles = vec![None; self.list.len()];
        for source in sources {
            self.class_tiles.entry(source.class).or_insert(source.number);
            if let Some(&index) = self.indices.get(&source.key()) {
                self.art_tiles[index].get_or_insert(source.number);
            }
        }
    }

    /// The tile whose art the kind at `index` has. Where it has only tiles of ours, that is one of
    /// its class with another value.
    pub fn art_tile(&self, index: usize) -> Option<u32> {
        self.art_tiles[index].or_else(|| self.art_tile_of_class(&self.list[index].name))
    }

    pub fn art_tile_of_class(&self, class: &str) -> Option<u32> {
        self.class_tiles.get(class).copied()
    }

    /// Finds the class of each stored kind, by the surest sign first.
    fn match_stored(&mut self, sources: &[Source<'m>]) {
        let mut by_class = HashMap::<&str, Vec<Source<'m>>>::new();
        let mut used_by_cell = HashMap::<Cell, Vec<Source<'m>>>::new();
        for &source in sources {
            by_class.entry(source.class).or_default().push(source);
            if source.is_used {
                used_by_cell.entry(source.cell).or_default().push(source);
            }
        }
        let namesakes = |kind: &Kind| {
            let numbered = || by_class.get(without_number(&kind.name)?);
            by_class.get(&*kind.name).or_else(numbered).into_iter().flatten().copied()
        };
        let mut unmatched: Vec<usize> = (0..self.list.len()).collect();
        unmatched.retain(|&index| {
            let kind = self.list[index].clone();
            !self.claim(index, namesakes(&kind).filter(|it| it.cell == kind.cell))
        });
        // Its `hp` has been changed in Tiled. A spare tile of ours may just have been left behind.
        let map = self.map;
        let is_ours = |number: u32| map.tileset_of(number).is_some_and(|it| it.is_ours());
        unmatched.retain(|&index| {
            let kind = self.list[index].clone();
            !self.claim(index, namesakes(&kind).filter(|it| it.is_used || !is_ours(it.number)))
        });
        // It has been renamed. Earlier releases knew a kind by its value, and left the class alone.
        for index in unmatched {
            let cell = self.list[index].cell;
            if self.list.iter().filter(|kind| kind.cell == cell).count() == 1 {
                self.claim(index, used_by_cell.get(&cell).into_iter().flatten().copied());
            }
        }
    }

    /// Gives a kind the first of `candidates` that has none, and returns whether there was one.
    fn claim(&mut self, index: usize, mut candidates: impl Iterator<Item = Source<'m>>) -> bool {
        let Some(source) = candidates.find(|it| !self.indices.contains_key(&it.key())) else {
            return false;
        };
        self.indices.insert(source.key(), index);
        self.list[index].cell = source.cell;
        true
    }

    /// Adds a kind for each class in use that has none, as far as there is room.
    fn add_new(&mut self, sources: &[Source<'m>]) {
        let classes: HashSet<&str> = sources.iter().map(|source| source.class).collect();
        let mut names: HashSet<String> = self.list.iter().map(|kind| kind.name.clone()).collect();
        for source in sources.iter().filter(|source| source.is_used) {
            if self.list.len() == Kind::LIMIT || self.indices.contains_key(&source.key()) {
                continue;
            }
            let mut name = source.class.to_owned();
            let mut number = 1;
            while names.contains(&name) || number > 1 && classes.contains(&*name) {
                number += 1;
                name = format!("{} {number}", source.class);
            }
            names.insert(name.clone());
            self.indices.insert(source.key(), self.list.len());
            self.list.push(Kind::new(name, source.cell));
        }
    }

    /// The index of the kind that a class is at a value. One that is not in use may be none.
    pub fn index_of(&self, class: &str, cell: Cell) -> Option<usize> {
        self.indices.get(&(class, cell)).copied()
    }

    /// What a cell holds, if its value comes from something of this class.
    pub fn occupant(&self, class: &str, cell: Cell) -> Occupant {
        self.index_of(class, cell).map_or(cell.into(), |index| self.occupants[index])
    }

    /// What a cell holds, if its value comes from this tile, which may be flipped.
    pub fn tile_occupant(&self, tile: u32, cell: Cell) -> Occupant {
        if self.indices.is_empty() {
            return cell.into();
        }
        self.occupant(self.map.class_of(tile & NUMBER_BITS), cell)
    }
}
