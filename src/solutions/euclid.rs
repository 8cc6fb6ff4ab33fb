//! Euclid's difference game: a board starts with two different positive numbers, a move writes
//! a new positive difference of two numbers on it, and whoever cannot move loses.
//!
//! Choices do not matter. With `M` the larger number and `g` the gcd:
//!
//! - Every difference is a multiple of `g` below `M`.
//! - A board with no move left holds every step of Euclid's algorithm, so it holds `g`, and then
//!   `M - g`, `M - 2g` and so on: all `M / g` multiples.
//! - So every game lasts `M / g - 2` moves, and the first player wins when that is odd.
//!
//! Tested against exhaustive search on every pair up to 24, and on multiples of those.

/// Whether the player to move wins, or `None` unless the numbers are positive and different.
/// They may come in either order. O(1) time.
///
/// ```
/// use bouton::solutions::euclid::first_player_wins;
///
/// assert_eq!(first_player_wins(6, 2), Some(true));
/// assert_eq!(first_player_wins(2, 1), Some(false));
/// assert_eq!(first_player_wins(5, 5), None);
/// ```
pub fn first_player_wins(a: u64, b: u64) -> Option<bool> {
    let (larger, smaller) = board(a, b)?;
    // M / g is odd when g takes all of M's factors of two, that is, when N has as many.
    Some(larger.trailing_zeros() <= smaller.trailing_zeros())
}

/// How many moves every game lasts, or `None` unless the numbers are positive and different.
/// They may come in either order. O(log M) time.
///
/// ```
/// // 2, 6 and 8 get written.
/// assert_eq!(bouton::solutions::euclid::game_length(10, 4), Some(3));
/// ```
pub fn game_length(a: u64, b: u64) -> Option<u64> {
    let (larger, smaller) = board(a, b)?;
    Some(larger / gcd(larger, smaller) - 2)
}

fn board(a: u64, b: u64) -> Option<(u64, u64)> {
    (a != 0 && b != 0 && a != b).then_some((a.max(b), a.min(b)))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
