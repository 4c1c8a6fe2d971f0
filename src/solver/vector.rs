//! The recurrence, many cells at a time.
//!
//! Each entry depends on the one to its right, which seems to rule out vectors. But add to each
//! entry the sum of the cell values from its column rightwards, and the recurrence becomes a plain
//! clamp of the entry to the right: `max(low, min(high, right))`. A clamp of a clamp is a clamp. So
//! each lane folds a run of four neighbours into one clamp, and a parallel scan chains the lanes in
//! log₂(lanes) rounds. Rows are read and written one after another, as a copy would.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::prefetch::Upcoming;
use super::{Bounds, FINITE_BOUND, INFINITY, scalar};
use crate::dungeon::Cell;

/// Cells to a lane.
const RUN: usize = 4;
const MOST_LANES: usize = 16;

/// The widest instructions that the processor has, or the scalar loop where it has none.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    Scalar,
    Vector(Level),
}

impl Kernel {
    pub fn detect() -> Self {
        let level = Level::new();
        if level.is_fallback() { Self::Scalar } else { Self::Vector(level) }
    }

    /// As [`scalar::solve_span`].
    pub fn solve_span(
        self,
        cells: &[Cell],
        below: &[i32],
        right: i32,
        out: &mut [i32],
        upcoming: Option<Upcoming>,
    ) -> Bounds {
        match self {
            Self::Scalar => scalar::solve_span(cells, below, right, out),
            Self::Vector(level) => {
                dispatch!(level, simd => solve_span(simd, cells, below, right, out, upcoming))
            }
        }
    }

    pub fn bounds(self, entries: &[i32]) -> Bounds {
        match self {
            Self::Scalar => Bounds::of(entries),
            Self::Vector(level) => dispatch!(level, _ => Bounds::of(entries)),
        }
    }
}

/// Runs `$round` with `$shift` set to 1, 2, 4 and 8, for as long as it is below `$lanes`.
macro_rules! scan_rounds {
    ($lanes:expr, $shift:ident => $round:block) => {
        scan_rounds!($lanes, $shift => $round, 1 2 4 8)
    };
    ($lanes:expr, $shift:ident => $round:block, $($by:literal)*) => {
        $(if $by < $lanes {
            const $shift: usize = $by;
            $round
        })*
    };
}

/// Some neighbouring cells in each lane: how the entry on their left follows from that on their right.
#[derive(Clone, Copy)]
struct Stretch<S: Simd> {
    low: S::i32s,
    high: S::i32s,
    /// Of the cells' values.
    sum: S::i32s,
}

impl<S: Simd> Stretch<S> {
    #[inline(always)]
    fn cell(simd: S, bits: S::i32s, down: S::i32s) -> Self {
        let is_wall = bits.simd_eq(Cell::WALL.bits());
        let value = is_wall.select(S::i32s::splat(simd, 0), bits);
        let floor = is_wall.select(S::i32s::splat(simd, INFINITY), S::i32s::splat(simd, 1));
        Self { low: floor + value, high: down, sum: value }
    }

    #[inline(always)]
    fn followed_by(self, rest: Self) -> Self {
        let high = self.high + rest.sum;
        Self {
            low: (self.low + rest.sum).max(high.min(rest.low)),
            high: high.min(rest.high),
            sum: self.sum + rest.sum,
        }
    }

    /// Makes each lane reach on to the vector's right edge.
    #[inline(always)]
    fn scanned(self) -> Self {
        let mut sum = self.sum;
        scan_rounds!(S::i32s::LEN, SHIFT => { sum += sum.slide::<SHIFT>(0); });
        let beyond = sum - self.sum;
        let (mut low, mut high) = (self.low + beyond, self.high + beyond);
        scan_rounds!(S::i32s::LEN, SHIFT => {
            low = low.max(high.min(low.slide::<SHIFT>(i32::MIN)));
            high = high.min(high.slide::<SHIFT>(i32::MAX));
        });
        Self { low, high, sum }
    }

    #[inline(always)]
    fn entry(self, right: S::i32s) -> S::i32s {
        self.low.max(self.high.min(right)) - self.sum
    }
}

/// Vector `k` gets the `k`th number of every run.
#[inline(always)]
fn load_runs<S: Simd>(simd: S, numbers: &[i32]) -> [S::i32s; RUN] {
    let load =
        |index: usize| S::i32s::from_slice(simd, &numbers[index * S::i32s::LEN..][..S::i32s::LEN]);
    let ((even_a, odd_a), (even_b, odd_b)) =
        (load(0).deinterleave(load(1)), load(2).deinterleave(load(3)));
    let ((first, third), (second, fourth)) =
        (even_a.deinterleave(even_b), odd_a.deinterleave(odd_b));
    [first, second, third, fourth]
}

#[inline(always)]
fn store_runs<S: Simd>([first, second, third, fourth]: [S::i32s; RUN], out: &mut [i32]) {
    let ((even_a, even_b), (odd_a, odd_b)) = (first.interleave(third), second.interleave(fourth));
    let ((a, b), (c, d)) = (even_a.interleave(odd_a), even_b.interleave(odd_b));
    for (vector, out) in [a, b, c, d].into_iter().zip(out.chunks_exact_mut(S::i32s::LEN)) {
        vector.store_slice(out);
    }
}

#[inline(always)]
fn solve_span<S: Simd>(
    simd: S,
    cells: &[Cell],
    below: &[i32],
    mut right: i32,
    out: &mut [i32],
    upcoming: Option<Upcoming>,
) -> Bounds {
    const { assert!(S::i32s::LEN <= MOST_LANES, "the scan has four rounds") };
    let width = RUN * S::i32s::LEN;
    let splat = |value: i32| S::i32s::splat(simd, value);
    let (mut lowest, mut highest) = (splat(Bounds::NONE.low), splat(Bounds::NONE.high));

    let mut column = cells.len();
    for ((cells, below), out) in
        cells.rchunks_exact(width).zip(below.rchunks_exact(width)).zip(out.rchunks_exact_mut(width))
    {
        column -= width;
        if let Some(upcoming) = upcoming {
            upcoming.fetch(simd, column, width);
        }
        let mut bits = [0; RUN * MOST_LANES];
        bits.iter_mut().zip(cells).for_each(|(bits, cell)| *bits = cell.bits());
        let (bits, downs) = (load_runs(simd, &bits), load_runs(simd, below));

        // Each reaches to the end of its run.
        let fourth = Stretch::cell(simd, bits[3], downs[3]);
        let third = Stretch::cell(simd, bits[2], downs[2]).followed_by(fourth);
        let second = Stretch::cell(simd, bits[1], downs[1]).followed_by(third);
        let first = Stretch::cell(simd, bits[0], downs[0]).followed_by(second);

        let whole = first.scanned();
        let firsts = whole.entry(splat(right));
        let rights = firsts.slide::<1>(right);
        let mut entries = [firsts, second.entry(rights), third.entry(rights), fourth.entry(rights)];
        for entry in &mut entries {
            let is_infinite = entry.simd_gt(FINITE_BOUND);
            highest = is_infinite.select(highest, highest.max(*entry));
            *entry = is_infinite.select(splat(INFINITY), *entry);
            lowest = lowest.min(*entry);
        }
        store_runs::<S>(entries, out);

        // Lane 0 again, in scalars: the next block waits for nothing else.
        right = whole.low[0].max(whole.high[0].min(right)) - whole.sum[0];
        right = if right > FINITE_BOUND { INFINITY } else { right };
    }

    scalar::solve_span(&cells[..column], &below[..column], right, &mut out[..column])
        .merged(Bounds { low: lowest.reduce_min(), high: highest.reduce_max() })
}
