//! Finding a tile for each kind and value, and adding those that the map lacks without renumbering
//! any.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::sheets::OwnSheets;
use super::wanted::Wanted;
use crate::dungeon::Occupant;
use crate::format::Error;
use crate::format::legend::Meaning;
use crate::format::tiled::chunk::NUMBER_BITS;
use crate::format::tiled::geometry::TileShape;
use crate::format::tiled::map::{Map, Values};
use crate::format::tiled::tree::{Node, Splices};
use crate::format::tiled::write::{SheetTile, TileSheet};

/// Numbers that are left free after a tileset whose size can't be found out.
const UNKNOWN_COUNT: u32 = 100_000;

/// The tile that stands for each of a dungeon's kinds and values in a map.
pub(super) struct TileSupply<'m> {
    map: &'m Map<'m>,
    wanted: &'m Wanted<'m>,
    sheets: &'m OwnSheets<'m>,
    tiles: HashMap<Occupant, u32>,
    added: Vec<SheetTile>,
    /// Where the added tiles go, once there are any.
    home: Option<Home>,
}

/// The tileset that takes added tiles, with the number of the first that is added.
enum Home {
    /// The last tileset is ours, so it can grow.
    Last(TileSheet, u32),
    New(u32),
}

impl<'m> TileSupply<'m> {
    /// Starts from the map's own tiles. Of several that would do, the most used serves, but for a
    /// kind one of its class comes first.
    pub fn new(
        map: &'m Map<'m>,
        values: &Values,
        wanted: &'m Wanted<'m>,
        sheets: &'m OwnSheets<'m>,
    ) -> Self {
        let valued = values.iter().filter_map(|(&number, value)| match value {
            Ok(Meaning::Cell(cell)) => Some((wanted.occupant(map.class_of(number), *cell), number)),
            _ => None,
        });
        let mut tiles: Vec<_> = valued.collect();
        tiles.sort_by_cached_key(|&(occupant, number)| {
            let is_named = !map.class_of(number).is_empty() && wanted.kind_of(occupant).is_some();
            let uses: usize = map.layers.iter().filter_map(|it| it.uses.get(&number)).sum();
            (is_named, uses, Reverse(number))
        });
        let tiles = tiles.into_iter().collect();
        Self { map, wanted, sheets, tiles, added: Vec::new(), home: None }
    }

    pub fn has(&self, occupant: Occupant) -> bool {
        self.tiles.contains_key(&occupant)
    }

    pub fn tile_for(&mut self, occupant: Occupant) -> u32 {
        if let Some(&number) = self.tiles.get(&occupant) {
            return number;
        }
        let home = self.home.take().unwrap_or_else(|| self.find_home());
        let (Home::Last(_, next) | Home::New(next)) = *self.home.insert(home);
        let number = next + self.added.len() as u32;
        self.added.push(self.wanted.kind_of(occupant).map_or(occupant.cell.into(), Into::into));
        self.tiles.insert(occupant, number);
        number
    }

    /// How a tile that it has supplied is drawn.
    pub fn shape_of(&self, number: u32) -> TileShape {
        match (&self.home, self.map.tileset_of(number)) {
            (Some(Home::New(first)), _) if number >= *first => TileShape::default(),
            (_, Some(tileset)) => tileset.shape_of(number - tileset.first),
            (_, None) => TileShape::default(),
        }
    }

    fn last_node(&self) -> Option<&'m Node<'m>> {
        self.map
            .root
            .items("tileset", "tilesets")
            .max_by_key(|node| node.number::<u32>("firstgid").ok())
    }

    fn find_home(&self) -> Home {
        let last = self.map.tilesets.last();
        let end = last.map_or(1, |it| {
            it.first.saturating_add(if it.count == 0 { UNKNOWN_COUNT } else { it.count })
        });
        let highest = self.map.layers.iter().filter_map(|layer| layer.uses.keys().last()).max();
        let next = highest.map_or(end, |highest| end.max(highest + 1)).min(NUMBER_BITS);
        match last.and_then(|tileset| self.sheets.untouched(tileset)) {
            Some(sheet) if next == end => Home::Last(sheet.clone(), next),
            _ => Home::New(next),
        }
    }

    /// Writes the added tiles. Returns the name of their picture, if they have a new tileset.
    pub fn finish(mut self, splices: &mut Splices<'_>) -> Result<Option<String>, Error> {
        let Some(home) = self.home.take() else { return Ok(None) };
        let node = self.last_node().ok_or_else(|| Error::content("it has no tileset"))?;
        let dialect = self.map.dialect;
        match home {
            Home::Last(mut sheet, _) => {
                let known = sheet.tiles.len();
                sheet.tiles.extend(self.added);
                let last_tile = node.items("tile", "tiles").last().unwrap_or(node);
                splices.insert_after(last_tile.whole, sheet.tiles_text(known, dialect)?);
                splices.set(node, "tilecount", sheet.tiles.len());
                let (image, height) =
                    node.child("image").map_or((node, "imageheight"), |it| (it, "height"));
                splices.set(image, height, sheet.pixels()[1]);
                Ok(None)
            }
            Home::New(first) => {
                let [width, height] =
                    ["tilewidth", "tileheight"].map(|it| self.map.root.number(it).unwrap_or(0));
                let mut sheet = TileSheet::new(self.added, self.sheets.folder.unused_name());
                sheet.side = usize::min(width, height).clamp(4, 128);
                sheet.columns = sheet.columns.max(8);
                let name = format!("hp{}", self.map.tilesets.len() + 1);
                splices.insert_after(node.whole, sheet.tileset_text(&name, first, dialect)?);
                Ok(Some(sheet.picture))
            }
        }
    }
}
