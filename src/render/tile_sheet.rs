//! The picture of a Tiled tileset: a coloured, numbered tile for each value.

use std::io;

use super::svg::Svg;
use super::{Layer, Palette, Scale, ValuesLayer, rasterise};
use crate::dungeon::{Cell, Grid, Pos};
use crate::format::png::Image;
use crate::format::tiled::write::TileSheet;

pub fn draw_tiles(sheet: &TileSheet) -> io::Result<Image> {
    let size = sheet.size();
    let [width, height] = sheet.pixels();
    let palette = &Palette::DARK;
    let cell = |pos: Pos| sheet.cells.get(size.index(pos)).copied().unwrap_or(Cell::WALL);
    let grid = Grid::from_fn(size, cell);
    let layer = ValuesLayer::new(&grid, palette, Scale::Log);
    if !sheet.has_numbers() {
        let pixel = |index: usize| {
            layer.fill(Pos::new(index / width / sheet.side, index % width / sheet.side))
        };
        return Ok(Image { width, height, pixels: (0..width * height).map(pixel).collect() });
    }
    let mut svg = Svg::new(width as f32, height as f32, palette.background);
    for pos in size.region().positions().take(sheet.cells.len()) {
        let corner = [pos.column, pos.row].map(|index| (index * sheet.side) as f32);
        let face = layer.face(pos);
        svg.tile(corner, sheet.side as f32, &face, palette.frame);
        svg.labels(corner, sheet.side as f32, &face);
    }
    rasterise(&svg.finish())
}
