//! A map's layers, out of their groups, with everything in the cell that Tiled draws it in.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::chunk::{Chunk, NUMBER_BITS, Place};
use super::geometry::{self, Point, Projection, TileShape};
use super::object::{ObjectReader, TileObject};
use super::tileset::{Tileset, tile_of, tileset_of};
use super::tree::{Dialect, Node};
use crate::format::Error;
use crate::phrasing::excerpt;
use crate::progress::Progress;

const MOST_TILES: usize = 100_000_000;
/// The most different tiles in a map. Each costs a lookup and a line of a dialog, and our own maps
/// can have one for every value.
const MOST_TILES_IN_USE: usize = 1_000_000;

pub(super) struct Layer<'a> {
    pub node: &'a Node<'a>,
    pub is_visible: bool,
    pub content: Content<'a>,
    /// How often it has each tile, by number.
    pub uses: BTreeMap<u32, usize>,
    /// The rows and columns that offsets add to the places in its file. Its chunks have them added.
    pub shift: Place,
    /// Why there is no telling what it draws where, which matters only if it is read.
    pub fault: Option<String>,
    /// Its offset together with those of its groups.
    offset: Point,
}

pub(super) enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    /// The objects that are visible tiles, from the bottom up, and how many others there are.
    Objects(Vec<TileObject<'a>>, usize),
    Image,
}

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

    /// How often each tile's value counts: as `uses`, but for the objects that have an `hp`.
    pub fn deciding_uses(&self) -> Cow<'_, BTreeMap<u32, usize>> {
        if self.is_tiles() {
            return Cow::Borrowed(&self.uses);
        }
        Cow::Owned(count_tiles(self.objects().iter().filter(|object| object.hp.is_none())))
    }

    /// Whether it has a tile with an `hp`.
    fn has_hp(&self, tilesets: &[Tileset]) -> bool {
        self.uses.keys().any(|&number| has_hp(tilesets, number))
    }
}

fn has_hp(tilesets: &[Tileset], number: u32) -> bool {
    tile_of(tilesets, number).is_some_and(|tile| tile.hp.is_some())
}

fn count_tiles<'o>(objects: impl Iterator<Item = &'o TileObject<'o>>) -> BTreeMap<u32, usize> {
    let mut uses = BTreeMap::new();
    for number in objects.map(|object| object.tile & NUMBER_BITS).filter(|&number| number != 0) {
        *uses.entry(number).or_default() += 1;
    }
    uses
}

/// Gathers the layers of a map, as they are written.
struct Gatherer<'a, 'p> {
    dialect: Dialect,
    layers: Vec<Layer<'a>>,
    /// How many more tiles the map may have.
    room: usize,
    progress: &'p Progress,
}

impl<'a> Gatherer<'a, '_> {
    fn add(&mut self, group: &'a Node<'a>, is_visible: bool, offset: Point) -> Result<(), Error> {
        for node in &group.child("layers").unwrap_or(group).children {
            self.progress.check()?;
            let mut layer = Layer {
                node,
                is_visible: is_visible && !node.is_hidden(),
                content: Content::Image,
                uses: BTreeMap::new(),
                shift: [0, 0],
                fault: None,
                offset: geometry::sum(offset, geometry::point(node, ["offsetx", "offsety"])),
            };
            match if node.name.is_empty() { node.text("type") } else { &node.name } {
                "group" => {
                    self.add(node, layer.is_visible, layer.offset)?;
                    continue;
                }
                "layer" | "tilelayer" => self.read_tiles(&mut layer)?,
                "objectgroup" => layer.content = Content::Objects(Vec::new(), 0),
                "imagelayer" => {}
                _ => continue,
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn read_tiles(&mut self, layer: &mut Layer<'a>) -> Result<(), Error> {
        let chunks = Chunk::all_of(layer.node, self.dialect, &mut self.room)
            .map_err(|error| error.at(layer.described()))?;
        let mut uses = HashMap::<u32, usize>::new();
        for (_, length, number) in chunks.iter().flat_map(Chunk::runs) {
            *uses.entry(number).or_default() += length;
            if uses.len() > MOST_TILES_IN_USE {
                return Err(Error::content(
                    "the map is past the limit of 1,000,000 different tiles",
                ));
            }
        }
        layer.uses.extend(uses);
        layer.content = Content::Tiles(chunks);
        Ok(())
    }
}

/// The layers of the map at `root`, from the bottom up.
pub(super) fn read_all<'a>(
    root: &'a Node<'a>,
    dialect: Dialect,
    tilesets: &[Tileset],
    objects: &mut ObjectReader<'_>,
    progress: &Progress,
) -> Result<Vec<Layer<'a>>, Error> {
    let mut gatherer = Gatherer { dialect, layers: Vec::new(), room: MOST_TILES, progress };
    gatherer.add(root, true, [0.0; 2])?;
    let mut layers = gatherer.layers;
    // The cells are those of the floor, wherever that is drawn.
    let filled =
        || layers.iter().filter(|it| it.is_visible && it.is_tiles() && !it.uses.is_empty());
    let floor = filled().find(|layer| layer.has_hp(tilesets)).or_else(|| filled().next());
    let origin = floor.map_or([0.0; 2], |floor| floor.offset);
    let projection = Projection::of(root);
    for layer in &mut layers {
        progress.check()?;
        let offset = geometry::difference(layer.offset, origin);
        match layer.content {
            Content::Tiles(_) => shift_tiles(layer, offset, projection, tilesets),
            Content::Objects(..) => read_objects(layer, offset, objects),
            Content::Image => {}
        }
    }
    Ok(layers)
}

/// Moves a tile layer by the whole cells that its own offset and those of its tiles come to.
fn shift_tiles(layer: &mut Layer<'_>, offset: Point, projection: Projection, tilesets: &[Tileset]) {
    let has_any_hp = layer.has_hp(tilesets);
    let counted = layer.uses.keys().filter(|&&number| !has_any_hp || has_hp(tilesets, number));
    // Our own tiles stand in for others, and so go wherever those do.
    let mut shifts = counted.filter_map(|&number| {
        let tileset = tileset_of(tilesets, number).filter(|tileset| !tileset.is_ours())?;
        Some((projection.tile_shift(&tileset.shape_of(number - tileset.first), offset), tileset))
    });
    let first = shifts.next();
    let plain = || projection.tile_shift(&TileShape::default(), offset);
    layer.shift = first.map_or_else(plain, |(shift, _)| shift);
    if let Some((_, one)) = first
        && let Some((_, other)) = shifts.find(|&(shift, _)| shift != layer.shift)
    {
        let shifted = if other.offset() == [0.0; 2] { one } else { other };
        layer.fault = Some(format!(
            "the drawing offset of the tileset {} puts some of its tiles in other cells, and not \
             the rest; move those tiles to a layer of their own",
            excerpt(&shifted.name, 40)
        ));
    }
    if let Content::Tiles(chunks) = &mut layer.content {
        for chunk in chunks {
            chunk.first = [0, 1].map(|axis| chunk.first[axis] + layer.shift[axis]);
        }
    }
}

fn read_objects(layer: &mut Layer<'_>, offset: Point, reader: &mut ObjectReader<'_>) {
    let (mut tiles, mut others) = (Vec::new(), 0);
    for node in layer.node.items("object", "objects") {
        match reader.read(node, offset) {
            Ok(Some(object)) => tiles.push(object),
            Ok(None) => others += 1,
            Err(fault) => {
                layer.fault.get_or_insert(fault);
                others += 1;
            }
        }
    }
    if layer.node.text("draworder") != "index" {
        tiles.sort_by(|one, other| one.pose.position[1].total_cmp(&other.pose.position[1]));
    }
    layer.uses = count_tiles(tiles.iter());
    layer.content = Content::Objects(tiles, others);
}
