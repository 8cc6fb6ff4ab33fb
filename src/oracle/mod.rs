//! Answers that come from the rules, and never from the solutions.
//!
//! [`Search`] knows only which moves are legal. For positions too large to search, each game has
//! wider methods that assume a little more. The method depends on the position alone.

pub mod euclid;
pub mod nim;

mod search;

pub use search::{Game, SEARCH, Search};
