//! Reads numbers and counts lines with AVX2.

use super::super::batch::{Batch, Found, MARGIN};
use super::lanes::{load, signs, store};
use std::arch::x86_64::*;

/// Converts whole 64-byte chunks of plain text. Finds nothing if a number has 16 digits or more.
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(crate) unsafe fn scan(window: &[u8], batch: &mut Batch) -> Found {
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
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT. `BACK` must be from 8 to `MARGIN`.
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

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn load_text(text: &[u8]) -> __m256i {
    // SAFETY: the slice is 32 bytes long.
    _mm256_loadu_si256(text[..32].as_ptr().cast())
}

/// A bit for each digit of the first 32 bytes, and a bit for each space.
///
/// # Safety
/// The processor must have AVX2.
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
///
/// # Safety
/// The processor must have AVX2.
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

/// Counts over whole 32-byte chunks. Returns the bytes seen and the line breaks found.
///
/// # Safety
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(crate) unsafe fn line_breaks(text: &[u8]) -> (usize, usize) {
    let equal = |bytes, byte: u8| _mm256_cmpeq_epi8(load_text(bytes), _mm256_set1_epi8(byte as i8));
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
