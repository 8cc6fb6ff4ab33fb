//! Runs a program on one input, and judges what it does. Searching, replaying and shrinking all go
//! through here.

use super::reference::{Expected, MAX_OUTPUT, Reply};
use super::reference_program::ReferenceProgram;
use super::subject::{Candidate, Defect, Fault, Outcome};
use super::task::{Error, Task};
use super::warm::Run;
use super::workers::lock;
use crate::harness::format::{Input, keep_cases, render};
use crate::harness::generate::Role;
use crate::harness::report::{Verdict, abridge, excerpt, first_difference, has_stray_blanks};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::borrow::Cow;
use std::hash::BuildHasher;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// Longer inputs are batches, which no shrinker will ask for again.
const LONGEST_REMEMBERED: usize = 200;

/// An input as text, with its right output if that is known.
#[derive(Clone)]
pub(super) struct TestCase {
    pub(super) text: String,
    pub(super) expected: Option<Expected>,
}

impl TestCase {
    /// Roomy enough that a wrong list of moves is still a wrong answer.
    fn output_cap(&self) -> usize {
        let roomy = |expected: &Expected| (1 << 20) + 3 * (expected.text.len() + self.text.len());
        self.expected.as_ref().map_or(MAX_OUTPUT, roomy)
    }
}

pub(super) enum Answered<'a> {
    /// These cases, which may be all.
    Part(Cow<'a, Input>, TestCase),
    /// The input is beyond the reference, which was not run.
    Nothing,
    Failed(Error),
}

/// A run that failed. It was cold, and so were those of the reference and the validator, unless it
/// is unconfirmed.
pub(super) struct Counterexample {
    pub(super) test: TestCase,
    pub(super) miss: Miss,
}

/// What a program did wrong.
pub(super) struct Miss {
    pub(super) outcome: Outcome,
    pub(super) verdict: Verdict,
    /// What a checker said.
    pub(super) remark: Option<String>,
    /// Only the build with run-time checks shows it.
    pub(super) is_silent: bool,
}

impl Miss {
    fn silent(cause: String) -> Self {
        let verdict = Verdict::RuntimeError;
        let outcome = Outcome { fault: Some(Fault { verdict, cause }), ..Outcome::default() };
        Self { outcome, verdict, remark: None, is_silent: true }
    }
}

pub(super) struct Runner<'a> {
    pub(super) task: &'a Task<'a>,
    pub(super) candidate: &'a Candidate<'a>,
    first_warmth: [bool; 2],
    runs: AtomicU64,
    forgave_blanks: AtomicBool,
    /// Short inputs that got the right answer.
    passed: Mutex<FxHashSet<u64>>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(task: &'a Task<'a>, candidate: &'a Candidate<'a>) -> Self {
        Self {
            task,
            candidate,
            first_warmth: warmth(task, candidate),
            runs: AtomicU64::new(0),
            forgave_blanks: AtomicBool::new(false),
            passed: Mutex::default(),
        }
    }

    pub(super) fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    pub(super) fn forgave_blanks(&self) -> bool {
        self.forgave_blanks.load(Relaxed)
    }

    /// Passes count for nothing once the warm runs that gave them are distrusted.
    pub(super) fn has_passed(&self, text: &str) -> bool {
        self.first_warmth == warmth(self.task, self.candidate)
            && text.len() <= LONGEST_REMEMBERED
            && lock(&self.passed).contains(&FxBuildHasher.hash_one(text))
    }

    pub(super) fn unanswered(&self, input: &Input) -> TestCase {
        TestCase { text: render(&self.task.format, input), expected: None }
    }

    /// The whole input with its answer, or an error.
    pub(super) fn answered(&self, input: &Input) -> Result<TestCase, Error> {
        answered(self.task, input)
    }

    /// The cases of an input that the reference reaches, with their answer.
    pub(super) fn answered_part<'i>(
        &self,
        input: &'i Input,
        role: Role,
        deadline: Option<Instant>,
    ) -> Result<Answered<'i>, Error> {
        let (format, mut input) = (&*self.task.format, Cow::Borrowed(input));
        loop {
            let text = render(format, &input);
            let reached = match self.task.reference.answer(format, &input, &text, role, deadline)? {
                Reply::Answer(expected) => {
                    return Ok(Answered::Part(input, TestCase { text, expected: Some(expected) }));
                }
                Reply::Failed(cause) => {
                    return Ok(Answered::Failed(Error::Reference { input: text, cause }));
                }
                Reply::OnlyFor(reached, _) if reached.contains(&true) => reached,
                Reply::OnlyFor(..) => return Ok(Answered::Nothing),
            };
            let part = keep_cases(format, &input, |case| reached[case]);
            let Some(valid) = self.task.valid_part(&part)? else { return Ok(Answered::Nothing) };
            input = Cow::Owned(valid.into_owned());
        }
    }

    /// Warm runs may pass an input. Any other is judged again, with each program started afresh.
    /// The test loses its answer if the reference then gives none, or the validator refuses it.
    pub(super) fn run(&self, test: &mut TestCase) -> Result<Option<Counterexample>, Error> {
        let subject = self.candidate.subject;
        let run = Run::quickest(subject, &test.text, test.output_cap())?;
        self.runs.fetch_add(1, Relaxed);
        let has_warm_answer = test.expected.as_ref().is_some_and(|expected| expected.is_warm);
        if (run.is_warm() || has_warm_answer)
            && matches!(self.verdict(test, &run.outcome), Ok(None))
        {
            return Ok(None);
        }
        self.confirm_answer(test)?;
        let outcome = run.confirmed(subject, &test.text, test.output_cap())?.outcome;
        let miss = self.judge(test, outcome)?;
        self.if_valid(test, miss)
    }

    /// As `run`, but a warm run may fail the input too. No report may rest on that.
    pub(super) fn run_unconfirmed(&self, test: &TestCase) -> Result<Option<Counterexample>, Error> {
        let run = Run::quickest(self.candidate.subject, &test.text, test.output_cap())?;
        self.runs.fetch_add(1, Relaxed);
        let miss = self.judge(test, run.outcome)?;
        Ok(miss.map(|miss| Counterexample { test: test.clone(), miss }))
    }

    pub(super) fn confirm_answer(&self, test: &mut TestCase) -> Result<(), Error> {
        if let Some(reference) = self.task.reference.program()
            && let Some(warm) = test.expected.take_if(|expected| expected.is_warm)
        {
            test.expected = reference.confirmed(&test.text, warm)?;
        }
        Ok(())
    }

    /// A cold run, against an answer that is not in doubt.
    pub(super) fn try_on(&self, test: &TestCase) -> Result<Option<Miss>, Error> {
        let outcome = self.candidate.subject.run(&test.text, test.output_cap())?;
        self.runs.fetch_add(1, Relaxed);
        self.judge(test, outcome)
    }

    /// The validator may have let the input through in a warm run.
    fn if_valid(
        &self,
        test: &mut TestCase,
        miss: Option<Miss>,
    ) -> Result<Option<Counterexample>, Error> {
        let Some(miss) = miss else { return Ok(None) };
        if !self.task.validator_confirms(&test.text)? {
            test.expected = None;
            return Ok(None);
        }
        Ok(Some(Counterexample { test: test.clone(), miss }))
    }

    fn judge(&self, test: &TestCase, outcome: Outcome) -> Result<Option<Miss>, Error> {
        let verdict = self.verdict(test, &outcome)?;
        Ok(verdict.map(|(verdict, remark)| Miss { outcome, verdict, remark, is_silent: false }))
    }

    /// The one comparison. Without a right output, only a crash or a passed limit is a failure.
    fn verdict(
        &self,
        test: &TestCase,
        outcome: &Outcome,
    ) -> Result<Option<(Verdict, Option<String>)>, Error> {
        Ok(Some(match (&outcome.fault, &test.expected) {
            (Some(Fault { verdict: Verdict::OutputLimit, .. }) | None, None) => return Ok(None),
            (Some(fault), _) => (fault.verdict, None),
            (None, Some(expected)) => {
                match self.compare(&test.text, &outcome.stdout, &expected.text)? {
                    Err(remark) => (Verdict::WrongAnswer, remark),
                    Ok(()) => {
                        if test.text.len() <= LONGEST_REMEMBERED {
                            lock(&self.passed).insert(FxBuildHasher.hash_one(test.text.as_str()));
                        }
                        return Ok(None);
                    }
                }
            }
        }))
    }

    /// A wrong output comes with a checker's remark, if there is a checker.
    fn compare(
        &self,
        input: &str,
        actual: &[u8],
        expected: &str,
    ) -> Result<Result<(), Option<String>>, Error> {
        let expected = expected.as_bytes();
        if actual == expected {
            return Ok(Ok(()));
        }
        if let Some(checker) = self.task.checker {
            let Err(remark) = checker.check(input.as_bytes(), actual, expected)? else {
                return Ok(Ok(()));
            };
            if let Err(own) = checker.check(input.as_bytes(), expected, expected)? {
                return Err(io::Error::other(format!(
                    "the checker refuses the reference's own answer to {}: {own}",
                    abridge(input.as_bytes())
                ))
                .into());
            }
            return Ok(Err(Some(remark)));
        }
        if self.candidate.subject.is_strict() || first_difference(expected, actual).is_some() {
            return Ok(Err(None));
        }
        self.forgave_blanks
            .fetch_or(has_stray_blanks(actual) && !has_stray_blanks(expected), Relaxed);
        Ok(Ok(()))
    }

    /// Runs the build with run-time checks, if there is one.
    pub(super) fn inspect(&self, mut test: TestCase) -> Result<Option<Counterexample>, Error> {
        let Some(inspector) = self.candidate.inspector else { return Ok(None) };
        let miss = inspector.inspect(&test.text)?.map(|defect| Miss::silent(defect.cause));
        self.if_valid(&mut test, miss)
    }

    /// As `inspect`, but without the cause. No report may rest on it.
    pub(super) fn inspect_unconfirmed(
        &self,
        test: TestCase,
    ) -> Result<Option<Counterexample>, Error> {
        let suspects = self.candidate.inspector.map_or(Ok(false), |it| it.suspects(&test.text))?;
        Ok(suspects.then(|| Counterexample { test, miss: Miss::silent(String::new()) }))
    }

    /// Why a wrong answer may be the reference's fault.
    pub(super) fn reference_fault(
        &self,
        input: &Input,
        found: &Counterexample,
    ) -> Result<Option<Defect>, Error> {
        let program =
            self.task.reference.program().filter(|_| found.miss.verdict.rests_on_the_answer());
        let Some(program) = program else { return Ok(None) };
        Ok(program.defect(&self.task.format, input, &found.test.text)?)
    }

    /// The error for a disagreement in which the reference is at fault.
    pub(super) fn no_verdict(
        &self,
        found: &Counterexample,
        defect: Defect,
    ) -> Result<Error, Error> {
        let TestCase { text, expected } = &found.test;
        let located =
            self.task.reference.program().map(|program| program.locate(text)).transpose()?;
        let theirs = expected.as_ref().map_or("", |expected| &expected.text);
        let cause = format!(
            "{}\nIt prints:\n{}Yours:\n{}So there is no verdict on this disagreement. If the \
             reference is right all the same, --no-sanitize trusts its answers.",
            located.flatten().unwrap_or(defect.cause + "."),
            excerpt(theirs.as_bytes(), 0),
            excerpt(&found.miss.outcome.stdout, 0),
        );
        Ok(Error::Reference { input: text.clone(), cause })
    }
}

/// Whether the program and the reference are still run warm.
fn warmth(task: &Task, candidate: &Candidate) -> [bool; 2] {
    let reference = task.reference.program().is_some_and(ReferenceProgram::is_warm);
    [candidate.subject.warm().is_some(), reference]
}

pub(super) fn answered(task: &Task, input: &Input) -> Result<TestCase, Error> {
    let text = render(&task.format, input);
    match task.reference.answer(&task.format, input, &text, Role::Essential, None)? {
        Reply::Answer(expected) => Ok(TestCase { text, expected: Some(expected) }),
        Reply::OnlyFor(_, refusal) => Err(refusal.map_or(Error::NoCases, Error::Unjudged)),
        Reply::Failed(cause) => Err(Error::Reference { input: text, cause }),
    }
}
