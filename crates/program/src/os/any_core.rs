//! Outside Linux, the system alone chooses the core on which a thread runs.

use std::process::Child;

pub(crate) struct Core;

impl Core {
    pub(crate) fn take() -> Self {
        Self
    }

    pub(crate) fn keep_this_thread(&self) {}

    pub(super) fn keep_family(&self, _leader: &Child) {}
}
