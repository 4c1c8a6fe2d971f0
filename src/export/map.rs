//! Writing a Tiled map together with the picture of its tiles.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::dungeon::Dungeon;
use crate::format::tiled::Dialect;
use crate::format::tiled::update::PictureFolder;
use crate::format::tiled::write::{TileSheet, write_map};
use crate::format::{self, png};
use crate::phrasing::file_name;
use crate::progress::Progress;
use crate::render::draw_tiles;
use crate::storage::{FileWriter, Fingerprint};

/// A file to be written, which may need a picture of tiles beside it.
pub(super) struct MapFile<'a> {
    pub path: &'a Path,
    pub writer: &'a FileWriter,
    pub progress: &'a Progress,
}

impl MapFile<'_> {
    pub fn create(&self, dungeon: &Dungeon, dialect: Dialect) -> io::Result<Option<Fingerprint>> {
        let sheet = TileSheet::for_grid(&dungeon.grid, self.unused_name());
        self.write(Some(&sheet), &|out| write_map(dungeon, &sheet, dialect, out, self.progress))
    }

    fn picture_stem(&self) -> String {
        // Tiled takes what stands before a colon for the scheme of a URL.
        let name = file_name(self.path).replace([':', '\\'], "_");
        format!("{}.tiles", &name[..name.floor_char_boundary(230)])
    }

    /// Writes the picture and the map. The picture goes first, since it only ever gains tiles, and
    /// is put back if the map fails.
    pub fn write(
        &self,
        sheet: Option<&TileSheet>,
        map: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<Fingerprint>> {
        let Some(sheet) = sheet else { return self.writer.write(self.path, map) };
        let path = self.path.with_file_name(&sheet.picture);
        let picture = picture_of(sheet)?;
        let old = fs::read(&path).ok();
        self.writer.write(&path, &|out| out.write_all(&picture))?;
        self.writer.write(self.path, map).inspect_err(|_| {
            // The first error is the one to report.
            match &old {
                Some(old) => self.writer.write(&path, &|out| out.write_all(old)).map(drop).ok(),
                None => fs::remove_file(&path).ok(),
            };
        })
    }
}

impl PictureFolder for MapFile<'_> {
    fn unused_name(&self) -> String {
        let stem = self.picture_stem();
        let name = |number| {
            if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") }
        };
        let is_unused = |name: &String| self.path.with_file_name(name).symlink_metadata().is_err();
        (1..u32::MAX).map(name).find(is_unused).unwrap_or_default()
    }

    fn is_untouched(&self, sheet: &TileSheet) -> bool {
        let path = self.path.with_file_name(&sheet.picture);
        // A copy of a map shares the picture of the first, which must not change under that one.
        let is_own = sheet.picture.starts_with(&self.picture_stem());
        is_own
            && path.is_file()
            && format::load(&path)
                .is_ok_and(|found| picture_of(sheet).is_ok_and(|drawn| drawn == found))
    }
}

fn picture_of(sheet: &TileSheet) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    png::write(&draw_tiles(sheet)?, None, &mut bytes, &Progress::default())?;
    Ok(bytes)
}
