//! Writing a dungeon to a file in any format. The window and the command line both come here.

mod picture;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use crate::dungeon::Contents;
use crate::format::tiled::write::MapWriter;
use crate::format::{Format, json, png, snippet};
use crate::phrasing::file_name;
use crate::progress::Progress;
use crate::render::{draw_tiles, rasterise};
use crate::storage::{FileWriter, Fingerprint};
pub use picture::Look;
use picture::svg;

/// A snapshot on its way to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub contents: Contents,
    /// The one that a picture shows, and that is written where the format can't hold a pack.
    pub level: usize,
    pub format: Format,
    pub look: Look,
}

impl Export {
    pub fn new(contents: Contents, format: Format) -> Self {
        Self { look: Look::usual_for(&contents), contents, level: 0, format }
    }

    pub fn is_of_one_dungeon(&self) -> bool {
        !self.format.holds_packs() || matches!(self.contents, Contents::Dungeon(_))
    }

    pub fn write(
        &self,
        path: &Path,
        writer: &FileWriter,
        progress: &Progress,
    ) -> io::Result<Option<Fingerprint>> {
        let Self { contents, level, format, look } = self;
        let dungeon = &contents.level(*level).ok_or(io::Error::other("there is no such level"))?;
        let tiles = format!("{}.tiles.png", file_name(path));
        let write_tiles = |map: MapWriter<'_>| {
            let picture = draw_tiles(&map.sheet)?;
            let path = path.with_file_name(&tiles);
            writer.write(&path, &|out| png::write(&picture, None, out, progress)).map(drop)
        };
        writer.write(path, &|out| match format {
            Format::Json => json::write(contents, out, progress),
            Format::Csv => snippet::CSV.write(snippet::values(&dungeon.grid), out, progress),
            Format::Tmj => {
                let map = MapWriter::new(dungeon, &tiles);
                map.write_tmj(out, progress).and_then(|()| write_tiles(map))
            }
            Format::Tmx => {
                let map = MapWriter::new(dungeon, &tiles);
                map.write_tmx(out, progress).and_then(|()| write_tiles(map))
            }
            Format::Svg => out.write_all(svg(dungeon, *look)?.as_bytes()),
            Format::Png => {
                png::write(&rasterise(&svg(dungeon, *look)?)?, Some(contents), out, progress)
            }
        })
    }
}
