//! A map's layers and tilesets, and what each tile in it means.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::chunk::{Chunk, NUMBER_BITS, Place};
use super::geometry::{Point, Projection, TileShape};
pub(super) use super::layer::{Content, Layer};
use super::linked::LinkedFiles;
use super::object::ObjectReader;
pub(super) use super::object::TileObject;
use super::project::ClassDefaults;
use super::tileset::{self, Tileset};
use super::tree::{Dialect, Node};
use super::{layer, properties};
use crate::dungeon::Size;
use crate::format::legend::{MapChoices, Meaning};
use crate::format::{Error, MAX_READINGS, text};
use crate::progress::Progress;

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
    /// Why the defaults of classes are not known, if the map could use them.
    pub project_fault: Option<String>,
    class_defaults: ClassDefaults,
    linked_files: BTreeSet<PathBuf>,
}

/// What a tile stands for. A bad `hp` is reported only where a layer uses the tile.
pub(super) type Values = HashMap<u32, Result<Meaning, String>>;

/// Whether no `hp` is written on an object, on its template or on its tile.
fn lacks_hp(object: &TileObject<'_>, tilesets: &[Tileset]) -> bool {
    let tile = tileset::tile_of(tilesets, object.tile & NUMBER_BITS);
    object.hp.is_none() && tile.is_none_or(|tile| tile.hp.is_none())
}

impl<'a> Map<'a> {
    pub fn new(
        root: &'a Node<'a>,
        dialect: Dialect,
        folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        Self::with_drafts(root, dialect, folder, BTreeMap::new(), progress)
    }

    /// The map as it would be if some of the files that it names had these texts.
    pub fn with_drafts(
        root: &'a Node<'a>,
        dialect: Dialect,
        folder: Option<&Path>,
        drafts: BTreeMap<PathBuf, String>,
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
        let mut files = LinkedFiles::new(drafts);
        let tilesets =
            root.items("tileset", "tilesets").map(|node| Tileset::of(node, folder, &mut files));
        let mut tilesets = tilesets.collect::<Result<Vec<_>, _>>()?;
        tilesets.sort_by_key(|tileset| tileset.first);
        let mut objects = ObjectReader::new(Projection::of(root), folder, &tilesets, &mut files);
        let layers = layer::read_all(root, dialect, &tilesets, &mut objects, progress)?;
        let mut map = Self {
            root,
            dialect,
            is_infinite: matches!(root.text("infinite"), "1" | "true"),
            tilesets,
            layers,
            remembered: properties::remembered(root),
            project_fault: None,
            class_defaults: ClassDefaults::default(),
            linked_files: BTreeSet::new(),
        };
        if map.has_class_without_hp() {
            match ClassDefaults::find(folder, &mut files) {
                Ok(defaults) => map.set_class_defaults(defaults),
                Err(fault) => map.project_fault = Some(fault),
            }
        }
        map.linked_files = files.into_paths();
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

    fn has_class_without_hp(&self) -> bool {
        let mut tiles = self.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        let mut objects = self.layers.iter().flat_map(Layer::objects);
        tiles.any(|tile| !tile.class.is_empty() && tile.hp.is_none())
            || objects.any(|it| !it.class.is_empty() && lacks_hp(it, &self.tilesets))
    }

    /// Takes the defaults, and gives an object that of its class where its tile would give another.
    fn set_class_defaults(&mut self, defaults: ClassDefaults) {
        for layer in &mut self.layers {
            let Content::Objects(objects, _) = &mut layer.content else { continue };
            for object in objects.iter_mut().filter(|it| lacks_hp(it, &self.tilesets)) {
                let tile = tileset::tile_of(&self.tilesets, object.tile & NUMBER_BITS);
                let of_tile = tile.and_then(|tile| defaults.of_tiles.get(&tile.class));
                let own = defaults.of_objects.get(&object.class);
                object.hp = own.filter(|_| own != of_tile).cloned();
            }
        }
        self.class_defaults = defaults;
    }

    /// Every other file that the reading depends on, whether or not it is there: tilesets,
    /// templates, the project, and pictures other than ours.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let mut files = self.linked_files.clone();
        let theirs = self.tilesets.iter().filter(|tileset| !tileset.is_ours());
        files.extend(theirs.flat_map(Tileset::picture_files));
        files.into_iter().collect()
    }

    /// The `x` and `y` that put an object in the cell at `place`, just as it now sits in its own,
    /// once its tile has `shape`. Its node has to give its size, unless its tile stays.
    pub fn position_for(&self, object: &TileObject<'_>, shape: &TileShape, place: Place) -> Point {
        let shift = [0, 1].map(|axis| place[axis] - object.place[axis]);
        Projection::of(self.root).moved(&object.pose, &object.shape, shape, shift)
    }

    pub fn tileset_of(&self, number: u32) -> Option<&Tileset> {
        tileset::tileset_of(&self.tilesets, number)
    }

    pub fn class_of(&self, number: u32) -> &str {
        tileset::tile_of(&self.tilesets, number).map_or("", |tile| &tile.class)
    }

    /// A name for a tile that stays the same when Tiled renumbers the map's tiles.
    pub fn key_of(&self, number: u32) -> String {
        let Some(tileset) = self.tileset_of(number) else { return number.to_string() };
        let namesakes =
            self.tilesets.iter().filter(|it| it.name == tileset.name && it.first < tileset.first);
        format!("{}{}:{}", tileset.name, "'".repeat(namesakes.count()), number - tileset.first)
    }

    /// The number of the tile that [`Map::key_of`] gives this key.
    pub fn number_of(&self, key: &str) -> Option<u32> {
        let Some((name, id)) = key.rsplit_once(':') else { return key.parse().ok() };
        let id = id.parse().ok()?;
        let candidates = self.tilesets.iter().filter(|tileset| name.starts_with(&tileset.name));
        let mut numbers = candidates.filter_map(|tileset| tileset.first.checked_add(id));
        numbers.find(|&number| number <= NUMBER_BITS && self.key_of(number) == key)
    }

    /// Refuses a map that shows a tile which lacks a value because its tileset can't be read.
    pub fn check_tilesets(&self, values: &Values) -> Result<(), Error> {
        let shown = self.layers.iter().filter(|it| it.is_visible).flat_map(|it| it.uses.keys());
        let mut lacking = shown.filter(|number| !values.contains_key(number));
        let fault = lacking.find_map(|&number| self.tileset_of(number)?.fault.as_ref());
        fault.map_or(Ok(()), |fault| Err(Error::content(fault)))
    }

    /// Whether a tile has a value without any choice.
    pub fn has_valid_hp(&self, number: u32) -> bool {
        self.hp_of(number).is_some_and(|hp| text::parse_typed(hp).is_ok())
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
        tileset::tile_of(&self.tilesets, number)?.hp.as_deref()
    }

    /// A tile's own `hp`, or else its class's.
    fn hp_of(&self, number: u32) -> Option<&str> {
        let default =
            || self.class_defaults.of_tiles.get(self.class_of(number)).map(String::as_str);
        self.own_hp(number).or_else(default)
    }

    /// The meaning of each tile that has one, among those in use and those that tilesets describe.
    pub fn values(&self, choices: &MapChoices) -> Values {
        let used = self.layers.iter().flat_map(|layer| layer.uses.keys().copied());
        let described = self
            .tilesets
            .iter()
            .flat_map(|it| it.tiles.keys().filter_map(|id| it.first.checked_add(*id)));
        let value = |number: u32| {
            let own = || self.hp_of(number).map(|hp| text::parse_typed(hp).map(Meaning::Cell));
            Some((number, self.chosen(number, choices).map(Ok).or_else(own)?))
        };
        used.chain(described).filter(|&number| number <= NUMBER_BITS).filter_map(value).collect()
    }

    /// The first cell and the size of what `layers` cover. An infinite map is cropped to the tiles
    /// that `count`. Any other is its lowest layer, and reaches as far as such tiles are shifted.
    pub fn extent(
        &self,
        layers: &[&Layer<'_>],
        counts: impl Fn(u32) -> bool,
    ) -> Result<Option<(Place, Size)>, Error> {
        let chunks = || layers.iter().flat_map(|layer| layer.chunks());
        let mut lowest = None;
        if !self.is_infinite && layers.iter().all(|layer| layer.chunks().len() <= 1) {
            let Some(&Chunk { first, size, .. }) = chunks().next() else { return Ok(None) };
            if chunks().all(|chunk| chunk.first == first) {
                let sizes = chunks().map(|chunk| chunk.size);
                return Ok(sizes.max_by_key(|size| size.cells()).map(|size| (first, size)));
            }
            let last = [first[0] + size.rows() as i64 - 1, first[1] + size.columns() as i64 - 1];
            lowest = Some((first, last));
        }
        let runs = chunks().flat_map(Chunk::runs).filter(|&(.., number)| counts(number));
        let spans =
            runs.map(|(first, length, _)| (first, [first[0], first[1] + length as i64 - 1]));
        let Some((low, high)) = spans.chain(lowest).reduce(|(low, high), (first, last)| {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::tiled::tmx;

    #[test]
    fn a_map_depends_on_its_tilesets_templates_project_and_pictures_even_missing_ones() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/drawn");
        let root = tmx::parse(
            "<map><tileset firstgid='1' source='t.tsx'/><tileset firstgid='5' source='gone.tsx'/>\
             <tileset firstgid='9'><image source='map.tmx.tiles.png'/></tileset><layer/><objectgroup>\
             <object template='trap.tx'/><object template='gone.tx'/><object gid='9' type='Bat'/>\
             </objectgroup></map>",
        )
        .unwrap();
        let map = Map::new(&root, Dialect::Xml, Some(&folder), &Progress::default()).unwrap();
        let mut names: Vec<_> =
            map.dependencies().iter().map(|path| crate::phrasing::file_name(path)).collect();
        names.sort();
        let project = "class-default.tiled-project";
        assert_eq!(names, [project, "gone.tsx", "gone.tx", "t.png", "t.tsx", "trap.tx"]);
    }
}
