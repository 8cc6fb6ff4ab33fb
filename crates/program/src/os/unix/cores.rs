//! On Linux, keeps processes that take turns on one core, since waking another for each turn is slow.

use super::kernel::{family, threads};
use bouton_search::lock;
use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use std::process::Child;
use std::sync::Mutex;

/// For a server of warm runs, which takes turns with its copies.
pub(super) fn keep_on_this_core(server: Pid) {
    keep_on(sched_getcpu(), Some(server));
}

/// The core of one dialogue: both its sides and its relay. Each dialogue takes the least used core.
pub(crate) struct Core(usize);

static CORES_TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

impl Core {
    pub(crate) fn take() -> Self {
        let (mut taken, here) = (lock(&CORES_TAKEN), sched_getcpu());
        let allowed = sched_getaffinity(None).unwrap_or_default();
        let load = |core: &usize| (taken.iter().filter(|it| *it == core).count(), *core != here);
        let core = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).min_by_key(load);
        taken.extend(core);
        Self(core.unwrap_or(0))
    }

    pub(crate) fn keep_this_thread(&self) {
        keep_on(self.0, None);
    }

    pub(super) fn keep_family(&self, leader: &Child) {
        for thread in family(Pid::from_child(leader)).flat_map(|process| threads(&process)) {
            keep_on(self.0, Pid::from_raw(thread.tid));
        }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        let mut taken = lock(&CORES_TAKEN);
        if let Some(index) = taken.iter().position(|&core| core == self.0) {
            taken.swap_remove(index);
        }
    }
}

fn keep_on(core: usize, thread: Option<Pid>) {
    let mut cores = CpuSet::new();
    if core < CpuSet::MAX_CPU {
        cores.set(core);
        let _ = sched_setaffinity(thread, &cores);
    }
}
