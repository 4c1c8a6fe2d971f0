//! The recurrence, on eight rows at once.
//!
//! Each entry depends on the one to its right, so a vector can't run along a row. Here a lane is a
//! row instead, and each row runs one block of four columns behind the row below it:
//!
//! ```text
//! row 5   . . . . . . . . # # # # = = = =      # this step
//! row 6   . . . . # # # # = = = = = = = =      = solved
//! row 7   # # # # = = = = = = = = = = = =
//! ```
//!
//! A step transposes the eight blocks into four columns, each of which is the plain recurrence on a
//! vector: `right` is the last result, and `down` is that column of the last step, one lane on. Where
//! the front reaches past either end of a row, it sees walls.
//!
//! The loops avoid the `map`, `from_fn` and `default` of arrays. A release build has no link-time
//! optimisation, so those may not be inlined, and a call moves the front from registers to memory.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};

use super::band::Band;
use super::prefetch::Upcoming;
use super::transpose::transposed;
use super::{Bounds, INFINITY};
use crate::dungeon::{BAND_ROWS, Cell};

const BLOCK: usize = 4;
/// Steps to a turn of the main loop, which is a cache line of each row.
const LINE: usize = 4;
const LAST_ROW: usize = BAND_ROWS - 1;

type Block<T> = [T; BLOCK];
type Line<T> = [Block<T>; LINE];

/// A block's cells as they are stored.
#[inline(always)]
fn bits([a, b, c, d]: Block<Cell>) -> Block<i32> {
    [a.bits(), b.bits(), c.bits(), d.bits()]
}

struct Front<S: Simd> {
    /// The columns that the last step solved.
    last: Block<i32x8<S>>,
    /// The number above which an entry is ∞, in every lane.
    ceiling: i32x8<S>,
    lowest: i32x8<S>,
    highest: i32x8<S>,
}

impl<S: Simd> Front<S> {
    /// Solves a block of each row. `below` is under the last row's.
    #[inline(always)]
    fn step(
        &mut self,
        cells: impl Fn(usize) -> Block<Cell>,
        below: Block<i32>,
        mut store: impl FnMut(usize, Block<i32>),
    ) {
        let simd = self.lowest.simd;
        let mut values = self.last;
        for (row, pair) in values.iter_mut().enumerate() {
            let (upper, lower) = (bits(cells(row)), bits(cells(row + BLOCK)));
            *pair = i32x4::load_array(simd, upper).combine(i32x4::load_array(simd, lower));
        }
        let values = transposed(values);

        let mut right = self.last[0];
        for column in (0..BLOCK).rev() {
            let exit = right.min(self.last[column].slide::<1>(below[column]));
            // This is `Rules::entry`, lane by lane.
            let is_infinite = exit.simd_gt(self.ceiling + values[column]);
            let needed = (exit - values[column]).max(1);
            right = is_infinite.select(i32x8::splat(simd, INFINITY), needed);
            self.last[column] = right;
            self.lowest = self.lowest.min(right);
            // The mask turns ∞ into −1.
            self.highest = self.highest.max(needed | is_infinite.to_vector());
        }

        for (row, pair) in transposed(self.last).into_iter().enumerate() {
            let (upper, lower) = pair.split();
            store(row, upper.into());
            store(row + BLOCK, lower.into());
        }
    }
}

/// A band in whole blocks. At step `n`, counting down, row `k` is at its block `n − k`.
struct Blocks<'a> {
    cells: [&'a [Block<Cell>]; BAND_ROWS],
    entries: [&'a mut [Block<i32>]; BAND_ROWS],
    below: &'a [Block<i32>],
    right: [i32; BAND_ROWS],
}

impl Blocks<'_> {
    /// Takes the steps at which some rows may not have begun, or may have ended.
    #[inline(always)]
    fn ramp<S: Simd>(&mut self, front: &mut Front<S>, steps: Range<usize>) {
        let simd = front.lowest.simd;
        let rows = i32x8::from_fn(simd, |row| row as i32);
        for step in steps.rev() {
            let begins = rows.simd_eq(step as i32 + 1 - self.below.len() as i32);
            front.last[0] = begins.select(i32x8::load_array(simd, self.right), front.last[0]);
            let at = |row: usize| step.wrapping_sub(row);
            front.step(
                |row| self.cells[row].get(at(row)).copied().unwrap_or([Cell::WALL; BLOCK]),
                self.below.get(at(LAST_ROW)).copied().unwrap_or([INFINITY; BLOCK]),
                |row, solved| {
                    if let Some(block) = self.entries[row].get_mut(at(row)) {
                        *block = solved;
                    }
                },
            );
        }
    }

    /// The `lines` × [`LINE`] steps down to [`LAST_ROW`], at which every row is under way.
    #[inline(always)]
    fn run<S: Simd>(&mut self, front: &mut Front<S>, lines: usize, upcoming: Option<Upcoming>) {
        // Rows of one known length let the compiler drop every bounds check in the loop.
        let mut cells: [&[Line<Cell>]; BAND_ROWS] = [&[]; _];
        let mut entries: [&mut [Line<i32>]; BAND_ROWS] =
            [&mut [], &mut [], &mut [], &mut [], &mut [], &mut [], &mut [], &mut []];
        for (row, own) in self.entries.iter_mut().enumerate() {
            cells[row] = &self.cells[row][LAST_ROW - row..].as_chunks().0[..lines];
            entries[row] = &mut own[LAST_ROW - row..].as_chunks_mut().0[..lines];
        }
        let below: &[Line<i32>] = &self.below.as_chunks().0[..lines];
        for line in (0..lines).rev() {
            if let Some(upcoming) = &upcoming {
                upcoming.fetch(front.lowest.simd, lines - 1 - line);
            }
            for at in (0..LINE).rev() {
                front.step(
                    |row| cells[row][line][at],
                    below[line][at],
                    |row, solved| entries[row][line][at] = solved,
                );
            }
        }
    }
}

/// Solves a band that has all its rows. Returns the columns at the left that make no whole block,
/// unsolved.
#[inline(always)]
pub(super) fn solve<S: Simd>(
    simd: S,
    band: &mut Band<'_>,
    upcoming: Option<Upcoming>,
) -> Range<usize> {
    let (left_over, below) = band.below.as_rchunks();
    let mut blocks = Blocks {
        cells: band.cells.map(|row| row.as_rchunks().1),
        entries: band.entries.each_mut().map(|row| row.as_rchunks_mut().1),
        below,
        right: band.right,
    };
    let mut front = Front {
        last: [i32x8::splat(simd, INFINITY); BLOCK],
        ceiling: i32x8::splat(simd, band.rules.ceiling()),
        lowest: i32x8::splat(simd, Bounds::NONE.low),
        highest: i32x8::splat(simd, Bounds::NONE.high),
    };
    let lines = below.len().saturating_sub(BAND_ROWS) / LINE;
    blocks.ramp(&mut front, LAST_ROW + lines * LINE..LAST_ROW + below.len());
    if lines > 0 {
        blocks.run(&mut front, lines, upcoming);
    }
    blocks.ramp(&mut front, 0..LAST_ROW);
    for (row, bounds) in band.bounds.iter_mut().enumerate() {
        *bounds = Bounds { low: front.lowest[row], high: front.highest[row] };
    }
    0..left_over.len()
}
