//! Has the kernel stop an endless loop, where we cannot watch a program's CPU time.

use rustix::process::{Resource, Rlimit, setrlimit};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

/// So that the time which a stopped program is seen to have used is past its limit.
const MARGIN: Duration = Duration::from_millis(100);

/// The kernel counts whole seconds, and sends SIGXCPU. Some kernels follow that with SIGKILL, but macOS
/// does not, so there only the limit on the clock stops a program that ignores the signal.
#[expect(unsafe_code, reason = "a limit for the child alone can only be set after the fork")]
pub(super) fn limit_cpu_time(command: &mut Command, limit: Duration) {
    let seconds = (limit + MARGIN).as_secs() + 1;
    let limit = Rlimit { current: Some(seconds), maximum: Some(seconds + 1) };
    // It fails only if the user's own limit is lower.
    let set = move || setrlimit(Resource::Cpu, limit).or(Ok(()));
    // SAFETY: it makes one system call, and neither allocates nor locks.
    unsafe { command.pre_exec(set) };
}

#[test]
fn an_endless_loop_is_stopped_soon_after_its_limit() {
    use wait4::Wait4;

    let (mut command, limit) = (Command::new("sh"), Duration::from_millis(950));
    limit_cpu_time(command.args(["-c", "ulimit -c 0; while :; do :; done"]), limit);
    let used = command.spawn().unwrap().wait4().unwrap().rusage;
    assert!((limit..limit * 4).contains(&(used.utime + used.stime)));
}
