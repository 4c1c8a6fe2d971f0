//! A dungeon with its differences from another marked.

use super::art::Art;
use super::{Face, Layer, Legend, Palette, Pattern, Rgb, Scale, ValuesLayer};
use crate::dungeon::{Grid, NamedGrid, Pos};

/// A cell that differs is framed, with what the other holds in its corner. The rest are muted.
pub struct ChangesLayer<'a> {
    values: ValuesLayer<'a>,
    own: NamedGrid<'a>,
    other: NamedGrid<'a>,
    palette: &'a Palette,
}

impl<'a> ChangesLayer<'a> {
    pub fn new(own: NamedGrid<'a>, other: NamedGrid<'a>, palette: &'a Palette) -> Self {
        let extent = own.grid.extent().max(other.grid.extent());
        let values = ValuesLayer::spanning(extent, own.grid, palette, Scale::Linear);
        Self { values, own, other, palette }
    }

    fn differs(&self, pos: Pos) -> bool {
        self.own.differs_at(self.other, pos)
    }

    /// The other's value, or its kind's name if the value alone would show no difference.
    fn corner(&self, pos: Pos) -> String {
        match self.other.grid.get(pos) {
            Some(cell) if cell == self.grid()[pos] => self.other.label_at(pos),
            Some(cell) => cell.label(),
            None => String::new(),
        }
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
        let art = self.own.kind_at(pos).and_then(Art::of);
        let face = Face { art, ..self.values.face(pos) };
        if self.differs(pos) {
            Face {
                pattern: Pattern::Framed,
                art: face.art,
                ..Face::new(face.fill, self.grid()[pos].label(), self.corner(pos))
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
