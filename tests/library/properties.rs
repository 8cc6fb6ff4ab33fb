//! Laws of the games at full size, on proptest's own strategies rather than the harness's shapes.

use crate::readers::compare_readers;
use crate::{answer, nim_input, oracle_says, seeded};
use bouton::oracle;
use bouton::problems::{Hdu1850, Hdu2176};
use bouton::solutions::{euclid, hdu1850, hdu2176, nim};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn piles() -> impl Strategy<Value = Vec<u64>> {
    let count = prop_oneof![60 => 1..=12_usize, 38 => 1..=300_usize, 2 => Just(200_000_usize)];
    (count, 0..64_u32, any::<bool>()).prop_flat_map(|(count, shift, lost)| {
        vec(0..=u64::MAX >> shift, count).prop_map(move |mut piles| {
            if lost {
                piles[0] ^= nim::nim_sum(&piles);
            }
            piles
        })
    })
}

/// A pair within the statement's limits, often with a common factor.
fn pair() -> impl Strategy<Value = (u64, u64)> {
    (0..19_u32).prop_flat_map(|bits| 1..=1_u64 << bits).prop_flat_map(|factor| {
        (2..=999_999 / factor)
            .prop_flat_map(move |m| (1..m).prop_map(move |n| (m * factor, n * factor)))
    })
}

/// Mostly numbers of one range of lengths, with odd spaces and now and then a fault.
fn messy_text() -> impl Strategy<Value = Vec<u8>> {
    const SPACES: &[&[u8]] = &[b"\n", b"\r\n", b"\r", b"\t", b"  ", b"\x0B\x0C", b"\r\r\n\n"];
    const ODD: &[&[u8]] = &[b"\xC2\xA0", b"\xA0", b"\xE3\x80\x80", b"\xA1\xA1", b" +", b" 000"];
    const FAULTS: &[&[u8]] =
        &[b"x", b" -", b".", b",", b"\0", b"\x1A", b"/", b":", b"\xE3\x80", b"\x08", b"\x0E"];
    let length = prop_oneof![0..200_usize, 0..3000_usize, Just(12_000_usize)];
    (1..64_u32, length, 0..2_u32).prop_flat_map(|(bits, length, odd)| {
        let number = (any::<u64>(), 0..bits).prop_map(|(n, bits)| (n >> (63 - bits)).to_string());
        let space =
            prop_oneof![800 => Just(&b" "[..]), 200 => select(SPACES), 1 + 50 * odd => select(ODD)];
        (vec((number, space), length), select(FAULTS), any::<usize>()).prop_map(
            |(words, fault, at)| {
                let mut text: Vec<u8> =
                    words.iter().flat_map(|(n, space)| [n.as_bytes(), space].concat()).collect();
                let at = text.len() - at % (text.len() / 2 + 1);
                text.splice(at..at, fault.iter().copied());
                text
            },
        )
    })
}

fn moves(piles: &[u64]) -> Vec<(u64, u64)> {
    nim::winning_moves(piles).map(|step| (step.before, step.after)).collect()
}

/// Shows only the first line that differs, since an output may have 200,000.
fn same_output(oracle: &str, solution: &str) -> Result<(), TestCaseError> {
    let (mut oracle, mut solution) = (oracle.split_inclusive('\n'), solution.split_inclusive('\n'));
    for line in 1.. {
        let (oracle, solution) = (oracle.next().unwrap_or(""), solution.next().unwrap_or(""));
        prop_assert!(
            oracle == solution,
            "line {}: the oracle has {:?}, and the solution {:?}",
            line,
            oracle,
            solution
        );
        if oracle.is_empty() {
            break;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_listed_move_leaves_a_lost_position(piles in piles(), choice: prop::sample::Index) {
        let listed: Vec<_> = nim::winning_moves(&piles).collect();
        prop_assert_eq!(listed.len() % 2 == 1, nim::first_player_wins(&piles), "the solution lists {:?}", listed);
        if !listed.is_empty() {
            let (step, mut piles) = (choice.get(&listed), piles);
            prop_assert!(step.after < step.before && step.before == piles[step.pile], "the solution lists {:?}", step);
            piles[step.pile] = step.after;
            prop_assert_eq!(oracle::nim::winning_moves(&piles).unwrap().value, [], "the oracle's replies to the solution's {:?}", step);
        }
    }

    #[test]
    fn reordering_piles_only_reorders_moves(
        (piles, shuffled) in piles().prop_flat_map(|piles| (Just(piles.clone()), Just(piles).prop_shuffle()))
    ) {
        let (mut before, mut after) = (moves(&piles), moves(&shuffled));
        before.sort_unstable();
        after.sort_unstable();
        prop_assert_eq!(before, after);
    }

    #[test]
    fn adding_an_equal_pair_keeps_the_winner_and_the_moves(piles in piles(), size: u64) {
        let more = [&piles[..], &[size, size]].concat();
        prop_assert_eq!(nim::first_player_wins(&more), nim::first_player_wins(&piles));
        let (without, with) = (moves(&piles), moves(&more));
        prop_assert!(with.starts_with(&without), "without the pair: {:?}, with it: {:?}", without, with);
    }

    #[test]
    fn nim_programs_equal_the_oracle(cases in vec(piles(), 1..4)) {
        let input = nim_input(&cases);
        same_output(&oracle_says(&Hdu2176, &cases), &answer(hdu2176::solve, &input))?;
        same_output(&oracle_says(&Hdu1850, &cases), &answer(hdu1850::solve, &input))?;
    }

    #[test]
    fn scaling_a_pair_keeps_the_winner_and_the_length((m, n) in pair(), factor in 1..u64::MAX / 1_000_000) {
        prop_assert_eq!(euclid::first_player_wins(m * factor, n * factor), euclid::first_player_wins(m, n));
        prop_assert_eq!(euclid::game_length(m * factor, n * factor), euclid::game_length(m, n));
    }

    #[test]
    fn euclid_equals_the_oracle((m, n) in pair()) {
        let wins = oracle::euclid::first_player_wins(m, n).unwrap().value;
        prop_assert_eq!(euclid::first_player_wins(m, n), Some(wins), "left is the solution, and right the oracle");
        prop_assert_eq!(euclid::game_length(m, n), oracle::euclid::game_length(m, n).ok(), "left is the solution, and right the oracle");
    }

    #[test]
    fn readers_equal_the_plain_parser(text in messy_text(), sizes in vec(prop_oneof![0..4_usize, 0..9000_usize], 0..4)) {
        prop_assert_eq!(compare_readers(&text, &sizes), Ok(()));
    }
}
