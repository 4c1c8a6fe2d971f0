//! Marks on the cells of any layer at which the route wastes healing.

use std::iter::StepBy;
use std::ops::Range;

use super::{Face, Layer, Legend, Palette, Pattern, Rgb, View};
use crate::dungeon::{Grid, Pos};
use crate::solver::Verdict;

/// A layer with a frame around each such cell. No colour changes, so none has to be drawn again
/// when the route does.
pub struct WithWaste<'a> {
    layer: Box<dyn Layer + 'a>,
    /// The cells in the route's order, each with the HP that is wasted there.
    wasted: &'a [(Pos, i64)],
    palette: &'a Palette,
}

impl<'a> WithWaste<'a> {
    /// Adds the marks for `verdict` to the layer of `view`. Survival gets none, since a frame
    /// there is a choke point.
    pub(crate) fn wrap(
        layer: Box<dyn Layer + 'a>,
        view: View,
        verdict: Option<&'a Verdict>,
        palette: &'a Palette,
    ) -> Box<dyn Layer + 'a> {
        match verdict {
            Some(Verdict { wasted, .. }) if !wasted.is_empty() && view != View::Survival => {
                Box::new(Self { layer, wasted, palette })
            }
            _ => layer,
        }
    }
}

impl Layer for WithWaste<'_> {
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
        let face = self.layer.face(pos);
        let place = |pos: Pos| (pos.row, pos.column);
        if self.wasted.binary_search_by_key(&place(pos), |&(pos, _)| place(pos)).is_ok() {
            Face { pattern: Pattern::Framed, ..face }
        } else {
            face
        }
    }

    fn legend(&self) -> Legend {
        let plain = Face::new(self.palette.floor, String::new(), String::new());
        self.layer
            .legend()
            .with_key(Face { pattern: Pattern::Framed, ..plain }, "Healing is wasted")
    }
}
