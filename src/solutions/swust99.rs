//! SWUST OJ 99: name the winner of Euclid's difference game.

use super::euclid;
use super::io::backend::Backend;
use super::io::error::Error;
use super::io::reader::Reader;
use std::io::{Read, Write};

/// Writes, for each pair, `A` if the first player wins and `B` if not.
///
/// ```
/// let mut output = Vec::new();
/// bouton::solutions::swust99::solve(&mut &b"3 1\n"[..], &mut output)?;
/// assert_eq!(output, b"A\n");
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
    Reader::new(backend, input, output).each_case(|reader| {
        let first = match positive(reader)? {
            Some(number) => number,
            None => return Ok(false),
        };
        let second = positive(reader)?.ok_or_else(|| reader.cut_short(1, 2))?;
        let a_wins = euclid::first_player_wins(first, second)
            .ok_or_else(|| reader.refuse("the two numbers must differ"))?;
        reader.output.text(if a_wins { b"A\n" } else { b"B\n" })?;
        Ok(true)
    })
}

fn positive(reader: &mut Reader) -> Result<Option<u64>, Error> {
    match reader.number()? {
        Some(0) => Err(reader.refuse("both numbers must be positive")),
        number => Ok(number),
    }
}
