//! Moves four numbers into and out of a register.

use std::arch::x86_64::*;

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub(super) unsafe fn load(words: &[u64]) -> __m256i {
    // SAFETY: the slice is 32 bytes long.
    _mm256_loadu_si256(words[..4].as_ptr().cast())
}

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub(super) unsafe fn store(words: &mut [u64], value: __m256i) {
    // SAFETY: the slice is 32 bytes long.
    _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), value);
}

/// The sign bit of each lane.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub(super) unsafe fn signs(lanes: __m256i) -> usize {
    _mm256_movemask_pd(_mm256_castsi256_pd(lanes)) as usize
}
