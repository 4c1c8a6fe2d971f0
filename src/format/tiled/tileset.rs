//! What a tileset says of its tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::geometry::{self, Point, TileShape};
use super::linked::LinkedFiles;
use super::tree::Node;
use crate::format::Error;
use crate::phrasing::excerpt;

#[derive(Default)]
pub(super) struct Tile {
    /// The `hp` that is written on it.
    pub hp: Option<String>,
    pub class: String,
    /// Its own picture, in a collection of images.
    image: Option<Image>,
    /// The left, top, width and height of the part of that which it shows, if not all.
    frame: Option<[usize; 4]>,
}

/// A picture's file, as a tileset names it.
pub(super) struct Image {
    pub source: String,
    /// The colour that is not drawn.
    pub transparent: Option<[u8; 3]>,
    size: Option<Point>,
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
    /// The name of the one picture that holds all its tiles.
    pub image: Option<String>,
    sheet: Option<Image>,
    /// How its tiles are drawn, but for those that have a size of their own.
    shape: TileShape,
    margin: u32,
    spacing: u32,
    folder: Option<PathBuf>,
    /// Why its file could not be read, which matters only if the map uses it.
    pub fault: Option<String>,
}

/// The last of `tilesets` that starts at or before a tile. An external one may have grown into the
/// numbers of the next since the map was saved.
pub(super) fn tileset_of(tilesets: &[Tileset], number: u32) -> Option<&Tileset> {
    tilesets[..tilesets.partition_point(|tileset| tileset.first <= number)].last()
}

/// What its tileset says of the tile with this number, if anything.
pub(super) fn tile_of(tilesets: &[Tileset], number: u32) -> Option<&Tile> {
    let tileset = tileset_of(tilesets, number)?;
    tileset.tiles.get(&(number - tileset.first))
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

impl Image {
    /// The picture of a tile or a tileset.
    fn of(node: &Node<'_>) -> Option<Self> {
        let (node, [source, transparent, width, height]) = match node.child("image") {
            Some(image) => (image, ["source", "trans", "width", "height"]),
            None => (node, ["image", "transparentcolor", "imagewidth", "imageheight"]),
        };
        let colour = u32::from_str_radix(node.text(transparent).trim_start_matches('#'), 16);
        (!node.text(source).is_empty()).then(|| Self {
            source: node.text(source).into(),
            transparent: colour.ok().map(u32::to_be_bytes).map(|[_, rgb @ ..]| rgb),
            size: geometry::size(node, [width, height]),
        })
    }
}

impl Tile {
    fn of(node: &Node<'_>) -> Self {
        let frame = ["x", "y", "width", "height"].map(|name| node.number(name).unwrap_or(0));
        Self {
            hp: hp_among(node.properties()),
            class: class_of(node).unwrap_or_default().into(),
            image: Image::of(node),
            frame: Some(frame).filter(|&[.., width, height]| width > 0 && height > 0),
        }
    }

    fn size(&self) -> Option<Point> {
        match self.frame {
            Some([.., width, height]) => Some([width as f64, height as f64]),
            None => self.image.as_ref()?.size,
        }
    }
}

fn anchor(alignment: &str) -> Option<Point> {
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
    /// Reads a tileset, from its own file if it has one.
    pub fn of(
        node: &Node<'_>,
        folder: Option<&Path>,
        files: &mut LinkedFiles,
    ) -> Result<Self, Error> {
        let first = node.number("firstgid")?;
        let source = node.text("source");
        if source.is_empty() {
            return Ok(Self { first, ..Self::embedded(node, folder)? });
        }
        let name = excerpt(source, 120);
        let loaded = match files.load(folder, Path::new(source)) {
            Ok(file) => file
                .parse(|root| Self::embedded(root, file.folder()))
                .map_err(|error| format!("in the tileset {name}: {error}")),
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
            tiles.insert(id, Tile::of(tile));
        }
        for listed in node.child("tileproperties").into_iter().flat_map(|all| &all.children) {
            if let Ok(id) = listed.name.parse() {
                tiles.entry(id).or_default().hp = hp_among(listed.as_properties());
            }
        }
        let number = |name: &str| node.number::<u32>(name).unwrap_or(0);
        let (sheet, offset) = (Image::of(node), node.child("tileoffset"));
        Ok(Self {
            first: 0,
            file: None,
            name: node.text("name").into(),
            count: tiles.keys().map(|id| id.saturating_add(1)).fold(number("tilecount"), u32::max),
            tiles,
            columns: number("columns"),
            side: [number("tilewidth"), number("tileheight")],
            image: sheet.as_ref().map(|sheet| sheet.source.clone()),
            sheet,
            shape: TileShape {
                size: geometry::size(node, ["tilewidth", "tileheight"]),
                offset: offset.map_or([0.0; 2], |offset| geometry::point(offset, ["x", "y"])),
                anchor: anchor(node.text("objectalignment")),
                fills_cell: node.text("tilerendersize") == "grid",
                keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            },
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

    /// How far its tiles are drawn from their places.
    pub fn offset(&self) -> Point {
        self.shape.offset
    }

    pub fn shape_of(&self, id: u32) -> TileShape {
        TileShape {
            size: self.tiles.get(&id).and_then(Tile::size).or(self.shape.size),
            ..self.shape
        }
    }

    /// The picture that holds a tile.
    pub fn image_of(&self, id: u32) -> Option<&Image> {
        self.tiles.get(&id).and_then(|tile| tile.image.as_ref()).or(self.sheet.as_ref())
    }

    pub fn path_of(&self, image: &Image) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(&image.source))
    }

    /// The files of its sheet, and of its tiles that have a class and so may show as kinds.
    pub fn picture_files(&self) -> impl Iterator<Item = PathBuf> {
        let classed = self.tiles.values().filter(|tile| !tile.class.is_empty());
        let images = classed.filter_map(|tile| tile.image.as_ref()).chain(&self.sheet);
        images.filter_map(|image| self.path_of(image))
    }

    /// The left, top, width and height of a tile, in its picture of this width and height.
    pub fn frame_of(&self, id: u32, [picture_width, picture_height]: [usize; 2]) -> [usize; 4] {
        if let Some(tile) = self.tiles.get(&id).filter(|tile| tile.image.is_some()) {
            return tile.frame.unwrap_or([0, 0, picture_width, picture_height]);
        }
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
