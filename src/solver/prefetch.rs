//! Asking for the next row while this one is solved.
//!
//! A thread's strip of a row is too short for the processor to see the pattern in time. Without
//! these hints, two threads were no faster than one.

use fearless_simd::Simd;

use crate::dungeon::Cell;

const NUMBERS_PER_CACHE_LINE: usize = 16;

/// Where a row's cells and entries begin. The addresses are only hints, and are never read through.
#[derive(Clone, Copy)]
pub(super) struct Upcoming([*const i32; 2]);

impl Upcoming {
    pub fn new(cells: &[Cell], entries: &[i32]) -> Self {
        Self([cells.as_ptr().cast(), entries.as_ptr()])
    }

    #[inline(always)]
    pub fn fetch(self, simd: impl Simd, column: usize, width: usize) {
        for offset in (0..width).step_by(NUMBERS_PER_CACHE_LINE) {
            self.0.into_iter().for_each(|start| hint(simd, start.wrapping_add(column + offset)));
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
