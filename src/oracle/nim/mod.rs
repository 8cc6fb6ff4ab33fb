//! Nim: a move takes one or more stones from one pile.

mod grundy;
mod rules;

pub use grundy::grundy_value;
pub use rules::{Move, Nim};

use super::search::{SEARCH, Search};
use crate::{Answer, Unjudged};
use rules::{SmallNim, SmallPosition};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

/// The search takes a position that has at most this many piles, of at most this size.
pub(crate) const REACH: [(usize, u64); 4] = [(2, 127), (3, 31), (6, 15), (12, 3)];

static SEARCHED: Search<SmallNim> = Search::new(SmallNim);

/// The winning moves of each position that was asked about, as sizes before and after. Trying
/// every move again would take most of a fuzzer's time.
static WINNING: Mutex<FxHashMap<SmallPosition, Vec<[u8; 2]>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

/// Whether the player to move wins, by the strictest method that reaches the position.
///
/// ```
/// let answer = bouton::oracle::nim::first_player_wins(&[1, 2, 3])?;
/// assert_eq!((answer.value, answer.method), (false, bouton::oracle::SEARCH));
/// # Ok::<(), bouton::Unjudged>(())
/// ```
///
/// # Errors
/// As for [`winning_moves`].
pub fn first_player_wins(piles: &[u64]) -> Result<Answer<bool>, Unjudged> {
    Ok(winning_moves(piles)?.map(|moves| !moves.is_empty()))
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
    let mut known = WINNING.lock().unwrap_or_else(PoisonError::into_inner);
    let winning = match known.entry(SmallPosition::of(piles)) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            let moves = try_every_move(*entry.key())?;
            entry.insert(moves)
        }
    };
    let mut value = Vec::new();
    for (pile, &before) in piles.iter().enumerate() {
        let from_this_size = winning.iter().filter(|[size, _]| u64::from(*size) == before);
        value.extend(from_this_size.map(|&[_, after]| Move { pile, before, after: after.into() }));
    }
    Ok(Answer { value, method: SEARCH })
}

fn try_every_move(position: SmallPosition) -> Result<Vec<[u8; 2]>, Unjudged> {
    let mut winning = Vec::new();
    for (sizes, next) in position.legal_moves() {
        if !SEARCHED.wins(&next)?.value {
            winning.push(sizes);
        }
    }
    Ok(winning)
}

#[cfg(test)]
mod tests {
    use super::grundy::{DIGITS, TABLE};
    use super::*;
    use crate::Method;

    fn agrees_with_search(piles: &[u64], method: Method) {
        let searched = winning_moves(piles).unwrap();
        assert_eq!(searched.method, SEARCH);
        assert_eq!(
            grundy::winning_moves(piles),
            Answer { value: searched.value, method },
            "{piles:?}"
        );
    }

    #[test]
    fn table_equals_search_on_three_piles_up_to_31_and_eight_up_to_3() {
        for n in 0..32 * 32 * 32 {
            agrees_with_search(&[n % 32, n / 32 % 32, n / 1024], TABLE);
        }
        for n in 0..4_u64.pow(8) {
            agrees_with_search(&[0, 1, 2, 3, 4, 5, 6, 7].map(|at| n / 4_u64.pow(at) % 4), TABLE);
        }
    }

    #[test]
    fn a_pile_of_the_grundy_value_makes_a_position_lost() {
        for n in 0..16 * 16 * 16 {
            let piles = [n % 16, n / 16 % 16, n / 256];
            let with_it = [&piles[..], &[grundy_value(&piles).value]].concat();
            assert_eq!(first_player_wins(&with_it), Ok(Answer { value: false, method: SEARCH }));
        }
    }

    #[test]
    fn digits_equal_search_on_two_piles_up_to_127() {
        for large in 32..128 {
            for other in 0..128 {
                agrees_with_search(&[other, large], DIGITS);
            }
        }
    }

    #[test]
    fn digits_equal_search_on_three_piles_of_two_digits() {
        let search = Search::new(Nim);
        for n in 0..70 * 70 * 70 {
            let piles = vec![n % 70, n / 70 % 70, n / 4900];
            if piles.is_sorted() {
                let wins = !grundy::winning_moves(&piles).value.is_empty();
                assert_eq!(wins, search.wins(&piles).unwrap().value, "{piles:?}");
            }
        }
    }
}
