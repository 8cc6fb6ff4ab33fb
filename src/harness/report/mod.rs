//! What was found, as data and as text.

mod data;
mod display;
mod excerpt;
mod gap;
mod lines;

pub use data::{Basis, Coverage, Failure, Report, Taken, Verdict};
pub(crate) use excerpt::{abridge, counted, excerpt};
pub use excerpt::{escape, is_long};
pub use gap::{Bound, Example, Gap};
pub(crate) use lines::{first_difference, first_difference_by, has_stray_blanks, lines};
