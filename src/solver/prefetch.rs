//! Asking for the next band while this one is solved.
//!
//! Sixteen short rows in flight are more than the processor can follow by itself.

use fearless_simd::Simd;

use crate::dungeon::{BAND_ROWS, Cell};

pub(super) const NUMBERS_PER_CACHE_LINE: usize = 16;

/// Where each row's cells and entries begin. The addresses are only hints, and are never read through.
#[derive(Clone, Copy)]
pub(super) struct Upcoming([[*const i32; 2]; BAND_ROWS]);

impl Upcoming {
    pub fn new(cells: &[&[Cell]; BAND_ROWS], entries: &[&mut [i32]; BAND_ROWS]) -> Self {
        Self(std::array::from_fn(|row| [cells[row].as_ptr().cast(), entries[row].as_ptr()]))
    }

    /// Asks for one cache line of each row.
    #[inline(always)]
    pub fn fetch(&self, simd: impl Simd, line: usize) {
        for &start in self.0.as_flattened() {
            hint(simd, start.wrapping_add(line * NUMBERS_PER_CACHE_LINE));
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hint(simd: impl Simd, address: *const i32) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn prefetch(sse2: Sse2, address: *const i32) {
            _mm_prefetch::<_MM_HINT_T1>(address.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch(sse2, address);
    }
}

/// Stable Rust has no such hint for other processors.
#[cfg(not(target_arch = "x86_64"))]
fn hint(_: impl Simd, _: *const i32) {}
