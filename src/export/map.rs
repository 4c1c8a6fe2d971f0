//! Writing a Tiled map together with its tilesets and the pictures of its tiles.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::dungeon::Dungeon;
use crate::format::tiled::Dialect;
use crate::format::tiled::update::{PictureFolder, Updated};
use crate::format::tiled::write::{TileSheet, write_map};
use crate::format::{self, png};
use crate::phrasing::{file_name, io_cause};
use crate::progress::Progress;
use crate::render::draw_tiles;
use crate::storage::{FileWriter, Fingerprint};

/// A file to be written, which may need other files to be written with it.
pub(super) struct MapFile<'a> {
    pub path: &'a Path,
    pub writer: &'a FileWriter,
    pub progress: &'a Progress,
}

impl MapFile<'_> {
    pub fn create(&self, dungeon: &Dungeon, dialect: Dialect) -> io::Result<Option<Fingerprint>> {
        let sheet = TileSheet::for_dungeon(dungeon, self.unused_name());
        let map = |out: &mut dyn Write| write_map(dungeon, &sheet, dialect, out, self.progress);
        self.write(&[self.picture(&sheet)?], &map)
    }

    pub fn update(&self, new: &Updated) -> io::Result<Option<Fingerprint>> {
        let pictures = new.sheets.iter().map(|sheet| self.picture(sheet));
        let tilesets = new.tilesets.iter().map(|it| Ok((it.path.clone(), it.text.clone().into())));
        let others = pictures.chain(tilesets).collect::<io::Result<Vec<_>>>()?;
        self.write(&others, &|out| out.write_all(new.text.as_bytes()))
    }

    fn picture(&self, sheet: &TileSheet) -> io::Result<(PathBuf, Vec<u8>)> {
        Ok((self.path.with_file_name(&sheet.picture), picture_of(sheet)?))
    }

    fn picture_stem(&self) -> String {
        // Tiled takes what stands before a colon for the scheme of a URL.
        let name = file_name(self.path).replace([':', '\\'], "_");
        format!("{}.tiles", &name[..name.floor_char_boundary(230)])
    }

    /// Writes the `others` and then the map. If one fails, those before it are put back.
    fn write(
        &self,
        others: &[(PathBuf, Vec<u8>)],
        map: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<Fingerprint>> {
        let Some(((path, bytes), rest)) = others.split_first() else {
            return self.writer.write(self.path, map);
        };
        let named = |cause: io::Error| {
            io::Error::new(cause.kind(), format!("{}: {}", file_name(path), io_cause(&cause)))
        };
        let old = match fs::read(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            old => Some(old.map_err(named)?),
        };
        self.writer.write(path, &|out| out.write_all(bytes)).map_err(named)?;
        self.write(rest, map).inspect_err(|_| {
            // The first error is the one to report.
            match &old {
                Some(old) => self.writer.write(path, &|out| out.write_all(old)).map(drop).ok(),
                None => fs::remove_file(path).ok(),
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
