//! The picture of a Tiled tileset: a coloured, numbered tile for each value.

use std::io;

use super::svg::Svg;
use super::{Image, Layer, Palette, Scale, ValuesLayer, rasterise};
use crate::dungeon::{Cell, Grid, Pos, Size};

/// With more tiles than this, they are small and have no numbers.
const MOST_NUMBERED: usize = 4096;

pub struct TileSheet {
    /// Not empty.
    pub values: Vec<i32>,
    pub columns: usize,
    /// Of one tile, in pixels.
    pub side: usize,
}

impl TileSheet {
    pub fn new(values: Vec<i32>) -> Self {
        let side = if values.len() <= MOST_NUMBERED { 48 } else { 8 };
        Self { columns: values.len().isqrt().max(8).min(values.len()), side, values }
    }

    fn size(&self) -> Size {
        Size::clamped(self.values.len().div_ceil(self.columns), self.columns)
    }

    /// The width and the height.
    pub fn pixels(&self) -> [usize; 2] {
        [self.size().columns() * self.side, self.size().rows() * self.side]
    }

    pub fn image(&self) -> io::Result<Image> {
        let (size, [width, height], palette) = (self.size(), self.pixels(), &Palette::DARK);
        let cell = |pos: Pos| {
            self.values
                .get(size.index(pos))
                .map_or(Cell::WALL, |&value| Cell::clamped(value.into()))
        };
        let grid = Grid::from_fn(size, cell);
        let layer = ValuesLayer::new(&grid, palette, Scale::Log);
        if self.values.len() > MOST_NUMBERED {
            let pixel = |index: usize| {
                layer.fill(Pos::new(index / width / self.side, index % width / self.side))
            };
            return Ok(Image { width, height, pixels: (0..width * height).map(pixel).collect() });
        }
        let mut svg = Svg::new(width as f32, height as f32, palette.background);
        for pos in size.region().positions().take(self.values.len()) {
            let (corner, face) =
                ([pos.column, pos.row].map(|index| (index * self.side) as f32), layer.face(pos));
            svg.tile(corner, self.side as f32, &face, palette.frame);
            svg.labels(corner, self.side as f32, &face);
        }
        rasterise(&svg.finish())
    }
}
