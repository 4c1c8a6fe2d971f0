//! What a click would do, found by repairing a snapshot of the table.

use std::ops::Range;

use crate::dungeon::{Grid, Pos, Region};
use crate::editor::level::stroke::Stroke;
use crate::progress::{Cancelled, Progress};
use crate::solver::{Required, Route, Solved};

/// The dungeon and its solution as a click would leave them.
pub struct WhatIf {
    pub grid: Grid,
    pub changed: Option<Region>,
    pub answer: Required,
    pub route: Option<Route>,
}

impl WhatIf {
    /// Works it out, unless that takes more than `budget` cells.
    pub(super) fn within(budget: usize, solved: &Solved, stroke: &Stroke) -> Option<Self> {
        if stroke.most_cells() > budget {
            return None;
        }
        // A row that is written to is copied whole.
        let mut rows_left = budget / solved.grid().size().columns();
        let spend = |rows: Range<usize>| {
            rows_left = rows_left.checked_sub(rows.len()).ok_or(Cancelled)?;
            Ok(())
        };
        Self::new(solved, stroke, spend).ok()
    }

    pub(super) fn at_length(solved: &Solved, stroke: &Stroke, progress: &Progress) -> Option<Self> {
        Self::new(solved, stroke, |_| progress.check()).ok()
    }

    fn new(
        solved: &Solved,
        stroke: &Stroke,
        allow: impl FnMut(Range<usize>) -> Result<(), Cancelled>,
    ) -> Result<Self, Cancelled> {
        let (before, mut after) = (solved.grid(), solved.clone());
        let mut grid = before.clone();
        stroke.apply(before, &mut grid);
        after.try_replace(grid.clone(), allow)?;
        Ok(Self {
            changed: grid.changed_region(before),
            answer: after.table().required(Pos::START),
            route: after.table().route(),
            grid,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Cell, Size};
    use crate::editor::level::Ink;
    use crate::editor::level::stroke::Shape;
    use crate::solver::Table;

    #[test]
    fn a_change_is_answered_in_the_frame_unless_it_spreads_far_and_can_then_be_cancelled() {
        let solved = Solved::new(Grid::filled(Size::clamped(300, 4000), Cell::ZERO));
        let (size, progress) = (solved.grid().size(), Progress::default());
        let trap = |pos: Pos| Stroke {
            shape: Shape::Rectangle(pos.into()),
            ink: Ink::Set(Cell::clamped(-7).into()),
            bounds: size.region(),
        };
        let (local, at_goal) = (trap(Pos::new(299, 5)), trap(size.goal()));
        assert!(WhatIf::within(1 << 20, &solved, &at_goal).is_none());
        for what_if in [
            WhatIf::within(1 << 20, &solved, &local),
            WhatIf::at_length(&solved, &at_goal, &progress),
        ] {
            let WhatIf { grid, answer, route, .. } = what_if.unwrap();
            let fresh = Table::new(&grid);
            assert_eq!((answer, route), (fresh.required(Pos::START), fresh.route()));
        }
        progress.cancel();
        assert!(WhatIf::at_length(&solved, &at_goal, &progress).is_none());
    }
}
