//! The layers of a checked table, and of Play.

use super::{Face, Layer, Legend, Palette, Pattern, Rgb};
use crate::dungeon::{Grid, Pos};
use crate::lesson::check::TableReport;
use crate::phrasing::signed;
use crate::solver::Table;

/// Someone's table, with its wrong cells marked.
pub struct ReportLayer<'a> {
    pub grid: &'a Grid,
    pub table: &'a Table,
    pub report: &'a TableReport,
    pub palette: &'a Palette,
}

impl Layer for ReportLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        if self.report.is_wrong(self.table, pos) {
            self.palette.doomed
        } else if self.grid[pos].is_wall() {
            self.palette.wall
        } else {
            self.palette.floor
        }
    }

    fn face(&self, pos: Pos) -> Face {
        let pattern =
            if self.report.first_wrong == Some(pos) && self.report.is_wrong(self.table, pos) {
                Pattern::Framed
            } else if self.report.is_wrong(self.table, pos) {
                Pattern::Hatched
            } else if self.grid[pos].is_wall() {
                return Face::wall(self.palette);
            } else {
                Pattern::Solid
            };
        let corner = self.grid.value(pos).map_or("wall".into(), signed);
        Face { pattern, ..Face::new(self.fill(pos), self.report.given(pos), corner) }
    }

    fn legend(&self) -> Legend {
        let key = |fill, pattern| Face { pattern, ..Face::new(fill, String::new(), String::new()) };
        Legend::Keys(vec![
            (key(self.palette.floor, Pattern::Solid), "Right"),
            (key(self.palette.doomed, Pattern::Framed), "First wrong"),
            (key(self.palette.doomed, Pattern::Hatched), "Wrong"),
        ])
    }
}

/// What a player may see. It is given no table, so it can't give the solution away.
pub struct PlayLayer<'a> {
    grid: &'a Grid,
    palette: &'a Palette,
    /// The largest damage or healing. In a large dungeon it is taken from a sample.
    largest: i32,
}

impl<'a> PlayLayer<'a> {
    pub fn new(grid: &'a Grid, palette: &'a Palette) -> Self {
        let rows = grid.rows().step_by(grid.size().rows().div_ceil(40));
        let sample = rows.flat_map(|row| row.iter().step_by(row.len().div_ceil(40)));
        Self {
            grid,
            palette,
            largest: sample.filter_map(|cell| cell.value()).map(i32::abs).fold(1, i32::max),
        }
    }

    /// How much a value matters here, from 0 to 1.
    pub fn weight(&self, value: i32) -> f32 {
        (value.abs() as f32 / self.largest as f32).sqrt().min(1.0)
    }
}

impl Layer for PlayLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        let Palette { floor, wall, damage, healing, .. } = *self.palette;
        match self.grid[pos].value() {
            None => wall,
            Some(0) => floor,
            Some(value) => Palette::mix(
                floor,
                if value < 0 { damage } else { healing },
                0.62 * self.weight(value),
            ),
        }
    }

    fn face(&self, pos: Pos) -> Face {
        match self.grid[pos].value() {
            None => Face::wall(self.palette),
            Some(0) => Face::new(self.fill(pos), String::new(), String::new()),
            Some(value) => Face::new(self.fill(pos), signed(value), String::new()),
        }
    }

    fn legend(&self) -> Legend {
        Legend::Caption(String::new())
    }
}
