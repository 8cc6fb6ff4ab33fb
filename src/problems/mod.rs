//! The three problems: their limits, hard shapes, right answers and explanations.

mod hdu1850;
mod hdu2176;
mod nim;
mod readers;
mod shipped;
mod swust99;

pub use hdu1850::Hdu1850;
pub use hdu2176::Hdu2176;
pub use readers::compare_readers;
pub use shipped::Shipped;
pub use swust99::Swust99;

/// The first few items, with a count of those left out.
fn few(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    const SHOWN: usize = 8;
    let total = items.len();
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(separator);
    if total > SHOWN { format!("{shown} and {} more", total - SHOWN) } else { shown }
}
