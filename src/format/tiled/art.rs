//! The pictures of a map's tiles, for its kinds and for the dialog that asks about tiles.

use super::kinds::MapKinds;
use super::map::Map;
use crate::dungeon::{Details, Kind, Picture, Pixels};
use crate::format::png::PictureCache;
use crate::progress::{Cancelled, Progress};

/// The art of one map's tiles. Each file is decoded once.
pub(super) struct TileArt<'m> {
    map: &'m Map<'m>,
    files: PictureCache,
}

impl<'m> TileArt<'m> {
    pub fn new(map: &'m Map<'m>) -> Self {
        Self { map, files: PictureCache::default() }
    }

    /// A tile's art, with at most `longest` pixels on a side, if it is in a PNG that can be read.
    pub fn pixels(&mut self, number: u32, longest: usize) -> Option<Pixels> {
        let tileset = self.map.tileset_of(number)?;
        let id = number - tileset.first;
        let image = tileset.image_of(id)?;
        let frame = |size| tileset.frame_of(id, size);
        self.files.part(&tileset.path_of(image)?, frame, image.transparent, longest)
    }

    fn picture(&mut self, number: u32) -> Option<Picture> {
        Picture::from_pixels(&self.pixels(number, Picture::MAX_SIDE)?).ok()
    }

    /// Gives its tile's art to each kind of the map that has no picture of its own.
    pub fn add_to(
        &mut self,
        details: &mut Details,
        kinds: &MapKinds<'_>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        for (index, kind) in details.kinds.iter_mut().enumerate() {
            progress.check()?;
            if kind.picture.is_none() {
                kind.picture = kinds.art_tile(index).and_then(|number| self.picture(number));
            }
        }
        Ok(())
    }

    /// `details` as the map is to store them: without the pictures that its tiles give anyway,
    /// which would only make it larger and go stale.
    pub fn removed_from(&mut self, details: &Details, kinds: &MapKinds<'_>) -> Details {
        let is_gone = |old: &Kind| old.namesake_in(&details.kinds).is_none();
        let gone = (0..kinds.list.len()).filter(|&index| is_gone(&kinds.list[index]));
        let of_gone: Vec<_> =
            gone.filter_map(|index| self.picture(kinds.art_tile(index)?)).collect();
        let mut stored = details.clone();
        for kind in &mut stored.kinds {
            let Some(picture) = &kind.picture else { continue };
            let namesake = kind.namesake_in(&kinds.list);
            let tile = match namesake {
                Some(index) => kinds.art_tile(index),
                None => kinds.art_tile_of_class(&kind.name),
            };
            let is_renamed = namesake.is_none() && of_gone.contains(picture);
            if is_renamed || tile.and_then(|number| self.picture(number)).as_ref() == Some(picture)
            {
                kind.picture = None;
            }
        }
        stored
    }
}
