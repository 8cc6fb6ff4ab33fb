use crate::agreement::{assert_agree, assert_euclid_agrees, assert_nim_agrees, length, winner};
use crate::positions;
use bouton::oracle::euclid::Euclid;
use bouton::oracle::{self, Game, SEARCH};
use bouton::solutions::euclid;
use std::collections::HashSet;

fn pairs_up_to(most: u64) -> impl Iterator<Item = (u64, u64)> {
    (2..=most).flat_map(|m| (1..m).map(move |n| (m, n)))
}

#[test]
fn nim_equals_search_on_every_position_of_up_to_5_piles_up_to_15() {
    let mut compared = 0;
    for piles in (0..=5).flat_map(|count| positions(count, 15)) {
        assert_eq!(assert_nim_agrees(&piles), SEARCH, "{piles:?}");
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
            assert_eq!(
                [assert_euclid_agrees(m, n), assert_euclid_agrees(n, m)],
                [SEARCH; 2],
                "{m} {n}"
            );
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
