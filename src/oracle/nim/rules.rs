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

fn legal_moves(piles: &[u64]) -> impl Iterator<Item = Move> {
    let from = |(pile, &before)| (0..before).map(move |after| Move { pile, before, after });
    piles.iter().enumerate().flat_map(from)
}

/// The same rules, on positions that need no allocation.
pub(super) struct SmallNim;

/// Up to 12 piles of up to 255, in descending order, with empty piles after them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SmallPosition([u8; 12]);

impl Game for SmallNim {
    type Position = SmallPosition;

    fn moves(&self, from: &SmallPosition) -> impl Iterator<Item = SmallPosition> {
        from.legal_moves().map(|(_, next)| next)
    }
}

impl SmallPosition {
    pub(super) fn of(piles: &[u64]) -> Self {
        let mut sizes = [0; 12];
        sizes.iter_mut().zip(piles).for_each(|(size, &pile)| *size = pile as u8);
        sizes[..piles.len()].sort_unstable_by(|a, b| b.cmp(a));
        Self(sizes)
    }

    /// The size of the pile before and after each move, and what the move leaves. Piles of one
    /// size have the same moves, so only the last of them is taken from.
    pub(super) fn legal_moves(self) -> impl Iterator<Item = ([u8; 2], Self)> {
        let Self(sizes) = self;
        let piles = (0..sizes.len()).filter(move |&pile| sizes.get(pile + 1) != Some(&sizes[pile]));
        piles.flat_map(move |pile| {
            (0..sizes[pile]).map(move |after| {
                let (mut next, mut place) = (sizes, pile);
                while place + 1 < next.len() && next[place + 1] > after {
                    (next[place], place) = (next[place + 1], place + 1);
                }
                next[place] = after;
                ([sizes[pile], after], Self(next))
            })
        })
    }
}
