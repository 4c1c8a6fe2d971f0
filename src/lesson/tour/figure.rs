//! The picture of a scene.

use std::collections::BTreeMap;

use crate::dungeon::{Cell, Grid, Pos, Size};
use crate::lesson::{Mark, Marking, Method, Stepper};

/// A small dungeon, with what is written and drawn on it.
pub struct Figure {
    pub grid: Grid,
    /// What is written in the cells. A cell that has an entry shows its value in a corner.
    pub entries: BTreeMap<Pos, String>,
    /// Whether it is a table that is being filled, whose other cells stay blank.
    pub is_table: bool,
    /// Whether the values of the last row are kept from the learner.
    pub hides_last_row: bool,
    pub markings: Vec<Marking>,
    /// What the large numbers are.
    pub caption: &'static str,
}

pub(super) fn dungeon<const COLUMNS: usize>(rows: &[[i64; COLUMNS]]) -> Grid {
    Grid::from_fn(Size::clamped(rows.len(), COLUMNS), |pos| {
        Cell::clamped(rows[pos.row][pos.column])
    })
}

/// A method after so many steps, or at its end if it has fewer.
pub(super) fn stepped(method: Method, grid: &Grid, steps: u64) -> Stepper {
    let mut stepper = Stepper::new(method, grid);
    stepper.seek(steps, u64::MAX);
    stepper
}

impl Figure {
    pub(super) fn of_values(grid: Grid) -> Self {
        Self {
            grid,
            entries: BTreeMap::new(),
            is_table: false,
            hides_last_row: false,
            markings: Vec::new(),
            caption: "What each cell adds to his HP",
        }
    }

    /// What `stepper` has written, in the words of `text`.
    pub(super) fn of_marks(
        stepper: &Stepper,
        caption: &'static str,
        text: impl Fn(Mark) -> Option<String>,
    ) -> Self {
        let grid = stepper.grid();
        let entry = |pos| Some((pos, text(stepper.mark(pos)?)?));
        let entries = grid.size().region().positions().filter_map(entry).collect();
        Self { entries, is_table: true, caption, ..Self::of_values(grid.clone()) }
    }

    pub(super) fn marked(mut self, markings: impl IntoIterator<Item = Marking>) -> Self {
        self.markings.extend(markings);
        self
    }
}
