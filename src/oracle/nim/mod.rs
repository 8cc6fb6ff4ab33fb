//! Nim: a move takes one or more stones from one pile.

use super::{Game, SEARCH, Search, grundy};
use crate::{Answer, Unjudged};

/// The search takes a position that has at most this many piles, of at most this size.
const REACH: [(usize, u64); 4] = [(2, 127), (3, 31), (6, 15), (12, 3)];

static SEARCHED: Search<Nim> = Search::new(Nim);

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

fn legal_moves(piles: &[u64]) -> impl Iterator<Item = Move> {
    let from = |(pile, &before)| (0..before).map(move |after| Move { pile, before, after });
    piles.iter().enumerate().flat_map(from)
}

/// Every winning move, in the order of the piles, by the strictest method that reaches them.
///
/// # Errors
/// The search ran out of room, which its reach is chosen to rule out.
pub fn winning_moves(piles: &[u64]) -> Result<Answer<Vec<Move>>, Unjudged> {
    let within = |&(count, size)| piles.len() <= count && piles.iter().all(|&pile| pile <= size);
    if !REACH.iter().any(within) {
        return Ok(grundy::winning_moves(piles));
    }
    let mut value = Vec::new();
    for step in legal_moves(piles) {
        if !SEARCHED.wins(&step.leaves(piles))?.value {
            value.push(step);
        }
    }
    Ok(Answer { value, method: SEARCH })
}
