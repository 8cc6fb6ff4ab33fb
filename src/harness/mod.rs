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
//! For any other layout of input, [`FuzzFormat`] compares two functions.

pub(crate) mod check;
pub(crate) mod format;
pub(crate) mod format_task;
mod fuzz;
mod fuzz_format;
pub(crate) mod generate;
mod judge;
pub(crate) mod problem;
pub(crate) mod problem_task;
pub(crate) mod report;
mod shape;
pub(crate) mod shrink;

pub use check::{Error, Fault, Options, Outcome, Progress, Subject, TestFile};
pub use format::{FormatError, InvalidInput};
pub use fuzz::{FullSize, FuzzInput, Small};
pub use fuzz_format::FuzzFormat;
pub use judge::Judge;
pub use problem::{Layout, Problem, Statement};
pub use report::{Failure, Report, Verdict, escape};
pub(crate) use report::{abridge, counted};
pub use shape::{Case, Draw, Shape};
pub use shrink::Shrinking;
