//! The tilesets of a map that we drew, whose pictures have to keep up with their tiles.

use super::PictureFolder;
use crate::dungeon::Kind;
use crate::format::tiled::kinds::MapKinds;
use crate::format::tiled::map::Map;
use crate::format::tiled::properties;
use crate::format::tiled::tileset::Tileset;
use crate::format::tiled::write::{SheetTile, TileSheet};
use crate::format::{Error, text};

/// The sheets that may be ours, as they were before the map was changed.
pub(super) struct OwnSheets<'a> {
    pub folder: &'a dyn PictureFolder,
    before: Vec<TileSheet>,
    /// The name of the picture of a tileset that has been added.
    pub added: Option<String>,
}

impl<'a> OwnSheets<'a> {
    pub fn of(
        map: &Map<'_>,
        kinds: &MapKinds<'_>,
        folder: &'a dyn PictureFolder,
    ) -> Result<Self, Error> {
        Ok(Self { folder, before: sheets(map, kinds)?, added: None })
    }

    fn before(&self, picture: &str) -> Option<&TileSheet> {
        self.before.iter().find(|sheet| sheet.picture == picture)
    }

    /// The sheet of a tileset, if its picture is just as we drew it.
    pub fn untouched(&self, tileset: &Tileset) -> Option<&TileSheet> {
        let sheet = self.before(tileset.image.as_ref()?)?;
        (tileset.file.is_none() && self.folder.is_untouched(sheet)).then_some(sheet)
    }

    /// The sheets that have to be drawn for the changed map. One that has been repainted never is.
    pub fn to_draw(&self, map: &Map<'_>, kinds: &MapKinds<'_>) -> Result<Vec<TileSheet>, Error> {
        let mut sheets = sheets(map, kinds)?;
        sheets.retain(|sheet| match self.before(&sheet.picture) {
            _ if self.added.as_ref() == Some(&sheet.picture) => true,
            Some(before) => before != sheet && self.folder.is_untouched(before),
            None => false,
        });
        Ok(sheets)
    }
}

fn sheets(map: &Map<'_>, kinds: &MapKinds<'_>) -> Result<Vec<TileSheet>, Error> {
    let stored = properties::read(map.root)?.kinds;
    let ours = map.tilesets.iter().filter(|it| it.file.is_none() && it.is_ours());
    Ok(ours.filter_map(|tileset| as_sheet(tileset, kinds, &stored)).collect())
}

/// The sheet that we would have drawn for a tileset in which every tile has a value. Only the kinds
/// that are `stored` in the map, which come first among its kinds, have their pictures drawn.
fn as_sheet(tileset: &Tileset, kinds: &MapKinds<'_>, stored: &[Kind]) -> Option<TileSheet> {
    let tile = |id: u32| {
        let tile = tileset.tiles.get(&id)?;
        let cell = text::parse_typed(tile.hp.as_ref()?).ok()?;
        let kind = match &*tile.class {
            "" => Kind::index_of(&kinds.list, cell.into()),
            class => kinds.index_of(class, cell),
        };
        let picture = kind.and_then(|index| stored.get(index)?.picture.clone());
        Some(SheetTile { cell, class: tile.class.clone(), picture })
    };
    let tiles: Vec<SheetTile> = (0..tileset.count).map(tile).collect::<Option<_>>()?;
    let columns = tileset.columns as usize;
    let side = tileset.side[0] as usize;
    let is_plausible = (1..=tiles.len().max(8)).contains(&columns)
        && (1..=128).contains(&side)
        && !tiles.is_empty();
    is_plausible.then_some(TileSheet { tiles, columns, side, picture: tileset.image.clone()? })
}
