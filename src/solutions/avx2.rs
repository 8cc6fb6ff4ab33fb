//! The vector paths, and all of the solutions' `unsafe`.
//!
//! It is needed to call AVX2 code once the processor is known to have it, and for loads and
//! stores, each of which gives its reason. Without AVX2, the callers do the work portably.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]
#![cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]

use super::scan::{Batch, Found};

/// Returns the result of an AVX2 function, if the input is long enough to gain from one and the
/// processor can run it.
macro_rules! return_if_able {
    ($length:expr, $call:expr) => {
        #[cfg(target_arch = "x86_64")]
        if $length >= 8 && x86::available() {
            // SAFETY: the processor has the features.
            return unsafe { $call };
        }
    };
}

/// Runs safe code on the piles, and lets the compiler use AVX2 for it.
#[inline(always)]
pub(super) fn vectorised<T>(piles: &[u64], work: impl FnOnce(&[u64]) -> T) -> T {
    return_if_able!(piles.len(), x86::call(piles, work));
    work(piles)
}

/// As `Batch::scan`, over plain 64-byte chunks. Finds nothing if a number has 16 digits or more.
pub(super) fn scan(window: &[u8], batch: &mut Batch) -> Found {
    return_if_able!(window.len(), x86::scan(window, batch));
    Found::default()
}

/// As `scan::line_breaks`, over whole 32-byte chunks. Returns bytes seen and breaks found.
pub(super) fn line_breaks(text: &[u8]) -> (usize, usize) {
    return_if_able!(text.len(), x86::line_breaks(text));
    (0, 0)
}

/// Moves the piles with the top bit of `sum` to the front, by fours. Returns piles seen and kept.
#[inline]
pub(super) fn select(piles: &mut [u64], sum: u64) -> (usize, usize) {
    return_if_able!(piles.len(), x86::select(piles, sum));
    (0, 0)
}

/// As `Writer::moves`, by fours while they are below 2^26. Returns moves and bytes written.
#[inline]
pub(super) fn spell(piles: &[u64], sum: u64, text: &mut [u8]) -> (usize, usize) {
    return_if_able!(piles.len(), x86::spell(piles, sum, text));
    (0, 0)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::super::scan::{Batch, Found, MARGIN};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[inline]
    pub(super) fn available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) unsafe fn call<T>(piles: &[u64], work: impl FnOnce(&[u64]) -> T) -> T {
        work(piles)
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) unsafe fn scan(window: &[u8], batch: &mut Batch) -> Found {
        let found = gather::<8>(window, &mut batch.numbers);
        // Pad the last group of four.
        let numbers = &mut batch.numbers[..found.numbers + 3];
        numbers[found.numbers..].fill(0);
        let mut short = 0;
        for four in numbers.chunks_exact_mut(4) {
            let (values, full) = trailing_digits(load(four));
            if signs(full) != 0 {
                break;
            }
            store(four, values);
            short += 4;
        }
        if short >= found.numbers {
            return found;
        }
        gather::<16>(window, &mut batch.spare);
        let earlier = batch.spare[short..].chunks_exact(4);
        for (four, earlier) in numbers[short..].chunks_exact_mut(4).zip(earlier) {
            let (low, full) = trailing_digits(load(four));
            let continued = _mm256_cmpgt_epi64(_mm256_setzero_si256(), full);
            let (high, full) = trailing_digits(_mm256_and_si256(load(earlier), continued));
            if signs(full) != 0 {
                return Found::default();
            }
            let high = _mm256_mul_epu32(high, _mm256_set1_epi64x(100_000_000));
            store(four, _mm256_add_epi64(high, low));
        }
        found
    }

    /// Copies the 8 bytes that start `BACK` bytes before the end of each number.
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    unsafe fn gather<const BACK: usize>(window: &[u8], words: &mut [u64]) -> Found {
        let (mut numbers, mut rest, mut carry) = (0, window, 0);
        while let Some(chunk) = rest.get(..MARGIN + 64) {
            let (low, high) = (classify(&chunk[MARGIN..]), classify(&chunk[MARGIN + 32..]));
            let (digits, spaces) = (low.0 + (high.0 << 32), low.1 + (high.1 << 32));
            if digits + spaces != u64::MAX {
                break;
            }
            let mut ends = ((digits << 1) + carry) & spaces;
            carry = digits >> 63;
            let slots = &mut words[numbers..][..40];
            numbers += ends.count_ones() as usize;
            // Copying ten at a time, needed or not, keeps the branch predictable.
            for ten in slots.chunks_exact_mut(10) {
                for slot in ten {
                    // SAFETY: `BACK` is 8 to `MARGIN` and an end is 0 to 64, so the load is within
                    // `chunk`. Volatile stops the compiler from joining the stores, which is slower.
                    let start = chunk.as_ptr().add(MARGIN - BACK + ends.trailing_zeros() as usize);
                    std::ptr::write_volatile(slot, start.cast::<u64>().read_unaligned());
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
            rest = &rest[64..];
        }
        Found { numbers, bytes: window.len() - rest.len() }
    }

    #[inline(always)]
    unsafe fn load(words: &[u64]) -> __m256i {
        // SAFETY: the slice is 32 bytes long.
        _mm256_loadu_si256(words[..4].as_ptr().cast())
    }

    #[inline(always)]
    unsafe fn load_text(text: &[u8]) -> __m256i {
        // SAFETY: the slice is 32 bytes long.
        _mm256_loadu_si256(text[..32].as_ptr().cast())
    }

    #[inline(always)]
    unsafe fn store(words: &mut [u64], value: __m256i) {
        // SAFETY: the slice is 32 bytes long.
        _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), value);
    }

    /// A bit for each digit of the first 32 bytes, and a bit for each space.
    #[inline(always)]
    unsafe fn classify(text: &[u8]) -> (u64, u64) {
        let bytes = load_text(text);
        // The comparison is signed, so move `9` to the top of that range.
        let shifted = _mm256_add_epi8(bytes, _mm256_set1_epi8(127 - b'9' as i8));
        let digits = _mm256_cmpgt_epi8(shifted, _mm256_set1_epi8(127 - 10));
        // Each space stands in this table at its own low four bits.
        let table = _mm_setr_epi8(32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 11, 12, 13, 0, 0);
        let looked_up = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes);
        let spaces = _mm256_cmpeq_epi8(looked_up, bytes);
        (_mm256_movemask_epi8(digits) as u32 as u64, _mm256_movemask_epi8(spaces) as u32 as u64)
    }

    /// For each lane of 8 bytes: the value of the digits that end it, and a sign bit if all do.
    /// The byte before those digits must be below `0`.
    #[inline(always)]
    unsafe fn trailing_digits(words: __m256i) -> (__m256i, __m256i) {
        let shuffle = |bytes, a, b| _mm256_shuffle_epi8(bytes, _mm256_setr_epi64x(a, b, a, b));
        let reversed = shuffle(words, 0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
        let all = _mm256_cmpgt_epi8(reversed, _mm256_set1_epi8(b'0' as i8 - 1));
        // Adding 1 carries through just the first run of digits.
        let run = _mm256_andnot_si256(_mm256_add_epi64(all, _mm256_set1_epi64x(1)), all);
        let digits = _mm256_and_si256(_mm256_and_si256(reversed, _mm256_set1_epi8(15)), run);
        // Join neighbours, weighing them 1 and 10, then 1 and 100, then 1 and 10,000.
        let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(0x0A01));
        let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(0x0064_0001));
        let packed = shuffle(fours, 0x0302_0302_0504_0100, 0x0302_0302_0D0C_0908);
        (_mm256_madd_epi16(packed, _mm256_set1_epi64x(0x2710_0001)), run)
    }

    #[inline(always)]
    unsafe fn signs(lanes: __m256i) -> usize {
        _mm256_movemask_pd(_mm256_castsi256_pd(lanes)) as usize
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) unsafe fn line_breaks(text: &[u8]) -> (usize, usize) {
        let equal =
            |bytes, byte: u8| _mm256_cmpeq_epi8(load_text(bytes), _mm256_set1_epi8(byte as i8));
        // Each column's count is one byte, which 255 chunks cannot overflow.
        let seen = ((text.len() - 1) / 32).min(255) * 32;
        let [mut counts, mut returns] = [_mm256_setzero_si256(); 2];
        for bytes in text[..seen].chunks_exact(32) {
            counts = _mm256_sub_epi8(counts, equal(bytes, b'\n'));
            returns = _mm256_or_si256(returns, equal(bytes, b'\r'));
        }
        // Most text has no CR, and is spared this pass.
        if _mm256_movemask_epi8(returns) != 0 {
            for (bytes, next) in text[..seen].chunks_exact(32).zip(text[1..].chunks_exact(32)) {
                let lone_returns = _mm256_andnot_si256(equal(next, b'\n'), equal(bytes, b'\r'));
                counts = _mm256_sub_epi8(counts, lone_returns);
            }
        }
        let mut sums = [0; 4];
        store(&mut sums, _mm256_sad_epu8(counts, _mm256_setzero_si256()));
        (seen, sums.iter().sum::<u64>() as usize)
    }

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

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) unsafe fn select(piles: &mut [u64], sum: u64) -> (usize, usize) {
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

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) unsafe fn spell(piles: &[u64], sum: u64, text: &mut [u8]) -> (usize, usize) {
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
    #[inline(always)]
    unsafe fn decimal(numbers: __m256i) -> ([u64; 4], [u64; 4]) {
        // Split into fours, twos and single digits, dividing by multiplication.
        let high =
            _mm256_srli_epi64(_mm256_mul_epu32(numbers, _mm256_set1_epi64x(109_951_163)), 40);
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
}
