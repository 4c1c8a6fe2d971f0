//! Writing a dungeon to a file in any format. The window and the command line both come here.

mod picture;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use crate::dungeon::Dungeon;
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
    pub dungeon: Dungeon,
    pub format: Format,
    pub look: Look,
}

impl Export {
    pub fn new(dungeon: Dungeon, format: Format) -> Self {
        Self { look: Look::usual_for(&dungeon), dungeon, format }
    }

    pub fn write(
        &self,
        path: &Path,
        writer: &FileWriter,
        progress: &Progress,
    ) -> io::Result<Option<Fingerprint>> {
        let Self { dungeon, format, look } = self;
        let tiles = format!("{}.tiles.png", file_name(path));
        let write_tiles = |map: MapWriter<'_>| {
            let picture = draw_tiles(&map.sheet)?;
            let path = path.with_file_name(&tiles);
            writer.write(&path, &|out| png::write(&picture, None, out, progress)).map(drop)
        };
        writer.write(path, &|out| match format {
            Format::Json => json::write(dungeon, out, progress),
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
                png::write(&rasterise(&svg(dungeon, *look)?)?, Some(dungeon), out, progress)
            }
        })
    }
}
