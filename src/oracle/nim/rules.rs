//! The rules of Nim, and nothing else.

use crate::oracle::search::Game;

/// The rules of Nim. A position is its piles, in any order.
#[derive(Clone, Copy, Debug)]
pub struct Nim;

impl Game for Nim {
    type Position = Vec<u64>;

    fn moves(&self, piles: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        legal_moves(piles).map(|step| step.leaves(piles))
    }
}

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

impl Move {
    /// The position after this move, sorted and without empty piles.
    pub(crate) fn leaves(self, piles: &[u64]) -> Vec<u64> {
        let mut next = piles.to_vec();
        next[self.pile] = self.after;
        next.retain(|&size| size != 0);
        next.sort_unstable();
        next
    }
}

pub(super) fn legal_moves(piles: &[u64]) -> impl Iterator<Item = Move> {
    let from = |(pile, &before)| (0..before).map(move |after| Move { pile, before, after });
    piles.iter().enumerate().flat_map(from)
}
