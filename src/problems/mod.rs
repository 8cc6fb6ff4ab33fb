//! The three problems: their limits, hard shapes, right answers, explanations and solutions.

mod hdu1850;
mod hdu2176;
mod nim;
mod solution;
mod swust99;
mod words;

pub use hdu1850::Hdu1850;
pub use hdu2176::Hdu2176;
pub use solution::Solution;
pub use swust99::Swust99;
