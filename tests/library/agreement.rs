//! The public functions of each game against the oracle, on one position.

use crate::spaced;
use bouton::solutions::{euclid, nim};
use bouton::{Method, oracle};
use bouton_search::abridge;

/// Gives the method by which the oracle found the moves.
pub(crate) fn assert_nim_agrees(piles: &[u64]) -> Method {
    let answer = oracle::nim::winning_moves(piles).unwrap();
    let expected = answer.value.iter().map(|step| (step.pile, step.before, step.after));
    let actual = || nim::winning_moves(piles).map(|step| (step.pile, step.before, step.after));
    // Collecting every list would triple the time.
    if !actual().eq(expected.clone()) {
        assert_agree(piles, expected.collect(), actual().collect(), moves);
    }
    let wins = !answer.value.is_empty();
    assert_agree(piles, Some(wins), Some(nim::first_player_wins(piles)), winner);
    let value = oracle::nim::grundy_value(piles).value;
    assert_agree(piles, value, nim::nim_sum(piles), |sum| format!("a Nim sum of {sum}"));
    answer.method
}

/// Gives the method by which the oracle found the winner.
pub(crate) fn assert_euclid_agrees(a: u64, b: u64) -> Method {
    let answer = oracle::euclid::first_player_wins(a, b).unwrap();
    assert_agree(&[a, b], Some(answer.value), euclid::first_player_wins(a, b), winner);
    let played = oracle::euclid::game_length(a, b).unwrap();
    assert_agree(&[a, b], Some(played), euclid::game_length(a, b), length);
    assert!(
        (played % 2 == 1) == answer.value,
        "The oracle's methods disagree on {a} {b}: {}, but it is {}",
        winner(Some(answer.value)),
        length(Some(played))
    );
    answer.method
}

/// Fails with the position and both answers, which `show` puts in words only then.
#[track_caller]
pub(crate) fn assert_agree<T: PartialEq>(
    position: &[u64],
    oracle: T,
    solution: T,
    show: fn(T) -> String,
) {
    assert!(
        oracle == solution,
        "They disagree on the position {}\n  the oracle:   {}\n  the solution: {}",
        abridge(spaced(position).as_bytes()),
        abridge(show(oracle).as_bytes()),
        abridge(show(solution).as_bytes())
    );
}

/// Each move is a pile's index, and its size before and after.
fn moves(moves: Vec<(usize, u64, u64)>) -> String {
    let show = |&(pile, before, after): &(usize, u64, u64)| {
        format!("pile {}: {before} -> {after}", pile + 1)
    };
    if moves.is_empty() {
        "no winning move".to_owned()
    } else {
        Vec::from_iter(moves.iter().map(show)).join(", ")
    }
}

pub(crate) fn winner(first_player_wins: Option<bool>) -> String {
    match first_player_wins {
        Some(true) => "the first player wins",
        Some(false) => "the first player loses",
        None => "no answer",
    }
    .to_owned()
}

pub(crate) fn length(moves: Option<u64>) -> String {
    moves.map_or("no answer".to_owned(), |moves| format!("a game of length {moves}"))
}
