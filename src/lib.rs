//! Differential testing and fuzzing for Nim and Euclid's difference game.
//!
//! | Module | Job |
//! |---|---|
//! | [`solutions`] | The fast answers, and the judge programs that ship. |
//! | `oracle` | The same answers, from the rules of each game. |
//! | `harness` | Generates inputs, compares a program with an oracle, shrinks and reports. |
//! | `problems` | Joins the other three, for HDU-2176, HDU-1850 and SWUST OJ 99. |
//!
//! The first three do not import each other. All but `solutions` need the feature `harness`.

#![deny(missing_docs)]

#[clippy::msrv = "1.63"]
pub mod solutions;

#[cfg(feature = "harness")]
pub mod harness;
#[cfg(feature = "harness")]
pub mod oracle;
#[cfg(feature = "harness")]
pub mod problems;

#[cfg(feature = "harness")]
pub use bouton_search::{Answer, Method, Unjudged};
