//! The picture of a Tiled tileset: coloured tiles, each with its number or its kind's picture.

use std::io;

use super::svg::Svg;
use super::{Layer, Palette, Scale, ValuesLayer, rasterise};
use crate::dungeon::{Cell, Grid, Pixels, Pos};
use crate::format::png::Image;
use crate::format::tiled::write::TileSheet;

/// Draws a sheet. A tile must always come out the same, since a sheet that differs from what would
/// be drawn now counts as repainted.
pub fn draw_tiles(sheet: &TileSheet) -> io::Result<Image> {
    let mut image = draw_plain(sheet)?;
    for (pos, tile) in sheet.size().region().positions().zip(&sheet.tiles) {
        if let Some(picture) = &tile.picture {
            let corner = [pos.column, pos.row].map(|index| index * sheet.side);
            draw_picture(&mut image, corner, sheet.side, &picture.pixels());
        }
    }
    Ok(image)
}

/// Blends a picture into the middle of a square, as large as it fits. Each pixel is the mean of
/// those that it covers, so pixel art stays sharp as it grows.
fn draw_picture(image: &mut Image, [left, top]: [usize; 2], side: usize, picture: &Pixels) {
    let own = [picture.width, picture.height()];
    let [width, height] = own.map(|length| (length * side / own[0].max(own[1])).max(1));
    let covered = |index: usize, shown: usize, own: usize| {
        let first = index * own / shown;
        first..((index + 1) * own / shown).max(first + 1)
    };
    for y in 0..height {
        for x in 0..width {
            let at = (top + (side - height) / 2 + y) * image.width + left + (side - width) / 2 + x;
            let behind = image.pixels[at].map(usize::from);
            let (mut sums, mut weight) = ([0; 3], 0);
            for row in covered(y, height, own[1]) {
                for pixel in &picture.rgba[row * own[0]..][covered(x, width, own[0])] {
                    let alpha = usize::from(pixel[3]);
                    for (part, sum) in sums.iter_mut().enumerate() {
                        *sum += usize::from(pixel[part]) * alpha + behind[part] * (255 - alpha);
                    }
                    weight += 255;
                }
            }
            image.pixels[at] = sums.map(|sum| (sum / weight) as u8);
        }
    }
}

/// The sheet without its pictures.
fn draw_plain(sheet: &TileSheet) -> io::Result<Image> {
    let size = sheet.size();
    let [width, height] = sheet.pixels();
    let palette = &Palette::TILES;
    let cell = |pos: Pos| sheet.tiles.get(size.index(pos)).map_or(Cell::WALL, |tile| tile.cell);
    let grid = Grid::from_fn(size, cell);
    let layer = ValuesLayer::new(&grid, palette, Scale::Log);
    if !sheet.has_numbers() {
        let pixel = |index: usize| {
            layer.fill(Pos::new(index / width / sheet.side, index % width / sheet.side))
        };
        return Ok(Image { width, height, pixels: (0..width * height).map(pixel).collect() });
    }
    let mut svg = Svg::new(width as f32, height as f32, palette.background);
    for (pos, tile) in size.region().positions().zip(&sheet.tiles) {
        let corner = [pos.column, pos.row].map(|index| (index * sheet.side) as f32);
        let face = layer.face(pos);
        svg.tile(corner, sheet.side as f32, &face, palette.frame);
        if tile.picture.is_none() {
            svg.labels(corner, sheet.side as f32, &face);
        }
    }
    rasterise(&svg.finish())
}
