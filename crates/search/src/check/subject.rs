//! The program under test: a function from an input to an outcome.

use super::interaction::Dialogue;
use crate::Usage;
use crate::panics::catch_panic;
use crate::report::{Verdict, abridge, lines};
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// For a run whose right output is not known.
pub(super) const MAX_OUTPUT: usize = 64 << 20;

/// A program under test. Any `Fn(&str) -> String` is one, and its panics count as crashes.
pub trait Subject: Sync {
    /// Runs the program once. It may be stopped when it has printed more than `output_cap` bytes.
    ///
    /// # Errors
    /// The program could not be run. That is never a verdict on it.
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome>;

    /// Whether to ask more than a judge would: output exact to the byte, and many cases in one
    /// input even where the statement has one.
    fn is_strict(&self) -> bool {
        false
    }

    /// As `run`, for a program that can be run warm or under another time limit.
    #[doc(hidden)]
    fn run_on(&self, input: &str, conditions: Conditions) -> io::Result<Run> {
        let (started, outcome) = (Instant::now(), self.run(input, conditions.output_cap)?);
        Ok(Run { outcome, cold_time: Some(started.elapsed()), ..Run::default() })
    }
}

/// How one run is to be made.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub output_cap: usize,
    /// A warm run starts from a copy that is loaded already, and a cold run starts afresh.
    pub may_be_warm: bool,
    /// CPU time, in place of the program's own limit.
    pub time_limit: Option<Duration>,
    /// For an interactor's answer file. The program never sees it.
    pub answer: &'a str,
}

impl<'a> Conditions<'a> {
    /// As a cap: the program may print on, though only the start of its output is kept.
    pub const UNCAPPED: usize = usize::MAX;
    pub const COLD: Self = Self::cold_with("");

    pub const fn cold_with(answer: &'a str) -> Self {
        Self { output_cap: MAX_OUTPUT, may_be_warm: false, time_limit: None, answer }
    }
}

/// A run that may have been warm.
#[derive(Default)]
pub struct Run {
    pub outcome: Outcome,
    /// How long it took, if it was cold. A warm run is never a slow one.
    pub cold_time: Option<Duration>,
    /// It is not measured for a function in this process.
    pub usage: Usage,
}

impl<F: Fn(&str) -> String + Sync> Subject for F {
    fn run(&self, input: &str, _output_cap: usize) -> io::Result<Outcome> {
        Ok(run_in_process(|stdout| {
            *stdout = self(input).into_bytes();
            Ok(())
        }))
    }
}

/// Runs a program in this process. It prints into the buffer that it is given.
pub fn run_in_process(run: impl FnOnce(&mut Vec<u8>) -> Result<(), String>) -> Outcome {
    let mut outcome = Outcome::default();
    let cause = match catch_panic(|| run(&mut outcome.stdout)) {
        Ok(result) => result.err().map(|error| format!("It stopped with an error: {error}.")),
        Err(panic) => Some(panic),
    };
    outcome.fault = cause.map(|cause| Fault { verdict: Verdict::RuntimeError, cause });
    outcome
}

/// What one run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// All that it printed.
    pub stdout: Vec<u8>,
    /// The end of its standard error, which is shown but never judged.
    pub stderr: Vec<u8>,
    /// Why it fails whatever it printed, if it does.
    pub fault: Option<Fault>,
    /// If it ran with an interactor, whose rejection is then its fault.
    #[doc(hidden)]
    pub dialogue: Option<Box<Dialogue>>,
}

impl Outcome {
    /// The kind of its fault.
    #[doc(hidden)]
    pub fn verdict(&self) -> Option<Verdict> {
        self.fault.as_ref().map(|fault| fault.verdict)
    }

    /// Whether an interactor has ended the run, by rejecting it or by failing.
    #[doc(hidden)]
    pub fn is_cut_off(&self) -> bool {
        let is_rejected = self.verdict() == Some(Verdict::WrongAnswer);
        self.dialogue.as_ref().is_some_and(|dialogue| is_rejected || dialogue.failure.is_some())
    }

    /// What two runs that behave alike have in common. How much is printed before a fault is a
    /// matter of timing.
    #[doc(hidden)]
    pub fn behaviour(&self) -> Result<&[u8], Verdict> {
        self.verdict().map_or(Ok(&self.stdout), Err)
    }

    /// The cause of its fault, with the last line that the program said.
    #[doc(hidden)]
    pub fn complaint(&self) -> Option<String> {
        let cause = &self.fault.as_ref()?.cause;
        let last_line = |text| lines(text).filter(|line| !line.is_empty()).last();
        Some(match last_line(&self.stderr).or_else(|| last_line(&self.stdout)) {
            Some(line) => format!("{cause} Its last line is \"{}\".", abridge(line)),
            None => cause.clone(),
        })
    }
}

/// A crash, or a limit passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its kind.
    pub verdict: Verdict,
    /// A sentence that says what happened.
    pub cause: String,
}

/// What a build with checks has found.
pub struct Defect {
    /// A sentence without its full stop.
    pub cause: String,
    /// Whether the program has outgrown an array, which a brute force may well do.
    pub is_overrun: bool,
}

/// What came of a run of a build with checks.
pub enum Inspection {
    /// With what it printed.
    Clean(Vec<u8>),
    Found(Defect),
    /// There is no such build, or it did not get to the end, so nothing is known.
    Unfinished,
}

/// A second build of a program, which checks itself as it runs.
pub trait Inspector: Sync {
    /// It may still be compiling when a search starts. False if there turns out to be no such build.
    fn wait_for_build(&self) -> bool {
        true
    }

    /// A warm run keeps no report, so any crash of one counts as a defect, with no cause.
    fn inspect(&self, input: &str, conditions: Conditions) -> io::Result<Inspection>;

    /// The defect with its line, which takes longer to find.
    fn locate(&self, input: &str, conditions: Conditions) -> io::Result<Option<String>>;
}

/// A program under test, with what more is known of it.
pub struct Candidate<'a> {
    pub subject: &'a dyn Subject,
    /// Its build with run-time checks.
    pub inspector: Option<&'a dyn Inspector>,
    /// The integer constants of its source.
    pub constants: Vec<i128>,
    /// How often its plain build has been run.
    pub runs: AtomicU64,
}

impl<'a> Candidate<'a> {
    /// A program of which nothing more is known.
    pub fn new(subject: &'a dyn Subject) -> Self {
        Self { subject, inspector: None, constants: Vec::new(), runs: AtomicU64::new(0) }
    }

    pub(super) fn run(&self, input: &str, conditions: Conditions) -> io::Result<Run> {
        self.runs.fetch_add(1, Relaxed);
        self.subject.run_on(input, conditions)
    }

    /// Its build with checks, once that is compiled, if it has one.
    pub(super) fn checks(&self) -> Option<&'a dyn Inspector> {
        self.inspector.filter(|inspector| inspector.wait_for_build())
    }
}
