//! Turning rows into lanes, and back.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};

/// Transposes the low halves as one 4 × 4 matrix, and the high halves as another.
#[inline(always)]
pub(super) fn transposed<S: Simd>([a, b, c, d]: [i32x8<S>; 4]) -> [i32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let [w, x, y, z] = both_halves(avx2, a.into(), b.into(), c.into(), d.into());
        let simd = a.simd;
        return [w.simd_into(simd), x.simd_into(simd), y.simd_into(simd), z.simd_into(simd)];
    }
    let [a, b, c, d] = [a.split(), b.split(), c.split(), d.split()];
    let (low, high) = (one_half([a.0, b.0, c.0, d.0]), one_half([a.1, b.1, c.1, d.1]));
    [
        low[0].combine(high[0]),
        low[1].combine(high[1]),
        low[2].combine(high[2]),
        low[3].combine(high[3]),
    ]
}

#[inline(always)]
fn one_half<S: Simd>([a, b, c, d]: [i32x4<S>; 4]) -> [i32x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (w, x) = ac_low.interleave(bd_low);
    let (y, z) = ac_high.interleave(bd_high);
    [w, x, y, z]
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

// AVX2 interleaves within both halves at once, which the portable operations can't say.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn both_halves(avx2: Avx2, a: __m256i, b: __m256i, c: __m256i, d: __m256i) -> [__m256i; 4] {
        let ab_low = _mm256_unpacklo_epi32(a, b);
        let ab_high = _mm256_unpackhi_epi32(a, b);
        let cd_low = _mm256_unpacklo_epi32(c, d);
        let cd_high = _mm256_unpackhi_epi32(c, d);
        [
            _mm256_unpacklo_epi64(ab_low, cd_low),
            _mm256_unpackhi_epi64(ab_low, cd_low),
            _mm256_unpacklo_epi64(ab_high, cd_high),
            _mm256_unpackhi_epi64(ab_high, cd_high),
        ]
    }
);
