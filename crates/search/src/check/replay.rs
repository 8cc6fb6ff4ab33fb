//! Judges a program on inputs that are given.

use super::answers::TestCase;
use super::attempt::FEW_CASES;
use super::diagnose::diagnose;
use super::evaluate::{Counterexample, Runner};
use super::reference::Expected;
use super::stats::Stats;
use super::subject::Candidate;
use super::task::{Error, Task};
use crate::generate::Role;
use crate::report::{Failure, Report};
use bouton_format::{Input, Sample, read_whole};
use std::io;

/// As columns, an input takes many times the room of its text, so a longer one stays text.
const LONGEST_PARSED: usize = 1 << 20;

/// A program, and what came of the inputs that it has been given so far.
pub struct Replay<'a> {
    pub(super) runner: Runner<'a>,
    pub(super) stats: Stats,
}

impl<'a> Replay<'a> {
    /// With no input yet.
    pub fn new(task: &'a Task<'a>, candidate: &'a Candidate<'a>) -> Self {
        Self { runner: Runner::new(task, candidate), stats: Stats::default() }
    }

    /// Judges the program on a file or a sample, and shrinks a failure only if asked to. An oracle
    /// outranks the sample's own answer, which outranks any other.
    pub fn judge(&mut self, sample: &Sample, may_shrink: bool) -> Result<Option<Failure>, Error> {
        let task = self.runner.task;
        let given = sample.answer.as_ref().filter(|_| !task.reference.is_oracle());
        let runs: Box<dyn Iterator<Item = &str>> = match task.file_format {
            Some(_) => Box::new(sample.input.split_inclusive('\n')),
            None => Box::new([&*sample.input].into_iter()),
        };
        for text in runs {
            let input = task.input_of(text, sample.cases, may_shrink)?;
            let expected = given.map(|answer| Expected::given(answer, sample.cases));
            let failure = self.judge_input(input, expected, Role::Essential, may_shrink)?;
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// For an input that a search has found, and that may be beyond the reference.
    pub fn judge_again(&mut self, sample: &Sample) -> Result<Option<Failure>, Error> {
        let task = self.runner.task;
        let expected = sample.answer.as_ref().map(|answer| Expected::given(answer, sample.cases));
        self.judge_input(task.input_of(&sample.input, 1, true)?, expected, Role::Sample, true)
    }

    /// Whether any output has been compared.
    pub fn has_compared(&self) -> bool {
        self.stats.report.cases > 0
    }

    /// The report on all the inputs.
    pub fn finish(self, failure: Option<Failure>) -> Result<Report, Error> {
        self.stats.finish(&self.runner, failure)
    }

    fn judge_input(
        &mut self,
        input: Input,
        given: Option<Expected>,
        role: Role,
        may_shrink: bool,
    ) -> Result<Option<Failure>, Error> {
        let task = self.runner.task;
        let answered = match given {
            Some(_) => Ok(TestCase { expected: given, ..task.unanswered(&input) }),
            None => task.answered(&input, role),
        };
        // A crash or a time-out shows without an answer, so a slow reference need not hide it.
        let (mut test, trouble) = match answered {
            Ok(test) => (test, None),
            Err(error @ Error::Reference { .. }) => (task.unanswered(&input), Some(error)),
            Err(error) => return Err(error),
        };
        task.confirm_answer(&mut test)?;
        if let Some(rule) = task.unmet_answer_rule(&test).map(str::to_owned) {
            self.stats.report.unjudged += input.counted_cases(&task.format);
            return match trouble {
                _ if role != Role::Essential => Ok(None),
                Some(error) => Err(error),
                None if test.right_answer().is_none() => Err(Error::NeedsAnswer(rule)),
                None => Err(Error::Excluded { input: test.text, rule }),
            };
        }
        let mut methods = test.expected.as_ref().map(|expected| expected.methods.clone());
        let mut found = match self.runner.run_cold(&test)? {
            Some(miss) => Some(Counterexample { test, miss }),
            None => self.runner.inspect(test)?,
        };
        if let (None, Some(error), Role::Essential) = (&found, trouble, role) {
            return Err(error);
        } else if let Some(wrong) = &found
            && let Some(defect) = self.runner.reference_fault(&input, wrong)?
        {
            if !defect.is_overrun || role == Role::Essential {
                return Err(task.no_verdict(&wrong.test, &wrong.miss.outcome.stdout, defect));
            }
            (found, methods) = (None, None);
        }
        // As in a search, a limit counts only on few cases if the statement does not bound them.
        let is_many = task.format.is_open_ended() && input.cases(&task.format) > FEW_CASES;
        if role != Role::Essential
            && is_many
            && found.take_if(|it| it.miss.verdict.is_costly()).is_some()
        {
            methods = None;
        }
        match methods {
            Some(methods) => self.stats.compared(&methods),
            None => self.stats.report.unjudged += input.counted_cases(&task.format),
        }
        found.map(|found| diagnose(&self.runner, input, found, may_shrink)).transpose()
    }
}

impl Task<'_> {
    /// For clean text.
    pub(super) fn input_of(&self, text: &str, cases: usize, is_edited: bool) -> io::Result<Input> {
        if self.format.is_free_text() || text.len() > LONGEST_PARSED && !is_edited {
            return Ok(Input::verbatim(&self.format, text.to_owned(), cases));
        }
        read_whole(&self.format, text).map_err(io::Error::other)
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
        if let Some(failure) = replay.judge_input(input?, None, Role::Essential, may_shrink)? {
            return replay.finish(Some(failure));
        }
    }
    replay.finish(None)
}
