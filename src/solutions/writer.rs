//! Buffers the output, and writes numbers eight digits at a time.

use super::avx2;
use super::error::Error;
use std::io::Write;

const BLOCK: usize = 1 << 16;
/// Room for the longest line: two numbers of 20 digits, each with the byte after it.
const LINE: usize = 42;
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

pub(crate) struct Writer<'a> {
    output: &'a mut dyn Write,
    buffer: Vec<u8>,
    used: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(output: &'a mut dyn Write) -> Self {
        Writer { output, buffer: vec![0; BLOCK], used: 0 }
    }

    /// Writes one short line.
    #[inline]
    pub(super) fn text(&mut self, line: &[u8]) -> Result<(), Error> {
        self.room(1)?[..line.len()].copy_from_slice(line);
        self.used += line.len();
        Ok(())
    }

    /// Writes a number on a line of its own.
    pub(super) fn number(&mut self, number: u64) -> Result<(), Error> {
        self.used += put(self.room(1)?, number, b'\n');
        Ok(())
    }

    /// Writes a line for each of up to 1,000 piles: its size, and that size XOR `sum`.
    pub(super) fn moves(&mut self, piles: &[u64], sum: u64) -> Result<(), Error> {
        let room = self.room(piles.len())?;
        let (done, mut used) = avx2::spell(piles, sum, room);
        for &pile in &piles[done..] {
            let line = &mut room[used..used + LINE];
            let first = put(line, pile, b' ');
            used += first + put(&mut line[first..], pile ^ sum, b'\n');
        }
        self.used += used;
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let used = std::mem::take(&mut self.used);
        let written = self.output.write_all(&self.buffer[..used]);
        written.and_then(|()| self.output.flush()).map_err(Error::Write)
    }

    #[inline]
    fn room(&mut self, lines: usize) -> Result<&mut [u8], Error> {
        if self.used + lines * LINE > BLOCK {
            self.flush()?;
        }
        Ok(&mut self.buffer[self.used..])
    }
}

/// Puts a number and the byte after it at the start of `line`, and returns their length.
#[inline(always)]
fn put(line: &mut [u8], number: u64, after: u8) -> usize {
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
