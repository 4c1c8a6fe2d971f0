//! Writing a dungeon to a file in any format. The window and the command line both come here.

mod picture;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;

use crate::dungeon::Dungeon;
use crate::format::tiled::write::MapWriter;
use crate::format::{Format, json, png, snippet};
use crate::progress::Progress;
use crate::render::{draw_tiles, rasterise};
use crate::storage::write_atomically;
pub use picture::Look;
use picture::svg;

pub fn export(
    dungeon: &Dungeon,
    path: &Path,
    format: Format,
    look: Look,
    progress: &Progress,
) -> io::Result<()> {
    let tiles = format!("{}.tiles.png", path.file_name().unwrap_or_default().to_string_lossy());
    let map_with_tiles = |out: &mut dyn Write| {
        let map = MapWriter::new(dungeon, &tiles);
        if format == Format::Tmj {
            map.write_tmj(out, progress)
        } else {
            map.write_tmx(out, progress)
        }?;
        write_atomically(&path.with_file_name(&tiles), |out| {
            png::write(&draw_tiles(&map.sheet)?, None, out, progress)
        })
    };
    write_atomically(path, |out| match format {
        Format::Json => json::write(dungeon, out, progress),
        Format::Csv => snippet::CSV.write(snippet::values(&dungeon.grid), out, progress),
        Format::Tmj | Format::Tmx => map_with_tiles(out),
        Format::Svg => out.write_all(svg(dungeon, look)?.as_bytes()),
        Format::Png => png::write(&rasterise(&svg(dungeon, look)?)?, Some(dungeon), out, progress),
    })
}
