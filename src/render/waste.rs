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
    /// The cells that `view` marks. Survival marks none, since a frame there is a choke point.
    pub(crate) fn marked(view: View, verdict: Option<&Verdict>) -> &[(Pos, i64)] {
        match verdict {
            Some(verdict) if view != View::Survival => &verdict.wasted,
            _ => &[],
        }
    }

    /// Adds the marks for `verdict` to the layer of `view`.
    pub(crate) fn wrap(
        layer: Box<dyn Layer + 'a>,
        view: View,
        verdict: Option<&'a Verdict>,
        palette: &'a Palette,
    ) -> Box<dyn Layer + 'a> {
        let wasted = Self::marked(view, verdict);
        if wasted.is_empty() { layer } else { Box::new(Self { layer, wasted, palette }) }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Hp;
    use crate::render::PlainLayer;
    use crate::solver::Table;
    use crate::testing::grid;

    #[test]
    fn only_the_cells_of_the_route_that_waste_healing_are_framed() {
        let grid = &grid("[[2, 9, -4, null], [9, null, 3, 9]]");
        let verdict = Verdict::new(grid, &Table::with_max_hp(grid, Some(Hp::clamped(5))), None);
        let palette = &Palette::DARK;
        let plain = Box::new(PlainLayer { grid, palette });
        let layer = WithWaste::wrap(plain, View::None, verdict.as_ref(), palette);
        let is_framed = |&pos: &Pos| layer.face(pos).pattern == Pattern::Framed;
        let framed: Vec<_> = grid.size().region().positions().filter(is_framed).collect();
        assert_eq!(framed, [Pos::new(0, 1), Pos::new(1, 3)]);
    }
}
