//! Runs a program on one input, and judges what it does. Searching, replaying and shrinking all go
//! through here.

use super::answers::TestCase;
use super::compare::Compared;
use super::reference::Expected;
use super::reference_program::ReferenceProgram;
use super::subject::{Candidate, Defect, Fault, Outcome};
use super::task::{Error, Task};
use super::warm::Run;
use super::workers::lock;
use crate::report::{Basis, Verdict, has_stray_blanks};
use bouton_format::Input;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Longer inputs are batches, which no shrinker will ask for again.
const LONGEST_REMEMBERED: usize = 200;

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

    /// Warm runs may pass an input. Any other is judged again, with each program started afresh.
    /// The test loses its answer if the reference then gives none, or the validator refuses it.
    pub(super) fn run(&self, test: &mut TestCase) -> Result<Option<Counterexample>, Error> {
        self.run_showing(test, |_| ())
    }

    /// The same, and `look` gets what the program printed.
    pub(super) fn run_showing(
        &self,
        test: &mut TestCase,
        look: impl FnOnce(&[u8]),
    ) -> Result<Option<Counterexample>, Error> {
        let subject = self.candidate.subject;
        let run = Run::quickest(subject, &test.text, test.output_cap())?;
        self.runs.fetch_add(1, Relaxed);
        look(&run.outcome.stdout);
        let has_warm_answer = test.expected.as_ref().is_some_and(|expected| expected.is_warm);
        if (run.is_warm() || has_warm_answer)
            && matches!(self.verdict(test, &run.outcome), Ok(None))
        {
            return Ok(None);
        }
        self.task.confirm_answer(test)?;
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

    /// A cold run, against an answer that is not in doubt.
    pub(super) fn run_cold(&self, test: &TestCase) -> Result<Option<Miss>, Error> {
        let outcome = self.candidate.subject.run(&test.text, test.output_cap())?;
        self.runs.fetch_add(1, Relaxed);
        self.judge(test, outcome)
    }

    /// The validator, or the reference by its answer, may have let the input through in a warm run.
    fn if_valid(
        &self,
        test: &mut TestCase,
        miss: Option<Miss>,
    ) -> Result<Option<Counterexample>, Error> {
        let Some(miss) = miss else { return Ok(None) };
        self.task.confirm_answer(test)?;
        if self.task.unmet_answer_rule(test).is_some()
            || !self.task.validator_confirms(&test.text)?
        {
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
        let has_reference = !self.task.reference.is_absent();
        Ok(Some(match (&outcome.fault, &test.expected) {
            (None, None) => return Ok(None),
            // The answer that the reference did not give may be as long.
            (Some(Fault { verdict: Verdict::OutputLimit, .. }), None) if has_reference => {
                return Ok(None);
            }
            (Some(fault), _) => (fault.verdict, None),
            (None, Some(expected)) => match self.compare(&test.text, &outcome.stdout, expected)? {
                Compared::Wrong(remark) => (Verdict::WrongAnswer, remark),
                Compared::Right => {
                    if test.text.len() <= LONGEST_REMEMBERED {
                        lock(&self.passed).insert(FxBuildHasher.hash_one(test.text.as_str()));
                    }
                    return Ok(None);
                }
            },
        }))
    }

    fn compare(&self, input: &str, actual: &[u8], expected: &Expected) -> Result<Compared, Error> {
        let (compared, answer) =
            (self.task.compare(input, actual, expected)?, expected.text.as_bytes());
        if matches!(compared, Compared::Right) && self.task.checker.is_none() && actual != answer {
            if self.candidate.subject.is_strict() {
                return Ok(Compared::Wrong(None));
            }
            self.forgave_blanks
                .fetch_or(has_stray_blanks(actual) && !has_stray_blanks(answer), Relaxed);
        }
        Ok(compared)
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
        let is_its_answer = |expected: &Expected| expected.basis == Basis::Reference;
        match found.miss.verdict.rests_on_the_answer()
            && found.test.expected.as_ref().is_some_and(is_its_answer)
        {
            true => self.task.reference_defect(input, &found.test.text),
            false => Ok(None),
        }
    }
}

/// Whether the program and the reference are still run warm.
fn warmth(task: &Task, candidate: &Candidate) -> [bool; 2] {
    let reference = task.reference.program().is_some_and(ReferenceProgram::is_warm);
    [candidate.subject.warm().is_some(), reference]
}
