//! `binary-search`: guessing the starting HP, and trying each guess in one pass from the start.

use super::pages::Pages;
use super::{Machine, Mark, Step, StepKind};
use crate::dungeon::{Direction, Grid, Pos, Size};
use crate::solver::{Required, Route};

/// The starting HP that are still to be ruled in or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    pub low: i32,
    pub high: i32,
}

impl Guess {
    /// The HP that is tried.
    pub fn hp(self) -> i32 {
        self.low.midpoint(self.high)
    }

    /// What is left to try once it is known whether this HP `is_enough`, if anything is.
    pub fn narrowed(self, is_enough: bool) -> Option<Self> {
        let rest = if is_enough {
            Self { high: self.hp() - 1, ..self }
        } else {
            Self { low: self.hp() + 1, ..self }
        };
        (rest.low <= rest.high).then_some(rest)
    }
}

/// The HP of a knight who has entered a cell with `hp`. A dead one has 0, and stays so.
pub(super) fn leaving(hp: u32, value: i32) -> u32 {
    if hp == 0 { 0 } else { hp.saturating_add_signed(value) }
}

#[derive(Clone)]
pub(super) struct BinarySearch {
    size: Size,
    guess: Guess,
    /// The most HP on leaving each cell, as far as this pass has come.
    most: Pages<u32>,
    /// How many cells this pass has come through.
    done: usize,
    /// The least HP that has been found to be enough.
    best: Required,
}

impl BinarySearch {
    pub fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let lowest = grid.rows().flatten().filter_map(|cell| cell.value()).fold(0, i32::min);
        let guess = Guess { low: 1, high: 1 - lowest * size.route_length() as i32 };
        Self {
            size,
            guess,
            most: Pages::filled(size.cells(), 0),
            done: 0,
            best: Required::INFINITE,
        }
    }

    fn most(&self, pos: Pos) -> u32 {
        self.most.get(self.size.index(pos)).unwrap_or(0)
    }
}

impl Machine for BinarySearch {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        loop {
            if self.done == self.size.cells() {
                self.guess = self.guess.narrowed(self.most(self.size.goal()) > 0)?;
                self.done = 0;
            }
            let (index, guess) = (self.done, self.guess);
            let pos = self.size.pos(index);
            self.done += 1;
            let Some(value) = grid.value(pos) else { continue };
            let before = Direction::BOTH.into_iter().filter_map(|way| pos.before(way));
            let entering = before.map(|from| self.most(from)).max().unwrap_or(guess.hp() as u32);
            *self.most.at_mut(index) = leaving(entering, value);
            if pos == self.size.goal() && self.most(pos) > 0 {
                self.best = Required::exactly(guess.hp());
            }
            return Some(Step { pos, value, kind: StepKind::Try { guess, entering } });
        }
    }

    fn answer(&self) -> Required {
        self.best
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        let is_done = self.size.contains(pos) && self.size.index(pos) < self.done;
        is_done.then(|| Mark::Hp(self.most(pos)))
    }

    fn memory(&self) -> usize {
        self.most.len()
    }

    /// No route, since the last pass may be one that the knight doesn't survive.
    fn route(&self, _: &Grid) -> Option<Route> {
        None
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
