//! Each real `solve` on any bytes, against the harness's plain parser and the oracle. The tests and
//! the fuzz target `reader` share this file.

use bouton::harness::{Case, Problem, Statement};
use bouton::oracle::euclid::{game_length, one_game};
use bouton::problems::{Hdu1850, Hdu2176, Solution, Swust99};
use bouton_search::{abridge, read_cases};
use std::io::{self, Read};

/// Any bytes can hold many long games, and playing those out would stall a fuzzer.
const LONGEST_GAME: usize = 200;

/// Runs the vector and the portable path of each solution on any bytes. They must print what the
/// oracle says of the cases that the plain parser reads, and then give that parser's error.
///
/// They get the bytes in reads of `read_sizes`, over and over. A size of 0 stands for an
/// interrupted read, followed by one that takes all it can. For a long game of Euclid, this
/// demands an answer but does not judge it.
pub(crate) fn compare_readers(bytes: &[u8], read_sizes: &[usize]) -> Result<(), String> {
    let nim = Statement { count: 1..=10_000_000, values: 0..=u64::MAX, ..Hdu2176.statement() };
    let (positions, end) = read_plainly(bytes, &nim, |_| None);
    for (problem, solutions) in
        [(&Hdu2176 as &dyn Problem, Hdu2176::SOLUTIONS), (&Hdu1850, Hdu1850::SOLUTIONS)]
    {
        let mut expected = String::new();
        for piles in &positions {
            expected += &problem.answer(piles).map_err(|error| error.to_string())?.value;
            expected.push('\n');
        }
        compare(problem, solutions, bytes, read_sizes, &expected, &end)?;
    }

    let euclid = Statement { values: 1..=u64::MAX, ..Swust99.statement() };
    let (pairs, end) = read_plainly(bytes, &euclid, |pair| {
        (pair[0] == pair[1]).then_some("the two numbers must differ")
    });
    let end =
        end.map_err(|error| error.replace("the value is below 1", "both numbers must be positive"));
    let winner = |pair: &Case| match one_game(pair[0], pair[1]).nth(LONGEST_GAME) {
        Some(_) => "?\n",
        None if game_length(pair[0], pair[1]).expect("UNJUDGED") % 2 == 1 => "A\n",
        None => "B\n",
    };
    let expected: String = pairs.iter().map(winner).collect();
    compare(&Swust99, Swust99::SOLUTIONS, bytes, read_sizes, &expected, &end)
}

fn read_plainly(
    bytes: &[u8],
    statement: &Statement,
    broken_rule: fn(&[u64]) -> Option<&'static str>,
) -> (Vec<Case>, Result<(), String>) {
    let mut cases = Vec::new();
    let end = read_cases(statement, bytes, &mut |case| {
        broken_rule(&case).map_or(Ok(()), Err).map(|()| cases.push(case))
    });
    // A solution answers an input of no case with nothing.
    let error =
        end.err().map(|error| error.to_string()).filter(|error| !error.ends_with("holds no case"));
    (cases, error.map_or(Ok(()), Err))
}

/// A `?` in `expected` stands for either winner.
fn compare(
    problem: &dyn Problem,
    [vector, portable, _]: [Solution; 3],
    bytes: &[u8],
    read_sizes: &[usize],
    expected: &str,
    expected_end: &Result<(), String>,
) -> Result<(), String> {
    for Solution { name, solve } in [vector, portable] {
        let mut input = Pieces { bytes, sizes: read_sizes.iter().cycle(), interrupted: false };
        let mut output = Vec::new();
        let end = solve(&mut input, &mut output).map_err(|error| error.to_string());
        let matches =
            |(wanted, got): (u8, &u8)| wanted == *got || (wanted == b'?' && b"AB".contains(got));
        let same = output == expected.as_bytes()
            || (output.len() == expected.len() && expected.bytes().zip(&output).all(matches));
        if !same || end != *expected_end {
            return Err(format!(
                "{}, by {name}\nExpected: {}, then {expected_end:?}\nGot:      {}, then {end:?}",
                problem.statement().name,
                abridge(expected.as_bytes()),
                abridge(&output),
            ));
        }
    }
    Ok(())
}

struct Pieces<'a, Sizes> {
    bytes: &'a [u8],
    sizes: Sizes,
    interrupted: bool,
}

impl<'a, Sizes: Iterator<Item = &'a usize>> Read for Pieces<'a, Sizes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = if std::mem::take(&mut self.interrupted) { None } else { self.sizes.next() };
        if size == Some(&0) {
            self.interrupted = true;
            return Err(io::ErrorKind::Interrupted.into());
        }
        let size = size.map_or(buffer.len(), |&size| size.min(buffer.len()));
        self.bytes.read(&mut buffer[..size])
    }
}
