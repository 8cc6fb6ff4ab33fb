//! Tells tests which vector routines did some work. One that declined it all would still give
//! right answers, and leave the fuzzers nothing to compare.

use std::cell::RefCell;
use std::collections::BTreeSet;

thread_local!(static REACHED: RefCell<BTreeSet<String>> = RefCell::default());

/// A routine that did nothing returns its type's default.
pub(super) fn record<T: Default + PartialEq>(routine: &str, result: &Option<T>) {
    if matches!(result, Some(work) if *work != T::default()) {
        REACHED.with(|reached| reached.borrow_mut().insert(routine.replace(' ', "")));
    }
}

/// The routines that this thread has reached since it last asked.
pub(crate) fn take() -> Vec<String> {
    REACHED.with(RefCell::take).into_iter().collect()
}
