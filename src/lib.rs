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

#[clippy::msrv = "1.63"]
pub mod solutions;

#[cfg(feature = "harness")]
mod answer;
#[cfg(feature = "harness")]
pub mod harness;
#[cfg(feature = "harness")]
pub mod oracle;
#[cfg(feature = "harness")]
pub mod problems;

/// What the `bouton` command and the fuzz targets need beyond the API. It changes without notice.
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod internal {
    pub use crate::harness::check::{
        Candidate, Checker, Defect, Difference, Inspector, Leniency, ReferenceProgram, Replay,
        Ruling, Run, Task, TimeLimited, Warm, lock, search, search_by, test_data,
    };
    pub use crate::harness::format::{
        Format, GivenAnswer, Number, ReadError, Reading, Sample, plain_form, plain_text,
    };
    pub use crate::harness::format_task::{load, preview, task};
    pub use crate::harness::generate::Clock;
    pub use crate::harness::report::{Basis, Bound, Coverage, Example, Gap, Taken, is_long};
    pub use crate::problems::trial::Trial;
    pub use crate::problems::variants::{Solution, Variant};
}

#[cfg(feature = "harness")]
pub use answer::{Answer, Method, Unjudged};
