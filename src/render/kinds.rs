//! The art of kinds, on the cells of any layer.

use std::iter::StepBy;
use std::ops::Range;

use super::art::Art;
use super::{Face, Layer, Legend, Rgb};
use crate::dungeon::{Grid, Kind, Pos};

pub struct WithIcons<'a> {
    pub layer: Box<dyn Layer + 'a>,
    pub kinds: &'a [Kind],
}

impl Layer for WithIcons<'_> {
    fn grid(&self) -> &Grid {
        self.layer.grid()
    }

    fn fill(&self, pos: Pos) -> Rgb {
        self.layer.fill(pos)
    }

    fn fill_row(&self, row: usize, columns: StepBy<Range<usize>>, out: &mut [Rgb]) {
        self.layer.fill_row(row, columns, out);
    }

    fn face(&self, pos: Pos) -> Face {
        let kind =
            self.grid().get(pos).and_then(|_| Kind::of(self.kinds, self.grid().occupant(pos)));
        Face { art: kind.and_then(Art::of), ..self.layer.face(pos) }
    }

    fn legend(&self) -> Legend {
        self.layer.legend()
    }
}
