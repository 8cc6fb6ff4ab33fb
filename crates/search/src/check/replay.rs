//! Judges a program on inputs that are given.

use super::attempt::FEW_CASES;
use super::diagnose::diagnose;
use super::earned::conclude;
use super::error::Error;
use super::evaluation::{Evaluation, Invalid, Program, Runs, Terms};
use super::question::Budget;
use super::stats::Stats;
use super::subject::Candidate;
use super::task::Task;
use crate::report::{Failure, Report};
use bouton_format::{GivenAnswer, Input, Sample, render};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A program, and what came of the inputs that it has been given so far.
pub struct Replay<'a> {
    task: &'a Task<'a>,
    candidate: &'a Candidate<'a>,
    pub(super) stats: Stats,
}

impl<'a> Replay<'a> {
    /// With no input yet.
    pub fn new(task: &'a Task<'a>, candidate: &'a Candidate<'a>) -> Self {
        Self { task, candidate, stats: Stats::default() }
    }

    /// Judges the program on a file or a sample, and shrinks a failure only if asked to. An oracle
    /// outranks the sample's own answer, which outranks any other.
    pub fn judge(&mut self, sample: &Sample, may_shrink: bool) -> Result<Option<Failure>, Error> {
        let given = sample.answer.as_ref().filter(|_| !self.task.reference.is_oracle());
        let runs: Box<dyn Iterator<Item = Arc<String>>> = match self.task.file_format {
            Some(_) => {
                Box::new(sample.input.split_inclusive('\n').map(|line| line.to_owned().into()))
            }
            None => Box::new([Arc::clone(&sample.input)].into_iter()),
        };
        for text in runs {
            let input = self.task.input_of(&text, sample.cases, may_shrink)?;
            if let Some(failure) = self.judge_input(&input, given, Budget::Ample, may_shrink)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// For an input that a search has found, and that may be beyond the reference.
    pub fn judge_again(&mut self, sample: &Sample) -> Result<Option<Failure>, Error> {
        let input = self.task.input_of(&sample.input, 1, true)?;
        self.judge_input(&input, sample.answer.as_ref(), Budget::Full, true)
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

    /// With an ample budget, an input that cannot be judged rules out a pass.
    fn judge_input(
        &mut self,
        input: &Input,
        given: Option<&GivenAnswer>,
        budget: Budget,
        may_shrink: bool,
    ) -> Result<Option<Failure>, Error> {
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
            && budget < Budget::Ample
            && (is_many && found.verdict.is_costly()
                || found.remark.is_some() && !task.comparison.reads_the_output())
        {
            return Ok(None);
        }
        self.stats.record(format, input, program, &evaluation);
        let (has_survived, error) = match evaluation {
            Evaluation::Failed(found) => {
                return diagnose(task, self.candidate, *found, may_shrink);
            }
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
                return diagnose(task, self.candidate, found, may_shrink);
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
        if let Some(failure) = replay.judge_input(&input?, None, Budget::Ample, may_shrink)? {
            return replay.finish(Some(failure));
        }
    }
    replay.finish(None)
}
