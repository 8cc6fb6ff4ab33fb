//! Euclid's difference game: a move writes a new positive difference of two numbers on the board.
//!
//! A legal move stays legal until somebody makes it, so every game from one start ends on the same
//! board. Beyond the search, one game played out under a referee therefore decides the winner.

use super::search::{Game, SEARCH, Search};
use crate::{Answer, Method, Unjudged};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::{Mutex, PoisonError};

const PLAYOUT: Method = Method("one game played out");
/// The search takes a game that ends with at most this many numbers on the board.
const LARGEST_SEARCHED: u64 = 24;
const LARGEST_PLAYED: u64 = 2_000_000;

static SEARCHED: Search<Euclid> = Search::new(Euclid);

/// Finding that the search reaches a pair takes a game played out, which a fuzzer would repeat.
static SEARCHED_STARTS: Mutex<FxHashMap<(u64, u64), bool>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
const MAX_STARTS_KEPT: usize = 100_000;

/// The rules of the game. A position is the numbers on the board, all different and ascending.
#[derive(Clone, Copy, Debug)]
pub struct Euclid;

impl Game for Euclid {
    type Position = Vec<u64>;

    fn moves(&self, board: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        // Any order is right. From the top down, lines of play meet soonest, so the table is small.
        let below =
            move |index: usize| board[..index].iter().rev().map(move |less| board[index] - less);
        let mut offered = Vec::new();
        (0..board.len()).rev().flat_map(below).filter_map(move |number| {
            let at = board.binary_search(&number).err().filter(|_| !offered.contains(&number))?;
            offered.push(number);
            Some([&board[..at], &[number], &board[at..]].concat())
        })
    }
}

/// Whether the player to move wins, by the strictest method that reaches the game.
///
/// # Errors
/// As for [`game_length`].
pub fn first_player_wins(a: u64, b: u64) -> Result<Answer<bool>, Unjudged> {
    let known = || SEARCHED_STARTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&value) = known().get(&(a, b)) {
        return Ok(Answer { value, method: SEARCH });
    }
    let moves = game_length(a, b)?;
    if moves + 2 > LARGEST_SEARCHED {
        // The players take turns, and whoever made the last move has won.
        return Ok(Answer { value: moves % 2 == 1, method: PLAYOUT });
    }
    let answer = SEARCHED.wins(&vec![a.min(b), a.max(b)])?;
    let mut known = known();
    if known.len() < MAX_STARTS_KEPT {
        known.insert((a, b), answer.value);
    }
    Ok(answer)
}

/// Plays [`one_game`] under a referee, and counts its moves.
///
/// # Errors
/// The numbers are not positive and different, or the board grows past 2,000,000 numbers.
pub fn game_length(a: u64, b: u64) -> Result<u64, Unjudged> {
    referee(a.max(b), a.min(b), one_game(a, b))
}

/// The moves of one game. Each is a pair on the board, larger first, whose difference it writes.
pub fn one_game(a: u64, b: u64) -> impl Iterator<Item = (u64, u64)> {
    let largest = a.max(b);
    let (mut pair, mut cursor) = ((largest, a.min(b)), largest);
    let mut board = Board::of(a, b);
    // Work down from the latest two numbers until they meet, then walk down from the largest.
    let candidates = std::iter::from_fn(move || {
        let (larger, smaller) = pair;
        if smaller == 0 || cursor == smaller {
            None
        } else if larger != smaller {
            pair = (smaller.max(larger - smaller), smaller.min(larger - smaller));
            Some((larger, smaller))
        } else {
            cursor -= smaller;
            Some((cursor + smaller, smaller))
        }
    });
    candidates.filter(move |(larger, smaller)| board.write(larger - smaller))
}

/// Counts the moves if each is legal and none is left after them. It trusts nothing in `moves`.
fn referee(
    largest: u64,
    mut smallest: u64,
    mut moves: impl Iterator<Item = (u64, u64)>,
) -> Result<u64, Unjudged> {
    if smallest == 0 || smallest == largest {
        return Err(Unjudged("the numbers must be positive and different"));
    }
    let (mut board, mut size) = (Board::of(largest, smallest), 2);
    // A number this small has too many multiples to write.
    let too_small = largest / (LARGEST_PLAYED + 1);
    loop {
        if smallest <= too_small {
            return Err(Unjudged("the game is too long to play out"));
        }
        let Some((a, b)) = moves.next() else { break };
        if !(a > b && board.has(a) && board.has(b) && board.write(a - b)) {
            return Err(Unjudged("the game played out has an illegal move"));
        }
        (smallest, size) = (smallest.min(a - b), size + 1);
    }
    // On a board of d, 2d, 3d and so on, every difference is already written.
    if (1..=size).all(|index| smallest.checked_mul(index).is_some_and(|number| board.has(number))) {
        Ok(size - 2)
    } else {
        Err(Unjudged("the game played out stops early"))
    }
}

/// A set of numbers, as pages of 64 bits. A long game has small numbers, which need no hashing.
enum Board {
    Dense(Vec<u64>),
    Sparse(FxHashMap<u64, u64>),
}

impl Board {
    fn of(a: u64, b: u64) -> Self {
        let mut board = match a.max(b) {
            largest @ ..=LARGEST_PLAYED => Self::Dense(vec![0; largest as usize / 64 + 1]),
            _ => Self::Sparse(FxHashMap::default()),
        };
        board.write(a);
        board.write(b);
        board
    }

    fn has(&self, number: u64) -> bool {
        let page = match self {
            Self::Dense(pages) => pages.get((number / 64) as usize),
            Self::Sparse(pages) => pages.get(&(number / 64)),
        };
        page.is_some_and(|page| page & (1 << (number % 64)) != 0)
    }

    /// Returns whether the number is new. It must be no larger than the first two.
    #[inline]
    fn write(&mut self, number: u64) -> bool {
        let page = match self {
            Self::Dense(pages) => &mut pages[(number / 64) as usize],
            Self::Sparse(pages) => pages.entry(number / 64).or_default(),
        };
        let before = *page;
        *page |= 1 << (number % 64);
        *page != before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn referee_10_4(moves: &[(u64, u64)]) -> Result<u64, &'static str> {
        referee(10, 4, moves.iter().copied()).map_err(|Unjudged(why)| why)
    }

    #[test]
    fn referee_counts_a_whole_legal_game() {
        assert_eq!(referee_10_4(&[(10, 4), (6, 4), (10, 2)]), Ok(3));
    }

    #[test]
    fn referee_refuses_each_kind_of_illegal_move() {
        for illegal in [(4, 10), (4, 4), (12, 4), (10, 2), (10, 6)] {
            let verdict = referee_10_4(&[(10, 4), illegal]);
            assert_eq!(verdict, Err("the game played out has an illegal move"), "{illegal:?}");
        }
    }

    #[test]
    fn referee_refuses_a_game_that_stops_early() {
        assert_eq!(referee_10_4(&[(10, 4), (6, 4)]), Err("the game played out stops early"));
    }
}
