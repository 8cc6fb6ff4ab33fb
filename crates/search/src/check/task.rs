//! All that is needed to judge programs for one problem.

use super::checker::{Checker, TriedChecker};
use super::compare::Comparison;
use super::error::Error;
use super::interaction::{Interactor, TriedInteractor};
use super::leniency::Leniency;
use super::reach::Reach;
use super::reference::Reference;
use super::subject::{Conditions, Run, Subject};
use crate::generate::{Generator, OwnShape};
use crate::report::{Example, Verdict};
use crate::{Method, lock};
use bouton_format::{Format, Input, InvalidInput, Keep, ReadError, Reading, read, read_whole};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::sync::{Arc, Mutex};

/// As columns, an input takes many times the room of its text, so a longer one stays text.
const LONGEST_PARSED: usize = 1 << 20;

/// Gives the rule that one case of an input breaks, among those that its format cannot state.
type BrokenRule<'a> = Box<dyn Fn(&Format, &Input, usize) -> Option<&'static str> + Sync + 'a>;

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
    pub(crate) broken_rule: Option<BrokenRule<'a>>,
    /// Exits with 0 on a valid input.
    pub(crate) validator: Option<&'a dyn Subject>,
    /// It is the reference too, so what it prints is an answer, and no remark on the input.
    pub(crate) validator_prints_answers: bool,
    /// The hashes of the texts that it has accepted in a cold run, so that each needs only one.
    pub(crate) accepted: Mutex<FxHashSet<u64>>,
    pub(crate) reference: Reference<'a>,
    pub(crate) comparison: Comparison<'a>,
    /// It judges each run, and then no output is compared.
    pub(crate) interactor: Option<TriedInteractor<'a>>,
    pub(crate) users_generator: Option<UsersGenerator<'a>>,
    /// The first fault of a helper. It rules out a pass, but not a failure that needs no answer.
    pub(crate) helper_fault: Mutex<Option<Error>>,
    /// The shortest input on which the program and the reference both fail.
    pub(crate) shared_failure: Mutex<Option<Example>>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(format: Arc<Format>, reference: Reference<'a>) -> Self {
        Self {
            format,
            file_format: None,
            shapes: Vec::new(),
            shrink_candidates: Vec::new(),
            broken_rule: None,
            validator: None,
            validator_prints_answers: false,
            accepted: Mutex::default(),
            reference,
            comparison: Comparison::default(),
            interactor: None,
            users_generator: None,
            helper_fault: Mutex::default(),
            shared_failure: Mutex::default(),
        }
    }

    /// Lets `checker` say whether an output is right, in place of comparing it.
    #[must_use]
    pub fn with_checker(mut self, checker: &'a dyn Checker) -> Self {
        if self.reference.is_absent() {
            self.reference = Reference::JudgeAlone(Method("the checker"));
        }
        self.comparison.checker = Some(TriedChecker::new(checker));
        self
    }

    /// For a program whose runs are dialogues with `interactor`.
    #[must_use]
    pub fn with_interactor(mut self, interactor: &'a dyn Interactor) -> Self {
        if self.reference.is_absent() {
            self.reference = Reference::JudgeAlone(Method("the interactor"));
        }
        Self { interactor: Some(TriedInteractor::new(interactor)), ..self }
    }

    /// Forgives more differences between outputs.
    #[must_use]
    pub fn with_leniency(mut self, leniency: Leniency) -> Self {
        self.comparison.leniency = leniency;
        self
    }

    /// Lets a search draw from this generator too, or from it alone if there is no format.
    #[must_use]
    pub fn with_generator(self, generator: UsersGenerator<'a>) -> Self {
        Self { users_generator: Some(generator), ..self }
    }

    /// Uses only inputs on which `validator` exits with 0.
    #[must_use]
    pub fn with_validator(self, validator: &'a dyn Subject) -> Self {
        Self { validator: Some(validator), ..self }
    }

    /// Says whether the validator is the reference too.
    #[must_use]
    pub fn with_answers_from_validator(self, validator_prints_answers: bool) -> Self {
        Self { validator_prints_answers, ..self }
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
            if let Some(broken_rule) = &self.broken_rule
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

    /// Keeps the fault of a helper as such, and gives back any other error.
    pub(super) fn distrust(&self, error: Error) -> Result<(), Error> {
        if error.input().is_none() {
            return Err(error);
        }
        lock(&self.helper_fault).get_or_insert(error);
        Ok(())
    }

    /// Those of the reference and of the checker.
    pub(super) fn reaches(&self) -> impl Iterator<Item = &Reach> {
        let checker = self.comparison.checker.as_ref().map(|checker| &checker.reach);
        self.reference.program().map(|program| &program.reach).into_iter().chain(checker)
    }

    /// For clean text. Only an input that may be edited is always held as values.
    pub(super) fn input_of(
        &self,
        text: &Arc<String>,
        cases: usize,
        is_edited: bool,
    ) -> io::Result<Input> {
        if self.format.is_free_text() || text.len() > LONGEST_PARSED && !is_edited {
            return Ok(Input::verbatim(&self.format, Arc::clone(text), cases));
        }
        read_whole(&self.format, text).map_err(io::Error::other)
    }

    /// If a case breaks a rule of the problem, one flag for each case: true if it breaks none. A
    /// file that is held as text was checked when it was read.
    pub(super) fn valid_cases(&self, input: &Input) -> Option<Vec<bool>> {
        let broken_rule = self.broken_rule.as_ref().filter(|_| input.verbatim.is_none())?;
        let is_valid = |case| broken_rule(&self.format, input, case).is_none();
        let flags: Vec<bool> = (0..input.cases(&self.format)).map(is_valid).collect();
        flags.contains(&false).then_some(flags)
    }

    /// Why the validator refuses this input, if there is one and it does.
    pub fn objection(&self, text: &str, may_be_warm: bool) -> Result<Option<String>, Error> {
        let Some(validator) = self.validator else { return Ok(None) };
        let hash = FxBuildHasher.hash_one(text);
        if lock(&self.accepted).contains(&hash) {
            return Ok(None);
        }
        let Run { outcome, cold_time, .. } =
            validator.run_on(text, Conditions { may_be_warm, ..Conditions::COLD })?;
        let says_no = !self.validator_prints_answers
            && is_a_refusal(&outcome.stdout)
            && !is_a_refusal(text.as_bytes());
        match &outcome.fault {
            Some(fault) if fault.verdict == Verdict::TimeLimit && text.len() < 20 => Err(
                Error::other(format!("the validator does not finish on {text:?}. {}", fault.cause)),
            ),
            Some(_) => Ok(outcome.complaint()),
            None if says_no => Err(Error::other(
                "the validator calls an input invalid, but exits with 0. Make it exit with 1 there.",
            )),
            None => {
                lock(&self.accepted).extend(cold_time.map(|_| hash));
                Ok(None)
            }
        }
    }
}

/// Whether the first word of a validator's message means "no". A solution may serve as a validator,
/// so a common answer such as `NO` or `false` does not count.
fn is_a_refusal(text: &[u8]) -> bool {
    let word = text.trim_ascii().split(|it| !it.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_it = |known: &str| word.eq_ignore_ascii_case(known.as_bytes());
    word == b"False" || ["invalid", "fail", "failed", "wrong"].into_iter().any(is_it)
}
