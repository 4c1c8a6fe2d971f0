//! What the methods keep for each cell.

use super::pages::Pages;
use crate::dungeon::{Pos, Size};
use crate::solver::Required;

/// A method's own table.
#[derive(Clone)]
pub(super) struct Slots {
    columns: usize,
    /// The required HP, with 0 for unwritten and −1 for ∞.
    entries: Pages<i32>,
}

impl Slots {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { columns, entries: Pages::filled(rows * columns, 0) }
    }

    pub fn like(size: Size) -> Self {
        Self::new(size.rows(), size.columns())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, pos: Pos) -> Option<Required> {
        if pos.column >= self.columns {
            return None;
        }
        match self.entries.get(pos.row * self.columns + pos.column)? {
            0 => None,
            -1 => Some(Required::INFINITE),
            hp => Some(Required::exactly(hp)),
        }
    }

    /// The entry at `pos`, or ∞ where none is written, as on a wall and outside the table.
    pub fn read(&self, pos: Pos) -> Required {
        self.get(pos).unwrap_or(Required::INFINITE)
    }

    pub fn set(&mut self, pos: Pos, required: Required) {
        *self.entries.at_mut(pos.row * self.columns + pos.column) = required.finite().unwrap_or(-1);
    }
}

/// How often each cell has been evaluated.
#[derive(Clone)]
pub(super) struct Visits {
    pub size: Size,
    counts: Pages<u32>,
}

impl Visits {
    pub fn new(size: Size) -> Self {
        Self { size, counts: Pages::filled(size.cells(), 0) }
    }

    pub fn add(&mut self, pos: Pos) {
        let count = self.counts.at_mut(self.size.index(pos));
        *count = count.saturating_add(1);
    }

    pub fn get(&self, pos: Pos) -> Option<u32> {
        if !self.size.contains(pos) {
            return None;
        }
        self.counts.get(self.size.index(pos)).filter(|&count| count > 0)
    }
}
