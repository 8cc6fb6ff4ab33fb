//! The vector routines. Each does as much of a job as it can, and leaves the rest to portable code.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

mod lanes;
pub(crate) mod print;
pub(crate) mod read;

#[inline]
pub(crate) fn available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Runs safe code on the piles, and lets the compiler use AVX2 for it.
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(crate) unsafe fn vectorised<T>(piles: &[u64], work: impl FnOnce(&[u64]) -> T) -> T {
    work(piles)
}
