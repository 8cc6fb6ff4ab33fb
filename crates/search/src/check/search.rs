//! The search, as one loop: draw an input, try it, and learn from what came of it.

use super::attempt::{Attempts, Tried, Turn};
use super::diagnose::diagnose;
use super::earned::conclude;
use super::error::Error;
use super::evaluation::Counterexample;
use super::generated::Generated;
use super::leniency::Margin;
use super::options::{Options, Progress};
use super::replay::Replay;
use super::stats::Stats;
use super::subject::Candidate;
use super::task::Task;
use super::workers::Workers;
use crate::generate::{Aim, Clock, Drawn, End, Made, Role, Sources};
use crate::lock;
use crate::report::{Failure, Report};
use bouton_format::{Input, MAX_VALUES};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(25);
/// The last part of the time goes to the build with checks, if there is one.
const INSPECTION_SHARE: f64 = 0.2;
const LEAST_INSPECTION: Duration = Duration::from_millis(1200);
/// Where the jobs must not matter, this many inputs are under way, whatever their number.
const UNDER_WAY: usize = 32;
/// Otherwise inputs are made this far ahead, so that no job waits while a batch is made.
const LEAD: Duration = Duration::from_millis(150);
const TIME_FOR_SHORTER: Duration = Duration::from_secs(2);
const TIME_FOR_CLEARER: Duration = Duration::from_secs(1);
const TIME_WITHOUT_HELPER: Duration = Duration::from_secs(2);
const UNANSWERED_AT_FIRST: u64 = 12;

type Found = Option<Counterexample>;

/// Looks for an input on which the program fails, and shrinks it.
pub fn search(task: &Task, candidate: &Candidate, options: &Options) -> Result<Report, Error> {
    let clock = if task.reference.is_oracle() { Clock::Counted } else { Clock::Measured };
    search_by(clock, task, candidate, options)
}

/// The same, by this clock.
pub fn search_by(
    clock: Clock,
    task: &Task,
    candidate: &Candidate,
    options: &Options,
) -> Result<Report, Error> {
    task.ensure_answer_rules_can_be_checked()?;
    let mut replay = Replay::new(task, candidate);
    for sample in task.format.samples.iter().filter(|sample| sample.answer.is_some()) {
        if task.objection(&sample.input, false)?.is_none()
            && let Some(failure) = replay.judge(sample, true)?
        {
            return replay.finish(Some(failure));
        }
    }
    task.try_validator()?;
    let attempts = &Attempts::new(task, candidate, replay.stats);
    let search = |time| {
        let (generated, started) = (Generated::new(task, options.seed), Instant::now());
        Search { task, candidate, attempts, generated, options, clock, time, started }.run()
    };
    let time = options.duration.unwrap_or(DEFAULT_TIME);
    if lock(&task.helper_fault).is_none() {
        match search(time) {
            Ok((stats, failure)) => return conclude(task, stats, failure),
            Err(error) => task.distrust(error)?,
        }
    }
    // A helper is at fault, but a crash or a time-out would not depend on it.
    let (stats, failure) = search(time.min(TIME_WITHOUT_HELPER)).unwrap_or_default();
    conclude(task, stats, failure)
}

struct Search<'a> {
    task: &'a Task<'a>,
    candidate: &'a Candidate<'a>,
    attempts: &'a Attempts<'a>,
    generated: Generated<'a>,
    options: &'a Options<'a>,
    clock: Clock,
    time: Duration,
    started: Instant,
}

impl<'a> Search<'a> {
    fn run(self) -> Result<(Stats, Option<Failure>), Error> {
        let mut sources = self.sources(Aim::WrongAnswers, self.options.seed);
        let mut failure = None;
        while failure.is_none()
            && let Some(found) = self.compare_then_inspect(&mut sources)?
        {
            failure = self.report_on(found, &mut sources)?;
        }
        let drew_every_input = sources.is_exhaustive() && !self.attempts.stats().was_cut_short;
        let take_stats = || std::mem::take(&mut *self.attempts.stats());
        let complete_stats = drew_every_input.then(take_stats);

        if failure.is_none() {
            failure = self.repeat_until_the_end(&mut sources)?;
        }
        if let (None, Some(found)) = (&failure, self.attempts.take_held()) {
            failure = self.report_on(found, &mut sources)?;
        }
        let mut stats = complete_stats.unwrap_or_else(take_stats);
        if failure.is_none() {
            stats.report.gaps = self.generated.gaps()?;
            stats.report.is_exhaustive = drew_every_input && stats.not_run == 0;
        }
        stats.report.runs = self.candidate.runs.load(Relaxed);
        (stats.report.is_search, stats.report.is_unbounded) =
            (true, self.task.format.is_free_text());
        Ok((stats, failure))
    }

    /// If a duration outlasts the inputs, those that come again can still show a flaky program.
    fn repeat_until_the_end(&self, sources: &mut Sources<'a>) -> Result<Option<Failure>, Error> {
        let may_repeat = self.options.duration.is_some() && !self.task.format.is_free_text();
        let mut seed = self.options.seed;
        while may_repeat && sources.is_dry() && self.started.elapsed() < self.time {
            seed = seed.wrapping_add(1);
            *sources = self.sources(Aim::WrongAnswers, seed);
            if let Some(found) = self.explore(sources, self.end(1.0))?
                && let Some(failure) = self.report_on(found, sources)?
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn sources(&self, aim: Aim, seed: u64) -> Sources<'a> {
        let time = self.time.mul_f64(if aim == Aim::Defects { INSPECTION_SHARE } else { 1.0 });
        let (constants, has_users) =
            (&self.candidate.constants, self.task.users_generator.is_some());
        Sources::new(aim, self.task.generator(), constants, has_users, seed, self.clock, time)
    }

    fn report_on(
        &self,
        found: Counterexample,
        sources: &mut Sources,
    ) -> Result<Option<Failure>, Error> {
        self.announce(1.0, true);
        let found_at = found.found_at;
        let found = self.clearest(found, sources);
        let found = if self.task.format.is_free_text() { self.shortest(found) } else { found };
        let generator_seed = self.generated.seed_of(&found.input);
        let failure = diagnose(self.task, self.candidate, found, true)?;
        Ok(failure.map(|failure| Failure { generator_seed, found_at, ..failure }))
    }

    /// An error near the tolerance looks like rounding, so the search goes on a little for a clear one.
    fn clearest(&self, mut best: Counterexample, sources: &mut Sources) -> Counterexample {
        let end = End::At(Instant::now() + TIME_FOR_CLEARER.min(self.time));
        while best.margin(self.task) < Margin::Clear
            && let Ok(Some(other)) = self.explore_until(sources, end, end)
        {
            if other.verdict == best.verdict && other.margin(self.task) > best.margin(self.task) {
                best = other;
            }
        }
        best
    }

    /// With no format to shrink by, the generator gets a little longer to print a shorter input
    /// that fails. Trouble on the way must not cost the failure at hand.
    fn shortest(&self, mut best: Counterexample) -> Counterexample {
        let aim = if best.needs_checks { Aim::Defects } else { Aim::WrongAnswers };
        let mut sources = self.sources(aim, self.options.seed);
        let end = End::At(Instant::now() + TIME_FOR_SHORTER.min(self.time));
        loop {
            self.generated.want_shorter_than(&best.input);
            match self.explore_until(&mut sources, end, end) {
                Ok(Some(shorter)) if shorter.margin(self.task) < best.margin(self.task) => {}
                Ok(Some(shorter)) => best = shorter,
                Ok(None) | Err(_) => return best,
            }
        }
    }

    fn compare_then_inspect(&self, sources: &mut Sources) -> Result<Found, Error> {
        let end = self.end(1.0 - INSPECTION_SHARE);
        let mut found = self.explore(sources, end)?;
        if let (None, Some(mut again)) = (&found, sources.second_tries()) {
            found = self.explore(&mut again, end)?;
        }
        if found.is_some() {
            return Ok(found);
        }
        let before_the_wait = Instant::now();
        if self.attempts.has_time_out() || self.candidate.checks().is_none() {
            return self.explore(sources, self.end(1.0));
        }
        let mut for_checks = self.sources(Aim::Defects, self.options.seed);
        for_checks.pool = sources.pool.clone();
        self.explore(&mut for_checks, self.end_of_inspection(before_the_wait))
    }

    fn explore(&self, sources: &mut Sources, end: End) -> Result<Found, Error> {
        // An input does not come twice, so only the end of the whole search may drop its comparison.
        let deadline = if sources.aim == Aim::WrongAnswers { self.end(1.0) } else { end };
        self.explore_until(sources, end, deadline)
    }

    /// Draws inputs until `end`. Those that were started before a failing one are finished, and the
    /// earliest failure wins.
    fn explore_until(
        &self,
        sources: &mut Sources,
        end: End,
        deadline: End,
    ) -> Result<Found, Error> {
        let (first_failure, aim) = (AtomicUsize::new(usize::MAX), sources.aim);
        let work = |number: usize, (mut drawn, seed): (Drawn, Option<u32>)| {
            let (started, is_wanted) = (Instant::now(), number < first_failure.load(Relaxed));
            let Made { input, role, family, .. } = &mut drawn.made;
            let turn = Turn {
                aim,
                role: *role,
                family: family.as_ref(),
                end: deadline,
                is_suspect: false,
            };
            let tried =
                if is_wanted { self.attempt(input, seed, turn) } else { Ok(Tried::default()) };
            if !matches!(tried, Ok(Tried { found: None, .. })) {
                first_failure.fetch_min(number, Relaxed);
            }
            (drawn, tried, started.elapsed())
        };
        let (jobs, is_counted) = (self.options.jobs.max(1), self.clock == Clock::Counted);
        let most_under_way = |pace: Duration| match self.clock {
            Clock::Counted => UNDER_WAY,
            Clock::Measured => (LEAD.div_duration_f64(pace) as usize).min(UNDER_WAY).max(2 * jobs),
        };
        thread::scope(|scope| {
            let mut workers = Workers::spawn(scope, jobs, is_counted, &work)?;
            // The pace is that of the slowest recent run.
            let (mut found, mut weight, mut pace) = (Ok(None), 0, LEAD);
            loop {
                while first_failure.load(Relaxed) == usize::MAX
                    && workers.unfinished() < most_under_way(pace)
                    && weight < MAX_VALUES / 4
                    && let Some(drawn) = sources.draw(end)
                {
                    weight += drawn.made.input.weight();
                    let seed =
                        (drawn.made.role == Role::Generated).then(|| self.generated.next_seed());
                    workers.start((drawn, seed));
                }
                let Some((number, (drawn, tried, time))) = workers.finish() else { return found };
                if drawn.made.role != Role::Generated {
                    weight -= drawn.made.input.weight();
                } else if self.is_generator_useless() {
                    sources.drop_users_generator();
                }
                if self.attempts.has_time_out() {
                    sources.drop_worst_cases();
                }
                pace = time.max(pace * 15 / 16);
                match tried {
                    Ok(Tried { found: None, feedback, score }) => {
                        sources.learn(drawn, feedback, score, time)
                    }
                    _ if number == first_failure.load(Relaxed) => {
                        found = tried.map(|tried| tried.found)
                    }
                    _ => {}
                }
                self.announce(self.done(sources), false);
            }
        })
    }

    /// With a seed, the user's generator first fills the input.
    fn attempt(
        &self,
        input: &mut Input,
        seed: Option<u32>,
        mut turn: Turn,
    ) -> Result<Tried, Error> {
        // However slow the generator is, something is to be judged.
        if seed == Some(self.generated.first_seed) {
            turn.end = End::NEVER;
        }
        if let Some(seed) = seed.filter(|_| !turn.end.excludes(turn.role)) {
            match self.generated.input(seed, turn.aim)? {
                Some(printed) => *input = printed,
                None => return Ok(Tried::default()),
            }
        }
        self.attempts.attempt(input, turn)
    }

    /// There is no use in waiting for the end, if it is stuck or the reference answers nothing.
    fn is_generator_useless(&self) -> bool {
        let report = &self.attempts.stats().report;
        let is_unanswered = report.cases == 0 && report.unjudged >= UNANSWERED_AT_FIRST;
        self.generated.is_stuck() || is_unanswered && self.task.reference.gives_answers()
    }

    fn ends_by_time(&self) -> bool {
        self.options.duration.is_some() || self.clock == Clock::Measured
    }

    /// The point at which this share of the search is over.
    fn end(&self, share: f64) -> End {
        let time = self.time.mul_f64(share);
        if self.ends_by_time() { End::At(self.started + time) } else { End::Cost(time) }
    }

    /// A wait for the compiler does not count. The inspection has its share of the time, or if the
    /// comparing ran late, what is left of it, but never less than a little.
    fn end_of_inspection(&self, before_the_wait: Instant) -> End {
        let share = self.time.mul_f64(INSPECTION_SHARE);
        match self.end(1.0) {
            End::At(end) => {
                let left = end.saturating_duration_since(before_the_wait);
                End::At(Instant::now() + left.max(LEAST_INSPECTION).min(share))
            }
            End::Cost(_) => End::Cost(share),
        }
    }

    fn done(&self, sources: &Sources) -> f64 {
        let used = if self.ends_by_time() { self.started.elapsed() } else { sources.spent() };
        used.div_duration_f64(self.time)
    }

    fn announce(&self, done: f64, shrinking: bool) {
        if let Some(progress) = self.options.progress {
            let Report { cases, unjudged, .. } = self.attempts.stats().report;
            let cases = if self.task.reference.is_absent() { unjudged } else { cases };
            progress(Progress { done: done.min(1.0), cases, shrinking });
        }
    }
}
