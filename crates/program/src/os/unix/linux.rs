//! What Linux adds: a view of a running program, and a hold on processes that leave its group.

pub(crate) use super::cores::Core;
pub(super) use super::cores::keep_on_this_core;
use crate::limits::{Activity, Observation};
use bouton_search::Usage;
use procfs::process::{Process, Task};
use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitOptions};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub const HAS_WARM_RUNS: bool = true;

/// Our children: the leaders of runs, and the strays that have left their run's group.
pub(super) struct Children {
    /// Those that we were born with, which are not ours to kill.
    inherited: Vec<Pid>,
    runs_started: u64,
    /// The leader of each run that is going on, and the run's number. A server at rest has none.
    leaders: HashMap<Pid, Option<u64>>,
    /// Each stray, and the number of the latest run that it may belong to.
    strays: HashMap<Pid, u64>,
}

impl Children {
    /// Makes orphans our children rather than init's.
    pub(super) fn new() -> Self {
        let _ = os::set_child_subreaper(Some(os::getpid()));
        Self {
            inherited: adopted(),
            runs_started: 0,
            leaders: HashMap::new(),
            strays: HashMap::new(),
        }
    }

    pub(super) fn started(&mut self, leader: Pid, cpu_limit: Duration) {
        self.resumed(leader);
        // The kernel then stops an endless loop, should we be killed before we can.
        let seconds = Some(2 * cpu_limit.as_secs() + 5);
        let _ =
            os::prlimit(Some(leader), Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
    }

    pub(super) fn resumed(&mut self, leader: Pid) {
        self.runs_started += 1;
        self.leaders.insert(leader, Some(self.runs_started));
    }

    pub(super) fn paused(&mut self, server: Pid) {
        self.leaders.insert(server, None);
    }

    /// Nothing says which run a stray came from, so it is killed once all that it may have come
    /// from are over.
    pub(super) fn ended(&mut self, leader: Pid) {
        self.leaders.remove(&leader);
        let oldest_run = self.leaders.values().flatten().copied().min().unwrap_or(u64::MAX);
        let mut killed_some = true;
        // The children of a stray become ours when it dies.
        while std::mem::take(&mut killed_some) {
            for pid in self.living_strays() {
                let latest_run = *self.strays.entry(pid).or_insert(self.runs_started);
                if latest_run < oldest_run && os::kill_process(pid, Signal::KILL).is_ok() {
                    killed_some |= os::waitpid(Some(pid), WaitOptions::empty()).is_ok();
                    self.strays.remove(&pid);
                }
            }
        }
    }

    /// The children of a stray become ours when it dies, so this looks again after reaping any.
    pub(super) fn living_strays(&mut self) -> Vec<Pid> {
        let is_running = |group| self.leaders.get(&group).is_some_and(Option::is_some);
        let is_stray = |&pid: &Pid| {
            !self.leaders.contains_key(&pid)
                && !self.inherited.contains(&pid)
                && !os::getpgid(Some(pid)).is_ok_and(is_running)
        };
        let reap = |&pid: &Pid| matches!(os::waitpid(Some(pid), WaitOptions::NOHANG), Ok(Some(_)));
        loop {
            let (dead, living): (Vec<_>, _) =
                adopted().into_iter().filter(is_stray).partition(reap);
            if dead.is_empty() {
                return living;
            }
            self.strays.retain(|pid, _| !dead.contains(pid));
        }
    }
}

/// Here the time is watched, and [`Children::started`] sets a limit with no hook that slows a spawn.
pub(super) fn limit_cpu_time(_command: &mut Command, _limit: Duration) {}

/// The kernel hands orphans to the main thread.
fn adopted() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", os::getpid()));
    let list = list.unwrap_or_default();
    list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

pub(super) fn is_under_nohup() -> bool {
    let status = Process::myself().and_then(|us| us.status());
    status.is_ok_and(|status| status.sigign & (1 << (Signal::HUP.as_raw() - 1)) != 0)
}

/// `leader` and its descendants. A process may end at any point of this.
pub(super) fn family(leader: Pid) -> impl Iterator<Item = Process> {
    let in_group = |&pid: &Pid| pid != leader && os::getpgid(Some(pid)) == Ok(leader);
    let mut pending: Vec<Pid> = adopted().into_iter().filter(in_group).chain([leader]).collect();
    let next = move || {
        let process = Process::new(pending.pop()?.as_raw_pid()).ok();
        let children =
            process.iter().flat_map(threads).flat_map(|it| it.children().unwrap_or_default());
        pending.extend(children.filter_map(|id| Pid::from_raw(id as i32)));
        Some(process)
    };
    std::iter::from_fn(next).flatten()
}

pub(super) fn threads(process: &Process) -> impl Iterator<Item = Task> + use<> {
    process.tasks().into_iter().flatten().flatten()
}

/// What `leader` and its descendants use now.
pub(super) fn sample(leader: Pid, memory_limit: u64) -> Option<Observation> {
    let (processes, mut ticks, mut resident, mut peak) = (Vec::from_iter(family(leader)), 0, 0, 0);
    for process in &processes {
        if let Ok(stat) = process.stat() {
            ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
            resident += stat.rss * procfs::page_size();
        }
        peak = peak.max(Pid::from_raw(process.pid).and_then(peak_memory).unwrap_or(0));
    }
    // The plain sum counts a page once for each process that shares it. The exact one is slow.
    let total =
        if resident > memory_limit { processes.iter().filter_map(own_share).sum() } else { 0 };
    let cpu = Duration::from_millis((1000 * ticks).checked_div(procfs::ticks_per_second())?);
    let usage = Usage { cpu, memory_bytes: peak.max(total) };
    Some(Observation { usage, activity: activity(&processes) })
}

/// The kernel names the function in which each thread waits.
fn activity(processes: &[Process]) -> Activity {
    let (mut is_on_a_pipe, mut is_on_a_timer) = (false, false);
    for thread in processes.iter().flat_map(threads) {
        if !thread.stat().is_ok_and(|stat| matches!(stat.state, 'S' | 'T' | 't' | 'Z')) {
            return Activity::Busy;
        }
        let read = |name| {
            fs::read_to_string(format!("/proc/{}/task/{}/{name}", thread.pid, thread.tid))
                .unwrap_or_default()
        };
        let function = read("wchan");
        // The main thread of Node.js reads by way of epoll, whose fourth argument is -1 if no timer is set.
        let has_no_timer =
            || read("syscall").split(' ').nth(4).is_some_and(|it| it.ends_with("ffffffff"));
        let is_polling = thread.tid == thread.pid
            && ["epoll_wait", "ep_poll"].iter().any(|it| function.contains(it));
        is_on_a_pipe |= function.contains("pipe_") || is_polling && has_no_timer();
        is_on_a_timer |= function.contains("nanosleep");
    }
    if is_on_a_pipe && !is_on_a_timer { Activity::OnAPipe } else { Activity::Asleep }
}

fn own_share(process: &Process) -> Option<u64> {
    let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
    rollup.iter().next()?.extension.map.get("Pss").copied()
}

pub(super) fn peak_memory(pid: Pid) -> Option<u64> {
    // procfs refuses the whole file if the kernel has cut the process's name within a character.
    // It gives no length, so `fs::read` would take it in eight pieces.
    let mut status = Vec::with_capacity(4096);
    File::open(format!("/proc/{pid}/status")).ok()?.read_to_end(&mut status).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes = status.rsplit_once("\nVmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// A child's final figure starts from our own peak, so it says nothing unless it is above that.
pub(super) fn childs_own_peak(reported: u64) -> Option<u64> {
    const SLACK: u64 = 1 << 20;
    /// Our peak only grows, so it need be read again only for a figure above the last reading.
    static OURS: AtomicU64 = AtomicU64::new(0);
    if reported > OURS.load(Relaxed) + SLACK {
        OURS.store(peak_memory(os::getpid())?, Relaxed);
    }
    (reported > OURS.load(Relaxed) + SLACK).then_some(reported)
}
