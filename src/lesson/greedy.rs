//! `greedy`: always stepping onto the better of the two next cells.

use super::{Machine, Mark, Pair, Step, WalkEnd, Work};
use crate::dungeon::{Direction, Grid, Pos};
use crate::solver::{self, Required, Route};

#[derive(Clone, Default)]
pub(super) struct Greedy {
    path: Vec<(Pos, Pair)>,
    has_arrived: bool,
}

impl Machine for Greedy {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        let (pos, pair) = match self.path.last() {
            Some(&(last, pair)) => (solver::Greedy::step(grid, last, Direction::Down)?, pair),
            None => (Pos::START, Pair::OUTSIDE),
        };
        let value = grid.value(pos)?;
        let Pair { needed, sum } = self.path.push_mut((pos, pair.entering(value))).1;
        self.has_arrived = pos == grid.size().goal();
        let end = if self.has_arrived { WalkEnd::Arrives } else { WalkEnd::GoesOn };
        let in_hand = i64::from(needed) + i64::from(sum);
        Some(Step { pos, value, work: Work::Walk { in_hand, added: needed - 1, end } })
    }

    fn answer(&self) -> Required {
        let last = self.path.last().filter(|_| self.has_arrived);
        last.map_or(Required::INFINITE, |(_, pair)| Required::exactly(pair.needed))
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        let (_, pair) = self.path.get(pos.moves()).filter(|(walked, _)| *walked == pos)?;
        Some(Mark::Required(Required::exactly(pair.needed)))
    }

    fn memory(&self) -> usize {
        2
    }

    fn route(&self, _: &Grid) -> Option<Route> {
        self.has_arrived.then(|| Route::from_cells(self.stack()))
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn stack(&self) -> Vec<Pos> {
        self.path.iter().map(|&(pos, _)| pos).collect()
    }
}
