//! Snapshots of answers beside their inputs, and answers at the edges of the writer.

use crate::common::snapshot;
use crate::{PROBLEMS, answer, nim_input, numbers, oracle_says, spaced};
use bouton::harness::{Layout, Problem};
use bouton::problems::{Hdu2176, Swust99};
use bouton::solutions::{Solve, euclid, hdu2176, swust99};

fn beside(problem: &dyn Problem, solve: Solve, case: &[u64]) -> String {
    let cases = [case.to_vec()];
    let input =
        if problem.statement().layout == Layout::Pair { spaced(case) } else { nim_input(&cases) };
    let output = answer(solve, input);
    assert_eq!(output, oracle_says(problem, &cases));
    format!("{:<24} {}\n", spaced(case), output.trim_end().replace('\n', " / "))
}

#[test]
fn samples() {
    for (problem, solve) in PROBLEMS {
        let statement = problem.statement();
        let cases: Vec<_> = statement.sample.iter().map(|case| case.to_vec()).collect();
        let input = if statement.layout == Layout::Pair {
            spaced(&cases[0]) + "\n"
        } else {
            nim_input(&cases)
        };
        let output = answer(solve, &input);
        assert_eq!(output, oracle_says(problem, &cases));
        snapshot!(
            format!("answers/sample_{}", statement.name),
            "The statement's sample input, and what the shipped solution prints for it",
            format!("Input:\n{input}\nOutput:\n{output}"),
        );
    }
}

#[test]
fn move_lists() {
    let cases = [
        "1",
        "1 1",
        "2 3",
        "1 1 1",
        "1 2 3",
        "7 11 13",
        "13 11 7",
        "1 3 5 7",
        "0 5",
        "65536 65535",
        "2147483647 1 1",
    ];
    let rows = cases.map(|case| beside(&Hdu2176, hdu2176::solve, &numbers(case)));
    snapshot!(
        "answers/move_lists",
        "Nim positions, each beside its HDU-2176 answer",
        &rows.concat()
    );
}

#[test]
fn euclid_games() {
    let row = |(m, n)| {
        let length = euclid::game_length(m, n).unwrap();
        assert_eq!(Ok(length), bouton::oracle::euclid::game_length(m, n));
        beside(&Swust99, swust99::solve, &[m, n]).replace('\n', &format!("  moves: {length}\n"))
    };
    let pairs =
        [(2, 1), (3, 1), (6, 2), (6, 3), (10, 4), (24, 16), (832_040, 514_229), (999_999, 1)];
    snapshot!(
        "answers/euclid_games",
        "Pairs of Euclid's game, each beside its winner and its length",
        &pairs.map(row).concat()
    );
}

#[test]
fn numbers_of_every_length_are_written_exactly() {
    let powers = (0..20).map(|n| 10_u64.pow(n)).chain((1..64).map(|n| 1 << n));
    let sizes =
        powers.flat_map(|power| [power - 1, power, power + 1]).chain([u64::MAX, 12_345_678]);
    // Alone, each is written by the portable path. Repeated, the shorter take the vector path.
    let cases: Vec<_> = sizes
        .flat_map(|size| [vec![size], vec![size; 21], [vec![size; 21], vec![1]].concat()])
        .collect();
    assert_eq!(answer(hdu2176::solve, nim_input(&cases)), oracle_says(&Hdu2176, &cases));
}

#[test]
fn the_longest_lines_survive_each_flush() {
    for count in [3001, 1001, 559, 1] {
        let case = [vec![u64::MAX; count], vec![1 << 62]].concat();
        let wide = [vec![u64::MAX - 7; count], vec![4]].concat();
        let cases = [vec![case; 4000 / count], vec![wide; 4000 / count]].concat();
        assert!(answer(hdu2176::solve, nim_input(&cases)) == oracle_says(&Hdu2176, &cases));
    }
}
