//! `greedy`: always stepping onto the better of the two next cells.

use super::{Machine, Mark, Pair, Step, StepKind, WalkEnd};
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
        let pair @ Pair { needed, sum } = pair.entering(value);
        self.path.push((pos, pair));
        self.has_arrived = pos == grid.size().goal();
        let end = if self.has_arrived { WalkEnd::Arrives } else { WalkEnd::GoesOn };
        let hp = i64::from(needed) + i64::from(sum);
        Some(Step { pos, value, kind: StepKind::Walk { hp, added: needed - 1, end } })
    }

    fn answer(&self) -> Required {
        match self.path.last() {
            Some((_, pair)) if self.has_arrived => Required::exactly(pair.needed),
            _ => Required::INFINITE,
        }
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
