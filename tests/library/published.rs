//! Figures that others published, against both the oracle and the solutions.

use crate::{answer, nim_cases, numbers, oracle_says, positions};
use bouton::oracle;
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::{hdu1850, hdu2176, nim, swust99};

#[test]
fn samples() {
    let (input, output) =
        ("2\n45 45\n3\n3 6 9\n5\n5 7 8 9 10\n0\n", "No\nYes\n9 5\nYes\n8 1\n9 0\n10 3\n");
    assert_eq!(answer(hdu2176::solve, input), output);
    assert_eq!(oracle_says(&Hdu2176, &nim_cases(input)), output);

    let poj2975 = ("3\n7 11 13\n2\n1000000000 1000000000\n0\n", "3\n0\n");
    for (input, output) in [("3\n5 7 9\n0\n", "1\n"), poj2975] {
        assert_eq!(answer(hdu1850::solve, input), output);
        assert_eq!(oracle_says(&Hdu1850, &nim_cases(input)), output);
    }

    assert_eq!(answer(swust99::solve, "3 1\n"), "A\n");
    assert_eq!(oracle_says(&Swust99, &[numbers("3 1")]), "A\n");
}

/// `terms[n]` counts the lost positions with no pile above `n`, among those that `keep` keeps.
fn assert_lost_counts(count: u32, keep: fn(&Vec<u64>) -> bool, terms: [usize; 16]) {
    let by_oracle = |piles: &[u64]| oracle::nim::winning_moves(piles).unwrap().value.is_empty();
    for lost in [by_oracle, |piles: &[u64]| !nim::first_player_wins(piles)] {
        let all: Vec<_> = positions(count, 15).filter(|piles| keep(piles) && lost(piles)).collect();
        let up_to = |n| all.iter().filter(|piles| piles.iter().all(|&pile| pile <= n)).count();
        assert_eq!((0..16).map(up_to).collect::<Vec<_>>(), terms);
    }
}

/// Khovanova and Xiong, "Nim Fractals".
#[test]
fn oeis_a236305_lost_ordered_triples() {
    let terms = [1, 4, 7, 16, 19, 28, 43, 64, 67, 76, 91, 112, 139, 172, 211, 256];
    assert_lost_counts(3, |_| true, terms);
}

/// The same paper.
#[test]
fn oeis_a241522_lost_ordered_quadruples() {
    let terms = [1, 8, 21, 64, 89, 168, 301, 512, 561, 712, 965, 1344, 1801, 2408, 3165, 4096];
    assert_lost_counts(4, |_| true, terms);
}

/// The sequence starts at n = 1, and ends here with Bouton's 35 safe combinations.
#[test]
fn oeis_a363166_lost_unordered_triples() {
    let terms = [0, 0, 0, 1, 1, 2, 4, 7, 7, 8, 10, 13, 17, 22, 28, 35];
    assert_lost_counts(3, |piles| piles[0] > 0 && piles.is_sorted(), terms);
}
