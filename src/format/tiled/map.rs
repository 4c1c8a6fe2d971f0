//! A map's layers and tilesets, and what each tile in it means.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::chunk::{Chunk, NUMBER_BITS, Place};
use super::properties;
use super::tileset::{Tileset, class_of, hp_among};
use super::tree::{Dialect, Node};
use crate::dungeon::Size;
use crate::format::legend::{MapChoices, Meaning};
use crate::format::{Error, MAX_INPUT, MAX_READINGS, text};
use crate::phrasing::excerpt;
use crate::progress::Progress;

const MOST_TILES: usize = 100_000_000;
/// The most different tiles in a map. Each costs a lookup and a line of a dialog, and our own maps
/// can have one for every value.
const MOST_TILES_IN_USE: usize = 1_000_000;

pub(super) struct Map<'a> {
    pub root: &'a Node<'a>,
    pub dialect: Dialect,
    pub is_infinite: bool,
    /// The tilesets, in the order of their first tiles.
    pub tilesets: Vec<Tileset>,
    /// The layers from the bottom up, out of their groups.
    pub layers: Vec<Layer<'a>>,
    /// What was chosen for tiles when the map was last saved, by their keys.
    pub remembered: BTreeMap<String, Meaning>,
}

pub(super) struct Layer<'a> {
    pub node: &'a Node<'a>,
    pub is_visible: bool,
    pub content: Content<'a>,
    /// How often it has each tile, by number.
    pub uses: BTreeMap<u32, usize>,
}

pub(super) enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    /// The objects that are visible tiles, and how many others there are.
    Objects(Vec<TileObject<'a>>, usize),
    Image,
}

pub(super) struct TileObject<'a> {
    pub node: &'a Node<'a>,
    /// The cell that its middle is in.
    pub place: Place,
    /// The tile number with its flips.
    pub tile: u32,
    /// The object's own `hp`, which outranks its tile's.
    pub hp: Option<String>,
    /// The object's own class, or else its tile's.
    pub class: String,
}

/// What a tile stands for. A bad `hp` is reported only where a layer uses the tile.
pub(super) type Values = HashMap<u32, Result<Meaning, String>>;

impl Layer<'_> {
    pub fn name(&self) -> &str {
        self.node.text("name")
    }

    pub fn described(&self) -> String {
        format!("layer “{}”", excerpt(self.name(), 40))
    }

    pub fn chunks(&self) -> &[Chunk<'_>] {
        if let Content::Tiles(chunks) = &self.content { chunks } else { &[] }
    }

    pub fn objects(&self) -> &[TileObject<'_>] {
        if let Content::Objects(objects, _) = &self.content { objects } else { &[] }
    }

    pub fn is_tiles(&self) -> bool {
        matches!(self.content, Content::Tiles(_))
    }
}

impl<'a> Map<'a> {
    pub fn new(
        root: &'a Node<'a>,
        dialect: Dialect,
        folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        if let shape @ ("hexagonal" | "staggered") = root.text("orientation") {
            return Err(Error::content(format!(
                "this is a {shape} map, whose cells have other neighbours than right and down; only \
                 orthogonal and isometric maps can be read"
            )));
        }
        if root.items("tileset", "tilesets").count() > MAX_READINGS {
            return Err(Error::content(format!(
                "the map is past the limit of {MAX_READINGS} tilesets"
            )));
        }
        let mut bytes_left = MAX_INPUT;
        let tilesets = root
            .items("tileset", "tilesets")
            .map(|node| Tileset::of(node, folder, &mut bytes_left));
        let mut map = Self {
            root,
            dialect,
            is_infinite: matches!(root.text("infinite"), "1" | "true"),
            tilesets: tilesets.collect::<Result<_, _>>()?,
            layers: Vec::new(),
            remembered: properties::remembered(root),
        };
        map.tilesets.sort_by_key(|tileset| tileset.first);
        let mut tiles_left = MOST_TILES;
        map.add_layers(root, true, [0.0; 2], &mut tiles_left, progress)?;
        match map.layers.iter().filter(|layer| layer.is_tiles()).count() {
            0 => Err(Error::content(
                "the map has no tile layer; add one with Layer > New > Tile Layer",
            )),
            1..=MAX_READINGS => Ok(map),
            _ => Err(Error::content(format!(
                "the map is past the limit of {MAX_READINGS} tile layers"
            ))),
        }
    }

    fn add_layers(
        &mut self,
        group: &'a Node<'a>,
        is_visible: bool,
        offset: [f64; 2],
        room: &mut usize,
        progress: &Progress,
    ) -> Result<(), Error> {
        for node in &group.child("layers").unwrap_or(group).children {
            progress.check()?;
            let is_visible = is_visible && !node.is_hidden();
            let own_offset =
                ["offsetx", "offsety"].map(|name| node.number::<f64>(name).unwrap_or(0.0));
            let offset = [offset[0] + own_offset[0], offset[1] + own_offset[1]];
            let mut layer =
                Layer { node, is_visible, content: Content::Image, uses: BTreeMap::new() };
            let mut uses = HashMap::<u32, usize>::new();
            match if node.name.is_empty() { node.text("type") } else { &node.name } {
                "group" => {
                    self.add_layers(node, is_visible, offset, room, progress)?;
                    continue;
                }
                "layer" | "tilelayer" => {
                    let chunks = Chunk::all_of(node, self.dialect, room)
                        .map_err(|error| error.at(layer.described()))?;
                    for (_, length, number) in chunks.iter().flat_map(Chunk::runs) {
                        *uses.entry(number).or_default() += length;
                        if uses.len() > MOST_TILES_IN_USE {
                            return Err(Error::content(
                                "the map is past the limit of 1,000,000 different tiles",
                            ));
                        }
                    }
                    layer.content = Content::Tiles(chunks);
                }
                "objectgroup" => {
                    let all = || node.items("object", "objects");
                    let tiles: Vec<_> =
                        all().filter_map(|object| self.tile_object(object, offset)).collect();
                    for object in &tiles {
                        *uses.entry(object.tile & NUMBER_BITS).or_default() += 1;
                    }
                    let others = all().count() - tiles.len();
                    layer.content = Content::Objects(tiles, others);
                }
                "imagelayer" => {}
                _ => continue,
            }
            layer.uses.extend(uses);
            self.layers.push(layer);
        }
        Ok(())
    }

    fn tile_object(&self, node: &'a Node<'a>, offset: [f64; 2]) -> Option<TileObject<'a>> {
        let tile = node
            .number::<u32>("gid")
            .ok()
            .filter(|&gid| gid & NUMBER_BITS != 0 && !node.is_hidden())?;
        let number =
            |node: &Node<'_>, name: &str| node.number::<f64>(name).ok().filter(|&it| it != 0.0);
        let cell = ["tilewidth", "tileheight"].map(|name| number(self.root, name).unwrap_or(1.0));
        let [x, y, turn] = ["x", "y", "rotation"].map(|name| number(node, name).unwrap_or(0.0));
        let place = if self.root.text("orientation") == "isometric" {
            // Both axes are in tile heights, and an object stands on the bottom corner of its cell.
            [y / cell[1] - 0.5, x / cell[1] - 0.5]
        } else {
            let anchor =
                self.tileset_of(tile & NUMBER_BITS).and_then(|it| it.anchor).unwrap_or([0.0, 1.0]);
            let across = (0.5 - anchor[0]) * number(node, "width").unwrap_or(cell[0]);
            let down = (0.5 - anchor[1]) * number(node, "height").unwrap_or(cell[1]);
            let (sin, cos) = turn.to_radians().sin_cos();
            [
                (y + offset[1] + across * sin + down * cos) / cell[1],
                (x + offset[0] + across * cos - down * sin) / cell[0],
            ]
        };
        let place = place.map(|index| i64::from(index.floor() as i32));
        let class = class_of(node).unwrap_or(self.class_of(tile & NUMBER_BITS)).into();
        Some(TileObject { node, place, tile, hp: hp_among(node.properties()), class })
    }

    /// Every other file that the reading depends on, whether or not it is there.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.tilesets.iter().filter_map(|it| it.file.clone()).collect();
        files.sort();
        files.dedup();
        files
    }

    /// The last tileset that starts at or before a tile. An external one may have grown into the
    /// numbers of the next since the map was saved.
    pub fn tileset_of(&self, number: u32) -> Option<&Tileset> {
        self.tilesets[..self.tilesets.partition_point(|tileset| tileset.first <= number)].last()
    }

    pub fn class_of(&self, number: u32) -> &str {
        let tile = self.tileset_of(number).and_then(|it| it.tiles.get(&(number - it.first)));
        tile.map_or("", |tile| &tile.class)
    }

    /// A name for a tile that stays the same when Tiled renumbers the map's tiles.
    pub fn key_of(&self, number: u32) -> String {
        let Some(tileset) = self.tileset_of(number) else { return number.to_string() };
        let namesakes =
            self.tilesets.iter().filter(|it| it.name == tileset.name && it.first < tileset.first);
        format!("{}{}:{}", tileset.name, "'".repeat(namesakes.count()), number - tileset.first)
    }

    /// What the user has chosen for a tile. Its own `hp` beats a remembered choice, and one that is
    /// only for its class.
    pub fn chosen(&self, number: u32, choices: &MapChoices) -> Option<Meaning> {
        if choices.tiles.is_empty() && self.remembered.is_empty() {
            return None;
        }
        let key = self.key_of(number);
        let has_hp = self.own_hp(number).is_some();
        let by_class = if has_hp { None } else { choices.meaning(self.class_of(number)) };
        let given = choices.meaning(&number.to_string()).or(choices.meaning(&key)).or(by_class);
        let has_valid_hp = self.own_hp(number).is_some_and(|hp| text::parse_typed(hp).is_ok());
        given.or(self.remembered.get(&key).copied().filter(|_| !has_valid_hp))
    }

    fn own_hp(&self, number: u32) -> Option<&str> {
        let tileset = self.tileset_of(number)?;
        tileset.tiles.get(&(number - tileset.first))?.hp.as_deref()
    }

    /// The meaning of each tile that has one, among those in use and those that tilesets describe.
    pub fn values(&self, choices: &MapChoices) -> Values {
        let used = self.layers.iter().flat_map(|layer| layer.uses.keys().copied());
        let described = self
            .tilesets
            .iter()
            .flat_map(|it| it.tiles.keys().filter_map(|id| it.first.checked_add(*id)));
        let value = |number: u32| {
            let own = || self.own_hp(number).map(|hp| text::parse_typed(hp).map(Meaning::Cell));
            Some((number, self.chosen(number, choices).map(Ok).or_else(own)?))
        };
        used.chain(described).filter(|&number| number <= NUMBER_BITS).filter_map(value).collect()
    }

    /// The first cell and the size of what `layers` cover. An infinite map is cropped to the tiles
    /// that `count`.
    pub fn extent(
        &self,
        layers: &[&Layer<'_>],
        counts: impl Fn(u32) -> bool,
    ) -> Result<Option<(Place, Size)>, Error> {
        let chunks = || layers.iter().flat_map(|layer| layer.chunks());
        if !self.is_infinite && layers.iter().all(|layer| layer.chunks().len() <= 1) {
            let sizes = chunks().map(|chunk| chunk.size);
            return Ok(sizes.max_by_key(|size| size.cells()).map(|size| ([0, 0], size)));
        }
        let runs = chunks().flat_map(Chunk::runs).filter(|&(.., number)| counts(number));
        let spans =
            runs.map(|(first, length, _)| (first, [first[0], first[1] + length as i64 - 1]));
        let Some((low, high)) = spans.reduce(|(low, high), (first, last)| {
            (
                [0, 1].map(|axis| low[axis].min(first[axis])),
                [0, 1].map(|axis| high[axis].max(last[axis])),
            )
        }) else {
            return Ok(None);
        };
        let [rows, columns] =
            [0, 1].map(|axis| usize::try_from(high[axis] - low[axis] + 1).unwrap_or(usize::MAX));
        Ok(Some((low, Size::new(rows, columns)?)))
    }
}
