//! What was found, as data and as text.

mod data;
mod display;
mod excerpt;
mod gap;
mod lines;

pub use data::{Coverage, Failure, Report, Taken, Verdict};
pub use excerpt::escape;
pub(crate) use excerpt::{abridge, counted, excerpt};
pub use gap::{Bound, Example, Gap};
pub(crate) use lines::{first_difference, has_stray_blanks, lines};
