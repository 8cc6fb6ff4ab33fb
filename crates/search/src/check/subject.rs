//! The program under test: a function from an input to an outcome.

use super::warm::Warm;
use crate::panics::catch_panic;
use crate::report::{Verdict, abridge, lines};
use std::io;
use std::time::Duration;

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

    /// A quicker way to run it, for as long as that can be trusted.
    #[doc(hidden)]
    fn warm(&self) -> Option<&dyn Warm> {
        None
    }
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
}

impl Outcome {
    /// Whether it ran out of time.
    #[doc(hidden)]
    pub fn timed_out(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::TimeLimit)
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

/// A program that can be given more time, or less.
pub trait TimeLimited: Sync {
    /// The CPU time that it has for a run.
    fn time_limit(&self) -> Duration;

    /// The same program, under this limit.
    fn with_time_limit(&self, limit: Duration) -> Box<dyn Subject + '_>;
}

/// What a build with checks has found.
pub struct Defect {
    /// A sentence without its full stop.
    pub cause: String,
    /// Whether the program has outgrown an array, which a brute force may well do.
    pub is_overrun: bool,
}

/// A second build of a program, which checks itself as it runs.
pub trait Inspector: Sync {
    /// It may still be compiling when a search starts. False if there turns out to be no such build.
    fn wait_for_build(&self) -> bool {
        true
    }

    /// The fault that it finds on this input.
    fn inspect(&self, input: &str) -> io::Result<Option<Defect>>;

    /// Whether it seems to find one, which may be quicker to tell. No report may rest on that.
    fn suspects(&self, input: &str) -> io::Result<bool> {
        Ok(self.inspect(input)?.is_some())
    }

    /// The fault with its line, which takes longer to find.
    fn locate(&self, input: &str) -> io::Result<Option<String>>;
}

/// A program under test, with what more is known of it.
pub struct Candidate<'a> {
    /// The program.
    pub subject: &'a dyn Subject,
    /// Its build with run-time checks.
    pub inspector: Option<&'a dyn Inspector>,
    /// The integer constants of its source.
    pub constants: Vec<i128>,
}

impl<'a> Candidate<'a> {
    /// A program of which nothing more is known.
    pub fn new(subject: &'a dyn Subject) -> Self {
        Self { subject, inspector: None, constants: Vec::new() }
    }
}
