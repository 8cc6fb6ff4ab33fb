//! The programs that help to judge a problem of the user's own.

use crate::problem::LoadedProblem;
use crate::program::{Program, Settings};
use anyhow::{Result, anyhow};
use bouton::harness::{Error, escape};
use bouton::internal::{Checker, ReferenceProgram, Task};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A brute force is stopped soon, since each time-out is time that the search loses.
const REFERENCE_TIME: Duration = Duration::from_secs(1);
const CHECKER_TIME: Duration = Duration::from_secs(10);
/// The most characters of a checker's message that are kept.
const MAX_MESSAGE: usize = 300;

/// The flags that `check` and `cases` share.
#[derive(clap::Args)]
pub(crate) struct ProblemArgs {
    /// For a format: a brute force or an accepted program, which gives the right answers
    #[arg(long, value_name = "PROGRAM", requires = "problem")]
    pub(crate) against: Option<PathBuf>,
    /// One more constraint, such as 'n <= 8'; can be repeated
    #[arg(
        long = "where",
        value_name = "CONSTRAINT",
        requires = "problem",
        allow_hyphen_values = true
    )]
    pub(crate) constraints: Vec<String>,
    /// Use only inputs on which this program exits with 0
    #[arg(long, value_name = "PROGRAM", requires = "problem")]
    pub(crate) valid: Option<PathBuf>,
}

pub(crate) struct Helpers {
    reference: Option<Program>,
    validator: Option<Program>,
    checker: Option<TestlibChecker>,
}

impl Helpers {
    /// Of the user's limits, only a longer time applies to a helper.
    pub(crate) fn read(
        args: &ProblemArgs,
        checker: Option<&Path>,
        users: Settings,
    ) -> Result<Self> {
        let read = |role, file: Option<&Path>, default_time_limit, sanitize, warm| {
            let settings =
                Settings { time_limit: None, default_time_limit, memory_mib: None, sanitize, warm };
            file.map(|file| Program::helper(role, file, settings)).transpose()
        };
        let reference_time = users.time_limit.unwrap_or_default().max(REFERENCE_TIME);
        Ok(Self {
            reference: read(
                "reference",
                args.against.as_deref(),
                reference_time,
                users.sanitize,
                users.warm,
            )?,
            validator: read("validator", args.valid.as_deref(), CHECKER_TIME, false, users.warm)?,
            checker: read("checker", checker, CHECKER_TIME, false, false)?.map(TestlibChecker),
        })
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        self.reference
            .iter()
            .chain(&self.validator)
            .chain(self.checker.iter().map(|checker| &checker.0))
    }

    pub(crate) fn with_task<T>(
        &self,
        problem: &LoadedProblem,
        is_strict: bool,
        work: impl FnOnce(&Task) -> Result<T>,
    ) -> Result<T> {
        let reference = self.reference.as_ref();
        let reference = reference.map(|it| ReferenceProgram::new(it, Some(it), Some(it)));
        let mut task = problem.task(reference, is_strict)?;
        if let Some(validator) = &self.validator {
            task = task.with_validator(validator);
        }
        if let Some(checker) = &self.checker {
            task = task.with_checker(checker);
        }
        work(&task).map_err(|error| match error.downcast_ref() {
            Some(Error::Reference { .. }) => anyhow!(
                "{error:#}\nCheck the reference and the format. If the input is just too large for it, add a limit such as --where 'n <= 8'."
            ),
            _ => error,
        })
    }
}

/// Takes the input, the output and the answer as files. It exits with 0 for right, and with 1 or 2
/// for wrong.
struct TestlibChecker(Program);

impl Checker for TestlibChecker {
    fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> io::Result<Result<(), String>> {
        let (outcome, exit_code) = self.0.run_on_files([input, output, answer])?;
        let said = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
        let message = said.split_whitespace().collect::<Vec<_>>().join(" ");
        // Python and Java also exit with 1 when they crash, which says nothing of the output.
        let crashed = said.contains("Traceback (most recent call last)")
            || said.contains("Exception in thread");
        let message = escape(message.chars().take(MAX_MESSAGE).collect::<String>().as_bytes());
        match (outcome.fault, exit_code) {
            (None, _) => Ok(Ok(())),
            (_, Some(1 | 2)) if message.is_empty() => {
                Ok(Err("The checker refuses it, with no message.".to_owned()))
            }
            (_, Some(1 | 2)) if !crashed => Ok(Err(format!("The checker says: {message}"))),
            (Some(fault), _) => {
                Err(io::Error::other(format!("the checker failed. {} {message}", fault.cause)))
            }
        }
    }
}
