//! Small changes to a try, which keep to its values and its number of walls, and can be taken back.

use super::LIMIT;
use super::dice::Dice;
use super::trial::Trial;
use crate::dungeon::{Cell, Pos};
use crate::solver::Table;

/// Which way a cell's value is to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Push {
    Up,
    Down,
}

/// A try that is being changed.
pub struct Sketch {
    trial: Trial,
    /// The lowest that a cell is pushed. A wide gap takes worse cells than are otherwise drawn.
    floor: i64,
    /// The cells that have changed since the last [`Sketch::keep`], and the table, as they were.
    kept_cells: Vec<(Pos, Cell)>,
    kept_table: Table,
}

impl Sketch {
    pub fn new(trial: Trial, gap: i64) -> Self {
        let floor = (trial.low + 1 - gap).max(-LIMIT);
        Self { floor, kept_cells: Vec::new(), kept_table: trial.table.clone(), trial }
    }

    pub fn trial(&self) -> &Trial {
        &self.trial
    }

    pub fn is_on_route(&self, pos: Pos) -> bool {
        self.trial.route.get(pos.moves()) == Some(&pos)
    }

    pub fn has_changes(&self) -> bool {
        !self.kept_cells.is_empty()
    }

    /// Brings the table up to date with the changes.
    pub fn solve(&mut self) {
        self.trial.table.solve(&self.trial.grid);
    }

    pub fn keep(&mut self) {
        self.kept_cells.clear();
        self.kept_table = self.trial.table.clone();
    }

    pub fn undo(&mut self) {
        while let Some((pos, cell)) = self.kept_cells.pop() {
            self.trial.grid.set(pos, cell);
        }
        self.trial.table = self.kept_table.clone();
    }

    /// Gives the cell at `pos`, if there is one, a random value that is higher or lower. What a
    /// cell of the route gains, another of them loses. A wall that is pushed up moves elsewhere.
    pub fn push(&mut self, pos: Pos, push: Push, dice: &mut Dice) {
        let Some(cell) = self.trial.grid.get(pos) else { return };
        let Some(value) = cell.value().map(i64::from) else {
            let elsewhere = self.any_cell(dice);
            if push == Push::Up && !self.is_on_route(elsewhere) {
                self.set(pos, self.trial.grid[elsewhere]);
                self.set(elsewhere, Cell::WALL);
            }
            return;
        };
        let Trial { high, listed, .. } = &self.trial;
        let index = listed.partition_point(|&it| it < value);
        let new = match (push, listed.is_empty()) {
            (Push::Up, true) => dice.between(value, value.max(*high)),
            (Push::Down, true) => dice.between(value.min(self.floor), value),
            (Push::Up, false) => dice.one_of(&listed[index..]),
            (Push::Down, false) => dice.one_of(&listed[..=index]),
        };
        self.set(pos, Cell::clamped(new));
        if self.is_on_route(pos) {
            self.shift(dice.one_of(&self.trial.route), value - new);
        }
    }

    /// Changes a cell of the route by `amount`, or as nearly as the values allow.
    pub fn shift(&mut self, pos: Pos, amount: i64) {
        let Trial { grid, low, high, listed, .. } = &self.trial;
        let wanted = grid.value(pos).map_or(0, i64::from) + amount;
        let nearest = listed.iter().copied().min_by_key(|value| value.abs_diff(wanted));
        self.set(pos, Cell::clamped(nearest.unwrap_or(wanted.min(*high).max(*low))));
    }

    /// Gives the value at `inner`, beside the route, to a random cell further off if that is better.
    /// If it `raises_inner`, the two change places.
    pub fn trade(&mut self, inner: Pos, raises_inner: bool, dice: &mut Dice) {
        let outer = self.any_cell(dice);
        let [worse, better] = [inner, outer].map(|pos| self.trial.grid[pos]);
        if self.distance_from_route(outer) > 1 && worse.value() < better.value() {
            self.set(outer, worse);
            if raises_inner {
                self.set(inner, better);
            }
        }
    }

    /// Whether the cells beside the route are worse on average than those further off.
    pub fn has_band(&self) -> bool {
        // The sum of the values, and how many there are.
        let (mut near, mut far) = ((0, 0), (0, 0));
        for pos in self.trial.grid.size().region().positions() {
            let Some(value) = self.trial.grid.value(pos) else { continue };
            let tally = match self.distance_from_route(pos) {
                0 => continue,
                1 => &mut near,
                _ => &mut far,
            };
            *tally = (tally.0 + i128::from(value), tally.1 + 1);
        }
        near.0 * far.1 < far.0 * near.1
    }

    /// How many cells `pos` lies from the route, along its anti-diagonal.
    pub fn distance_from_route(&self, pos: Pos) -> usize {
        pos.row.abs_diff(self.trial.route[pos.moves()].row)
    }

    fn any_cell(&self, dice: &mut Dice) -> Pos {
        let size = self.trial.grid.size();
        Pos::new(dice.below(size.rows()), dice.below(size.columns()))
    }

    fn set(&mut self, pos: Pos, cell: Cell) {
        if self.trial.grid[pos] != cell {
            self.kept_cells.push((pos, self.trial.grid[pos]));
            self.trial.grid.set(pos, cell);
        }
    }
}
