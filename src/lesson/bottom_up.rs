//! `table`, `padded` and `rolling`: the recurrence from the goal.

use super::{Machine, Mark, Slots, Step, StepKind};
use crate::dungeon::{Direction, Grid, Pos, Size};
use crate::solver::{Required, Route};

fn step(pos: Pos, value: i32, right: Required, down: Required) -> Step {
    Step { pos, value, kind: StepKind::Backward { right, down, cached: [false; 2] } }
}

/// The cell after `pos`, going from the bottom row up and from right to left.
fn next_in_fill_order(size: Size, pos: Pos) -> Option<Pos> {
    match pos.column.checked_sub(1) {
        Some(column) => Some(Pos { column, ..pos }),
        None => Some(Pos::new(pos.row.checked_sub(1)?, size.columns() - 1)),
    }
}

/// The cell after `pos`, in the order: the goal, the last row, the last column, the rest.
fn next_with_base_cases_first(size: Size, pos: Pos) -> Option<Pos> {
    let last = size.goal();
    let (up, left) = (pos.row.checked_sub(1), pos.column.checked_sub(1));
    match (pos.row == last.row, pos.column == last.column, up, left) {
        (true, _, _, Some(column)) | (false, false, _, Some(column)) => Some(Pos { column, ..pos }),
        (true, ..) | (false, true, Some(_), _) => Some(Pos::new(up?, last.column)),
        (false, true, None, _) => Some(Pos::new(last.row - 1, left?)),
        (false, false, _, None) => Some(Pos::new(up?, last.column - 1)),
    }
}

/// How the last row and column, which lack an exit, are handled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edges {
    BaseCases,
    Padding,
}

#[derive(Clone)]
pub(super) struct BottomUp {
    edges: Edges,
    table: Slots,
    next: Option<Pos>,
}

impl BottomUp {
    pub fn new(grid: &Grid, edges: Edges) -> Self {
        let size = grid.size();
        let goal = grid.size().goal();
        let mut table = Slots::like(size);
        if edges == Edges::Padding {
            table = Slots::new(size.rows() + 1, size.columns() + 1);
            for row in 0..=size.rows() {
                table.set(Pos::new(row, size.columns()), Required::INFINITE);
            }
            for column in 0..size.columns() {
                table.set(Pos::new(size.rows(), column), Required::INFINITE);
            }
            for direction in Direction::BOTH {
                table.set(goal.step(direction), Required::ALIVE);
            }
        }
        Self { edges, table, next: Some(goal) }
    }
}

impl Machine for BottomUp {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        let (pos, value) = loop {
            let pos = self.next?;
            self.next = match self.edges {
                Edges::BaseCases => next_with_base_cases_first(grid.size(), pos),
                Edges::Padding => next_in_fill_order(grid.size(), pos),
            };
            if let Some(value) = grid.value(pos) {
                break (pos, value);
            }
        };
        let [down, right] = match self.edges {
            Edges::BaseCases if pos == grid.size().goal() => [Required::ALIVE; 2],
            _ => Direction::BOTH.map(|direction| self.table.read(pos.step(direction))),
        };
        self.table.set(pos, right.min(down).before(value));
        Some(step(pos, value, right, down))
    }

    fn answer(&self) -> Required {
        self.table.read(Pos::START)
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        self.table.get(pos).map(Mark::Required)
    }

    fn memory(&self) -> usize {
        self.table.len()
    }

    fn route(&self, grid: &Grid) -> Option<Route> {
        Route::through(grid.size(), |pos| self.table.read(pos))
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

#[derive(Clone)]
pub(super) struct Rolling {
    size: Size,
    row: Vec<Required>,
    /// Which row each entry of the array stands for at present.
    written_for: Vec<usize>,
    next: Option<Pos>,
}

impl Rolling {
    pub fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let mut row = vec![Required::INFINITE; size.columns()];
        row[size.goal().column] = Required::ALIVE;
        let written_for = vec![size.rows(); size.columns()];
        Self { size, row, written_for, next: Some(size.goal()) }
    }

    fn write(&mut self, pos: Pos, required: Required) {
        self.row[pos.column] = required;
        self.written_for[pos.column] = pos.row;
        self.next = next_in_fill_order(self.size, pos);
    }
}

impl Machine for Rolling {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        loop {
            let pos = self.next?;
            let Some(value) = grid.value(pos) else {
                self.write(pos, Required::INFINITE);
                continue;
            };
            // Until it is overwritten, this column's entry is the one from the row below.
            let down = self.row[pos.column];
            let right = self.row.get(pos.column + 1).copied().unwrap_or(Required::INFINITE);
            self.write(pos, right.min(down).before(value));
            return Some(step(pos, value, right, down));
        }
    }

    fn answer(&self) -> Required {
        if self.written_for[0] == 0 { self.row[0] } else { Required::INFINITE }
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        let is_held = pos.row == *self.written_for.get(pos.column)? || pos.row == self.size.rows();
        is_held.then(|| Mark::Required(self.row[pos.column]))
    }

    fn memory(&self) -> usize {
        self.row.len()
    }

    /// No route, since the rows that it would be traced through have been overwritten.
    fn route(&self, _: &Grid) -> Option<Route> {
        None
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
