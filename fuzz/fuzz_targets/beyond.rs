//! What the statements never ask, against the oracle: the library's functions, and any `u64`.

#![no_main]

use bouton::harness::Problem;
use bouton::oracle;
use bouton::problems::{Hdu2176, Solution};
use bouton::solutions::{Solve, euclid, nim, swust99};
use std::fmt::Debug;

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Piles(Vec<u64>),
    Pair { a: u8, b: u8, factor: u64 },
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Piles(piles) => check_piles(&piles),
    Input::Pair { a, b, factor } =>
        check_pair(u64::from(a) * (factor >> 8), u64::from(b) * (factor >> 8)),
});

fn assert_agree<T: PartialEq + Debug>(name: &str, case: &[u64], expected: T, actual: T) {
    assert!(
        expected == actual,
        "In {name}, on {case:?}:\nExpected: {expected:?}\nGot:      {actual:?}"
    );
}

/// What a program prints, unless it refuses the input.
fn printed(solve: Solve, input: &str) -> Option<String> {
    let mut output = Vec::new();
    solve(&mut input.as_bytes(), &mut output).ok()?;
    Some(String::from_utf8_lossy(&output).into_owned())
}

fn check_piles(piles: &[u64]) {
    let moves = oracle::nim::winning_moves(piles).expect("UNJUDGED").value;
    assert_agree("nim::first_player_wins", piles, !moves.is_empty(), nim::first_player_wins(piles));
    let expected = Vec::from_iter(moves.iter().map(|step| (step.pile, step.before, step.after)));
    let actual = nim::winning_moves(piles).map(|step| (step.pile, step.before, step.after));
    assert_agree("nim::winning_moves", piles, expected, actual.collect());
    if !piles.is_empty() {
        let spaced: Vec<String> = piles.iter().map(u64::to_string).collect();
        let input = format!("{}\n{}\n0\n", piles.len(), spaced.join(" "));
        let expected = Hdu2176.answer(piles).expect("UNJUDGED").value + "\n";
        for Solution { name, solve } in Hdu2176::SOLUTIONS {
            assert_agree(name, piles, Some(&*expected), printed(solve, &input).as_deref());
        }
    }
}

fn check_pair(a: u64, b: u64) {
    // These games are short, so the oracle refuses only a pair that starts none.
    let length = oracle::euclid::game_length(a, b).ok();
    assert_agree("euclid::game_length", &[a, b], length, euclid::game_length(a, b));
    let winner = length.map(|moves| if moves % 2 == 1 { "A\n" } else { "B\n" });
    let actual = printed(swust99::solve, &format!("{a} {b}"));
    assert_agree("swust99::solve", &[a, b], winner, actual.as_deref());
    assert_agree("swust99::solve", &[a], None, printed(swust99::solve, &a.to_string()));
}
