//! What a run may use.

use bouton_search::{Conditions, Fault, Usage, Verdict};
use std::time::Duration;

/// As roomy as a judge's, and below the default memory limit, so that endless recursion crashes.
pub(crate) const STACK_BYTES: u32 = 512 << 20;

pub(crate) const JAVA_STACK_MIB: u64 = 256;
/// What a JVM needs beside its heap and a stack.
const JVM_MIB: u64 = 128;

/// How often a running program is held to its limits.
pub(crate) const TICK: Duration = Duration::from_millis(10);

/// For a run whose output has no answer to be measured by.
pub(crate) const MAX_OUTPUT: usize = Conditions::COLD.output_cap;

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

    /// For a JVM whose heap is held to this limit, as on a judge.
    pub(crate) fn around_a_heap(self) -> Self {
        Self { memory_mib: self.memory_mib + JAVA_STACK_MIB + JVM_MIB, ..self }
    }

    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_mib << 20
    }
}

/// A look at a running program and its descendants.
pub(crate) struct Observation {
    pub(crate) usage: Usage,
    pub(crate) activity: Activity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    /// A thread is running, or waits for a processor. So it is assumed where nothing can be seen.
    Busy,
    /// No thread is running, and one is seen to wait for a pipe. Only Linux shows that.
    OnAPipe,
    /// No thread is running, for any other reason or for an unknown one.
    Asleep,
}

/// The time since the last look at a running program, and what it was doing.
#[derive(Clone, Copy)]
pub(crate) struct Tick {
    pub(crate) time: Duration,
    pub(crate) activity: Activity,
}

impl Tick {
    /// As much of the time as the program can be held to have waited, since we may have been late.
    pub(crate) fn waited(self) -> Duration {
        self.time.min(2 * TICK)
    }
}

/// The time that a run has taken, which its CPU time does not show.
#[derive(Default)]
pub(crate) struct Stopwatch {
    idle: Duration,
    clock: Duration,
}

impl Stopwatch {
    /// Gives the reason to stop the run, once there is one.
    pub(crate) fn add(&mut self, tick: Tick, limits: Limits) -> Option<Fault> {
        let max_idle = limits.cpu + Duration::from_secs(1);
        let max_clock = limits.cpu * 15 + Duration::from_secs(5);
        if tick.activity != Activity::Busy {
            self.idle += tick.waited();
        }
        // A long gap means that we were suspended, and could not drain its output.
        self.clock += tick.time.min(100 * TICK);
        let cause = if self.idle > max_idle {
            format!("It slept or waited for more than {max_idle:?}.")
        } else if self.clock > max_clock {
            format!("It had not ended after {max_clock:?} of wall time.")
        } else {
            return None;
        };
        Some(Fault { verdict: Verdict::TimeLimit, cause })
    }
}
