//! Puts one input of a search to the evaluation, and counts the result. A batch that cannot be
//! judged whole is split, so that one case spoils only itself.

use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Invalid, Program, Runs, Terms};
use super::question::{Budget, NoAnswer};
use super::scale::Scale;
use super::stats::Stats;
use super::subject::Candidate;
use super::task::Task;
use crate::generate::{Aim, AnswerKind, End, Family, Feedback, Role, Score, split};
use crate::lock;
use crate::report::Verdict;
use bouton_format::{Input, keep_cases, render};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Where a statement does not bound the cases, a limit counts as passed only on this few.
pub(super) const FEW_CASES: usize = 8;
/// After a time-out over many cases, there is at least this long to find one that hangs.
const TIME_TO_PIN_DOWN: Duration = Duration::from_millis(1500);
/// A run without an answer that takes longer than this is followed by a rest, this many times as long.
const SLOW_RUN: Duration = Duration::from_millis(500);
const REST: u32 = 10;
/// How long after the end of a search a run of the build with checks may be expected to end.
const OVERTIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Tried {
    pub(super) found: Option<Counterexample>,
    pub(super) feedback: Feedback,
    pub(super) score: Option<Score>,
}

impl Tried {
    fn with(feedback: Feedback) -> Self {
        Self { feedback, ..Self::default() }
    }
}

/// What an input is tried for, why it was drawn, and when the search ends.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) aim: Aim,
    pub(super) role: Role,
    pub(super) family: Option<&'a Family>,
    pub(super) end: End,
    /// It is part of a batch that passed a limit, so it is run even during a rest.
    pub(super) is_suspect: bool,
}

pub(super) struct Attempts<'a> {
    task: &'a Task<'a>,
    candidate: &'a Candidate<'a>,
    stats: Mutex<Stats>,
    /// A time-out beyond the reference. A wrong answer says more, so the search goes on for one.
    time_out: Mutex<Option<Counterexample>>,
    /// A wrong answer by a checker that has accepted nothing yet. It stands once the checker does.
    unconfirmed: Mutex<Option<Counterexample>>,
    /// Until then, ordinary inputs are not run without an answer, since that shows little.
    resting: Mutex<Option<Instant>>,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(task: &'a Task<'a>, candidate: &'a Candidate<'a>, stats: Stats) -> Self {
        let (time_out, unconfirmed, resting) = Default::default();
        Self { task, candidate, stats: Mutex::new(stats), time_out, unconfirmed, resting }
    }

    pub(super) fn stats(&self) -> MutexGuard<'_, Stats> {
        lock(&self.stats)
    }

    pub(super) fn has_time_out(&self) -> bool {
        lock(&self.time_out).is_some()
    }

    /// A failure that was held back, now that the search is over.
    pub(super) fn take_held(&self) -> Option<Counterexample> {
        self.take_confirmed().or_else(|| lock(&self.time_out).take())
    }

    fn take_confirmed(&self) -> Option<Counterexample> {
        let is_sound = || lock(&self.task.helper_fault).is_none();
        lock(&self.unconfirmed).take_if(|_| self.task.comparison.reads_the_output() && is_sound())
    }

    pub(super) fn attempt(&self, input: &Input, turn: Turn) -> Result<Tried, Error> {
        let (Turn { aim, role, end, .. }, format) = (turn, &*self.task.format);
        if end.excludes(role) || role.is_long() && self.has_time_out() {
            return Ok(self.cut_short(turn));
        }
        let budget = match role {
            Role::Step => return self.only_validate(input),
            Role::Essential => Budget::Ample,
            Role::Sample | Role::Generated => Budget::Full,
            Role::Limit => Budget::FullUnlessOutgrown,
            Role::Ordinary => Budget::Rationed,
            Role::Batch => Budget::ByCase,
            Role::Screened => self.task.budget_to_run(Budget::Rationed),
        };
        let most = self.stats().max_cases.unwrap_or(usize::MAX);
        // The build with checks is several times slower.
        let most = if aim == Aim::Defects { most / 4 + 1 } else { most };
        if input.cases(format) > most {
            let turn = Turn { family: None, ..turn };
            return match aim == Aim::Defects || role.is_long() {
                true => self.attempt(&keep_cases(format, input, |case| case < most), turn),
                false => self.in_parts(input, turn),
            };
        }
        let terms = self.terms(input, turn, budget);
        let is_limit_to_inspect = aim == Aim::Defects && role == Role::Limit;
        if is_limit_to_inspect
            && self.task.reference.program().is_some()
            && !self.task.needs_answer_to_run()
        {
            return self.run_both_builds(input, turn, terms);
        }
        self.act_on_evaluation(input, turn, terms)
    }

    fn only_validate(&self, input: &Input) -> Result<Tried, Error> {
        let objection = self.task.objection(&render(&self.task.format, input), true)?;
        Ok(Tried::with(if objection.is_some() { Feedback::Refused } else { Feedback::Accepted }))
    }

    /// Runs the plain build first, since a slow reference may have left it no time for this input at
    /// the limits. If the plain build is slow, the build with checks is skipped, since it would run
    /// far past the end of the search.
    fn run_both_builds(&self, input: &Input, turn: Turn, terms: Terms) -> Result<Tried, Error> {
        let (started, program) = (Instant::now(), Program::Plain(self.candidate));
        match self.task.evaluate(input, Terms { program, ..terms })? {
            Evaluation::Failed(found) => return self.failed(*found, turn),
            Evaluation::Unanswered(_, Some(run)) => {
                self.stats().ran(&self.task.format, input);
                self.stats().time(&self.task.format, input, turn.family, &run);
            }
            Evaluation::Invalid(Invalid::Refused(_)) => return Ok(Tried::with(Feedback::Refused)),
            _ => return Ok(Tried::default()),
        }
        let expected_end = Instant::now() + 10 * started.elapsed();
        if turn.end.deadline().is_some_and(|end| expected_end > end + OVERTIME) {
            return Ok(Tried::default());
        }
        self.act_on_evaluation(input, turn, terms)
    }

    fn terms(&self, input: &Input, turn: Turn, budget: Budget) -> Terms<'_> {
        let Turn { aim, role, end, is_suspect, .. } = turn;
        let (program, budget) = match self.candidate.inspector.filter(|_| aim == Aim::Defects) {
            Some(checks) => (Program::Checked(checks), self.task.budget_to_run(budget)),
            None => (Program::Plain(self.candidate), budget),
        };
        // One time-out is enough, though a tiny input may still show that the reference shares it.
        let would_add_nothing =
            self.has_time_out() && !Scale::of(&self.task.format, input).is_tiny();
        let is_resting = budget <= Budget::Rationed
            && !is_suspect
            && role != Role::Screened
            && lock(&self.resting).is_some_and(|until| Instant::now() < until);
        let must_be_answered = role == Role::Essential || self.task.reference.is_oracle();
        // The costs of warm and of cold runs cannot be ranked together.
        let runs = if role == Role::Screened { Runs::Cold } else { Runs::WarmThenCold };
        Terms {
            deadline: end.deadline().filter(|_| role != Role::Essential),
            needs_answer: aim == Aim::WrongAnswers
                && self.task.reference.gives_answers()
                && (must_be_answered || would_add_nothing || is_resting),
            ..Terms::new(program, budget, runs)
        }
    }

    /// Counts the evaluation, or tries the input again in parts.
    fn act_on_evaluation(&self, input: &Input, turn: Turn, terms: Terms) -> Result<Tried, Error> {
        let (task, format) = (self.task, &*self.task.format);
        let is_batch = turn.role == Role::Batch && input.cases(format) > 1;
        let started = Instant::now();
        let evaluation = match task.evaluate(input, terms) {
            // A single case would show the helper's fault more plainly.
            Err(error) if is_batch && error.input().is_some() => {
                let parts = self.in_parts(input, turn)?;
                return match error {
                    // A checker may break on a batch only for its length.
                    Error::Helper { .. } => Ok(parts),
                    Error::Reference { .. } if parts.found.is_some() => Ok(parts),
                    _ => Err(error),
                };
            }
            evaluation => evaluation?,
        };
        if matches!(evaluation, Evaluation::Unanswered(NoAnswer::OnlyFor(..), Some(_)))
            && terms.budget <= Budget::Rationed
            && started.elapsed() > SLOW_RUN
        {
            *lock(&self.resting) = Some(started + REST * started.elapsed());
        }
        if let Some(is_usable) = evaluation.usable_cases() {
            let part = |wanted| keep_cases(format, input, |case| is_usable[case] == wanted);
            let tried = self.attempt(&part(true), turn)?;
            let has_rest = tried.found.is_none() && !matches!(evaluation, Evaluation::Invalid(_));
            return if has_rest { self.attempt(&part(false), turn) } else { Ok(tried) };
        }
        match evaluation {
            Evaluation::Failed(found) => self.failed(*found, turn),
            Evaluation::Invalid(_) | Evaluation::Unanswered(NoAnswer::Failed(_), _) if is_batch => {
                self.in_parts(input, turn)
            }
            Evaluation::Unanswered(NoAnswer::Failed(error), _) if turn.role == Role::Essential => {
                Err(error)
            }
            Evaluation::Unanswered(NoAnswer::TooLate, _) if turn.end.excludes(turn.role) => {
                Ok(self.cut_short(turn))
            }
            // A sample is run after the end too, though without an answer.
            Evaluation::Unanswered(NoAnswer::TooLate, _) => {
                self.act_on_evaluation(input, turn, Terms { budget: Budget::Nothing, ..terms })
            }
            _ => Ok(Tried {
                found: self.take_confirmed(),
                ..self.count(input, turn, terms, &evaluation)
            }),
        }
    }

    /// A screened input is no case of the search, since its answer was never wanted.
    fn count(&self, input: &Input, turn: Turn, terms: Terms, evaluation: &Evaluation) -> Tried {
        let (format, run) = (&*self.task.format, evaluation.survived_run());
        let mut stats = self.stats();
        if turn.role != Role::Screened {
            stats.record(format, input, terms.program, evaluation);
        } else if run.is_some() {
            stats.ran(format, input);
        }
        if let Some(run) = run {
            stats.time(format, input, turn.family, run);
        }
        drop(stats);
        let own = run.map(|run| AnswerKind::of(&String::from_utf8_lossy(&run.outcome.stdout)));
        let feedback = match (evaluation, own) {
            (Evaluation::Invalid(Invalid::Refused(_)), _) => Feedback::Refused,
            _ if turn.aim == Aim::Defects => Feedback::None,
            // With no right answers, it is the program's own that guide the search.
            (_, Some(own)) if !self.task.reference.gives_answers() => Feedback::Answer(own),
            (Evaluation::Passed(expected, _), _) => {
                Feedback::Answer(AnswerKind::of(&expected.text))
            }
            (Evaluation::Unanswered(..), _) => Feedback::NoAnswer,
            _ => Feedback::None,
        };
        let score =
            run.zip(own).map(|(run, own)| Score { usage: run.usage, farthest: own.farthest() });
        Tried { found: None, feedback, score }
    }

    fn failed(&self, mut found: Counterexample, turn: Turn) -> Result<Tried, Error> {
        let (task, format) = (self.task, &*self.task.format);
        let (cases, is_long) = (found.input.cases(format), turn.role.is_long());
        let is_over_limit = found.verdict.is_costly()
            || found.verdict == Verdict::OutputLimit && !task.reference.gives_answers();
        // That may be only because no judge gives so many cases, or else one of them is to blame.
        if is_over_limit && format.is_open_ended() && is_long && cases > 1 {
            self.stats().limit_cases(cases - 1);
            return self.attempt(
                &keep_cases(format, &found.input, |case| case == 0),
                Turn { family: None, ..turn },
            );
        } else if is_over_limit && format.is_open_ended() && cases > FEW_CASES {
            self.stats().limit_cases(FEW_CASES.max(cases / 32));
            let end = turn.end.at_least(TIME_TO_PIN_DOWN);
            let tried = self.in_parts(&found.input, Turn { end, is_suspect: true, ..turn });
            self.stats().may_hang |= end.excludes(Role::Batch);
            return tried;
        }
        found.family = turn.family.cloned();
        if turn.role == Role::Screened {
            task.add_answer(&mut found, Budget::Rationed)?;
        }
        self.stats().record_failure(format, &found);
        let is_beyond = found.expected.is_none() && task.reference.program().is_some();
        let held = match found.verdict {
            Verdict::TimeLimit if is_beyond => &self.time_out,
            Verdict::WrongAnswer if !task.comparison.reads_the_output() => &self.unconfirmed,
            _ => return Ok(Tried { found: Some(found), ..Tried::default() }),
        };
        lock(held).get_or_insert(found);
        Ok(Tried::with(Feedback::NoAnswer))
    }

    fn cut_short(&self, turn: Turn) -> Tried {
        self.stats().was_cut_short |= turn.aim == Aim::WrongAnswers;
        Tried::default()
    }

    fn in_parts(&self, batch: &Input, turn: Turn) -> Result<Tried, Error> {
        for part in split(&self.task.format, batch) {
            let tried = self.attempt(&part, Turn { role: Role::Batch, family: None, ..turn })?;
            if tried.found.is_some() {
                return Ok(tried);
            }
        }
        Ok(Tried::with(Feedback::WasSplit))
    }
}
