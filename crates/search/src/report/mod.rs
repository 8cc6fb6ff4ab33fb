//! What was found, as data and as text.

mod coverage;
mod data;
mod display;
mod excerpt;
mod gap;
mod lines;
mod profile;
mod test_result;
mod worth;

pub(crate) use coverage::Coverage;
pub use coverage::Taken;
pub(crate) use data::Emphasis;
pub use data::{Basis, Failure, Report, Verdict};
pub(crate) use excerpt::{CONTEXT, Focus, abridge_around, excerpt, excerpt_around};
pub use excerpt::{abridge, counted, escape, is_long};
pub use gap::{Bound, Example, Gap};
pub(crate) use lines::{first_difference_by, has_stray_blanks, lines};
pub(crate) use profile::NOTICEABLE;
pub use profile::{Profile, Timing};
pub use test_result::TestResult;
pub use worth::Worth;
