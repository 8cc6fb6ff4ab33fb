//! A process that has loaded a program, and runs it on request.
//!
//! Its standard input is a file that we rewrite, and its standard error is a socket. One byte there
//! asks for a run. The reply is a line of three numbers: the exit code or else 256 plus the signal,
//! the microseconds that the run took, and its KiB of memory. The program's own standard error is lost.

use crate::folder::{Folder, Workplace};
use crate::launch::Launch;
use crate::limits::{Limits, MAX_OUTPUT, TICK};
use crate::os::{self, ProcessTree};
use crate::run::FINAL_READS;
use crate::{NamedFiles, interrupt};
use bouton_search::{Fault, Outcome, Usage, Verdict};
use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// The first run also waits for the server to start.
const STARTING: Duration = Duration::from_secs(2);
/// The status of a run that would exit with 0, but had an exception on another thread.
const THREAD_THREW: i32 = 253;

pub(super) struct Server {
    tree: ProcessTree,
    requests: File,
    limits: Limits,
    files: Option<NamedFiles>,
    /// The statuses that are no fault.
    successes: [Option<i32>; 3],
    /// The time that its runs have taken.
    pub(super) age: Duration,
    /// It stands last, so that it is removed after the processes are gone.
    place: Workplace,
}

impl Server {
    pub(super) fn start(
        launch: &Launch,
        folder: &Folder,
        input: &str,
        limits: Limits,
    ) -> io::Result<Self> {
        // Should the program fail to become a server, it just runs, and so must get a valid input.
        let place = folder.workplace(input.as_bytes())?;
        let (tree, requests) = ProcessTree::spawn_server(launch.command(&place)?, limits)?;
        let successes = [
            Some(0),
            launch.other_success,
            (!launch.thread_exception_fails).then_some(THREAD_THREW),
        ];
        let files = launch.channel.files().cloned();
        Ok(Self { tree, requests, limits, files, successes, age: Duration::ZERO, place })
    }

    /// After an error the server is of no more use. That is never a verdict: a run that is slow,
    /// large or untidy is simply left to a cold run.
    pub(super) fn run(
        &mut self,
        input: &str,
        patience: Duration,
        output_cap: usize,
    ) -> io::Result<(Outcome, Usage)> {
        let started = Instant::now();
        let deadline = if self.age.is_zero() {
            started + patience + STARTING
        } else {
            self.tree.begin_run();
            self.place.set_input(input.as_bytes())?;
            started + patience
        };
        if let Some(files) = &self.files {
            files.write_input(self.place.path(), input.as_bytes())?;
        }
        self.requests.write_all(b"\n")?;
        let (mut stdout, mut said, mut sampled) = (Vec::new(), Vec::new(), Instant::now());
        // Most output fits in the pipe, and being woken for it would double our own cost.
        self.tree.wait_for_reply(TICK);
        let [status, micros, kibibytes] = loop {
            interrupt::check()?;
            self.tree.pipes.drain(TICK, [&mut stdout, &mut said])?;
            require(stdout.len() + said.len() <= output_cap.min(MAX_OUTPUT), "it prints too much")?;
            if let Some(reply) = reply(&said) {
                break reply;
            }
            require(!self.tree.pipes.are_closed(), "the server has ended")?;
            require(Instant::now() < deadline, "it is slow")?;
            if sampled.elapsed() >= TICK {
                let memory = self.tree.sample().map_or(0, |sample| sample.usage.memory_bytes);
                require(memory <= self.limits.memory_bytes(), "it takes too much memory")?;
                sampled = Instant::now();
            }
        };
        self.tree.end_run();
        require(!os::has_strays(), "it leaves a process behind")?;
        for _ in 0..FINAL_READS {
            if self.tree.pipes.drain(Duration::ZERO, [&mut stdout, &mut said])? == 0 {
                break;
            }
        }
        if let Some(files) = &self.files {
            files.read_output(self.place.path(), output_cap, &mut stdout)?;
            require(stdout.len() <= output_cap.min(MAX_OUTPUT), "it writes too much")?;
        }
        self.place.empty()?;
        self.age += started.elapsed();
        let fault = (!self.successes.contains(&Some(status as i32))).then(|| Fault {
            verdict: Verdict::RuntimeError,
            cause: format!("Its warm run ended with status {status}."),
        });
        let mut outcome = Outcome::default();
        (outcome.stdout, outcome.fault) = (stdout, fault);
        Ok((outcome, Usage { cpu: Duration::from_micros(micros), memory_bytes: kibibytes << 10 }))
    }
}

/// Earlier lines are not the server's: a JVM, for one, may greet us.
fn reply(said: &[u8]) -> Option<[u64; 3]> {
    let line = said.strip_suffix(b"\n")?.rsplit(|&byte| byte == b'\n').next()?;
    let numbers = str::from_utf8(line).ok()?.split(' ').map(|number| number.parse().ok());
    numbers.collect::<Option<Vec<u64>>>()?.try_into().ok()
}

fn require(condition: bool, otherwise: &'static str) -> io::Result<()> {
    if condition { Ok(()) } else { Err(io::Error::other(otherwise)) }
}
