//! A child process and all that it starts, which end together.

use super::kernel::{self, Children};
use super::pipes::Pipes;
use crate::limits::{Limits, Observation, STACK_BYTES};
use bouton_search::{Usage, lock};
use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::Duration;
use wait4::Wait4;

pub(crate) use kernel::Core;
pub use kernel::HAS_WARM_RUNS;

/// Too small for any core file. Unlike 0, it also stops a dump that is piped, as under WSL.
const CORE_BYTES: u64 = 1;

static CHILDREN: LazyLock<Mutex<Children>> = LazyLock::new(|| {
    // Children inherit these. Setting them between fork and exec would make each spawn slow.
    for (resource, wanted) in [(Resource::Stack, STACK_BYTES.into()), (Resource::Core, CORE_BYTES)]
    {
        let maximum = os::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        let _ = os::setrlimit(resource, Rlimit { current, maximum });
    }
    Mutex::new(Children::new())
});

pub(super) fn children() -> MutexGuard<'static, Children> {
    lock(&CHILDREN)
}

pub(crate) struct ProcessTree {
    leader: Child,
    pub(crate) pipes: Pipes,
    limits: Limits,
    ended: bool,
}

impl ProcessTree {
    /// Without `stdout`, its output is in `pipes`. With it, `command` keeps that open.
    pub(crate) fn spawn(
        command: &mut Command,
        stdout: Option<Stdio>,
        limits: Limits,
    ) -> io::Result<Self> {
        command.stdout(stdout.unwrap_or_else(Stdio::piped));
        let mut children = children();
        kernel::limit_cpu_time(command, limits.cpu);
        let mut leader = command.process_group(0).spawn()?;
        children.started(Pid::from_child(&leader), limits.cpu);
        Ok(Self { pipes: Pipes::of(&mut leader), leader, limits, ended: false })
    }

    /// Its standard error is a socket, whose other end is returned. Its first run has begun.
    pub(crate) fn spawn_server(mut command: Command, limits: Limits) -> io::Result<(Self, File)> {
        let (ours, theirs) = UnixStream::pair()?;
        let ours = File::from(OwnedFd::from(ours));
        let mut tree = Self::spawn(command.stderr(OwnedFd::from(theirs)), None, limits)?;
        kernel::keep_on_this_core(tree.pid());
        tree.pipes.replace_stderr(ours.try_clone()?);
        Ok((tree, ours))
    }

    pub(crate) fn begin_run(&self) {
        children().resumed(self.pid());
    }

    /// Waits up to `timeout` for the socket alone, and reads nothing.
    pub(crate) fn wait_for_reply(&self, timeout: Duration) {
        self.pipes.wait_for_stderr(timeout);
    }

    pub(crate) fn end_run(&self) {
        children().paused(self.pid());
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.leader)
    }

    /// Leaves the leader unreaped, so that its id cannot be reused before the group is killed.
    pub(crate) fn has_exited(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(os::waitid(WaitId::Pid(self.pid()), peek)?.is_some())
    }

    pub(crate) fn sample(&self) -> Option<Observation> {
        kernel::sample(self.pid(), self.limits.memory_bytes())
    }

    pub(crate) fn keep_on(&self, core: &Core) {
        core.keep_family(&self.leader);
    }

    /// The leader's peak so far. This is far cheaper than a sample.
    pub(crate) fn peak_memory(&self) -> u64 {
        kernel::peak_memory(self.pid()).unwrap_or(0)
    }

    /// Kills whatever is left, and tells how the leader ended.
    pub(crate) fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        let pid = self.pid();
        self.ended = true;
        // Either may find nothing left to kill.
        let _ = os::kill_process_group(pid, Signal::KILL);
        let _ = os::kill_process(pid, Signal::KILL);
        let ending = self.leader.wait4();
        children().ended(pid);
        let ending = ending?;
        let cpu = ending.rusage.utime + ending.rusage.stime;
        let memory_bytes = kernel::childs_own_peak(ending.rusage.maxrss).unwrap_or(0);
        Ok((ending.status, Usage { cpu, memory_bytes }))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if !self.ended {
            let _ = self.end();
        }
    }
}

/// Whether any run that is over may have left a process behind.
pub(crate) fn has_strays() -> bool {
    !children().living_strays().is_empty()
}

pub(crate) fn as_printed(output: Vec<u8>) -> Vec<u8> {
    output
}
