//! Tests of the library and the judge binaries.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/readers.rs"]
mod readers;

mod agreement;
mod answers;
mod assertions;
mod binaries;
mod exhaustive;
mod explanations;
mod harness;
mod input;
mod notation;
mod oracle;
mod planted;
mod properties;
mod published;
mod readings;
mod regressions;
mod released_api;
mod shrinking;

use bouton::harness::Problem;
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::{Solve, hdu1850, hdu2176, swust99};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

const PROBLEMS: [(&dyn Problem, Solve); 3] =
    [(&Hdu2176, hdu2176::solve), (&Hdu1850, hdu1850::solve), (&Swust99, swust99::solve)];

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override these.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1901);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// What a solution prints, and its error if it has one.
fn attempt(solve: Solve, input: impl AsRef<[u8]>) -> (String, Option<String>) {
    let mut output = Vec::new();
    let error = solve(&mut input.as_ref(), &mut output).err();
    (String::from_utf8(output).unwrap(), error.map(|error| error.to_string()))
}

fn answer(solve: Solve, input: impl AsRef<[u8]>) -> String {
    let (output, error) = attempt(solve, input);
    assert_eq!(error, None);
    output
}

fn oracle_says(problem: &dyn Problem, cases: &[Vec<u64>]) -> String {
    cases.iter().map(|case| problem.answer(case).unwrap().value + "\n").collect()
}

fn spaced(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

fn nim_input(cases: &[Vec<u64>]) -> String {
    let case = |piles: &Vec<u64>| format!("{}\n{}\n", piles.len(), spaced(piles));
    cases.iter().map(case).collect::<String>() + "0\n"
}

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn nim_cases(input: &str) -> Vec<Vec<u64>> {
    input.lines().skip(1).step_by(2).map(numbers).collect()
}

/// Every list of `count` piles from 0 to `most`.
fn positions(count: u32, most: u64) -> impl Iterator<Item = Vec<u64>> {
    let base = most + 1;
    (0..base.pow(count)).map(move |n| (0..count).map(|at| n / base.pow(at) % base).collect())
}
