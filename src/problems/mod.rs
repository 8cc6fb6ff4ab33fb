//! The three problems: their limits, hard shapes, right answers and explanations.

mod hdu1850;
mod hdu2176;
mod nim;
mod readers;
mod shipped;
mod swust99;
pub(crate) mod trial;
pub(crate) mod variants;
mod words;

pub use hdu1850::Hdu1850;
pub use hdu2176::Hdu2176;
pub use readers::compare_readers;
pub use shipped::Shipped;
pub use swust99::Swust99;
