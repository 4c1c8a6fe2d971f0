//! The values that a changed cell may take, and what a change costs.

use crate::dungeon::Cell;

/// The price of changing one cell. Every other price is relative to it.
pub(super) const CHANGE: i64 = 100;

const LIMIT: i64 = Cell::LIMIT as i64;

pub(super) struct Palette {
    /// The values, from the lowest, unless any will do.
    values: Option<Vec<i64>>,
    /// The size of the largest value that looks at home in the level. It is at least 1.
    pub usual: i64,
}

impl Palette {
    /// Any value, though those larger than `usual` cost more.
    pub fn any(usual: i64) -> Self {
        Self { values: None, usual: usual.clamp(1, LIMIT) }
    }

    /// The values of these cells, and 0.
    pub fn only(cells: &[Cell]) -> Self {
        let mut values: Vec<i64> =
            cells.iter().filter_map(|cell| cell.value()).map(i64::from).chain([0]).collect();
        values.sort_unstable();
        values.dedup();
        let usual = values.iter().fold(1, |usual, value| value.abs().max(usual));
        Self { values: Some(values), usual }
    }

    /// The values, from the lowest, unless any will do.
    pub fn values(&self) -> Option<&[i64]> {
        self.values.as_deref()
    }

    pub fn lowest(&self) -> i64 {
        self.values().and_then(<[_]>::first).map_or(-LIMIT, |&value| value)
    }

    pub fn highest(&self) -> i64 {
        self.values().and_then(<[_]>::last).map_or(LIMIT, |&value| value)
    }

    /// The cell with the highest value up to `limit`, if there is one.
    pub fn at_most(&self, limit: i64) -> Option<Cell> {
        let value = match self.values() {
            Some(values) => *values[..values.partition_point(|&value| value <= limit)].last()?,
            None => limit.min(LIMIT),
        };
        Cell::new(value).ok()
    }

    /// The price of changing a cell to `value`. Two usual values are cheaper than one of twice
    /// the size.
    pub fn price(&self, value: i64) -> i64 {
        let excess = value.abs() - self.usual;
        if excess > 0 { CHANGE + 2 * CHANGE * excess / self.usual } else { CHANGE }
    }
}
