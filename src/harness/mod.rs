//! Generates inputs, compares a program with an oracle, shrinks what fails and reports it.
//!
//! The harness knows no game. A [`Problem`] supplies the limits and the right answers, a
//! [`Subject`] is the program under test, and a [`Judge`] compares the two:
//!
//! ```
//! use bouton::harness::{Judge, Options};
//! use bouton::problems::Swust99;
//!
//! let a_always_wins = |_input: &str| "A\n".to_owned();
//! let report = Judge::new(&Swust99).search(&a_always_wins, &Options::default())?;
//! assert_eq!(report.failure.unwrap().input, "2 1\n");
//! # Ok::<(), bouton::harness::Error>(())
//! ```
//!
//! A fuzz target takes its cases as [`Small`] or [`FullSize`]. For any other layout of input,
//! [`FuzzFormat`] compares two functions.

mod disagreement;
mod function;
mod fuzz;
mod fuzz_format;
mod judge;
mod recorded;

pub use bouton_format::{FormatError, InvalidInput};
pub use bouton_search::{
    Case, Draw, Error, Failure, Fault, Layout, Options, Outcome, Problem, Progress, Report, Shape,
    Shrinking, Statement, Subject, Verdict,
};
pub use fuzz::{FullSize, FuzzInput, Small};
pub use fuzz_format::FuzzFormat;
pub use judge::Judge;
