//! Nim: a move takes one or more stones from one pile, and whoever cannot move loses.
//!
//! The player to move loses exactly when the XOR of the piles is 0 (Bouton, 1901):
//!
//! - With no stones left, the XOR is 0.
//! - A move changes one pile, so from XOR 0 it always leads to another XOR.
//! - From XOR `x != 0`, only turning a pile `a` into `a ^ x` leads to 0. That is a move when
//!   `a ^ x < a`, which holds for each pile that has the top bit of `x`, and some pile has it.
//!
//! Tested against exhaustive search on every position of up to 5 piles of 0 to 15.

/// A move in Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Which pile, counted from 0.
    pub pile: usize,
    /// Its size before the move.
    pub before: u64,
    /// Its size after the move.
    pub after: u64,
}

/// The XOR of the piles. O(n) time.
///
/// ```
/// assert_eq!(bouton::solutions::nim::nim_sum(&[3, 6, 9]), 12);
/// ```
pub fn nim_sum(piles: &[u64]) -> u64 {
    piles.iter().fold(0, |sum, pile| sum ^ pile)
}

/// Whether the player to move wins. O(n) time.
///
/// ```
/// use bouton::solutions::nim::first_player_wins;
///
/// assert!(first_player_wins(&[3, 6, 9]));
/// assert!(!first_player_wins(&[45, 45]));
/// ```
pub fn first_player_wins(piles: &[u64]) -> bool {
    nim_sum(piles) != 0
}

/// Every winning move, in the order of the piles. O(n) time, no allocation.
///
/// ```
/// use bouton::solutions::nim::{Move, winning_moves};
///
/// let moves: Vec<Move> = winning_moves(&[3, 6, 9]).collect();
/// assert_eq!(moves, [Move { pile: 2, before: 9, after: 5 }]);
/// ```
pub fn winning_moves(piles: &[u64]) -> impl Iterator<Item = Move> + '_ {
    let sum = nim_sum(piles);
    piles
        .iter()
        .enumerate()
        .filter(move |&(_, &before)| (before ^ sum) < before)
        .map(move |(pile, &before)| Move { pile, before, after: before ^ sum })
}
