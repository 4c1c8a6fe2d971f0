//! What a tileset says of its tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::tree::Node;
use super::{tmj, tmx};
use crate::format::{self, Error, text};
use crate::phrasing::excerpt;

#[derive(Default)]
pub(super) struct Tile {
    pub hp: Option<String>,
    pub class: String,
    /// Its own picture, in a collection of images.
    image: Option<String>,
}

#[derive(Default)]
pub(super) struct Tileset {
    /// The number that its first tile has in the map.
    pub first: u32,
    pub name: String,
    /// Its own file, which may be missing. An embedded tileset has none.
    pub file: Option<PathBuf>,
    pub tiles: HashMap<u32, Tile>,
    /// One more than its highest id.
    pub count: u32,
    pub columns: u32,
    pub side: [u32; 2],
    /// Where in an object its position is, as shares of its width and height.
    pub anchor: Option<[f64; 2]>,
    pub image: Option<String>,
    margin: u32,
    spacing: u32,
    folder: Option<PathBuf>,
    /// Why its file could not be read, which matters only if the map uses it.
    pub fault: Option<String>,
}

/// The first property that is called `hp`, in lower case if there is such a one.
pub(super) fn hp_among<'a>(
    properties: impl Iterator<Item = (&'a str, impl Into<String>)>,
) -> Option<String> {
    let named = properties.filter(|(name, _)| name.eq_ignore_ascii_case("hp"));
    named.min_by_key(|&(name, _)| name != "hp").map(|(_, value)| value.into())
}

/// The class that is written on a tile or an object. Only Tiled 1.9 calls it that in a file.
pub(super) fn class_of<'a>(node: &'a Node<'_>) -> Option<&'a str> {
    [node.text("class"), node.text("type")].into_iter().find(|class| !class.is_empty())
}

fn image_of(node: &Node<'_>) -> Option<String> {
    let source = node.child("image").map_or(node.text("image"), |image| image.text("source"));
    (!source.is_empty()).then(|| source.into())
}

fn anchor(alignment: &str) -> Option<[f64; 2]> {
    let share = |low: &str, high: &str| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    (!["", "unspecified"].contains(&alignment))
        .then(|| [share("left", "right"), share("top", "bottom")])
}

impl Tileset {
    /// Reads a tileset. `room` is how many more bytes may be read from other files.
    pub fn of(node: &Node<'_>, folder: Option<&Path>, room: &mut usize) -> Result<Self, Error> {
        let first = node.number("firstgid")?;
        let source = node.text("source");
        if source.is_empty() {
            return Ok(Self { first, ..Self::embedded(node, folder)? });
        }
        let name = excerpt(source, 120);
        let parse = |(path, bytes): (PathBuf, Vec<u8>)| {
            let text = text::decode(&bytes)?.content;
            let is_xml = text.trim_start().starts_with('<');
            let root = if is_xml { tmx::parse(&text) } else { tmj::parse(&text) }?;
            Self::embedded(&root, path.parent())
        };
        let loaded = match format::load_beside(folder, source, room) {
            Ok(found) => parse(found).map_err(|error| format!("in the tileset {name}: {error}")),
            Err(cause) => Err(format!(
                "the tileset {name} can't be read ({cause}). Put it where the map expects it, or \
                 choose Embed Tileset in Tiled's Tilesets panel and save the map again"
            )),
        };
        Ok(Self {
            first,
            file: folder.map(|folder| folder.join(source)),
            ..loaded.unwrap_or_else(|fault| Self { name, fault: Some(fault), ..Self::default() })
        })
    }

    fn embedded(node: &Node<'_>, folder: Option<&Path>) -> Result<Self, Error> {
        let mut tiles = HashMap::<u32, Tile>::new();
        // Before version 1.2, JSON had objects with the ids as their keys.
        for tile in node.items("tile", "tiles") {
            let id = tile.name.parse().or_else(|_| tile.number("id"))?;
            tiles.insert(
                id,
                Tile {
                    hp: hp_among(tile.properties()),
                    class: class_of(tile).unwrap_or_default().into(),
                    image: image_of(tile),
                },
            );
        }
        for listed in node.child("tileproperties").into_iter().flat_map(|all| &all.children) {
            if let Ok(id) = listed.name.parse() {
                tiles.entry(id).or_default().hp = hp_among(listed.as_properties());
            }
        }
        let number = |name: &str| node.number::<u32>(name).unwrap_or(0);
        Ok(Self {
            first: 0,
            file: None,
            name: node.text("name").into(),
            count: tiles.keys().map(|id| id.saturating_add(1)).fold(number("tilecount"), u32::max),
            tiles,
            columns: number("columns"),
            side: [number("tilewidth"), number("tileheight")],
            anchor: anchor(node.text("objectalignment")),
            image: image_of(node),
            margin: number("margin"),
            spacing: number("spacing"),
            folder: folder.map(Path::to_owned),
            fault: None,
        })
    }

    /// Whether its picture is named as the sheets are that we draw: `level.tmx.tiles.png`.
    pub fn is_ours(&self) -> bool {
        let end = self.image.as_deref().and_then(|image| image.rsplit_once(".tiles"));
        let number = end.and_then(|(_, end)| end.strip_suffix(".png"));
        number.is_some_and(|number| !number.contains(char::is_alphabetic))
    }

    /// The file that holds a tile's picture, and whether the tile has all of it.
    pub fn picture_of(&self, id: u32) -> Option<(PathBuf, bool)> {
        let own = self.tiles.get(&id).and_then(|tile| tile.image.as_ref());
        Some((self.folder.as_ref()?.join(own.or(self.image.as_ref())?), own.is_some()))
    }

    /// The left, top, width and height of a tile, in a picture of this width.
    pub fn frame_of(&self, id: u32, picture_width: usize) -> [usize; 4] {
        let [width, height, margin, spacing, columns, id] =
            [self.side[0], self.side[1], self.margin, self.spacing, self.columns, id]
                .map(|it| it as usize);
        let fitting = (picture_width + spacing).saturating_sub(margin) / (width + spacing).max(1);
        let columns = if columns > 0 { columns } else { fitting.max(1) };
        let start =
            |index: usize, side: usize| index.saturating_mul(side + spacing).saturating_add(margin);
        [start(id % columns, width), start(id / columns, height), width, height]
    }
}
