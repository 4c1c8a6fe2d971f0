//! The Margin view.

use super::views::caption;
use super::{Face, Layer, Legend, Palette, Ramp, Rgb, Scale, Spread};
use crate::dungeon::{Grid, Pos};
use crate::phrasing::signed;
use crate::solver::Margins;

/// How much of the ramp is left out on each side of its middle, since −1 and 0 differ more than any
/// other neighbours.
const STEP_AT_ZERO: f32 = 0.16;

pub struct MarginLayer<'a> {
    grid: &'a Grid,
    margins: &'a Margins,
    palette: &'a Palette,
    ramp: Ramp,
    scale: Scale,
    range: [i32; 2],
    /// The spread of the margins below 0, and that of the others.
    spreads: [Spread; 2],
}

impl<'a> MarginLayer<'a> {
    /// A layer whose ramp ends at `range`, which has 0 within it.
    pub fn new(
        grid: &'a Grid,
        margins: &'a Margins,
        range: [i32; 2],
        palette: &'a Palette,
        scale: Scale,
    ) -> Self {
        let spreads = [-range[0], range[1].saturating_add(1)].map(|end| scale.spanning(1, end));
        let whole = Ramp::diverging(palette);
        let ramp = Ramp::from_fn(|share| {
            let from_middle = STEP_AT_ZERO + (share - 0.5).abs() * (1.0 - 2.0 * STEP_AT_ZERO);
            whole.at(0.5 + from_middle.copysign(share - 0.5))
        });
        Self { grid, margins, palette, ramp, scale, range, spreads }
    }
}

impl Layer for MarginLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        match self.margins.at(pos) {
            Some(short @ ..0) => self.ramp.at(0.495 - 0.495 * self.spreads[0].share(-short)),
            Some(spare) => {
                self.ramp.at(0.505 + 0.495 * self.spreads[1].share(spare.saturating_add(1)))
            }
            None if self.grid[pos].is_wall() => self.palette.wall,
            None => self.palette.void,
        }
    }

    fn face(&self, pos: Pos) -> Face {
        let Some(value) = self.grid[pos].value() else { return Face::wall(self.palette) };
        match self.margins.at(pos) {
            Some(margin) => Face::new(self.fill(pos), signed(margin), signed(value)),
            None => Face::void(self.palette, "·".into(), signed(value)),
        }
    }

    fn legend(&self) -> Legend {
        Legend::Ramp {
            ramp: Box::new(self.ramp.clone()),
            low: signed(self.range[0]),
            high: signed(self.range[1]),
            caption: caption("Healing that it lacks, or damage that it can take", self.scale),
        }
    }
}
