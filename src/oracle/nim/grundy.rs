//! Nim beyond the search, through a table of two-pile positions built from the rules.
//!
//! By the Sprague-Grundy theorem, any position can be replaced by one pile: the smallest that no
//! move from it can be replaced by. So a table for two piles folds any number of piles into one,
//! and a position is lost when it folds into the empty pile.
//!
//! Larger piles are folded digit by digit in base 32. That also assumes that the digits do not
//! affect each other, which is close to Bouton's theorem itself.

use super::rules::Move;
use crate::{Answer, Method};
use std::sync::LazyLock;

pub(super) const TABLE: Method = Method("Grundy table");
pub(super) const DIGITS: Method = Method("Grundy table, digit by digit");
const BASE: u64 = 32;

/// `PAIRS[a][b]` is the one pile that can replace piles `a` and `b`.
static PAIRS: LazyLock<Vec<Vec<u64>>> = LazyLock::new(|| {
    let mut rows: Vec<Vec<u64>> = Vec::new();
    for _ in 0..BASE {
        let mut row = Vec::new();
        for b in 0..BASE as usize {
            let reached = |size| row.contains(&size) || rows.iter().any(|above| above[b] == size);
            row.push((0..BASE).find(|&size| !reached(size)).expect("the table is closed"));
        }
        rows.push(row);
    }
    rows
});

/// `CANCELS[a]` is the one pile that makes a lost position with pile `a`.
static CANCELS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let lost = |row: &Vec<u64>| row.iter().position(|&size| size == 0).expect("each row has a 0");
    PAIRS.iter().map(|row| lost(row) as u64).collect()
});

/// The size of the one pile that can replace all of these. It comes from the table that the rules
/// give for two piles, and never from the search.
pub fn grundy_value(piles: &[u64]) -> Answer<u64> {
    let pairs = &*PAIRS;
    let value = piles.iter().fold(0, |all, &pile| by_digits(all, pile, |a, b| pairs[a][b]));
    Answer { value, method: method(piles) }
}

pub(super) fn winning_moves(piles: &[u64]) -> Answer<Vec<Move>> {
    let (pairs, cancels) = (&*PAIRS, &*CANCELS);
    let fold = |a, b| by_digits(a, b, |a, b| pairs[a][b]);
    // Folding from both ends gives, for each pile, all the others as one.
    let mut later = vec![0; piles.len()];
    for pile in (1..piles.len()).rev() {
        later[pile - 1] = fold(piles[pile], later[pile]);
    }
    let (mut earlier, mut value) = (0, Vec::new());
    for (pile, &before) in piles.iter().enumerate() {
        let after = by_digits(earlier, later[pile], |a, b| cancels[pairs[a][b] as usize]);
        if after < before {
            value.push(Move { pile, before, after });
        }
        earlier = fold(earlier, before);
    }
    Answer { value, method: method(piles) }
}

fn method(piles: &[u64]) -> Method {
    if piles.iter().all(|&size| size < BASE) { TABLE } else { DIGITS }
}

fn by_digits(mut a: u64, mut b: u64, digit: impl Fn(usize, usize) -> u64) -> u64 {
    let (mut result, mut place) = (0, 1_u64);
    while a != 0 || b != 0 {
        result += place * digit((a % BASE) as usize, (b % BASE) as usize);
        (a, b, place) = (a / BASE, b / BASE, place.saturating_mul(BASE));
    }
    result
}
