//! Selects and prints Nim's winning moves with AVX2.

use super::lanes::{load, signs, store};
use std::arch::x86_64::*;
use std::mem::transmute;

/// For each set of lanes, the permutation of 32-bit halves that brings them to the front.
#[rustfmt::skip]
static TO_FRONT: [[u64; 4]; 16] = {
    let (a, b, c, d) = (0x1_0000_0000, 0x3_0000_0002, 0x5_0000_0004, 0x7_0000_0006);
    [
        [a, a, a, a], [a, a, a, a], [b, a, a, a], [a, b, a, a],
        [c, a, a, a], [a, c, a, a], [b, c, a, a], [a, b, c, a],
        [d, a, a, a], [a, d, a, a], [b, d, a, a], [a, b, d, a],
        [c, d, a, a], [a, c, d, a], [b, c, d, a], [a, b, c, d],
    ]
};

/// Moves the piles with the top bit of `sum` to the front, by fours. Returns piles seen and kept.
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(crate) unsafe fn select(piles: &mut [u64], sum: u64) -> (usize, usize) {
    let to_sign = _mm256_set1_epi64x(sum.leading_zeros().into());
    let (seen, mut kept) = (piles.len() / 4 * 4, 0);
    for index in (0..seen).step_by(4) {
        // SAFETY: `kept <= index`, and `index + 4 <= piles.len()`.
        let four = load(piles.get_unchecked(index..index + 4));
        let lanes = signs(_mm256_sllv_epi64(four, to_sign));
        let packed = _mm256_permutevar8x32_epi32(four, load(&TO_FRONT[lanes]));
        store(piles.get_unchecked_mut(kept..kept + 4), packed);
        kept += lanes.count_ones() as usize;
    }
    (seen, kept)
}

/// Prints moves by fours, while they are below 2^26. Returns the moves and bytes written.
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(crate) unsafe fn spell(piles: &[u64], sum: u64, text: &mut [u8]) -> (usize, usize) {
    let (mut done, mut used) = (0, 0);
    for four in piles.chunks_exact(4) {
        let before = load(four);
        let after = _mm256_xor_si256(before, _mm256_set1_epi64x(sum as i64));
        let either = _mm256_or_si256(before, after);
        if _mm256_testz_si256(either, _mm256_set1_epi64x(-1 << 26)) == 0 {
            break;
        }
        let columns = [(decimal(before), b' '), (decimal(after), b'\n')];
        let room = text[used..used + 8 * 9].as_mut_ptr();
        let mut length = 0;
        for lane in 0..4 {
            for ((words, widths), separator) in &columns {
                // SAFETY: no width exceeds 8, so each of the 8 numbers needs 9 bytes at most.
                room.add(length).cast::<u64>().write_unaligned(words[lane]);
                length += widths[lane] as usize;
                room.add(length).write(*separator);
                length += 1;
            }
        }
        (done, used) = (done + 4, used + length);
    }
    (done, used)
}

/// The text of four numbers below 10^8, and its widths, from 1 to 8.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn decimal(numbers: __m256i) -> ([u64; 4], [u64; 4]) {
    // Split into fours, twos and single digits, dividing by multiplication.
    let high = _mm256_srli_epi64(_mm256_mul_epu32(numbers, _mm256_set1_epi64x(109_951_163)), 40);
    let low = _mm256_sub_epi32(numbers, _mm256_mul_epu32(high, _mm256_set1_epi64x(10_000)));
    let fours = _mm256_or_si256(high, _mm256_slli_epi64(low, 32));
    let high = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)), 3);
    let low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
    let twos = _mm256_or_si256(high, _mm256_slli_epi32(low, 16));
    let high = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    let low = _mm256_sub_epi16(twos, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
    let digits = _mm256_or_si256(high, _mm256_slli_epi16(low, 8));
    // Adding 1 carries through just the leading zeros, of which the last digit is never one.
    let zeros = _mm256_cmpeq_epi8(digits, _mm256_setzero_si256());
    let leading = _mm256_andnot_si256(_mm256_add_epi64(zeros, _mm256_set1_epi64x(1)), zeros);
    let ones = _mm256_and_si256(leading, _mm256_set1_epi64x(0x0001_0101_0101_0101));
    let skipped = _mm256_sad_epu8(ones, _mm256_setzero_si256());
    let text = _mm256_add_epi8(digits, _mm256_set1_epi8(b'0' as i8));
    let text = _mm256_srlv_epi64(text, _mm256_slli_epi64(skipped, 3));
    let widths = _mm256_sub_epi64(_mm256_set1_epi64x(8), skipped);
    // SAFETY: any 32 bytes are four `u64`.
    (transmute::<__m256i, [u64; 4]>(text), transmute::<__m256i, [u64; 4]>(widths))
}
