//! All that is needed to judge programs for one problem.

use super::reference::Reference;
use super::subject::{Checker, Subject};
use super::warm::Run;
use crate::Unjudged;
use crate::harness::format::{
    Format, Input, InvalidInput, Keep, ReadError, Reading, join_cases, keep_cases, read, render,
};
use crate::harness::generate::{Generator, OwnShape};
use crate::harness::report::{Verdict, excerpt};
use std::io::{self, Read};
use std::sync::Arc;

/// Of a batch that a validator refuses, this many cases are offered to it one by one.
pub(super) const OFFERED_ALONE: usize = 48;
const MAX_VALIDATOR_OUTPUT: usize = 64 << 20;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The oracle cannot answer a case that had to be judged.
    #[error(transparent)]
    Unjudged(#[from] Unjudged),
    /// The program could not be run.
    #[error(transparent)]
    Run(#[from] io::Error),
    /// A given case is outside the limits, or breaks a rule.
    #[error("case {0} is not valid for this problem")]
    InvalidCase(usize),
    /// Nothing was compared, so nothing passed.
    #[error("there is no valid case to judge")]
    NoCases,
    /// A reference program failed on an input that it had to answer.
    #[error("the reference fails on this input:\n{}{cause}", excerpt(.input.as_bytes(), 0))]
    #[non_exhaustive]
    Reference {
        /// The input.
        input: String,
        /// What it did.
        cause: String,
    },
}

/// Gives the rule that one case of an input breaks.
type BrokenRule<'a> = Box<dyn Fn(&Format, &Input, usize) -> Option<&'static str> + Sync + 'a>;

/// A rule on inputs that their format cannot state.
pub(crate) enum Validity<'a> {
    None,
    OfEachCase(BrokenRule<'a>),
    /// Exits with 0 on a valid input.
    Program(&'a dyn Subject),
}

/// A problem's own way to shrink: for an input of one case, smaller cases that are like it.
/// The flag says that each is cheap to try.
pub(crate) type ShrinkCandidates<'a> = Box<dyn Fn(&Input, bool) -> Vec<Input> + Sync + 'a>;

/// A problem: its inputs, and what gives their answers.
pub struct Task<'a> {
    /// What one run is given.
    pub(crate) format: Arc<Format>,
    /// What a user's file may hold, if that is many runs of one line each.
    pub(crate) file_format: Option<Arc<Format>>,
    /// The other reading of `format`, if its rows may not be cases after all.
    pub(crate) one_case: Option<Format>,
    pub(crate) shapes: Vec<OwnShape<'a>>,
    pub(crate) shrink_candidates: Vec<ShrinkCandidates<'a>>,
    pub(crate) validity: Validity<'a>,
    pub(crate) reference: Reference<'a>,
    pub(crate) checker: Option<&'a dyn Checker>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(format: Arc<Format>, reference: Reference<'a>) -> Self {
        Self {
            one_case: format.as_one_case(),
            format,
            file_format: None,
            shapes: Vec::new(),
            shrink_candidates: Vec::new(),
            validity: Validity::None,
            reference,
            checker: None,
        }
    }

    /// Lets `checker` say whether an output is right, in place of comparing it.
    #[must_use]
    pub fn with_checker(self, checker: &'a dyn Checker) -> Self {
        Self { checker: Some(checker), ..self }
    }

    /// Uses only inputs on which `validator` exits with 0.
    #[must_use]
    pub fn with_validator(self, validator: &'a dyn Subject) -> Self {
        Self { validity: Validity::Program(validator), ..self }
    }

    /// The format of one run.
    pub fn format(&self) -> &Format {
        &self.format
    }

    pub(crate) fn reading_format(&self) -> &Format {
        self.file_format.as_ref().unwrap_or(&self.format)
    }

    pub(crate) fn generator(&self) -> Generator<'_> {
        Generator { format: &self.format, shapes: &self.shapes }
    }

    /// For a few inputs that are to differ in every length, the number of rows included.
    pub(crate) fn varied_generator(&self) -> Generator<'_> {
        Generator { format: self.one_case.as_ref().unwrap_or(&self.format), shapes: &self.shapes }
    }

    /// Reads a user's file, in any form that the judge binaries accept, and keeps its clean text.
    pub fn read(&self, file: impl Read) -> Result<Reading, ReadError> {
        self.read_cases(file, Keep::CleanText, &mut |_| ())
    }

    pub(crate) fn read_cases(
        &self,
        file: impl Read,
        keep: Keep,
        visit: &mut dyn FnMut(&Input),
    ) -> Result<Reading, ReadError> {
        read(self.reading_format(), file, keep, &mut |case| {
            if let Validity::OfEachCase(broken_rule) = &self.validity
                && let Some(rule) = broken_rule(self.reading_format(), case, 0)
            {
                return Err(rule);
            }
            visit(case);
            Ok(())
        })
    }

    /// Holds a file to the exact layout of one run, and counts its cases.
    pub fn validate(&self, file: impl Read) -> Result<usize, ReadError> {
        let reading = self.read_cases(file, Keep::Nothing, &mut |_| ())?;
        let holds_more_runs = self.file_format.is_some() && reading.cases > 1;
        match reading.inexact {
            Some(fault) if fault.line == 1 || !holds_more_runs => Err(fault.into()),
            _ if holds_more_runs => {
                Err(InvalidInput::new(2, "nothing may follow the one pair").into())
            }
            _ => Ok(reading.cases),
        }
    }

    /// The cases of an input that pass the validator, if there are any.
    pub(super) fn valid_part(&self, input: Input) -> Result<Option<Input>, Error> {
        let (format, cases) = (&*self.format, input.cases(&self.format));
        let accepts = |input: &Input| self.ask_validator(&render(format, input), Run::quickest);
        let part = match &self.validity {
            Validity::OfEachCase(broken_rule)
                if (0..cases).any(|case| broken_rule(format, &input, case).is_some()) =>
            {
                (cases > 1).then(|| {
                    keep_cases(format, &input, |case| broken_rule(format, &input, case).is_none())
                })
            }
            Validity::Program(_) if !accepts(&input)? => {
                let (start, mut accepted) =
                    (keep_cases(format, &input, |case| case < OFFERED_ALONE), Vec::new());
                for index in (0..cases.min(OFFERED_ALONE)).filter(|_| cases > 1) {
                    let case = keep_cases(format, &start, |case| case == index);
                    if accepts(&case)? {
                        accepted.push(case);
                    }
                }
                let joined = join_cases(format, &accepted);
                (!accepted.is_empty() && accepts(&joined)?).then_some(joined)
            }
            _ => Some(input),
        };
        Ok(part.filter(|part| part.cases(format) > 0))
    }

    /// Asks a cold run. True if there is no validator.
    pub fn validator_accepts(&self, text: &str) -> Result<bool, Error> {
        self.ask_validator(text, Run::cold)
    }

    /// For an input that it has let through, perhaps in a warm run.
    pub(super) fn validator_confirms(&self, text: &str) -> Result<bool, Error> {
        let accepts = self.validator_accepts(text)?;
        if let (false, Validity::Program(validator)) = (accepts, &self.validity) {
            validator.warm().inspect(|warm| warm.go_cold());
        }
        Ok(accepts)
    }

    fn ask_validator(
        &self,
        text: &str,
        run: fn(&dyn Subject, &str, usize) -> io::Result<Run>,
    ) -> Result<bool, Error> {
        let Validity::Program(validator) = self.validity else { return Ok(true) };
        match run(validator, text, MAX_VALIDATOR_OUTPUT)?.outcome.fault {
            Some(fault) if fault.verdict == Verdict::TimeLimit && text.len() < 20 => {
                Err(io::Error::other(format!(
                    "the validator does not finish on {text:?}. {}",
                    fault.cause
                ))
                .into())
            }
            fault => Ok(fault.is_none()),
        }
    }
}
