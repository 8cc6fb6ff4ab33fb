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

mod compare;
mod diagnose;
mod display;
mod excerpt;
mod fuzz;
mod judge;
pub(crate) mod parse;
mod plan;
mod problem;
mod report;
mod search;
mod shape;
mod shrink;
mod simplify;
mod subject;
mod sweep;
mod test_data;
mod validate;

pub(crate) use display::counted;
pub(crate) use excerpt::abridge;
pub use excerpt::escape;
pub use fuzz::{FullSize, FuzzInput, Small};
pub use judge::{Error, Judge};
pub use parse::InvalidInput;
pub use problem::{Case, Layout, Problem, Statement};
pub use report::{Failure, Report, Shrinking};
pub use search::{Options, Progress};
pub use shape::{Draw, Shape};
pub use subject::{Fault, Outcome, Subject, Verdict};
pub use test_data::TestFile;
