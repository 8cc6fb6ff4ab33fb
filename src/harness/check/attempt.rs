//! Tries one input of a search: the validator, the reference, the program, and the comparison. A
//! batch that any of them has trouble with is split, so that one case spoils only itself.

use super::answers::{Answered, TestCase};
use super::runner::{Counterexample, Runner};
use super::stats::Stats;
use super::task::Error;
use super::workers::lock;
use crate::harness::format::{Input, keep_cases};
use crate::harness::generate::{Aim, AnswerKind, End, Feedback, Role, split};
use crate::harness::report::Verdict;
use std::sync::{Mutex, MutexGuard};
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

/// Why an input was not judged whole.
enum Trouble {
    Refused,
    /// The reference crashed, was too slow, or has outgrown its arrays.
    NoAnswer,
    /// It is at fault in a way that must be told.
    NoVerdict(Error),
    /// The program passed a limit, perhaps only because no judge gives so many cases.
    Slow,
    /// It has been slow over fewer cases than these.
    TooManyCases,
    Fatal(Error),
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

pub(super) struct Attempts<'a> {
    runner: &'a Runner<'a>,
    stats: Mutex<Stats>,
    /// Until then, only limits and samples are run without an answer.
    resting: Mutex<Option<Instant>>,
    /// A time-out beyond the reference. A wrong answer says more, so the search goes on for one.
    time_out: Mutex<Found>,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(runner: &'a Runner<'a>) -> Self {
        let (stats, resting, time_out) = Default::default();
        Self { runner, stats, resting, time_out }
    }

    pub(super) fn stats(&self) -> MutexGuard<'_, Stats> {
        lock(&self.stats)
    }

    pub(super) fn time_out(&self) -> MutexGuard<'_, Found> {
        lock(&self.time_out)
    }

    pub(super) fn attempt(
        &self,
        aim: Aim,
        input: &Input,
        role: Role,
        end: End,
    ) -> Result<Tried, Error> {
        if end.excludes(role) || role == Role::Limit && self.time_out().is_some() {
            self.stats().was_cut_short |= aim == Aim::WrongAnswers;
            return Ok(Tried::default());
        }
        let whole = match aim {
            Aim::WrongAnswers => self.compare(input, role, end),
            Aim::Overflows => self.inspect(input, role, end),
        };
        whole.or_else(|trouble| self.deal_with(trouble, aim, input, role, end))
    }

    fn deal_with(
        &self,
        trouble: Trouble,
        aim: Aim,
        input: &Input,
        role: Role,
        end: End,
    ) -> Result<Tried, Error> {
        let format = &*self.runner.task.format;
        match trouble {
            Trouble::Fatal(error) => Err(error),
            Trouble::Slow | Trouble::TooManyCases if role == Role::Limit => Ok(Tried::default()),
            // It may as well hang on one case. That is its fault, and is worth any time to find.
            Trouble::Slow => self.in_parts(aim, input, End::NEVER),
            Trouble::TooManyCases => self.in_parts(aim, input, end),
            _ if role == Role::Batch && input.cases(format) > 1 => self.in_parts(aim, input, end),
            Trouble::NoVerdict(error) => Err(error),
            Trouble::NoAnswer => self
                .without_answer(input, input.counted_cases(format), role, end)
                .or_else(|trouble| self.deal_with(trouble, aim, input, role, end)),
            Trouble::Refused => {
                if aim == Aim::WrongAnswers {
                    self.stats().refused(format, input);
                }
                Ok(Tried::default())
            }
        }
    }

    fn in_parts(&self, aim: Aim, batch: &Input, end: End) -> Result<Tried, Error> {
        for part in split(&self.runner.task.format, batch) {
            let tried = self.attempt(aim, &part, Role::Batch, end)?;
            if tried.found.is_some() {
                return Ok(tried);
            }
        }
        Ok(Tried { found: None, feedback: Feedback::WasSplit })
    }

    fn compare(&self, input: &Input, role: Role, end: End) -> Result<Tried, Trouble> {
        let (task, format) = (self.runner.task, &*self.runner.task.format);
        if self.stats().max_cases.is_some_and(|most| input.cases(format) > most) {
            return Err(Trouble::TooManyCases);
        }
        let input = task.valid_part(input)?.ok_or(Trouble::Refused)?;
        let deadline = end.deadline().filter(|_| role != Role::Essential);
        let (tried, answered) = match task.answered_part(&input, role, deadline)? {
            Answered::Part(part, test) => {
                (self.judge(&part, test, role)?, part.counted_cases(format))
            }
            Answered::Nothing => (Tried::default(), 0),
            Answered::Failed(error) if role == Role::Essential => {
                return Err(Trouble::NoVerdict(error));
            }
            Answered::Failed(_) => return Err(Trouble::NoAnswer),
        };
        match input.counted_cases(format) - answered {
            left_out @ 1.. if tried.found.is_none() => {
                self.without_answer(&input, left_out, role, end)
            }
            _ => Ok(tried),
        }
    }

    /// A crash or a passed limit shows without an answer, unless it is an oracle that has none.
    fn without_answer(
        &self,
        input: &Input,
        unjudged: u64,
        role: Role,
        end: End,
    ) -> Result<Tried, Trouble> {
        let is_worth_a_run = self.runner.task.reference.program().is_some()
            && !end.excludes(role)
            && self.time_out().is_none()
            && (!role.is_optional()
                || lock(&self.resting).is_none_or(|until| until < Instant::now()));
        let tried = if is_worth_a_run { self.run_alone(input, role)? } else { Tried::default() };
        let mut stats = self.stats();
        stats.report.unjudged += unjudged;
        stats.not_run += if is_worth_a_run { 0 } else { unjudged };
        Ok(tried)
    }

    /// That shows little, so a slow run is followed by a long rest.
    fn run_alone(&self, input: &Input, role: Role) -> Result<Tried, Trouble> {
        let started = Instant::now();
        let mut tried = self.judge(input, self.runner.task.unanswered(input), role)?;
        if role.is_optional() && started.elapsed() > SLOW_RUN {
            *lock(&self.resting) = Some(started + 10 * started.elapsed());
        }
        if let Some(slow) =
            tried.found.take_if(|(_, found)| found.miss.verdict == Verdict::TimeLimit)
        {
            self.time_out().get_or_insert(slow);
        }
        Ok(tried)
    }

    fn judge(&self, input: &Input, mut test: TestCase, role: Role) -> Result<Tried, Trouble> {
        let (task, format) = (self.runner.task, &*self.runner.task.format);
        let (cases, was_answered) = (input.cases(format), test.expected.is_some());
        let found = self.runner.run(&mut test)?;
        if let Some(found) = &found {
            let few = if role == Role::Limit { 1 } else { FEW_CASES };
            if found.miss.verdict.is_costly() && format.is_open_ended() && cases > few {
                self.stats().limit_cases(if few == 1 { cases - 1 } else { few.max(cases / 32) });
                return Err(Trouble::Slow);
            }
            if let Some(defect) = self.runner.reference_fault(input, found)? {
                return Err(match defect.is_overrun && role != Role::Essential {
                    true => Trouble::NoAnswer,
                    false => Trouble::NoVerdict(task.no_verdict(
                        &test,
                        &found.miss.outcome.stdout,
                        defect,
                    )),
                });
            }
        }
        let mut stats = self.stats();
        // A cold run has overruled a warm one of the reference or the validator.
        if was_answered && test.expected.is_none() {
            stats.report.unjudged += input.counted_cases(format);
        }
        stats.ran(format, input, test.expected.as_ref());
        let answer = test.expected.map(|expected| AnswerKind::of(&expected.text));
        let feedback = answer.map_or(Feedback::NoAnswer, Feedback::Answer);
        Ok(Tried { found: found.map(|found| (input.clone(), found)), feedback })
    }

    /// Runs the build with checks, which needs no answer, and is several times slower.
    fn inspect(&self, input: &Input, role: Role, end: End) -> Result<Tried, Trouble> {
        let task = self.runner.task;
        let most = self.stats().max_cases.map_or(usize::MAX, |plain| plain / 4 + 1);
        let input = keep_cases(&task.format, input, |case| case < most);
        let input = task.valid_part(&input)?.ok_or(Trouble::Refused)?;
        // A slow reference may have left the plain build no time for this limit. If that build is
        // slow on it, then the other would run far past the end.
        if role == Role::Limit && task.reference.program().is_some() {
            let (started, tried) = (Instant::now(), self.run_alone(&input, role)?);
            let expected_end = Instant::now() + 10 * started.elapsed();
            if tried.found.is_some()
                || end.deadline().is_some_and(|end| expected_end > end + SLOW_RUN)
            {
                return Ok(tried);
            }
        }
        let found = self.runner.inspect(task.unanswered(&input))?;
        Ok(Tried { found: found.map(|found| (input.into_owned(), found)), ..Tried::default() })
    }
}
