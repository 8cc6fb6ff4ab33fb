//! Tries one input of a search: the validator, the reference, the program, and the comparison. A
//! batch that any of them has trouble with is split, so that one case spoils only itself.

use super::answers::{Answered, TestCase};
use super::runner::{Counterexample, Runner};
use super::stats::Stats;
use super::task::Error;
use super::workers::lock;
use crate::harness::format::{Input, keep_cases};
use crate::harness::generate::{AnswerKind, End, Feedback, Role, split};
use crate::harness::report::Verdict;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Where a statement does not bound the cases, a limit counts as passed only on this few.
const FEW_CASES: usize = 8;
const SLOW_RUN: Duration = Duration::from_millis(500);

pub(super) type Found = Option<(Input, Counterexample)>;

#[derive(Default)]
pub(super) struct Tried {
    pub(super) found: Found,
    pub(super) feedback: Feedback,
}

pub(super) struct Attempts<'a> {
    runner: &'a Runner<'a>,
    stats: Mutex<Stats>,
    resume_unanswered: Mutex<Option<Instant>>,
    /// A time-out beyond the reference. A wrong answer says more, so the search goes on for one.
    time_out: Mutex<Found>,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(runner: &'a Runner<'a>) -> Self {
        let (stats, resume_unanswered, time_out) = Default::default();
        Self { runner, stats, resume_unanswered, time_out }
    }

    pub(super) fn into_stats(self) -> Stats {
        self.stats.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn cases(&self) -> u64 {
        self.stats().report.cases
    }

    /// Whether each input so far was run, or refused by the validator.
    pub(super) fn left_none_out(&self) -> bool {
        let stats = self.stats();
        !stats.was_cut_short && stats.not_run == 0
    }

    pub(super) fn take_time_out(&self) -> Found {
        lock(&self.time_out).take()
    }

    fn stats(&self) -> MutexGuard<'_, Stats> {
        lock(&self.stats)
    }

    pub(super) fn compare(&self, input: &Input, role: Role, end: End) -> Result<Tried, Error> {
        let deadline = end.deadline().filter(|_| role != Role::Essential);
        if is_too_late(role, end) {
            self.stats().was_cut_short = true;
            return Ok(Tried::default());
        }
        let has_timed_out = lock(&self.time_out).is_some();
        if has_timed_out && role == Role::Limit {
            return Ok(Tried::default());
        }
        let (task, format) = (self.runner.task, &*self.runner.task.format);
        let can_split = role == Role::Batch && input.cases(format) > 1;
        let max_cases = self.stats().max_cases.unwrap_or(usize::MAX);
        if input.cases(format) > max_cases {
            return match can_split {
                true => self.compare_parts(input, end),
                false => {
                    self.compare(&keep_cases(format, input, |case| case < max_cases), role, end)
                }
            };
        }
        let Some(input) = task.valid_part(input)? else {
            if can_split {
                return self.compare_parts(input, end);
            }
            self.stats().refused(format, input);
            return Ok(Tried::default());
        };
        let (mut tried, mut is_whole) = (Tried::default(), false);
        let mut unanswered = input.cases(format).max(1);
        match self.runner.task.answered_part(&input, role, deadline)? {
            Answered::Failed(_) if can_split => return self.compare_parts(&input, end),
            Answered::Failed(error) if role == Role::Essential => return Err(error),
            Answered::Failed(_) | Answered::Nothing => {}
            Answered::Part(part, test) => {
                is_whole = *part == *input;
                unanswered -= if is_whole { unanswered } else { part.cases(format) };
                tried = self.judge(&part, test, role, end)?;
            }
        }
        self.stats().report.unjudged += unanswered as u64;
        if tried.found.is_none()
            && !is_whole
            && !has_timed_out
            && task.reference.program().is_some()
        {
            tried = self.run_unanswered(&input, role, end)?;
            if let Some(slow) =
                tried.found.take_if(|(_, found)| found.miss.verdict == Verdict::TimeLimit)
            {
                lock(&self.time_out).get_or_insert(slow);
            }
        }
        Ok(tried)
    }

    /// A crash or a passed limit shows without an answer. That is worth little time, so after a
    /// slow run of that kind, only the limits get one for a while.
    fn run_unanswered(&self, input: &Input, role: Role, end: End) -> Result<Tried, Error> {
        let (started, is_optional) = (Instant::now(), matches!(role, Role::Ordinary | Role::Batch));
        if is_optional && lock(&self.resume_unanswered).is_some_and(|then| started < then) {
            self.stats().not_run += input.counted_cases(&self.runner.task.format);
            return Ok(Tried::default());
        }
        let tried = self.judge(input, self.runner.task.unanswered(input), role, end)?;
        if is_optional && started.elapsed() > SLOW_RUN {
            *lock(&self.resume_unanswered) = Some(started + 10 * started.elapsed());
        }
        Ok(tried)
    }

    fn compare_parts(&self, batch: &Input, end: End) -> Result<Tried, Error> {
        self.in_parts(batch, |part| self.compare(part, Role::Batch, end))
    }

    fn in_parts(
        &self,
        batch: &Input,
        attempt: impl Fn(&Input) -> Result<Tried, Error>,
    ) -> Result<Tried, Error> {
        for part in split(&self.runner.task.format, batch) {
            let tried = attempt(&part)?;
            if tried.found.is_some() {
                return Ok(tried);
            }
        }
        Ok(Tried { found: None, feedback: Feedback { answer: None, was_split: true } })
    }

    fn judge(
        &self,
        input: &Input,
        mut test: TestCase,
        role: Role,
        end: End,
    ) -> Result<Tried, Error> {
        let format = &*self.runner.task.format;
        let (cases, was_answered) = (input.cases(format), test.expected.is_some());
        let mut found = self.runner.run(&mut test)?;
        if let Some(failed) = &found {
            let few = if role == Role::Limit { 1 } else { FEW_CASES };
            if failed.miss.verdict.is_costly() && format.is_open_ended() && cases > few {
                return self.slow_over_many_cases(input, role);
            }
            match self.runner.reference_fault(input, failed)? {
                None => {}
                Some(_) if role == Role::Batch && cases > 1 => {
                    return self.compare_parts(input, end);
                }
                Some(defect) if defect.is_overrun && role != Role::Essential => {
                    (found, test.expected) = (None, None)
                }
                Some(defect) => {
                    return Err(self.runner.task.no_verdict(
                        &failed.test,
                        &failed.miss.outcome.stdout,
                        defect,
                    ));
                }
            }
        }
        let mut stats = self.stats();
        if was_answered && test.expected.is_none() {
            stats.report.unjudged += cases.max(1) as u64;
        }
        stats.ran(format, input, test.expected.as_ref());
        let answer = test.expected.map(|expected| AnswerKind::of(&expected.text));
        Ok(Tried {
            found: found.map(|found| (input.clone(), found)),
            feedback: Feedback { answer, was_split: false },
        })
    }

    /// A program may hang on one case, which is its fault, and is pinned down whatever the time. Or
    /// it may be slow only over more cases than any judge gives, and then it gets fewer.
    fn slow_over_many_cases(&self, input: &Input, role: Role) -> Result<Tried, Error> {
        let cases = input.cases(&self.runner.task.format);
        let (tried, max_cases) = match role {
            Role::Limit => (Tried::default(), cases - 1),
            _ => (self.compare_parts(input, End::NEVER)?, (cases / 32).max(FEW_CASES)),
        };
        let known = &mut self.stats().max_cases;
        *known = Some(known.map_or(max_cases, |known| known.min(max_cases)));
        Ok(tried)
    }

    /// Runs the build with checks, which needs no answer.
    pub(super) fn inspect(&self, input: &Input, role: Role, end: End) -> Result<Tried, Error> {
        if is_too_late(role, end) {
            return Ok(Tried::default());
        }
        let task = self.runner.task;
        let max_cases = self.stats().max_cases.map_or(usize::MAX, |plain| plain / 4 + 1);
        let input = keep_cases(&task.format, input, |case| case < max_cases);
        match task.valid_part(&input)? {
            Some(valid) => {
                // A slow reference may have left the plain build no time for this limit. If that
                // build is slow on it, then the other would run far past the end.
                if role == Role::Limit && task.reference.program().is_some() {
                    let (started, tried) =
                        (Instant::now(), self.run_unanswered(&valid, role, end)?);
                    let expected_end = Instant::now() + 10 * started.elapsed();
                    if tried.found.is_some()
                        || end.deadline().is_some_and(|end| expected_end > end + SLOW_RUN)
                    {
                        return Ok(tried);
                    }
                }
                let found = self.runner.inspect(self.runner.task.unanswered(&valid))?;
                Ok(Tried {
                    found: found.map(|found| (valid.into_owned(), found)),
                    ..Tried::default()
                })
            }
            None if role == Role::Batch && input.cases(&task.format) > 1 => {
                self.in_parts(&input, |part| self.inspect(part, role, end))
            }
            None => Ok(Tried::default()),
        }
    }
}

fn is_too_late(role: Role, end: End) -> bool {
    !matches!(role, Role::Essential | Role::Sample)
        && end.deadline().is_some_and(|end| Instant::now() > end)
}
