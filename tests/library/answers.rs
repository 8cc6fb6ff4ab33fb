//! Snapshots of answers beside their inputs, and answers at the edges of the writer.

use crate::common::snapshot;
use crate::{PROBLEMS, answer, nim_input, numbers, oracle_says, spaced};
use bouton::harness::Layout;
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::{euclid, hdu1850, hdu2176, swust99};

/// Each column is as wide as its longest cell.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [header.map(str::to_owned)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap();
    let line = |row: &[String; N]| {
        let cells = (0..N).map(|column| format!("{:1$}   ", row[column], width(column)));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The answers are what the solutions print. The XOR is worked out here, to check them by.
fn nim_table(cases: &[Vec<u64>]) -> String {
    let row = |piles: &Vec<u64>| {
        let case = std::slice::from_ref(piles);
        let listed = answer(hdu2176::solve, nim_input(case));
        let count = answer(hdu1850::solve, nim_input(case));
        assert_eq!(listed, oracle_says(&Hdu2176, case));
        assert_eq!(count, oracle_says(&Hdu1850, case));
        let xor = piles.iter().fold(0, |xor, pile| xor ^ pile);
        let (wins, moves) = listed.split_once('\n').unwrap();
        let moves = Vec::from_iter(moves.lines().map(|line| line.replace(' ', " -> "))).join(", ");
        [spaced(piles), xor.to_string(), wins.to_owned(), count.trim_end().to_owned(), moves]
    };
    let columns = table(["Piles", "XOR", "Wins", "Count", "Winning moves"], cases.iter().map(row));
    format!(
        "The player to move wins unless the XOR is 0. A winning move takes a pile to pile ^ XOR.\n\n{columns}"
    )
}

/// The answers are the solutions'. The gcd is worked out here, to check them by.
fn euclid_table(cases: &[Vec<u64>]) -> String {
    let row = |pair: &Vec<u64>| {
        let (m, n) = (pair[0], pair[1]);
        let (winner, moves) =
            (answer(swust99::solve, spaced(pair)), euclid::game_length(m, n).unwrap());
        assert_eq!(winner, oracle_says(&Swust99, std::slice::from_ref(pair)));
        assert_eq!(Ok(moves), bouton::oracle::euclid::game_length(m, n));
        let gcd = (1..=n).rfind(|divisor| m % divisor == 0 && n % divisor == 0).unwrap();
        let [m, n, gcd, ratio, moves] = [m, n, gcd, m / gcd, moves].map(|it| it.to_string());
        [m, n, gcd, ratio, moves, winner.trim_end().to_owned()]
    };
    let columns = table(["M", "N", "gcd", "M/gcd", "Moves", "Winner"], cases.iter().map(row));
    format!("A game lasts M/gcd - 2 moves, so A wins when M/gcd is odd.\n\n{columns}")
}

#[test]
fn snapshots_of_the_samples() {
    for (problem, solve) in PROBLEMS {
        let statement = problem.statement();
        let cases: Vec<_> = statement.sample.iter().map(|case| case.to_vec()).collect();
        let (input, table) = if statement.layout == Layout::Pair {
            (spaced(&cases[0]) + "\n", euclid_table(&cases))
        } else {
            (nim_input(&cases), nim_table(&cases))
        };
        let output = answer(solve, &input);
        assert_eq!(output, oracle_says(problem, &cases));
        snapshot!(
            format!("answers/sample_{}", statement.name),
            "The statement's sample as a table, and then as the shipped solution reads and prints it",
            format!("{table}\nInput:\n{input}\nOutput:\n{output}"),
        );
    }
}

#[test]
fn snapshot_of_move_lists() {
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
    snapshot!(
        "answers/move_lists",
        "Nim positions, with the count of HDU-1850 and the moves of HDU-2176",
        nim_table(&cases.map(numbers))
    );
}

#[test]
fn snapshot_of_euclid_games() {
    let pairs = ["2 1", "3 1", "6 2", "6 3", "10 4", "24 16", "832040 514229", "999999 1"];
    snapshot!(
        "answers/euclid_games",
        "Pairs of Euclid's game, each beside its length and its winner",
        euclid_table(&pairs.map(numbers))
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
