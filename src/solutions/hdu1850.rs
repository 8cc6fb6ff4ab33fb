//! HDU-1850: count the winning moves of each Nim position.

use super::avx2;
use super::error::Error;
use super::nim;
use super::reader::Reader;
use std::io::{Read, Write};

/// Writes the number of winning moves for each case.
///
/// ```
/// let mut output = Vec::new();
/// bouton::solutions::hdu1850::solve(&mut &b"3\n5 7 9\n0\n"[..], &mut output)?;
/// assert_eq!(output, b"1\n");
/// # Ok::<(), bouton::solutions::Error>(())
/// ```
///
/// # Errors
/// Bad input or failed I/O. The answers to earlier cases are still written.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
    Reader::new(input, output).each_position(|piles, output| {
        output.number(avx2::vectorised(piles, |piles| nim::winning_moves(piles).count()) as u64)
    })
}
