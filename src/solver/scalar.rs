//! Solving one cell at a time. Every faster path must agree with this one.

use std::hint::select_unpredictable;

use super::Rules;
use crate::dungeon::Cell;

/// Fills `out`, a part of one row, from the entries `below` it and the one to its `right`.
#[inline(always)]
pub(super) fn solve_span(
    rules: Rules,
    cells: &[Cell],
    below: &[i32],
    mut right: i32,
    out: &mut [i32],
) {
    for ((cell, &down), entry) in cells.iter().zip(below).zip(&mut *out).rev() {
        right = rules.entry(cell.bits(), select_unpredictable(right < down, right, down));
        *entry = right;
    }
}
