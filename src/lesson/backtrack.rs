//! `backtrack` and `pruned`: walking every route from the start.

use super::pages::Pages;
use super::{Machine, Mark, Step, StepKind, Visits, WalkEnd};
use crate::dungeon::{Direction, Grid, Pos};
use crate::solver::{Required, Route};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pruning {
    Off,
    On,
}

/// The knight on leaving a cell. He starts with 1 HP, and is given more whenever he would die.
#[derive(Clone, Copy)]
struct Stop {
    pos: Pos,
    hp: i64,
    added: i32,
    exits_tried: usize,
}

#[derive(Clone)]
pub(super) struct Backtrack {
    pruning: Pruning,
    has_started: bool,
    path: Vec<Stop>,
    best: Required,
    best_path: Vec<Pos>,
    /// How much of `path` is still the same as `best_path`.
    shared: usize,
    visits: Visits,
    cuts: Pages<bool>,
    deepest: usize,
}

impl Backtrack {
    pub fn new(grid: &Grid, pruning: Pruning) -> Self {
        Self {
            pruning,
            has_started: false,
            path: Vec::new(),
            best: Required::INFINITE,
            best_path: Vec::new(),
            shared: 0,
            visits: Visits::new(grid.size()),
            cuts: Pages::filled(grid.size().cells(), false),
            deepest: 0,
        }
    }

    fn enter(&mut self, grid: &Grid, pos: Pos, hp: i64, added: i32) -> Option<Step> {
        let value = grid.value(pos)?;
        let shortfall = (1 - (hp + i64::from(value))).max(0);
        let hp = hp + i64::from(value) + shortfall;
        let added = added + shortfall as i32;
        let needed = Required::exactly(added + 1);
        let best = self.best;
        let end = match (pos == grid.size().goal(), needed < best) {
            (true, true) => WalkEnd::NewBest,
            (true, false) => WalkEnd::NoBetter { best },
            (false, false) if self.pruning == Pruning::On => WalkEnd::Cut { best },
            (false, _) => WalkEnd::GoesOn,
        };
        let exits_tried = if end == WalkEnd::GoesOn { 0 } else { Direction::BOTH.len() };
        self.path.push(Stop { pos, hp, added, exits_tried });
        if end == WalkEnd::NewBest {
            self.best = needed;
            self.best_path.truncate(self.shared);
            self.best_path.extend(self.path[self.shared..].iter().map(|stop| stop.pos));
            self.shared = self.path.len();
        }

        self.visits.add(pos);
        *self.cuts.at_mut(grid.size().index(pos)) |= matches!(end, WalkEnd::Cut { .. });
        self.deepest = self.deepest.max(self.path.len());
        Some(Step { pos, value, kind: StepKind::Walk { hp, added, end } })
    }
}

impl Machine for Backtrack {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        if !self.has_started {
            self.has_started = true;
            return self.enter(grid, Pos::START, 1, 0);
        }
        // Back up to the last cell that still has an exit to try.
        let (depth, exit) = self.path.iter().enumerate().rev().find_map(|(depth, stop)| {
            let is_open =
                |&exit: &usize| grid.value(stop.pos.step(Direction::BOTH[exit])).is_some();
            Some((depth, (stop.exits_tried..Direction::BOTH.len()).find(is_open)?))
        })?;
        self.path.truncate(depth + 1);
        self.shared = self.shared.min(depth + 1);
        self.path[depth].exits_tried = exit + 1;
        let Stop { pos, hp, added, .. } = self.path[depth];
        self.enter(grid, pos.step(Direction::BOTH[exit]), hp, added)
    }

    fn answer(&self) -> Required {
        self.best
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        let count = self.visits.get(pos)?;
        Some(Mark::Visits { count, was_cut: self.cuts.get(self.visits.size.index(pos))? })
    }

    fn memory(&self) -> usize {
        2 * self.deepest + 1
    }

    fn route(&self, _: &Grid) -> Option<Route> {
        self.best.finite().map(|_| Route::from_cells(self.best_path.clone()))
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn stack(&self) -> Vec<Pos> {
        self.path.iter().map(|stop| stop.pos).collect()
    }

    fn best_path(&self) -> &[Pos] {
        &self.best_path
    }
}
