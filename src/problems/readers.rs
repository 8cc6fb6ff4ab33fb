//! Each real `solve` on any bytes, against the harness's plain parser and the oracle.

use super::hdu1850::Hdu1850;
use super::hdu2176::Hdu2176;
use super::swust99::Swust99;
use super::variants::Solution;
use crate::harness::{Case, Problem, Statement};
use crate::oracle::euclid::game_length_within;
use bouton_search::{abridge, read_cases};

/// Any bytes can hold many long games, and playing those out would stall a fuzzer.
const LARGEST_BOARD: u64 = 200;

/// Runs the vector and the portable path of each solution on any bytes. They must print what the
/// oracle says of the cases that the plain parser reads, and then give that parser's error.
///
/// They get the bytes in reads of `read_sizes`, over and over. A size of 0 stands for an
/// interrupted read, followed by one that takes all it can. For a long game of Euclid, this
/// demands an answer but does not judge it.
///
/// # Errors
/// One of them printed something else, or gave another error.
pub fn compare_readers(bytes: &[u8], read_sizes: &[usize]) -> Result<(), String> {
    let nim = Statement { count: 1..=10_000_000, values: 0..=u64::MAX, ..Hdu2176.statement() };
    let (positions, end) = read_plainly(bytes, &nim, |_| None);
    for (problem, solution) in
        [(&Hdu2176 as &dyn Problem, Solution::HDU2176), (&Hdu1850, Solution::HDU1850)]
    {
        let mut expected = String::new();
        for piles in &positions {
            expected += &problem.answer(piles).map_err(|error| error.to_string())?.value;
            expected.push('\n');
        }
        compare(problem, solution, bytes, read_sizes, &expected, &end)?;
    }

    let euclid = Statement { values: 1..=u64::MAX, ..Swust99.statement() };
    let (pairs, end) = read_plainly(bytes, &euclid, |pair| {
        (pair[0] == pair[1]).then_some("the two numbers must differ")
    });
    let end =
        end.map_err(|error| error.replace("the value is below 1", "both numbers must be positive"));
    let winner = |pair: &Case| match game_length_within(pair[0], pair[1], LARGEST_BOARD) {
        Ok(moves) if moves % 2 == 1 => "A\n",
        Ok(_) => "B\n",
        Err(_) => "?\n",
    };
    let expected: String = pairs.iter().map(winner).collect();
    compare(&Swust99, Solution::SWUST99, bytes, read_sizes, &expected, &end)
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
    solution: Solution,
    bytes: &[u8],
    read_sizes: &[usize],
    expected: &str,
    expected_end: &Result<(), String>,
) -> Result<(), String> {
    let [vector, portable, _] = solution.variants(read_sizes);
    for variant in [vector, portable] {
        let mut output = Vec::new();
        let end = variant.solve(bytes, &mut output);
        let matches =
            |(wanted, got): (u8, &u8)| wanted == *got || (wanted == b'?' && b"AB".contains(got));
        let same = output == expected.as_bytes()
            || (output.len() == expected.len() && expected.bytes().zip(&output).all(matches));
        if !same || end != *expected_end {
            return Err(format!(
                "{}, by {variant}\nExpected: {}, then {expected_end:?}\nGot:      {}, then {end:?}",
                problem.statement().name,
                abridge(expected.as_bytes()),
                abridge(&output),
            ));
        }
    }
    Ok(())
}
