//! Wording that the explanations share.

/// The first few items, with a count of those left out.
pub(super) fn few(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    const SHOWN: usize = 8;
    let total = items.len();
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(separator);
    if total > SHOWN { format!("{shown} and {} more", total - SHOWN) } else { shown }
}
