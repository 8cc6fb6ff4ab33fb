use crate::positions;
use bouton::oracle::euclid::Euclid;
use bouton::oracle::{self, Game, SEARCH};
use bouton::solutions::{euclid, nim};
use std::collections::HashSet;

fn pairs_up_to(most: u64) -> impl Iterator<Item = (u64, u64)> {
    (2..=most).flat_map(|m| (1..m).map(move |n| (m, n)))
}

#[test]
fn nim_equals_search_on_every_position_of_up_to_5_piles_up_to_15() {
    let mut compared = 0;
    for piles in (0..=5).flat_map(|count| positions(count, 15)) {
        let searched = oracle::nim::winning_moves(&piles).unwrap();
        assert_eq!(searched.method, SEARCH);
        let expected = searched.value.iter().map(|step| (step.pile, step.before, step.after));
        let actual = nim::winning_moves(&piles).map(|step| (step.pile, step.before, step.after));
        assert!(actual.eq(expected), "{piles:?}");
        assert_eq!(nim::first_player_wins(&piles), !searched.value.is_empty(), "{piles:?}");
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
            assert_eq!(searched.method, SEARCH);
            assert_eq!(euclid::first_player_wins(m, n), Some(searched.value), "{m} {n}");
            assert_eq!(euclid::first_player_wins(n, m), Some(searched.value), "{n} {m}");
            // The wider method, wherever the search reaches.
            let played = oracle::euclid::game_length(n, m).unwrap();
            assert_eq!(played % 2 == 1, searched.value, "{m} {n}");
            assert_eq!(euclid::game_length(m, n), Some(played), "{m} {n}");
            compared += 1;
        }
    }
    assert_eq!(compared, 828);
}

#[test]
fn every_line_of_play_up_to_14_has_the_length_that_euclid_gives() {
    let mut compared = 0;
    for (m, n) in pairs_up_to(14) {
        let mut boards = HashSet::from([vec![n, m]]);
        for _ in 0..euclid::game_length(m, n).unwrap() {
            assert!(boards.iter().all(|board| Euclid.moves(board).next().is_some()), "{m} {n}");
            boards = boards.iter().flat_map(|board| Euclid.moves(board)).collect();
        }
        assert!(boards.iter().all(|board| Euclid.moves(board).next().is_none()), "{m} {n}");
        compared += 1;
    }
    assert_eq!(compared, 91);
}

#[test]
fn euclid_has_no_answer_for_a_zero_or_equal_numbers() {
    for (a, b) in [(0, 0), (0, 3), (3, 0), (3, 3)] {
        assert_eq!((euclid::first_player_wins(a, b), euclid::game_length(a, b)), (None, None));
        assert!(oracle::euclid::first_player_wins(a, b).is_err());
        assert_eq!(oracle::euclid::one_game(a, b).take(1).count(), 0);
    }
}
