//! HDU-2176: list the winning moves of each Nim position.

use super::io::backend::Backend;
use super::io::error::Error;
use super::io::moves::{print_moves, vectorised};
use super::io::reader::Reader;
use super::nim;
use std::io::{Read, Write};

/// Writes `No` for each lost case, or else `Yes` and a line `before after` for each winning move.
///
/// ```
/// let mut output = Vec::new();
/// bouton::solutions::hdu2176::solve(&mut &b"2\n45 45\n3\n3 6 9\n0\n"[..], &mut output)?;
/// assert_eq!(output, b"No\nYes\n9 5\n");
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
        let sum = vectorised(backend, piles, nim::nim_sum);
        if sum == 0 {
            return output.text(b"No\n");
        }
        output.text(b"Yes\n")?;
        print_moves(backend, output, piles, sum)
    })
}
