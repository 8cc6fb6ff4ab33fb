//! Without Linux's view of a running program, time and memory are judged when it ends.

use crate::program::limits::Sample;
use rustix::process::Pid;
use std::time::Duration;

pub(super) struct Children;

impl Children {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn started(&mut self, _leader: Pid, _cpu_limit: Duration) {}

    pub(super) fn ended(&mut self, _leader: Pid) {}
}

pub(super) fn sample(_leader: Pid, _memory_limit: u64) -> Option<Sample> {
    None
}

pub(super) fn peak_memory(_pid: Pid) -> Option<u64> {
    None
}

pub(super) fn childs_own_peak(reported: u64) -> Option<u64> {
    Some(reported)
}
