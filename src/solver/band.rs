//! Solving a few neighbouring rows, with the best instructions at hand.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::prefetch::Upcoming;
use super::{Bounds, Rules, scalar, wavefront};
use crate::dungeon::{BAND_ROWS, Cell};

/// The same columns of up to [`BAND_ROWS`] rows, from the top. Rows past `rows` are empty.
pub(super) struct Band<'a> {
    pub rules: Rules,
    pub rows: usize,
    pub cells: [&'a [Cell]; BAND_ROWS],
    pub entries: [&'a mut [i32]; BAND_ROWS],
    /// The entries under the last row.
    pub below: &'a [i32],
    /// The entry past the end of each row.
    pub right: [i32; BAND_ROWS],
    /// The bounds of each row's entries, which grow as those are solved.
    pub bounds: [Bounds; BAND_ROWS],
}

impl Band<'_> {
    /// Solves `columns` without vectors. What lies to their right must be solved already.
    fn solve_scalar(&mut self, columns: Range<usize>) {
        let mut below = &self.below[columns.clone()];
        for (row, entries) in self.entries[..self.rows].iter_mut().enumerate().rev() {
            let right = entries.get(columns.end).copied().unwrap_or(self.right[row]);
            let out = &mut entries[columns.clone()];
            scalar::solve_span(self.rules, &self.cells[row][columns.clone()], below, right, out);
            self.bounds[row] = self.bounds[row].merged(Bounds::of(out));
            below = out;
        }
    }
}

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

    pub fn at_most_avx2() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            return Self::Vector(Level::Avx2(avx2));
        }
        Self::detect()
    }

    pub fn solve(self, band: &mut Band<'_>, upcoming: Option<Upcoming>) {
        let mut rest = 0..band.below.len();
        if let (Self::Vector(level), BAND_ROWS) = (self, band.rows) {
            rest = dispatch!(level, simd => wavefront::solve(simd, band, upcoming));
        }
        if !rest.is_empty() {
            band.solve_scalar(rest);
        }
    }

    pub fn bounds(self, entries: &[i32]) -> Bounds {
        match self {
            Self::Scalar => Bounds::of(entries),
            Self::Vector(level) => dispatch!(level, _ => Bounds::of(entries)),
        }
    }
}
