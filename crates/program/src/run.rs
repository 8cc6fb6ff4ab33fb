//! Runs a command once, draining its output and holding it to its limits.

use crate::limits::{Activity, Limits, MAX_OUTPUT, Stopwatch, TICK, Tick};
use crate::os::{self, Core, ProcessTree};
use crate::{files, interrupt};
use bouton_search::{Conditions, Fault, Outcome, Usage, Verdict};
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// How often the peak of memory is read. It cannot be read once the program has ended, so the
/// first glances come sooner.
const GLANCE: Duration = Duration::from_millis(1);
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
    /// There is none if it was stopped, or crashed.
    pub(crate) exit_code: Option<i32>,
    /// Signs of a `freopen`, which only a [`Launch`](crate::launch::Launch) looks for.
    pub(crate) left_input_unread: bool,
    pub(crate) files_in_place_of_output: Vec<String>,
    /// The problem names an output file, and it made none.
    pub(crate) lacks_output_file: bool,
}

pub(crate) fn run(
    command: &mut Command,
    limits: Limits,
    output_cap: usize,
) -> io::Result<Finished> {
    let mut running = Running::start(command, None, limits, output_cap)?;
    let stopped = running.watch(|| None)?;
    running.finish(stopped)
}

/// A command that has been started. If it is dropped, it is killed.
pub(crate) struct Running {
    name: String,
    tree: ProcessTree,
    limits: Limits,
    output_cap: usize,
    outcome: Outcome,
    usage: Usage,
    stopwatch: Stopwatch,
    started: Instant,
    /// When its memory is next read, from the start.
    next_glance: Duration,
    /// How long to sleep, once there is no pipe to wait on.
    pause: Duration,
    /// When the last tick was, and the bytes that were read since.
    sampled: Instant,
    drained: usize,
}

pub(crate) enum Step {
    /// It runs on. Now and then that comes with a tick, which is for [`Running::charge`].
    Going(Option<Tick>),
    /// It has exited, or has passed its limit on CPU time, memory or output.
    Over,
}

impl Running {
    /// With `stdout`, its output goes there and is not kept.
    pub(crate) fn start(
        command: &mut Command,
        stdout: Option<Stdio>,
        limits: Limits,
        output_cap: usize,
    ) -> io::Result<Self> {
        interrupt::check()?;
        let name = files::name(command.get_program().as_ref());
        let tree = ProcessTree::spawn(command, stdout, limits);
        Ok(Self {
            tree: tree.map_err(|error| cannot_run(&name, error))?,
            name,
            limits,
            output_cap,
            outcome: Outcome::default(),
            usage: Usage::default(),
            stopwatch: Stopwatch::default(),
            started: Instant::now(),
            next_glance: GLANCE / 2,
            pause: GLANCE / 50,
            sampled: Instant::now(),
            drained: 0,
        })
    }

    /// Returns when the run is over, or with a reason to stop it: a long wait, or an `objection`.
    pub(crate) fn watch(
        &mut self,
        objection: impl Fn() -> Option<Fault>,
    ) -> io::Result<Option<Fault>> {
        while let Step::Going(tick) = self.step(true)? {
            if let Some(fault) = tick.and_then(|tick| self.charge(tick)).or_else(&objection) {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }

    /// Reads what it has printed. If `may_wait`, this waits for that until the next glance.
    pub(crate) fn step(&mut self, may_wait: bool) -> io::Result<Step> {
        interrupt::check()?;
        if self.tree.pipes.are_closed() && self.tree.has_exited()? {
            return Ok(Step::Over);
        }
        if self.started.elapsed() >= self.next_glance {
            self.usage.memory_bytes = self.usage.memory_bytes.max(self.tree.peak_memory());
            self.next_glance = self.started.elapsed() + GLANCE.min(self.next_glance);
        }
        if !may_wait {
            self.drained += self.drain(Duration::ZERO)?;
        } else if self.tree.pipes.are_closed() {
            // Nearly always, the exit is a moment away.
            std::thread::sleep(self.pause);
            self.pause = GLANCE.min(self.pause * 2);
        } else {
            self.drained += self.drain(self.next_glance.saturating_sub(self.started.elapsed()))?;
        }
        if self.excess().is_some() || self.tree.has_exited()? {
            return Ok(Step::Over);
        }
        Ok(Step::Going((self.sampled.elapsed() >= TICK).then(|| self.sample())))
    }

    /// Counts the tick as the program's own time, and gives the reason to stop it if there is one.
    pub(crate) fn charge(&mut self, tick: Tick) -> Option<Fault> {
        self.stopwatch.add(tick, self.limits)
    }

    pub(crate) fn keep_on(&self, core: &Core) {
        self.tree.keep_on(core);
    }

    /// Kills whatever is left. `stopped` is the reason, if the run was not over.
    pub(crate) fn finish(mut self, stopped: Option<Fault>) -> io::Result<Finished> {
        let stopped = stopped.or_else(|| self.excess());
        let (status, usage) = self.tree.end().map_err(|error| cannot_run(&self.name, error))?;
        self.usage = self.usage.max(usage);
        for _ in 0..FINAL_READS {
            if self.tree.pipes.are_closed() || self.drain(Duration::ZERO)? == 0 {
                break;
            }
        }
        interrupt::check()?;
        // On Windows, being killed gives an exit code too, and so does a crash.
        let exit_code =
            status.code().filter(|_| stopped.is_none() && os::cause_of_death(status).is_none());
        self.outcome.fault = stopped.or_else(|| self.excess()).or_else(|| crash(status));
        let Self { mut outcome, usage, .. } = self;
        outcome.stdout = os::as_printed(outcome.stdout);
        outcome.stderr = os::as_printed(outcome.stderr);
        Ok(Finished { outcome, usage, exit_code, ..Finished::default() })
    }

    fn sample(&mut self) -> Tick {
        let mut activity = Activity::Busy;
        if let Some(sample) = self.tree.sample() {
            self.usage = self.usage.max(sample.usage);
            if self.drained < BUSY_PIPE {
                activity = sample.activity;
            }
        }
        let time = self.sampled.elapsed();
        (self.sampled, self.drained) = (Instant::now(), 0);
        Tick { time, activity }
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
            Some(too_much_output())
        } else if self.usage.memory_bytes > self.limits.memory_bytes() {
            let cause = format!("It used more than {memory_mib} MiB of memory.");
            Some(Fault { verdict: Verdict::MemoryLimit, cause })
        } else if self.usage.cpu > cpu {
            let cause = format!("It used more than {cpu:?} of CPU time.");
            Some(Fault { verdict: Verdict::TimeLimit, cause })
        } else {
            None
        }
    }
}

pub(crate) fn too_much_output() -> Fault {
    let cause = "It printed far more than the answer takes, and was stopped.".to_owned();
    Fault { verdict: Verdict::OutputLimit, cause }
}

fn cannot_run(name: &str, error: io::Error) -> io::Error {
    io::Error::other(format!("cannot run {name}: {error}"))
}

fn crash(status: ExitStatus) -> Option<Fault> {
    let exit_code = status.code().filter(|&code| code != 0);
    let cause = os::cause_of_death(status)
        .or_else(|| Some(format!("It ended with exit code {}.", exit_code?)))?;
    Some(Fault { verdict: Verdict::RuntimeError, cause })
}
