//! Runs a command once, draining its output and holding it to its limits.

use crate::limits::{Limits, MAX_OUTPUT};
use crate::os::{self, ProcessTree};
use crate::{files, interrupt};
use bouton_search::{Conditions, Fault, Outcome, Usage, Verdict};
use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// How often the peak of memory is read. It cannot be read once the program has ended, so the
/// first glances come sooner.
const GLANCE: Duration = Duration::from_millis(1);
/// How often a running program is held to its limits.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// Enough for the deepest stack trace that Java or a sanitizer prints.
const STDERR_KEPT: usize = 1 << 18;
/// A program that wrote this much within a tick may have been waiting for us to read it.
const BUSY_PIPE: usize = 1 << 15;
/// More reads than it takes to empty a pipe, yet few, in case a stray goes on writing.
pub(crate) const FINAL_READS: usize = 32;

#[derive(Default)]
pub(crate) struct Finished {
    pub(crate) outcome: Outcome,
    pub(crate) usage: Usage,
    /// There is none if it was stopped.
    pub(crate) exit_code: Option<i32>,
    /// Signs of a `freopen`, which only a [`Launch`](crate::launch::Launch) looks for.
    pub(crate) left_input_unread: bool,
    pub(crate) files_in_place_of_output: Vec<String>,
}

pub(crate) fn run(
    command: &mut Command,
    limits: Limits,
    output_cap: usize,
) -> io::Result<Finished> {
    interrupt::check()?;
    let name = files::name(command.get_program().as_ref());
    let cannot_run = |error| io::Error::other(format!("cannot run {name}: {error}"));
    let tree = ProcessTree::spawn(command, limits).map_err(cannot_run)?;
    let mut run =
        Running { tree, limits, output_cap, outcome: Outcome::default(), usage: Usage::default() };
    let stopped = run.watch()?;
    let (status, usage) = run.tree.end().map_err(cannot_run)?;
    run.usage = run.usage.max(usage);
    for _ in 0..FINAL_READS {
        if run.tree.pipes.are_closed() || run.drain(Duration::ZERO)? == 0 {
            break;
        }
    }
    interrupt::check()?;
    // On Windows, being killed gives an exit code too.
    let exit_code = status.code().filter(|_| stopped.is_none());
    run.outcome.fault = stopped.or_else(|| run.excess()).or_else(|| crash(status));
    let Running { mut outcome, usage, .. } = run;
    outcome.stdout = os::as_printed(outcome.stdout);
    outcome.stderr = os::as_printed(outcome.stderr);
    Ok(Finished { outcome, usage, exit_code, ..Finished::default() })
}

struct Running {
    tree: ProcessTree,
    limits: Limits,
    output_cap: usize,
    outcome: Outcome,
    usage: Usage,
}

impl Running {
    /// Returns when the program has exited, or with the reason to stop it.
    fn watch(&mut self) -> io::Result<Option<Fault>> {
        let max_idle = self.limits.cpu + Duration::from_secs(1);
        let max_clock = self.limits.cpu * 15 + Duration::from_secs(5);
        let (mut clock, mut idle) = (Duration::ZERO, Duration::ZERO);
        let (started, mut sampled, mut drained) = (Instant::now(), Instant::now(), 0);
        let mut next_glance = GLANCE / 2;
        let mut pause = GLANCE / 50;
        loop {
            interrupt::check()?;
            if started.elapsed() >= next_glance {
                self.usage.memory_bytes = self.usage.memory_bytes.max(self.tree.peak_memory());
                next_glance = started.elapsed() + GLANCE.min(next_glance);
            }
            if self.tree.pipes.are_closed() {
                // Nearly always, the exit is a moment away.
                std::thread::sleep(pause);
                pause = GLANCE.min(pause * 2);
            } else {
                drained += self.drain(next_glance.saturating_sub(started.elapsed()))?;
            }
            if self.excess().is_some() || self.tree.has_exited()? {
                return Ok(self.excess());
            }
            if sampled.elapsed() < TICK {
                continue;
            }
            if let Some(sample) = self.tree.sample() {
                self.usage = self.usage.max(sample.usage);
                // Our being late is not the program's fault.
                if sample.idle && drained < BUSY_PIPE {
                    idle += sampled.elapsed().min(2 * TICK);
                }
            }
            // A long gap means that we were suspended, and could not drain its output.
            clock += sampled.elapsed().min(100 * TICK);
            (sampled, drained) = (Instant::now(), 0);
            if idle > max_idle {
                let cause = format!("It slept or waited for more than {max_idle:?}.");
                return Ok(fault(Verdict::TimeLimit, cause));
            } else if clock > max_clock {
                let cause = format!("It had not ended after {max_clock:?} on the clock.");
                return Ok(fault(Verdict::TimeLimit, cause));
            }
        }
    }

    fn drain(&mut self, timeout: Duration) -> io::Result<usize> {
        let Outcome { stdout, stderr, .. } = &mut self.outcome;
        let length = self.tree.pipes.drain(timeout, [stdout, stderr])?;
        stdout.truncate(if self.output_cap == Conditions::UNCAPPED {
            MAX_OUTPUT
        } else {
            self.output_cap + 1
        });
        stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
        Ok(length)
    }

    fn excess(&self) -> Option<Fault> {
        let Limits { cpu, memory_mib } = self.limits;
        if self.outcome.stdout.len() > self.output_cap {
            let cause = "It printed far more than the answer takes, and was stopped.";
            fault(Verdict::OutputLimit, cause.to_owned())
        } else if self.usage.memory_bytes > self.limits.memory_bytes() {
            fault(Verdict::MemoryLimit, format!("It used more than {memory_mib} MiB of memory."))
        } else if self.usage.cpu > cpu {
            fault(Verdict::TimeLimit, format!("It used more than {cpu:?} of CPU time."))
        } else {
            None
        }
    }
}

fn fault(verdict: Verdict, cause: String) -> Option<Fault> {
    Some(Fault { verdict, cause })
}

fn crash(status: ExitStatus) -> Option<Fault> {
    let exit_code = status.code().filter(|&code| code != 0);
    let cause = os::cause_of_death(status)
        .or_else(|| Some(format!("It ended with exit code {}.", exit_code?)))?;
    fault(Verdict::RuntimeError, cause)
}
