//! All that is needed to judge programs for one problem.

use super::compare::Checker;
use super::leniency::Leniency;
use super::reference::{MAX_OUTPUT, Reference};
use super::subject::Subject;
use super::warm::Run;
use crate::Unjudged;
use crate::generate::{Generator, OwnShape};
use crate::report::excerpt;
use bouton_format::{
    Format, Input, InvalidInput, Keep, ReadError, Reading, keep_cases, read, render,
};
use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;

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
    /// The program's output for this input could not be judged.
    #[doc(hidden)]
    #[error("{message}")]
    NoVerdict { input: String, message: String },
    /// A given input has an answer that the format rules out.
    #[doc(hidden)]
    #[error("this input does not count, since its answer breaks `{rule}`:\n{}", excerpt(.input.as_bytes(), 0).trim_end())]
    Excluded { input: String, rule: String },
    /// The format has a constraint on the answer, and nothing gives one.
    #[doc(hidden)]
    #[error("`{0}` can be checked only by the right answer. Give a reference with --against.")]
    NeedsAnswer(String),
}

impl Error {
    /// The input that it is about, if there is one.
    #[doc(hidden)]
    pub fn input(&self) -> Option<&str> {
        match self {
            Self::Reference { input, .. } | Self::NoVerdict { input, .. } => Some(input),
            _ => None,
        }
    }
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

/// Gives what the user's generator prints for a seed.
pub(crate) type UsersGenerator<'a> = &'a (dyn Fn(u32) -> io::Result<String> + Sync);

/// A problem: its inputs, and what gives their answers.
pub struct Task<'a> {
    /// What one run is given.
    pub(crate) format: Arc<Format>,
    /// What a user's file may hold, if that is many runs of one line each.
    pub(crate) file_format: Option<Arc<Format>>,
    pub(crate) shapes: Vec<OwnShape<'a>>,
    pub(crate) shrink_candidates: Vec<ShrinkCandidates<'a>>,
    pub(crate) validity: Validity<'a>,
    pub(crate) reference: Reference<'a>,
    pub(crate) checker: Option<&'a dyn Checker>,
    pub(crate) leniency: Leniency,
    pub(crate) users_generator: Option<UsersGenerator<'a>>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(format: Arc<Format>, reference: Reference<'a>) -> Self {
        Self {
            format,
            file_format: None,
            shapes: Vec::new(),
            shrink_candidates: Vec::new(),
            validity: Validity::None,
            reference,
            checker: None,
            leniency: Leniency::default(),
            users_generator: None,
        }
    }

    /// Lets `checker` say whether an output is right, in place of comparing it.
    #[must_use]
    pub fn with_checker(self, checker: &'a dyn Checker) -> Self {
        let is_alone = self.reference.is_absent();
        let reference = if is_alone { Reference::CheckerAlone } else { self.reference };
        Self { checker: Some(checker), reference, ..self }
    }

    /// Forgives more differences between outputs.
    #[must_use]
    pub fn with_leniency(self, leniency: Leniency) -> Self {
        Self { leniency, ..self }
    }

    /// Lets a search draw from this generator too, or from it alone if there is no format.
    #[must_use]
    pub fn with_generator(self, generator: UsersGenerator<'a>) -> Self {
        Self { users_generator: Some(generator), ..self }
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
        Generator::new(&self.format, &self.shapes)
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

    pub(super) fn has_validator(&self) -> bool {
        matches!(self.validity, Validity::Program(_))
    }

    /// The cases that break no rule of the problem, or else the whole input if the validator
    /// accepts it.
    pub(super) fn valid_part<'i>(&self, input: &'i Input) -> Result<Option<Cow<'i, Input>>, Error> {
        let format = &*self.format;
        Ok(match &self.validity {
            Validity::None => Some(Cow::Borrowed(input)),
            Validity::OfEachCase(broken_rule) => {
                let is_valid = |case| broken_rule(format, input, case).is_none();
                let valid: Vec<bool> = (0..input.cases(format)).map(is_valid).collect();
                match (valid.contains(&false), valid.contains(&true)) {
                    (false, _) => Some(Cow::Borrowed(input)),
                    (true, true) => Some(Cow::Owned(keep_cases(format, input, |case| valid[case]))),
                    (true, false) => None,
                }
            }
            Validity::Program(_) => {
                let objection = self.ask_validator(&render(format, input), Run::quickest)?;
                objection.is_none().then_some(Cow::Borrowed(input))
            }
        })
    }

    /// Why the validator refuses this input in a cold run, if there is one and it does.
    pub fn validators_objection(&self, text: &str) -> Result<Option<String>, Error> {
        self.ask_validator(text, Run::cold)
    }

    /// For an input that it has let through, perhaps in a warm run.
    pub(super) fn validator_confirms(&self, text: &str) -> Result<bool, Error> {
        let accepts = self.validators_objection(text)?.is_none();
        if let (false, Validity::Program(validator)) = (accepts, &self.validity) {
            validator.warm().inspect(|warm| warm.go_cold());
        }
        Ok(accepts)
    }

    fn ask_validator(
        &self,
        text: &str,
        run: fn(&dyn Subject, &str, usize) -> io::Result<Run>,
    ) -> Result<Option<String>, Error> {
        let Validity::Program(validator) = self.validity else { return Ok(None) };
        let outcome = run(validator, text, MAX_OUTPUT)?.outcome;
        match &outcome.fault {
            Some(fault) if outcome.timed_out() && text.len() < 20 => Err(io::Error::other(
                format!("the validator does not finish on {text:?}. {}", fault.cause),
            )
            .into()),
            _ => Ok(outcome.complaint()),
        }
    }
}
