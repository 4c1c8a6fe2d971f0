//! A route as it is being drawn.

use crate::dungeon::{Direction, Pos};
use crate::editor::level::stroke::line;
use crate::solver::{Route, Table};

/// The cells of a route that is being drawn, which goes only right and down from the knight's.
#[derive(Clone)]
pub(super) struct DrawnRoute(Vec<Pos>);

impl DrawnRoute {
    /// A route to `pressed`. It follows the present one for as long as that can lead there, so that
    /// one stretch can be redrawn alone.
    pub fn up_to(pressed: Pos, present: Option<&Route>) -> Self {
        let mut drawn = Self(present.map_or(vec![Pos::START], |route| route.cells().to_vec()));
        drawn.lead_to(pressed);
        drawn
    }

    pub fn cells(&self) -> &[Pos] {
        &self.0
    }

    fn last(&self) -> Pos {
        self.0[self.0.len() - 1]
    }

    /// Extends it to `target`. Going up or left takes back as much as it must.
    pub fn lead_to(&mut self, target: Pos) {
        self.0.truncate(
            self.0.partition_point(|pos| pos.row <= target.row && pos.column <= target.column),
        );
        for spot in line(self.last().into(), target.into()) {
            if spot.column as usize > self.last().column {
                self.0.push(self.last().step(Direction::Right));
            }
            if spot.row as usize > self.last().row {
                self.0.push(self.last().step(Direction::Down));
            }
        }
    }

    /// The moves of the whole route. The rest of the way is the table's, or a straight line.
    pub fn finish(mut self, table: &Table) -> Vec<Direction> {
        let size = table.size();
        let route = Route::going_on(self.0.clone(), size, |pos| table.required(pos));
        self.lead_to(size.goal());
        route.unwrap_or(Route::from_cells(self.0)).moves().collect()
    }
}
