//! Tries one input of a search: the validator, the reference, the program, and the comparison. A
//! batch that any of them has trouble with is split, so that one case spoils only itself.

use super::answers::{Answered, TestCase};
use super::evaluate::{Counterexample, Runner};
use super::stats::Stats;
use super::task::Error;
use super::workers::lock;
use crate::generate::{Aim, AnswerKind, End, Feedback, Role, split};
use crate::report::Verdict;
use bouton_format::{Input, keep_cases};
use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Where a statement does not bound the cases, a limit counts as passed only on this few.
pub(super) const FEW_CASES: usize = 8;
const SLOW_RUN: Duration = Duration::from_millis(500);
/// After a time-out over many cases, there is at least this long to find one that hangs.
const TIME_TO_PIN_DOWN: Duration = Duration::from_millis(1500);

pub(super) type Found = Option<(Input, Counterexample)>;

#[derive(Default)]
pub(super) struct Tried {
    pub(super) found: Found,
    pub(super) feedback: Feedback,
}

/// What an input is tried for, what it is to the reference, and how long there is.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) aim: Aim,
    pub(super) role: Role,
    pub(super) end: End,
    /// It is part of a batch that passed a limit, so it is run even if it has no answer.
    pub(super) is_suspect: bool,
}

/// Why an input was not judged whole.
enum Trouble {
    Refused,
    /// Its answer breaks a constraint of the format.
    Excluded,
    /// The reference crashed, was too slow, or has outgrown its arrays.
    NoAnswer,
    /// It is at fault in a way that must be told.
    NoVerdict(Error),
    /// The program passed a limit, perhaps only because no judge gives so many cases.
    OverLimit,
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
    pub(super) fn new(runner: &'a Runner<'a>, stats: Stats) -> Self {
        let (resting, time_out) = Default::default();
        Self { runner, stats: Mutex::new(stats), resting, time_out }
    }

    pub(super) fn stats(&self) -> MutexGuard<'_, Stats> {
        lock(&self.stats)
    }

    pub(super) fn time_out(&self) -> MutexGuard<'_, Found> {
        lock(&self.time_out)
    }

    pub(super) fn attempt(&self, input: &Input, terms: Terms) -> Result<Tried, Error> {
        let (Terms { aim, role, end, .. }, format) = (terms, &*self.runner.task.format);
        if end.excludes(role) || role == Role::Limit && self.time_out().is_some() {
            self.stats().was_cut_short |= aim == Aim::WrongAnswers;
            return Ok(Tried::default());
        }
        let most = self.stats().max_cases.unwrap_or(usize::MAX);
        // The build with checks is several times slower.
        let most = if aim == Aim::Defects { most / 4 + 1 } else { most };
        if input.cases(format) > most {
            return match aim == Aim::Defects || role == Role::Limit {
                true => self.attempt(&keep_cases(format, input, |case| case < most), terms),
                false => self.in_parts(input, terms),
            };
        }
        let whole = match aim {
            Aim::WrongAnswers => self.compare(input, terms),
            Aim::Defects => self.inspect(input, terms),
        };
        whole.or_else(|trouble| self.deal_with(trouble, input, terms))
    }

    fn deal_with(&self, trouble: Trouble, input: &Input, terms: Terms) -> Result<Tried, Error> {
        let (Terms { aim, role, end, .. }, format) = (terms, &*self.runner.task.format);
        match trouble {
            Trouble::Fatal(error) => Err(error),
            Trouble::OverLimit if role == Role::Limit => Ok(Tried::default()),
            // It may as well hang on one case, which is its fault.
            Trouble::OverLimit => {
                let end = end.at_least(TIME_TO_PIN_DOWN);
                let tried = self.in_parts(input, Terms { end, is_suspect: true, ..terms });
                self.stats().may_hang |= end.excludes(Role::Batch);
                tried
            }
            _ if role == Role::Batch && input.cases(format) > 1 => self.in_parts(input, terms),
            Trouble::NoVerdict(error) => Err(error),
            Trouble::NoAnswer => self
                .without_answer(input, input.counted_cases(format), terms)
                .or_else(|trouble| self.deal_with(trouble, input, terms)),
            Trouble::Refused | Trouble::Excluded if aim == Aim::Defects => Ok(Tried::default()),
            Trouble::Refused => {
                self.stats().refused(format, input);
                Ok(Tried::default())
            }
            Trouble::Excluded => {
                self.stats().excluded += input.counted_cases(format);
                Ok(Tried::default())
            }
        }
    }

    fn in_parts(&self, batch: &Input, terms: Terms) -> Result<Tried, Error> {
        for part in split(&self.runner.task.format, batch) {
            let tried = self.attempt(&part, Terms { role: Role::Batch, ..terms })?;
            if tried.found.is_some() {
                return Ok(tried);
            }
        }
        Ok(Tried { found: None, feedback: Feedback::WasSplit })
    }

    fn compare(&self, input: &Input, terms: Terms) -> Result<Tried, Trouble> {
        let (task, role) = (self.runner.task, terms.role);
        let input = task.valid_part(input)?.ok_or(Trouble::Refused)?;
        let deadline = terms.end.deadline().filter(|_| role != Role::Essential);
        let (tried, answered) = match task.answered_part(&input, role, deadline)? {
            Answered::Part(_, test) if task.unmet_answer_rule(&test).is_some() => {
                return Err(Trouble::Excluded);
            }
            Answered::Part(part, test) => {
                (self.judge(&part, test, role)?, part.counted_cases(&task.format))
            }
            Answered::Nothing if terms.end.excludes(role) => {
                self.stats().was_cut_short = true;
                return Ok(Tried::default());
            }
            Answered::Nothing => (Tried::default(), 0),
            Answered::Failed(error) if role == Role::Essential => {
                return Err(Trouble::NoVerdict(error));
            }
            Answered::Failed(_) => return Err(Trouble::NoAnswer),
        };
        match input.counted_cases(&task.format) - answered {
            left_out @ 1.. if tried.found.is_none() => self.without_answer(&input, left_out, terms),
            _ => Ok(tried),
        }
    }

    /// A crash or a passed limit shows without an answer. That is worth little time, so a slow run
    /// is followed by a long rest. What is beyond an oracle is never run.
    fn without_answer(&self, input: &Input, cases: u64, terms: Terms) -> Result<Tried, Trouble> {
        let (task, role, started) = (self.runner.task, terms.role, Instant::now());
        let is_resting = role.is_optional()
            && !terms.is_suspect
            && lock(&self.resting).is_some_and(|until| started < until);
        let is_too_late = terms.end.excludes(role) || self.time_out().is_some();
        let may_run = task.reference.program().is_some() && !task.format.constrains_the_answer();
        if is_resting || is_too_late || !may_run {
            self.stats().unjudged(input, cases, false);
            return Ok(Tried { found: None, feedback: Feedback::NoAnswer });
        }
        let mut tried = self.judge(input, task.unanswered(input), role)?;
        self.stats().unjudged(input, cases, true);
        if role.is_optional() && started.elapsed() > SLOW_RUN {
            *lock(&self.resting) = Some(started + 10 * started.elapsed());
        }
        if let Some(slow) = tried.found.take_if(|(_, found)| found.miss.outcome.timed_out()) {
            self.time_out().get_or_insert(slow);
        }
        Ok(tried)
    }

    fn judge(&self, input: &Input, mut test: TestCase, role: Role) -> Result<Tried, Trouble> {
        let (task, format) = (self.runner.task, &*self.runner.task.format);
        let (cases, was_answered) = (input.cases(format), test.expected.is_some());
        // With no right answers, it is the program's own that guide the search.
        let (has_answers, mut own_answer) = (task.reference.gives_answers(), None);
        let found = self.runner.run_showing(&mut test, |printed| {
            own_answer = (!has_answers).then(|| AnswerKind::of(&String::from_utf8_lossy(printed)));
        })?;
        if let Some(found) = &found {
            let few = if role == Role::Limit { 1 } else { FEW_CASES };
            let is_over_limit = found.miss.verdict.is_costly()
                || found.miss.verdict == Verdict::OutputLimit && !has_answers;
            if is_over_limit && format.is_open_ended() && cases > few {
                self.stats().limit_cases(if few == 1 { cases - 1 } else { few.max(cases / 32) });
                return Err(Trouble::OverLimit);
            }
            if let Some(defect) = self.runner.reference_fault(input, found)? {
                if defect.is_overrun && role != Role::Essential {
                    return Err(Trouble::NoAnswer);
                }
                let yours = &found.miss.outcome.stdout;
                return Err(Trouble::NoVerdict(task.no_verdict(&test, yours, defect)));
            }
        }
        let mut stats = self.stats();
        // A cold run may have overruled a warm one of the reference or the validator.
        if (was_answered || !has_answers) && test.expected.is_none() {
            stats.unjudged(input, input.counted_cases(format), true);
        }
        stats.ran(format, input, test.expected.as_ref());
        let answer = own_answer.or(test.expected.map(|expected| AnswerKind::of(&expected.text)));
        let feedback = answer.map_or(Feedback::NoAnswer, Feedback::Answer);
        Ok(Tried { found: found.map(|found| (input.clone(), found)), feedback })
    }

    /// Runs the build with checks, which needs an answer only to know that the input counts.
    fn inspect(&self, input: &Input, terms: Terms) -> Result<Tried, Trouble> {
        let (task, Terms { role, end, .. }) = (self.runner.task, terms);
        let input = task.valid_part(input)?.ok_or(Trouble::Refused)?;
        let (input, test) = if task.format.constrains_the_answer() {
            match task.answered_part(&input, role, end.deadline())? {
                Answered::Part(_, test) if task.unmet_answer_rule(&test).is_some() => {
                    return Err(Trouble::Excluded);
                }
                Answered::Part(part, test) => (part, test),
                Answered::Nothing | Answered::Failed(_) => return Ok(Tried::default()),
            }
        } else {
            (Cow::Borrowed(&*input), task.unanswered(&input))
        };
        // A slow reference may have left the plain build no time for this limit. If that build is
        // slow on it, then the other would run far past the end.
        if role == Role::Limit && task.reference.program().is_some() && test.expected.is_none() {
            let started = Instant::now();
            let tried = self.judge(&input, test.clone(), role)?;
            let expected_end = Instant::now() + 10 * started.elapsed();
            if tried.found.is_some()
                || end.deadline().is_some_and(|end| expected_end > end + SLOW_RUN)
            {
                return Ok(tried);
            }
        }
        let found = self.runner.inspect(test)?;
        self.stats().inspected(&task.format, &input);
        Ok(Tried { found: found.map(|found| (input.into_owned(), found)), ..Tried::default() })
    }
}
