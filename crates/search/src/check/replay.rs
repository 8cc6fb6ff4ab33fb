//! Judges a program on inputs that are given.

use super::attempt::FEW_CASES;
use super::diagnose::diagnose;
use super::earned::conclude;
use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Invalid, Program, Runs, Terms};
use super::question::Budget;
use super::stats::Stats;
use super::subject::Candidate;
use super::task::Task;
use crate::lock;
use crate::report::{Failure, Report, TestResult};
use bouton_format::{GivenAnswer, Input, Sample, render};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A program, and what came of the inputs that it has been given so far.
pub struct Replay<'a> {
    task: &'a Task<'a>,
    candidate: &'a Candidate<'a>,
    pub(super) stats: Stats,
    /// What came of the latest sample.
    result: TestResult,
    /// The failure of the shortest test, with that test's length.
    smallest: Option<(usize, Counterexample)>,
    /// A helper's fault on one test. It rules out a pass, but the other tests are still judged.
    fault_set_aside: Option<Error>,
}

impl<'a> Replay<'a> {
    /// With no input yet.
    pub fn new(task: &'a Task<'a>, candidate: &'a Candidate<'a>) -> Self {
        Self {
            task,
            candidate,
            stats: Stats::default(),
            result: TestResult::default(),
            smallest: None,
            fault_set_aside: None,
        }
    }

    /// Judges the program on a file or a sample, and shrinks a failure only if asked to. An oracle
    /// outranks the sample's own answer, which outranks any other.
    pub fn judge(&mut self, sample: &Sample, may_shrink: bool) -> Result<Option<Failure>, Error> {
        let found = self.try_sample(sample, Budget::Ample, may_shrink)?;
        self.diagnosed(found, may_shrink)
    }

    /// As `judge`, for one of several tests. Only the smallest failure is kept, for [`Self::diagnose`].
    pub fn run(&mut self, sample: &Sample, may_shrink: bool) -> Result<TestResult, Error> {
        // Once there can be no pass, a slow reference is not worth a long wait on each test.
        let budget =
            if self.fault_set_aside.is_some() { Budget::FullUnlessOutgrown } else { Budget::Ample };
        let was_trusted = lock(&self.task.helper_fault).is_none();
        self.result = TestResult { has_passed: true, ..TestResult::default() };
        if let Some(found) = self.try_sample(sample, budget, may_shrink)? {
            (self.result.failure, self.result.has_passed) = (Some(found.verdict), false);
            if self.smallest.as_ref().is_none_or(|(length, _)| sample.input.len() < *length) {
                self.smallest = Some((sample.input.len(), found));
            }
        }
        let is_of_this_test = |it: &mut Error| was_trusted && !matches!(it, Error::Unsound { .. });
        if let Some(fault) = lock(&self.task.helper_fault).take_if(is_of_this_test) {
            self.fault_set_aside.get_or_insert(fault);
        }
        Ok(self.result)
    }

    /// Takes the failure that `run` has kept, unless a later test has cast doubt on it.
    pub fn diagnose(&mut self, may_shrink: bool) -> Result<Option<Failure>, Error> {
        let Some((_, found)) = self.smallest.take() else { return Ok(None) };
        let is_unsound = matches!(*lock(&self.task.helper_fault), Some(Error::Unsound { .. }));
        if found.expected.is_none() {
            // The helper may have failed on this very test, and is not to be asked again.
            self.restore_fault();
        } else if is_unsound && found.verdict.rests_on_the_answer() {
            return Ok(None);
        }
        self.diagnosed(Some(found), may_shrink)
    }

    fn restore_fault(&mut self) {
        if let Some(fault) = self.fault_set_aside.take() {
            lock(&self.task.helper_fault).get_or_insert(fault);
        }
    }

    fn diagnosed(
        &self,
        found: Option<Counterexample>,
        may_shrink: bool,
    ) -> Result<Option<Failure>, Error> {
        found.map_or(Ok(None), |found| diagnose(self.task, self.candidate, found, may_shrink))
    }

    fn try_sample(
        &mut self,
        sample: &Sample,
        budget: Budget,
        may_shrink: bool,
    ) -> Result<Option<Counterexample>, Error> {
        let given = sample.answer.as_ref().filter(|_| !self.task.reference.is_oracle());
        let runs: Box<dyn Iterator<Item = Arc<String>>> = match self.task.file_format {
            Some(_) => {
                Box::new(sample.input.split_inclusive('\n').map(|line| line.to_owned().into()))
            }
            None => Box::new([Arc::clone(&sample.input)].into_iter()),
        };
        for text in runs {
            let input = self.task.input_of(&text, sample.cases, may_shrink)?;
            if let Some(found) = self.try_input(&input, given, budget)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// For an input that a search has found, and that may be beyond the reference.
    pub fn judge_again(&mut self, sample: &Sample) -> Result<Option<Failure>, Error> {
        let input = self.task.input_of(&sample.input, 1, true)?;
        let found = self.try_input(&input, sample.answer.as_ref(), Budget::Full)?;
        self.diagnosed(found, true)
    }

    /// Whether any output has been compared.
    pub fn has_compared(&self) -> bool {
        self.stats.report.cases > 0
    }

    /// Whether the program has got through any input, compared or not.
    pub fn has_survived(&self) -> bool {
        self.has_compared() || self.stats.report.unjudged > self.stats.not_run
    }

    /// The report on all the inputs.
    pub fn finish(mut self, failure: Option<Failure>) -> Result<Report, Error> {
        self.restore_fault();
        self.stats.report.runs = self.candidate.runs.load(Relaxed);
        conclude(self.task, self.stats, failure)
    }

    /// After a helper's fault the program is still run, since a crash would not depend on it.
    fn evaluate_despite_helpers(&self, input: &Input, terms: Terms) -> Result<Evaluation, Error> {
        self.task.evaluate(input, terms).or_else(|error| {
            self.task.distrust(error)?;
            self.task.evaluate(input, Terms { given: None, ..terms })
        })
    }

    /// With an ample budget, an input that cannot be judged rules out a pass. A full budget is for
    /// the input that failed in the last search.
    fn try_input(
        &mut self,
        input: &Input,
        given: Option<&GivenAnswer>,
        budget: Budget,
    ) -> Result<Option<Counterexample>, Error> {
        let (task, format) = (self.task, &*self.task.format);
        if given.is_none() {
            task.ensure_answer_rules_can_be_checked()?;
        }
        let (program, needs_answer) = (Program::Plain(self.candidate), task.reference.is_oracle());
        let terms = Terms { given, needs_answer, ..Terms::new(program, budget, Runs::Cold) };
        let evaluation = self.evaluate_despite_helpers(input, terms)?;
        // As in a search, a limit counts only on few cases if the statement does not bound them.
        let is_many = format.is_open_ended() && input.cases(format) > FEW_CASES;
        // A search will tell more of that, and of a checker that has accepted nothing yet.
        if let Evaluation::Failed(found) = &evaluation
            && budget == Budget::Full
            && (is_many && found.verdict.is_costly()
                || found.remark.is_some() && !task.comparison.reads_the_output())
        {
            return Ok(None);
        }
        self.stats.record(format, input, program, &evaluation);
        let run = match &evaluation {
            Evaluation::Failed(found) => Some(&found.run),
            other => other.survived_run(),
        };
        // Our own solutions run in this process, where only the clock measures them.
        let is_ours = self.candidate.subject.is_strict();
        let cpu = run.and_then(|run| if is_ours { run.cold_time } else { Some(run.usage.cpu) });
        self.result.cpu = self.result.cpu.max(cpu);
        self.result.has_passed &= matches!(evaluation, Evaluation::Passed(..));
        let (has_survived, error) = match evaluation {
            Evaluation::Failed(found) => return Ok(Some(*found)),
            Evaluation::Passed(..) | Evaluation::Inspected { .. } => (true, None),
            Evaluation::Unanswered(why, run) => (run.is_some(), why.into_error()),
            Evaluation::Invalid(Invalid::Excluded(rule, _)) => {
                (false, Some(Error::Excluded { input: render(format, input), rule }))
            }
            Evaluation::Invalid(Invalid::Refused(cause)) => {
                (false, Some(Error::other(format!("the validator refuses it. {cause}"))))
            }
            Evaluation::Invalid(Invalid::BothFail) => (false, None),
            Evaluation::Invalid(Invalid::Cases(_)) => (false, Some(Error::NoCases)),
        };
        if has_survived && let Some(checks) = self.candidate.checks() {
            let (program, budget) = (Program::Checked(checks), task.budget_to_run(budget));
            let checked = Terms { program, budget, needs_answer: false, ..terms };
            if let Some(found) = self.evaluate_despite_helpers(input, checked)?.failure() {
                return Ok(Some(found));
            }
        }
        error.filter(|_| budget == Budget::Ample).map_or(Ok(()), |it| task.distrust(it))?;
        Ok(None)
    }
}

/// Each input is a run of its own.
pub fn replay_inputs(
    task: &Task,
    candidate: &Candidate,
    inputs: impl IntoIterator<Item = Result<Input, Error>>,
    may_shrink: bool,
) -> Result<Report, Error> {
    let mut replay = Replay::new(task, candidate);
    for input in inputs {
        let found = replay.try_input(&input?, None, Budget::Ample)?;
        if let Some(failure) = replay.diagnosed(found, may_shrink)? {
            return replay.finish(Some(failure));
        }
    }
    replay.finish(None)
}
