//! One exhaustive search, for any game in which whoever cannot move loses.

use crate::{Answer, Method, Unjudged};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

/// The method of [`Search`]. It rests on the rules alone.
pub const SEARCH: Method = Method("exhaustive search");

const MAX_POSITIONS: usize = 500_000;
/// Keeps the recursion within a thread's stack, even if the rules allow a cycle.
const LONGEST_GAME: usize = 1_000;

/// The rules of a game in which both players have the same moves, and whoever has none loses.
pub trait Game {
    /// The state of play. The search is smaller when equivalent states are equal values.
    type Position: Clone + Eq + Hash;

    /// The positions that one move can reach.
    fn moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position>;
}

type Table<G> = FxHashMap<<G as Game>::Position, bool>;

/// A game-tree search that remembers what it has seen. Keep it in a `static`, so that one fuzz
/// run gains from the runs before it.
pub struct Search<G: Game> {
    game: G,
    table: Mutex<Table<G>>,
}

impl<G: Game> Search<G> {
    /// A search that has seen nothing yet.
    pub const fn new(game: G) -> Self {
        Self { game, table: Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    /// The answer takes more than 500,000 positions, or a line of more than 1,000 moves.
    pub fn wins(&self, position: &G::Position) -> Result<Answer<bool>, Unjudged> {
        // A panic in the rules leaves only finished entries behind.
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        let value = self.solve(position, &mut table, 0).or_else(|_| {
            // Earlier questions may have filled the table, and must not decide this one.
            table.clear();
            self.solve(position, &mut table, 0)
        })?;
        Ok(Answer { value, method: SEARCH })
    }

    fn solve(
        &self,
        at: &G::Position,
        table: &mut Table<G>,
        depth: usize,
    ) -> Result<bool, Unjudged> {
        if let Some(&wins) = table.get(at) {
            return Ok(wins);
        }
        if depth > LONGEST_GAME {
            return Err(Unjudged("the game is too long to search"));
        }
        let mut wins = false;
        for next in self.game.moves(at) {
            if !self.solve(&next, table, depth + 1)? {
                wins = true;
                break;
            }
        }
        if table.len() == MAX_POSITIONS {
            return Err(Unjudged("there are too many positions to search"));
        }
        table.insert(at.clone(), wins);
        Ok(wins)
    }
}
