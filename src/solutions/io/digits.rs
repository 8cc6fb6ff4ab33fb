//! Writes numbers eight digits at a time.

const E8: u64 = 100_000_000;
const ASCII_ZEROS: u64 = 0x3030_3030_3030_3030;

/// The four digits of each number below 10,000, one to a byte, the first in the lowest.
static QUADS: [u32; 10_000] = {
    let mut quads = [0; 10_000];
    let mut n = 0;
    while n < quads.len() {
        let digits = [(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8];
        quads[n] = u32::from_le_bytes(digits);
        n += 1;
    }
    quads
};

/// Puts a number and the byte after it at the start of `line`, and returns their length.
#[inline(always)]
pub(super) fn put(line: &mut [u8], number: u64, after: u8) -> usize {
    let length = if number < E8 {
        lead(line, number)
    } else {
        let high = number / E8;
        let length = if high < E8 {
            lead(line, high)
        } else {
            let length = lead(line, high / E8);
            follow(line, length, high % E8)
        };
        follow(line, length, number % E8)
    };
    line[length] = after;
    length + 1
}

/// Starts a number with up to eight digits, and returns its length so far.
#[inline(always)]
fn lead(line: &mut [u8], number: u64) -> usize {
    let digits = eight_digits(number);
    // The added bit keeps the one digit of 0.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    line[..8].copy_from_slice(&((digits + ASCII_ZEROS) >> (8 * zeros)).to_le_bytes());
    8 - zeros
}

/// Adds exactly eight digits to a number, and returns its length so far.
#[inline(always)]
fn follow(line: &mut [u8], length: usize, number: u64) -> usize {
    line[length..length + 8].copy_from_slice(&(eight_digits(number) + ASCII_ZEROS).to_le_bytes());
    length + 8
}

#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let number = number as u32 as usize;
    u64::from(QUADS[number / 10_000]) + (u64::from(QUADS[number % 10_000]) << 32)
}
