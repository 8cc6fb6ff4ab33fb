//! A child process and all that it starts, which end together.

use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use wait4::{ResUse, Wait4};

/// As roomy as a judge's, and below the default memory limit, so that endless recursion crashes.
const STACK: u64 = 512 << 20;

/// The children of ours that are not strays.
static KNOWN: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    // Children inherit these. Setting them between fork and exec would make each spawn slow.
    for (resource, wanted) in [(Resource::Stack, STACK), (Resource::Core, 0)] {
        let maximum = os::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        let _ = os::setrlimit(resource, Rlimit { current, maximum });
    }
    #[cfg(target_os = "linux")]
    return Mutex::new(super::linux::adopt_orphans());
    #[cfg(not(target_os = "linux"))]
    Mutex::default()
});

fn known() -> MutexGuard<'static, Vec<Pid>> {
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Family {
    pub(super) child: Child,
    ended: bool,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut known = known();
        let child = command.process_group(0).spawn().map_err(|error| {
            io::Error::other(format!("cannot run {}: {error}", command.get_program().display()))
        })?;
        known.push(Pid::from_child(&child));
        Ok(Self { child, ended: false })
    }

    pub(super) fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Leaves the child unreaped, so that its id cannot be reused before the group is killed.
    pub(super) fn has_exited(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(os::waitid(WaitId::Pid(self.pid()), peek)?.is_some())
    }

    /// Kills whatever is left, and tells how the child itself ended.
    pub(super) fn end(&mut self) -> io::Result<ResUse> {
        let pid = self.pid();
        self.ended = true;
        // Either may find nothing left to kill.
        let _ = os::kill_process_group(pid, Signal::KILL);
        let _ = os::kill_process(pid, Signal::KILL);
        let ending = self.child.wait4();
        let mut known = known();
        known.retain(|&other| other != pid);
        #[cfg(target_os = "linux")]
        super::linux::kill_strays(&known);
        ending
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.ended {
            let _ = self.end();
        }
    }
}
