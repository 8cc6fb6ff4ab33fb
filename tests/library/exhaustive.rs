use crate::{positions, spaced};
use bouton::oracle::euclid::Euclid;
use bouton::oracle::{self, Game, SEARCH};
use bouton::solutions::{euclid, nim};
use std::collections::HashSet;

/// Fails with the position and both answers, which `show` puts in words only then.
#[track_caller]
fn assert_agree<T: PartialEq>(position: &[u64], search: T, solution: T, show: fn(T) -> String) {
    assert!(
        search == solution,
        "They disagree on the position {}\n  the search:   {}\n  the solution: {}",
        spaced(position),
        show(search),
        show(solution)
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

fn winner(first_player_wins: Option<bool>) -> String {
    match first_player_wins {
        Some(true) => "the first player wins",
        Some(false) => "the first player loses",
        None => "no answer",
    }
    .to_owned()
}

fn length(moves: Option<u64>) -> String {
    moves.map_or("no answer".to_owned(), |moves| format!("a game of length {moves}"))
}

fn pairs_up_to(most: u64) -> impl Iterator<Item = (u64, u64)> {
    (2..=most).flat_map(|m| (1..m).map(move |n| (m, n)))
}

#[test]
fn nim_equals_search_on_every_position_of_up_to_5_piles_up_to_15() {
    let mut compared = 0;
    for piles in (0..=5).flat_map(|count| positions(count, 15)) {
        let searched = oracle::nim::winning_moves(&piles).unwrap();
        assert_eq!(searched.method, SEARCH, "{piles:?}");
        let expected = searched.value.iter().map(|step| (step.pile, step.before, step.after));
        let actual = || nim::winning_moves(&piles).map(|step| (step.pile, step.before, step.after));
        // Collecting every list would triple the time.
        if !actual().eq(expected.clone()) {
            assert_agree(&piles, expected.collect(), actual().collect(), moves);
        }
        let wins = !searched.value.is_empty();
        assert_agree(&piles, Some(wins), Some(nim::first_player_wins(&piles)), winner);
        compared += 1;
    }
    assert_eq!(compared, 1_118_481);
}

#[test]
fn euclid_equals_search_on_every_pair_up_to_24_and_multiples_near_the_limit() {
    let mut compared = 0;
    for (m, n) in pairs_up_to(24) {
        for factor in [1, 32_768, 999_999 / m] {
            let (m, n) = (m * factor, n * factor);
            let searched = oracle::euclid::first_player_wins(m, n).unwrap();
            assert_eq!(searched.method, SEARCH, "{m} {n}");
            let wins = Some(searched.value);
            assert_agree(&[m, n], wins, euclid::first_player_wins(m, n), winner);
            assert_agree(&[n, m], wins, euclid::first_player_wins(n, m), winner);
            // The wider method, wherever the search reaches.
            let played = oracle::euclid::game_length(n, m).unwrap();
            assert!(
                (played % 2 == 1) == searched.value,
                "They disagree on the position {m} {n}\n  the search: {}\n  one game played out: {}",
                winner(wins),
                length(Some(played))
            );
            assert_agree(&[m, n], Some(played), euclid::game_length(m, n), length);
            compared += 1;
        }
    }
    assert_eq!(compared, 828);
}

#[test]
fn every_line_of_play_up_to_14_has_the_length_that_euclid_gives() {
    let mut compared = 0;
    for (m, n) in pairs_up_to(14) {
        let (mut boards, mut played) = (HashSet::from([vec![n, m]]), 0);
        while !boards.is_empty() {
            assert!(played < m, "a game from {m} {n} has more moves than there are numbers");
            if boards.iter().any(|board| Euclid.moves(board).next().is_none()) {
                assert_agree(&[m, n], Some(played), euclid::game_length(m, n), length);
            }
            boards = boards.iter().flat_map(|board| Euclid.moves(board)).collect();
            played += 1;
        }
        compared += 1;
    }
    assert_eq!(compared, 91);
}

#[test]
fn euclid_has_no_answer_for_a_zero_or_equal_numbers() {
    for (a, b) in [(0, 0), (0, 3), (3, 0), (3, 3)] {
        let searched = oracle::euclid::first_player_wins(a, b).ok().map(|answer| answer.value);
        assert_agree(&[a, b], searched, euclid::first_player_wins(a, b), winner);
        assert_eq!(searched, None, "both have an answer for {a} {b}");
        assert_agree(&[a, b], None, euclid::game_length(a, b), length);
        assert_eq!(oracle::euclid::one_game(a, b).take(1).count(), 0, "{a} {b} has a move");
    }
}
