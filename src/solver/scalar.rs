//! The recurrence, one cell at a time. Every faster path must agree with this one.

use std::hint::select_unpredictable;

use super::INFINITY;
use crate::dungeon::Cell;

/// Fills `out`, a part of one row, from the entries `below` it and the one to its `right`.
#[inline(always)]
pub(super) fn solve_span(cells: &[Cell], below: &[i32], mut right: i32, out: &mut [i32]) {
    for ((cell, &down), entry) in cells.iter().zip(below).zip(&mut *out).rev() {
        let exit = select_unpredictable(right < down, right, down);
        // `max(1, exit - value)`, spelled so that it isn't compiled to a branch.
        let needed = select_unpredictable(exit > cell.bits(), exit.wrapping_sub(cell.bits()), 1);
        right = select_unpredictable(cell.is_wall() | (exit == INFINITY), INFINITY, needed);
        *entry = right;
    }
}
