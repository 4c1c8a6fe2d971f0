//! The recurrence, a vector of cells at a time.
//!
//! Each entry depends on the one to its right, which seems to rule out vectors. But add to each
//! entry the sum of the cell values from its column to the end of the vector, and the recurrence
//! becomes a plain clamp of the entry to the right: `max(low, min(high, right))`. A clamp of a
//! clamp is a clamp, so a parallel scan finds, in log₂(lanes) rounds, the one clamp that leads from
//! the vector's right edge to each lane. Rows are read and written in order, as a copy would.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{Bounds, FINITE_BOUND, INFINITY, scalar};
use crate::dungeon::Cell;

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
    pub fn solve_span(self, cells: &[Cell], below: &[i32], right: i32, out: &mut [i32]) -> Bounds {
        match self {
            Self::Scalar => scalar::solve_span(cells, below, right, out),
            Self::Vector(level) => {
                dispatch!(level, simd => solve_span(simd, cells, below, right, out))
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

#[inline(always)]
fn solve_span<S: Simd>(
    simd: S,
    cells: &[Cell],
    below: &[i32],
    mut right: i32,
    out: &mut [i32],
) -> Bounds {
    const { assert!(S::i32s::LEN <= 16, "the scan has four rounds") };
    let lanes = S::i32s::LEN;
    let splat = |value: i32| S::i32s::splat(simd, value);
    let (mut lowest, mut highest) = (splat(Bounds::NONE.low), splat(Bounds::NONE.high));

    let vectors = cells.rchunks_exact(lanes).zip(below.rchunks_exact(lanes));
    for ((cells, below), out) in vectors.zip(out.rchunks_exact_mut(lanes)) {
        let bits = S::i32s::from_fn(simd, |lane| cells[lane].bits());
        let is_wall = bits.simd_eq(Cell::WALL.bits());
        let values = is_wall.select(splat(0), bits);

        let mut sums = values;
        scan_rounds!(lanes, SHIFT => { sums += sums.slide::<SHIFT>(0); });

        let mut low = is_wall.select(splat(INFINITY), splat(1)) + sums;
        let mut high = S::i32s::from_slice(simd, below) - values + sums;
        scan_rounds!(lanes, SHIFT => {
            low = low.max(high.min(low.slide::<SHIFT>(i32::MIN)));
            high = high.min(high.slide::<SHIFT>(i32::MAX));
        });

        let needed = low.max(high.min(right)) - sums;
        let is_infinite = needed.simd_gt(FINITE_BOUND);
        let needed = is_infinite.select(splat(INFINITY), needed);
        needed.store_slice(out);
        lowest = lowest.min(needed);
        highest = highest.max(is_infinite.select(splat(0), needed));

        // Lane 0 again, in scalars: the next vector waits for nothing else.
        right = low[0].max(high[0].min(right)) - sums[0];
        right = if right > FINITE_BOUND { INFINITY } else { right };
    }

    let rest = cells.len() % lanes;
    scalar::solve_span(&cells[..rest], &below[..rest], right, &mut out[..rest])
        .merged(Bounds { low: lowest.reduce_min(), high: highest.reduce_max() })
}
