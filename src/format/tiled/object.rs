//! Tile objects, with all that they take from their templates, their tiles and their classes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::chunk::{NUMBER_BITS, Place};
use super::geometry::{self, Point, Pose, Projection, TileShape};
use super::linked::LinkedFiles;
use super::tileset::{Tileset, class_of, hp_among, tileset_of};
use super::tree::Node;
use crate::format::Error;
use crate::phrasing::excerpt;

pub(super) struct TileObject<'a> {
    /// Its own node, which lacks what it leaves to a template, such as a `gid` or a size.
    pub node: &'a Node<'a>,
    /// The cell that it is drawn in.
    pub place: Place,
    /// The tile number with its flips. It is 0 for a template's tile that the map has no number for.
    pub tile: u32,
    /// An `hp` that outranks its tile's: its own, its template's or its class's.
    pub hp: Option<String>,
    /// Its own class, or else its template's or its tile's.
    pub class: String,
    pub pose: Pose,
    pub shape: TileShape,
}

/// What an object takes from its tile.
#[derive(Clone, Default)]
struct ObjectTile {
    /// Its number in the map, with its flips.
    gid: u32,
    shape: TileShape,
    class: String,
    /// Its `hp`, if the map has no number to look that up by.
    hp: Option<String>,
}

impl ObjectTile {
    fn new(gid: u32, tileset: &Tileset, id: u32) -> Self {
        let tile = tileset.tiles.get(&id);
        Self {
            gid,
            shape: tileset.shape_of(id),
            class: tile.map(|tile| tile.class.clone()).unwrap_or_default(),
            hp: tile.filter(|_| gid == 0).and_then(|tile| tile.hp.clone()),
        }
    }
}

/// What an object or a template says itself.
#[derive(Clone, Default)]
struct Settings {
    tile: Option<ObjectTile>,
    size: Option<Point>,
    rotation: Option<f64>,
    is_hidden: Option<bool>,
    class: Option<String>,
    hp: Option<String>,
}

impl Settings {
    fn new(node: &Node<'_>, tile: Option<ObjectTile>) -> Self {
        Self {
            tile,
            size: geometry::size(node, ["width", "height"]),
            rotation: node.text("rotation").parse().ok().filter(|it: &f64| it.is_finite()),
            is_hidden: node.attribute("visible").map(|_| node.is_hidden()),
            class: class_of(node).map(Into::into),
            hp: hp_among(node.properties()),
        }
    }

    fn or(self, template: Self) -> Self {
        Self {
            tile: self.tile.or(template.tile),
            size: self.size.or(template.size),
            rotation: self.rotation.or(template.rotation),
            is_hidden: self.is_hidden.or(template.is_hidden),
            class: self.class.or(template.class),
            hp: self.hp.or(template.hp),
        }
    }
}

fn gid_of(node: &Node<'_>) -> Option<u32> {
    node.number::<u32>("gid").ok().filter(|gid| gid & NUMBER_BITS != 0)
}

/// Reads the objects of one map, and each of their templates once.
pub(super) struct ObjectReader<'r> {
    projection: Projection,
    folder: Option<&'r Path>,
    tilesets: &'r [Tileset],
    files: &'r mut LinkedFiles,
    templates: HashMap<String, Result<Settings, String>>,
}

impl<'r> ObjectReader<'r> {
    pub fn new(
        projection: Projection,
        folder: Option<&'r Path>,
        tilesets: &'r [Tileset],
        files: &'r mut LinkedFiles,
    ) -> Self {
        Self { projection, folder, tilesets, files, templates: HashMap::new() }
    }

    /// The object at `node`, if it is a visible tile. The error says why its template can't be read.
    pub fn read<'a>(
        &mut self,
        node: &'a Node<'a>,
        layer_offset: Point,
    ) -> Result<Option<TileObject<'a>>, String> {
        if node.is_hidden() {
            return Ok(None);
        }
        let own_tile = gid_of(node).map(|gid| match tileset_of(self.tilesets, gid & NUMBER_BITS) {
            Some(tileset) => ObjectTile::new(gid, tileset, (gid & NUMBER_BITS) - tileset.first),
            None => ObjectTile { gid, ..ObjectTile::default() },
        });
        let settings = Settings::new(node, own_tile).or(self.template(node.text("template"))?);
        let Some(tile) = settings.tile.filter(|_| settings.is_hidden != Some(true)) else {
            return Ok(None);
        };
        let pose = Pose {
            position: geometry::point(node, ["x", "y"]),
            size: settings.size.or(tile.shape.size).unwrap_or(self.projection.cell),
            rotation: settings.rotation.unwrap_or(0.0),
        };
        Ok(Some(TileObject {
            node,
            place: self.projection.object_place(&tile.shape, &pose, layer_offset),
            tile: tile.gid,
            hp: settings.hp.or(tile.hp),
            class: settings.class.unwrap_or(tile.class),
            pose,
            shape: tile.shape,
        }))
    }

    fn template(&mut self, source: &str) -> Result<Settings, String> {
        if source.is_empty() {
            return Ok(Settings::default());
        }
        if let Some(known) = self.templates.get(source) {
            return known.clone();
        }
        let loaded = self.load_template(source).map_err(|cause| {
            format!(
                "the template {} can't be read ({cause}). Put it where the map expects it, or \
                 choose Detach on its objects in Tiled and save the map again",
                excerpt(source, 120)
            )
        });
        self.templates.insert(source.into(), loaded.clone());
        loaded
    }

    fn load_template(&mut self, source: &str) -> Result<Settings, Error> {
        let file = self.files.load(self.folder, Path::new(source))?;
        file.parse(|root| {
            let object = root.child("object").ok_or_else(|| Error::content("it has no object"))?;
            let tile = match (gid_of(object), root.child("tileset")) {
                (Some(gid), Some(tileset)) => {
                    Some(self.template_tile(gid, tileset, file.folder())?)
                }
                _ => None,
            };
            Ok(Settings::new(object, tile))
        })
    }

    /// A template's tile. The template numbers its tileset in its own way, and the map may lack it.
    fn template_tile(
        &mut self,
        gid: u32,
        tileset: &Node<'_>,
        folder: Option<&Path>,
    ) -> Result<ObjectTile, Error> {
        let id = (gid & NUMBER_BITS).checked_sub(tileset.number("firstgid")?);
        let id = id.ok_or_else(|| Error::content("its tile is not in its tileset"))?;
        let real = |path: &PathBuf| path.canonicalize().ok();
        let file = folder.and_then(|folder| real(&folder.join(tileset.text("source"))));
        let is_same =
            |other: &&Tileset| file.is_some() && other.file.as_ref().and_then(real) == file;
        if let Some(listed) = self.tilesets.iter().find(is_same) {
            let number = listed.first.saturating_add(id).min(NUMBER_BITS);
            return Ok(ObjectTile::new(number | gid & !NUMBER_BITS, listed, id));
        }
        let unlisted = Tileset::of(tileset, folder, self.files)?;
        match &unlisted.fault {
            Some(fault) => Err(Error::content(fault)),
            None => Ok(ObjectTile::new(0, &unlisted, id)),
        }
    }
}
