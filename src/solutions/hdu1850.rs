//! HDU-1850: count the winning moves of each Nim position.

use super::io::backend::Backend;
use super::io::error::Error;
use super::io::moves::{print_count, vectorised};
use super::io::reader::Reader;
use super::nim;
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
    solve_on(Backend::Vector, input, output)
}

pub(crate) fn solve_on(
    backend: Backend,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<(), Error> {
    Reader::new(backend, input, output).each_position(|piles, output| {
        let count = vectorised(backend, piles, |piles| nim::winning_moves(piles).count() as u64);
        print_count(output, count)
    })
}
