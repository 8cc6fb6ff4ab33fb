//! The search, as one loop: draw an input, try it, and learn from what came of it.

use super::attempt::{Attempts, Found, Tried};
use super::diagnose::diagnose;
use super::options::{Options, Progress};
use super::runner::Runner;
use super::subject::{Candidate, Inspector};
use super::task::{Error, Task};
use super::workers::Workers;
use crate::harness::format::MAX_VALUES;
use crate::harness::generate::{Aim, Clock, Drawn, End, Sources};
use crate::harness::report::Report;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(25);
/// The last part of the time goes to the build with checks, if there is one.
const INSPECTION_SHARE: f64 = 0.2;
/// Where the jobs must not matter, this many inputs are under way, whatever their number.
const UNDER_WAY: usize = 32;
/// Otherwise inputs are made this far ahead, so that no job waits while a batch is made.
const LEAD: Duration = Duration::from_millis(80);

/// Looks for an input on which the program fails, and shrinks it.
pub fn search(task: &Task, candidate: &Candidate, options: &Options) -> Result<Report, Error> {
    let has_program = task.reference.program().is_some();
    search_by(if has_program { Clock::Measured } else { Clock::Counted }, task, candidate, options)
}

/// The same, by this clock.
pub fn search_by(
    clock: Clock,
    task: &Task,
    candidate: &Candidate,
    options: &Options,
) -> Result<Report, Error> {
    let runner = Runner::new(task, candidate);
    let search =
        Search { attempts: Attempts::new(&runner), options, clock, started: Instant::now() };
    let sources = |aim, seed| {
        let time =
            search.time().mul_f64(if aim == Aim::Overflows { INSPECTION_SHARE } else { 1.0 });
        Sources::new(aim, task.generator(), &candidate.constants, seed, clock, time)
    };

    let mut plain = sources(Aim::WrongAnswers, options.seed);
    let mut found = search.explore(&mut plain, search.end(1.0 - INSPECTION_SHARE))?;
    let before_the_wait = Instant::now();
    if found.is_none() && candidate.inspector.is_some_and(Inspector::wait_for_build) {
        let mut checked = sources(Aim::Overflows, options.seed);
        checked.pool = plain.pool.clone();
        found = search.explore(&mut checked, search.end_of_inspection(before_the_wait))?;
    } else if found.is_none() {
        found = search.explore(&mut plain, search.end(1.0))?;
    }
    let drew_every_input = plain.is_exhaustive() && !search.attempts.stats().was_cut_short;

    // Inputs that come again can still show a flaky program.
    let mut seed = options.seed;
    let has_time_left = || options.duration.is_some_and(|all| search.started.elapsed() < all);
    while found.is_none() && plain.is_dry() && has_time_left() {
        seed = seed.wrapping_add(1);
        plain = sources(Aim::WrongAnswers, seed);
        found = search.explore(&mut plain, search.end(1.0))?;
    }

    if found.is_some() {
        search.announce(1.0, true);
    }
    let failure =
        found.map(|(input, found)| diagnose(&runner, Some(input), found, true)).transpose()?;
    std::mem::take(&mut *search.attempts.stats()).finish_search(&runner, failure, drew_every_input)
}

struct Search<'a> {
    attempts: Attempts<'a>,
    options: &'a Options<'a>,
    clock: Clock,
    started: Instant,
}

impl Search<'_> {
    /// Inputs that were started before a failing one are finished, and the earliest failure wins.
    fn explore(&self, sources: &mut Sources, end: End) -> Result<Found, Error> {
        let (first_failure, aim) = (AtomicUsize::new(usize::MAX), sources.aim);
        // Only the last end of all cuts a comparison short, since its input will not come again.
        let deadline = if aim == Aim::WrongAnswers { self.end(1.0) } else { end };
        let work = |number: usize, drawn: Drawn| {
            let (started, is_wanted) = (Instant::now(), number < first_failure.load(Relaxed));
            let tried = if is_wanted {
                self.attempts.attempt(aim, &drawn.input, drawn.role, deadline)
            } else {
                Ok(Tried::default())
            };
            if !matches!(tried, Ok(Tried { found: None, .. })) {
                first_failure.fetch_min(number, Relaxed);
            }
            (drawn, tried, started.elapsed())
        };
        let (jobs, is_counted) = (self.options.jobs.max(1), self.clock == Clock::Counted);
        let mut most_under_way = if is_counted { UNDER_WAY } else { 2 * jobs };
        let found = thread::scope(|scope| {
            let mut workers = Workers::spawn(scope, jobs, is_counted, &work)?;
            let (mut found, mut weight) = (Ok(None), 0);
            loop {
                while first_failure.load(Relaxed) == usize::MAX
                    && workers.unfinished() < most_under_way
                    && weight < MAX_VALUES / 4
                    && let Some(drawn) = sources.draw(end)
                {
                    weight += drawn.input.weight();
                    workers.start(drawn);
                }
                let Some((number, (drawn, tried, time))) = workers.finish() else { return found };
                weight -= drawn.input.weight();
                if !is_counted {
                    let in_the_lead = LEAD.div_duration_f64(time) as usize;
                    most_under_way = in_the_lead.min(UNDER_WAY).max(2 * jobs);
                }
                match tried {
                    Ok(Tried { found: None, feedback }) => sources.learn(drawn, feedback, time),
                    _ if number == first_failure.load(Relaxed) => {
                        found = tried.map(|tried| tried.found)
                    }
                    _ => {}
                }
                self.announce(self.done(sources), false);
            }
        });
        Ok(found?.or(self.attempts.take_time_out()))
    }

    fn time(&self) -> Duration {
        self.options.duration.unwrap_or(DEFAULT_TIME)
    }

    fn ends_by_time(&self) -> bool {
        self.options.duration.is_some() || self.clock == Clock::Measured
    }

    /// The point at which this share of the search is over.
    fn end(&self, share: f64) -> End {
        let time = self.time().mul_f64(share);
        if self.ends_by_time() { End::At(self.started + time) } else { End::Cost(time) }
    }

    /// A wait for the compiler does not count. The inspection has its share of the time, or if the
    /// comparing ran late, what is left of it but at least half.
    fn end_of_inspection(&self, before_the_wait: Instant) -> End {
        let share = self.time().mul_f64(INSPECTION_SHARE);
        match self.end(1.0) {
            End::At(end) => {
                let left = end.saturating_duration_since(before_the_wait);
                End::At(Instant::now() + left.clamp(share / 2, share))
            }
            End::Cost(_) => End::Cost(share),
        }
    }

    fn done(&self, sources: &Sources) -> f64 {
        let used = if self.ends_by_time() { self.started.elapsed() } else { sources.spent() };
        used.div_duration_f64(self.time())
    }

    fn announce(&self, done: f64, shrinking: bool) {
        if let Some(progress) = self.options.progress {
            let cases = self.attempts.stats().report.cases;
            progress(Progress { done: done.min(1.0), cases, shrinking });
        }
    }
}
