//! Runs a command once, draining its output and holding it to its limits.

use super::Limits;
use super::family::Family;
#[cfg(target_os = "linux")]
use super::linux::{own_peak, set_cpu_backstop, usage};
use crate::interrupt;
use bouton::harness::{Fault, Outcome, Verdict};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);
const STDERR_KEPT: usize = 1000;
const PIPE_SIZE: usize = 1 << 16;

/// A look at a program and its descendants.
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Every thread is asleep. One that merely waits for a processor is not.
    pub(super) waiting: bool,
}

pub(super) fn run(command: &mut Command, limits: Limits, output_cap: usize) -> io::Result<Outcome> {
    interrupt::check()?;
    let mut family = Family::spawn(command)?;
    set_cpu_backstop(family.pid(), limits.cpu);
    let pipes = [
        family.child.stdout.take().map(OwnedFd::from),
        family.child.stderr.take().map(OwnedFd::from),
    ];
    let mut output = Output {
        pipes: pipes.map(|pipe| pipe.map(File::from)),
        outcome: Outcome::default(),
        cap: output_cap,
    };

    let stopped = watch(&family, &mut output, limits)?;
    let ending = family.end()?;
    // A stray writer that survives cannot hold us: a pipe has only so much in it.
    for _ in 0..32 {
        if output.drain(Duration::ZERO)? == 0 {
            break;
        }
    }
    interrupt::check()?;

    let cpu = ending.rusage.utime + ending.rusage.stime;
    // The final figure for memory includes our own peak, so it counts only above that.
    let ours = || own_peak().unwrap_or(0) + (1 << 20);
    let memory =
        Some(ending.rusage.maxrss).filter(|&peak| peak > limits.memory_mib << 20 && peak > ours());
    let usage = Usage { cpu, memory: memory.unwrap_or(0), waiting: false };
    output.outcome.fault =
        stopped.or(output.flood()).or(excess(&usage, limits)).or(crash(ending.status));
    Ok(output.outcome)
}

/// Returns when the program has exited, or with the reason to stop it.
fn watch(family: &Family, output: &mut Output, limits: Limits) -> io::Result<Option<Fault>> {
    let (mut clock, mut looked) = (Duration::ZERO, Instant::now());
    let (mut asleep, mut drained, mut pause) = (Duration::ZERO, 0, TICK / 200);
    loop {
        interrupt::check()?;
        // Closed pipes mean, nearly always, that the exit is a moment away.
        let closing = output.pipes.iter().all(Option::is_none);
        drained += output.drain(if closing { pause } else { TICK })?;
        if closing {
            pause = TICK.min(pause * 2);
        }
        if output.flood().is_some() || family.has_exited()? {
            return Ok(output.flood());
        }
        if looked.elapsed() < TICK {
            continue;
        }
        if let Some(usage) = usage(family.pid()) {
            if let Some(fault) = excess(&usage, limits) {
                return Ok(Some(fault));
            }
            // Waiting for us to empty a pipe is not the program's fault, nor is our being late.
            if usage.waiting && drained < PIPE_SIZE / 2 {
                asleep += looked.elapsed().min(2 * TICK);
            }
        }
        // A long gap means that we were suspended, and could not drain its output.
        clock += looked.elapsed().min(100 * TICK);
        (looked, drained) = (Instant::now(), 0);
        let (longest_sleep, backstop) =
            (limits.cpu + Duration::from_secs(1), limits.cpu * 15 + Duration::from_secs(5));
        if asleep > longest_sleep {
            return Ok(fault(
                Verdict::TimeLimit,
                format!("It slept or waited for more than {longest_sleep:?}."),
            ));
        } else if clock > backstop {
            return Ok(fault(
                Verdict::TimeLimit,
                format!("It had not ended after {backstop:?} on the clock."),
            ));
        }
    }
}

fn fault(verdict: Verdict, cause: String) -> Option<Fault> {
    Some(Fault { verdict, cause })
}

fn excess(usage: &Usage, Limits { cpu, memory_mib }: Limits) -> Option<Fault> {
    if usage.memory > memory_mib << 20 {
        fault(Verdict::MemoryLimit, format!("It used more than {memory_mib} MiB of memory."))
    } else if usage.cpu > cpu {
        fault(Verdict::TimeLimit, format!("It used more than {cpu:?} of CPU time."))
    } else {
        None
    }
}

fn crash(status: ExitStatus) -> Option<Fault> {
    let cause = match status.signal() {
        Some(number) => match signal_hook::low_level::signal_name(number) {
            Some(name) => format!("It was killed by {name}."),
            None => format!("It was killed by signal {number}."),
        },
        None => format!("It ended with exit code {}.", status.code().filter(|&code| code != 0)?),
    };
    fault(Verdict::RuntimeError, cause)
}

struct Output {
    /// Standard output and standard error, while they are open.
    pipes: [Option<File>; 2],
    outcome: Outcome,
    cap: usize,
}

impl Output {
    /// Waits up to `timeout` for either pipe, and reads once from each that is ready.
    fn drain(&mut self, timeout: Duration) -> io::Result<usize> {
        let mut polled: Vec<_> =
            self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Err(Errno::INTR) => return Ok(0),
            result => result?,
        };
        let ready: Vec<bool> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let Outcome { stdout, stderr, .. } = &mut self.outcome;
        let open = self
            .pipes
            .iter_mut()
            .zip([&mut *stdout, &mut *stderr])
            .filter(|(pipe, _)| pipe.is_some());
        let (mut buffer, mut total) = ([0; PIPE_SIZE], 0);
        for ((pipe, kept), _) in open.zip(ready).filter(|&(_, ready)| ready) {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))? {
                0 => *pipe = None,
                length => {
                    kept.extend_from_slice(&buffer[..length]);
                    total += length;
                }
            }
        }
        stdout.truncate(self.cap + 1);
        stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
        Ok(total)
    }

    fn flood(&self) -> Option<Fault> {
        let cause = || "It printed far more than the answer takes, and was stopped.".to_owned();
        (self.outcome.stdout.len() > self.cap)
            .then(|| Fault { verdict: Verdict::OutputLimit, cause: cause() })
    }
}

/// Elsewhere, CPU time and memory are judged when the program ends.
#[cfg(not(target_os = "linux"))]
use elsewhere::{own_peak, set_cpu_backstop, usage};
#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use rustix::process::Pid;

    pub(super) fn set_cpu_backstop(_: Pid, _: std::time::Duration) {}

    pub(super) fn usage(_: Pid) -> Option<super::Usage> {
        None
    }

    pub(super) fn own_peak() -> Option<u64> {
        None
    }
}
