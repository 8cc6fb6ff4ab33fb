//! Tells an empty answer from a reference that has nothing to say.
//!
//! A reference may never print, or may start with `if (n > 20) return 0;`. So its empty outputs count
//! as answers only once it has printed something for an input as large as one of those.

use super::scale::Scale;

#[derive(Default)]
pub(super) struct Silence {
    /// Whether an empty output may be no answer.
    pub(super) is_suspect: bool,
    /// The most, in each way, for which it has printed something.
    printed_for: Option<Scale>,
    /// The smallest input for which it has printed nothing.
    least_empty: Option<Scale>,
}

impl Silence {
    pub(super) fn observe(&mut self, scale: Scale, is_empty: bool) {
        if is_empty {
            let both = self.least_empty.into_iter().chain([scale]);
            self.least_empty = both.min_by_key(|it| (it.length, it.farthest()));
        } else {
            self.printed_for = Some(self.printed_for.map_or(scale, |most| most.widest(scale)));
        }
        let mut empty = self.least_empty.into_iter().chain(is_empty.then_some(scale));
        self.is_suspect &= !empty.any(|it| self.printed_for.is_some_and(|most| most.covers(it)));
    }

    pub(super) fn has_never_printed(&self) -> bool {
        self.is_suspect && self.printed_for.is_none()
    }
}
