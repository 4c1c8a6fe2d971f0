//! A dungeon with its differences from another marked.

use super::{Face, Layer, Legend, Palette, Pattern, Rgb, Scale, ValuesLayer};
use crate::dungeon::{Cell, Grid, Pos};

/// A cell that differs is framed, with the other's value in its corner. The rest are muted.
pub struct ChangesLayer<'a> {
    values: ValuesLayer<'a>,
    other: &'a Grid,
    palette: &'a Palette,
}

impl<'a> ChangesLayer<'a> {
    pub fn new(grid: &'a Grid, other: &'a Grid, palette: &'a Palette) -> Self {
        let values =
            ValuesLayer::spanning(grid.extent().max(other.extent()), grid, palette, Scale::Linear);
        Self { values, other, palette }
    }

    fn differs(&self, pos: Pos) -> bool {
        self.other.get(pos) != Some(self.grid()[pos])
    }

    fn muted(&self, pos: Pos) -> Rgb {
        Palette::mix(self.palette.floor, self.values.fill(pos), 0.35)
    }
}

impl Layer for ChangesLayer<'_> {
    fn grid(&self) -> &Grid {
        self.values.grid()
    }

    fn fill(&self, pos: Pos) -> Rgb {
        if self.differs(pos) { self.palette.frame } else { self.muted(pos) }
    }

    fn face(&self, pos: Pos) -> Face {
        let face = self.values.face(pos);
        if self.differs(pos) {
            let corner = self.other.get(pos).map(Cell::label).unwrap_or_default();
            Face {
                pattern: Pattern::Framed,
                ..Face::new(face.fill, self.grid()[pos].label(), corner)
            }
        } else if self.grid()[pos].is_wall() {
            face
        } else {
            Face { fill: self.muted(pos), ink: self.palette.faint_text, ..face }
        }
    }

    fn legend(&self) -> Legend {
        Legend::Caption(String::new())
    }
}
