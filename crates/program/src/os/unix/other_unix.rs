//! Without Linux's view of a running program, time and memory are judged when it ends.

pub(super) use super::cpu_limit::limit_cpu_time;
use crate::limits::Observation;
pub(crate) use crate::os::any_core::Core;
use rustix::process::Pid;
use std::time::Duration;

/// Nothing would tell whether one leaves a process behind.
pub const HAS_WARM_RUNS: bool = false;

pub(super) struct Children;

impl Children {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn started(&mut self, _leader: Pid, _cpu_limit: Duration) {}

    pub(super) fn resumed(&mut self, _server: Pid) {}

    pub(super) fn paused(&mut self, _server: Pid) {}

    pub(super) fn living_strays(&mut self) -> Vec<Pid> {
        Vec::new()
    }

    pub(super) fn ended(&mut self, _leader: Pid) {}
}

pub(super) fn is_under_nohup() -> bool {
    false
}

pub(super) fn keep_on_this_core(_server: Pid) {}

pub(super) fn sample(_leader: Pid, _memory_limit: u64) -> Option<Observation> {
    None
}

pub(super) fn peak_memory(_pid: Pid) -> Option<u64> {
    None
}

pub(super) fn childs_own_peak(reported: u64) -> Option<u64> {
    Some(reported)
}
