//! The program under test: a function from an input to an outcome.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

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
}

impl<F: Fn(&str) -> String + Sync> Subject for F {
    fn run(&self, input: &str, _output_cap: usize) -> io::Result<Outcome> {
        Ok(Outcome::catching_panics(|stdout| {
            *stdout = self(input).into_bytes();
            Ok(())
        }))
    }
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
    pub(crate) fn catching_panics(run: impl FnOnce(&mut Vec<u8>) -> Result<(), String>) -> Self {
        let mut outcome = Self::default();
        let cause = match catch_unwind(AssertUnwindSafe(|| run(&mut outcome.stdout))) {
            Ok(result) => result.err().map(|error| format!("It stopped with an error: {error}.")),
            Err(panic) => {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                let message = formatted.or(panic.downcast_ref::<&str>().copied());
                Some(format!("It panicked: {}.", message.unwrap_or("no message")))
            }
        };
        outcome.fault = cause.map(|cause| Fault { verdict: Verdict::RuntimeError, cause });
        outcome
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

/// A way to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// WA: the output differs from the oracle's.
    WrongAnswer,
    /// TLE: it ran too long.
    TimeLimit,
    /// MLE: it used too much memory.
    MemoryLimit,
    /// OLE: it printed too much.
    OutputLimit,
    /// RE: it crashed, or gave an exit code other than 0.
    RuntimeError,
}

impl Verdict {
    /// The abbreviation that judges use, such as `WA`.
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
        }
    }

    /// Whether each such run is costly, and its verdict depends on the size of the input.
    pub(super) fn is_costly(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}
