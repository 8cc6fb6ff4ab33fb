//! What Linux adds: a view of a running program, and a hold on processes that leave its group.

use super::run::Usage;
use procfs::process::Process;
use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitOptions};
use std::time::Duration;

/// Makes orphans our children rather than init's. Returns the children that we were born with.
pub(super) fn adopt_orphans() -> Vec<Pid> {
    let _ = os::set_child_subreaper(Some(os::getpid()));
    adopted()
}

/// The kernel hands orphans to the main thread.
fn adopted() -> Vec<Pid> {
    let children = Process::myself().and_then(|us| us.task_main_thread()?.children());
    children.into_iter().flatten().filter_map(|id| Pid::from_raw(id as i32)).collect()
}

/// Kills each child of ours that is neither known nor in the group of one that is.
pub(super) fn kill_strays(known: &[Pid]) {
    let is_known = |&pid: &Pid| {
        known.contains(&pid) || os::getpgid(Some(pid)).is_ok_and(|group| known.contains(&group))
    };
    loop {
        let killed = |&pid: &Pid| !is_known(&pid) && os::kill_process(pid, Signal::KILL).is_ok();
        let strays: Vec<Pid> = adopted().into_iter().filter(killed).collect();
        // Their own children are ours once they are gone.
        if strays
            .into_iter()
            .filter(|&pid| os::waitpid(Some(pid), WaitOptions::empty()).is_ok())
            .count()
            == 0
        {
            return;
        }
    }
}

/// Has the kernel stop an endless loop, should we be killed before we can.
pub(super) fn set_cpu_backstop(pid: Pid, cpu: Duration) {
    let seconds = Some(2 * cpu.as_secs() + 5);
    let _ = os::prlimit(Some(pid), Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
}

/// What `leader` and its descendants use now.
pub(super) fn usage(leader: Pid) -> Option<Usage> {
    let in_group = |&pid: &Pid| pid != leader && os::getpgid(Some(pid)) == Ok(leader);
    let mut pending: Vec<i32> =
        adopted().into_iter().filter(in_group).chain([leader]).map(Pid::as_raw_pid).collect();
    let (mut ticks, mut resident, mut peak, mut waiting) = (0, 0, 0, true);
    while let Some(id) = pending.pop() {
        // A process may end at any point of this.
        let Ok(process) = Process::new(id) else { continue };
        if let (Ok(stat), Ok(status)) = (process.stat(), process.status()) {
            ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
            resident += status.vmrss.unwrap_or(0) << 10;
            peak = peak.max(status.vmhwm.unwrap_or(0) << 10);
        }
        for thread in process.tasks().into_iter().flatten().flatten() {
            waiting &= thread.stat().is_ok_and(|stat| matches!(stat.state, 'S' | 'Z'));
            pending.extend(thread.children().into_iter().flatten().map(|child| child as i32));
        }
    }
    let cpu = Duration::from_millis((1000 * ticks).checked_div(procfs::ticks_per_second())?);
    Some(Usage { cpu, memory: resident.max(peak), waiting })
}

/// Our own peak of resident memory, which a child's final figure starts from.
pub(super) fn own_peak() -> Option<u64> {
    Some(Process::myself().ok()?.status().ok()?.vmhwm? << 10)
}
