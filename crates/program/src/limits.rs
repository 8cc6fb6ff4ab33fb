//! What a run may use.

use bouton_search::Usage;
use std::time::Duration;

/// As roomy as a judge's, and below the default memory limit, so that endless recursion crashes.
pub(crate) const STACK_BYTES: u32 = 512 << 20;

/// For a run whose output has no answer to be measured by.
pub(crate) const MAX_OUTPUT: usize = 64 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) cpu: Duration,
    pub(crate) memory_mib: u64,
}

impl Limits {
    /// The time is rounded up, since a round figure reads better in a report.
    pub(crate) fn with_time(self, time: Duration) -> Self {
        Self { cpu: Duration::from_millis((time.as_millis() as u64).next_multiple_of(100)), ..self }
    }

    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_mib << 20
    }
}

/// A look at a running program and its descendants.
pub(crate) struct Observation {
    pub(crate) usage: Usage,
    /// Every thread is asleep or stopped. One that merely waits for a processor is not.
    pub(crate) idle: bool,
}
