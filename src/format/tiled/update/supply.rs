//! Finding a tile for each value, and adding those that the map lacks without renumbering any.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::PictureFolder;
use crate::dungeon::{Cell, Kind};
use crate::format::legend::Meaning;
use crate::format::tiled::chunk::NUMBER_BITS;
use crate::format::tiled::map::{Map, Values};
use crate::format::tiled::tileset::Tileset;
use crate::format::tiled::tree::{Node, Splices};
use crate::format::tiled::write::TileSheet;
use crate::format::{Error, text};

/// Numbers that are left free after a tileset whose size can't be found out.
const UNKNOWN_COUNT: u32 = 100_000;

/// The tile that stands for each value in a map.
pub(super) struct TileSupply<'m> {
    map: &'m Map<'m>,
    pictures: &'m dyn PictureFolder,
    tiles: HashMap<Cell, u32>,
    added: Vec<Cell>,
    /// Where the added tiles go, once there are any.
    home: Option<Home>,
}

/// The tileset that takes added tiles, with the number of the first that is added.
enum Home {
    /// The last tileset is ours, so it can grow.
    Last(TileSheet, u32),
    New(u32),
}

/// The sheet that we would have drawn for a tileset that has nothing but numbered values.
fn as_sheet(tileset: &Tileset) -> Option<TileSheet> {
    let cell = |id: u32| text::parse_typed(tileset.tiles.get(&id)?.hp.as_ref()?).ok();
    let cells: Vec<Cell> = (0..tileset.count).map(cell).collect::<Option<_>>()?;
    let columns = tileset.columns as usize;
    let side = tileset.side[0] as usize;
    let is_plausible = (1..=cells.len().max(8)).contains(&columns)
        && (1..=128).contains(&side)
        && !cells.is_empty();
    is_plausible.then_some(TileSheet { cells, columns, side, picture: tileset.image.clone()? })
}

impl<'m> TileSupply<'m> {
    /// Starts from the map's own tiles. Of several with one value, the most used serves.
    pub fn new(map: &'m Map<'m>, values: &Values, pictures: &'m dyn PictureFolder) -> Self {
        let uses =
            |number: u32| map.layers.iter().filter_map(|it| it.uses.get(&number)).sum::<usize>();
        let valued = values.iter().filter_map(|(&number, value)| match value {
            Ok(Meaning::Cell(cell)) => Some((*cell, number)),
            _ => None,
        });
        let mut tiles: Vec<_> = valued.collect();
        tiles.sort_by_cached_key(|&(_, number)| (uses(number), Reverse(number)));
        Self { map, pictures, tiles: tiles.into_iter().collect(), added: Vec::new(), home: None }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.tiles.contains_key(&cell)
    }

    pub fn tile_for(&mut self, cell: Cell) -> u32 {
        if let Some(&number) = self.tiles.get(&cell) {
            return number;
        }
        let home = self.home.take().unwrap_or_else(|| self.find_home());
        let (Home::Last(_, next) | Home::New(next)) = *self.home.insert(home);
        let number = next + self.added.len() as u32;
        self.added.push(cell);
        self.tiles.insert(cell, number);
        number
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
        let is_embedded = self.last_node().is_some_and(|node| node.text("source").is_empty());
        match last.and_then(as_sheet) {
            Some(sheet) if is_embedded && next == end && self.pictures.is_untouched(&sheet) => {
                Home::Last(sheet, next)
            }
            _ => Home::New(next),
        }
    }

    /// Writes the added tiles, and returns the sheet whose picture has to be drawn.
    pub fn finish(
        mut self,
        kinds: &[Kind],
        splices: &mut Splices<'_>,
    ) -> Result<Option<TileSheet>, Error> {
        let Some(home) = self.home.take() else { return Ok(None) };
        let node = self.last_node().ok_or_else(|| Error::content("it has no tileset"))?;
        let dialect = self.map.dialect;
        match home {
            Home::Last(mut sheet, _) => {
                let known = sheet.cells.len();
                sheet.cells.extend(self.added);
                let last_tile = node.items("tile", "tiles").last().unwrap_or(node);
                splices.insert_after(last_tile.whole, sheet.tiles_text(known, kinds, dialect)?);
                splices.set(node, "tilecount", sheet.cells.len());
                let (image, height) =
                    node.child("image").map_or((node, "imageheight"), |it| (it, "height"));
                splices.set(image, height, sheet.pixels()[1]);
                Ok(Some(sheet))
            }
            Home::New(first) => {
                let [width, height] =
                    ["tilewidth", "tileheight"].map(|it| self.map.root.number(it).unwrap_or(0));
                let mut sheet = TileSheet::new(self.added, self.pictures.unused_name());
                sheet.side = usize::min(width, height).clamp(4, 128);
                sheet.columns = sheet.columns.max(8);
                let name = format!("hp{}", self.map.tilesets.len() + 1);
                splices.insert_after(node.whole, sheet.tileset_text(&name, first, kinds, dialect)?);
                Ok(Some(sheet))
            }
        }
    }
}
