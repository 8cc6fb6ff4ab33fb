//! Runs a plan on several threads, and keeps the failure that stands first in it.

use super::judge::{Failed, Question, Trials};
use super::plan::Probe;
use super::{Error, Judge, Report, Subject};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How to search. The default is seed 0, one thread and the fixed plan.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Without a duration, this alone fixes what is tried and which failure is reported.
    pub seed: u64,
    /// How many runs may go on at once. 0 counts as 1.
    pub jobs: usize,
    /// Search this long: the fixed plan as far as it gets, then random cases.
    pub duration: Option<Duration>,
    /// Called as the search goes on, from any of its threads.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the plan or of the duration that is done, from 0 to 1.
    pub done: f64,
    /// How many cases have been compared.
    pub cases: u64,
    /// Whether a failure has been found, and is being shrunk.
    pub shrinking: bool,
}

impl Judge<'_> {
    /// Looks for an input on which the program fails, and shrinks it. It tries the sample, small
    /// cases in ascending order, hard shapes up to the limits, telling orders, then random cases.
    ///
    /// # Errors
    /// The program could not be run, or no case could be judged.
    pub fn search(&self, subject: &dyn Subject, options: &Options) -> Result<Report, Error> {
        let search = Search {
            trials: Trials::new(self, subject),
            options,
            plan: self.plan(),
            started: Instant::now(),
            next_place: AtomicUsize::new(0),
            found: Mutex::default(),
        };
        thread::scope(|scope| {
            for _ in 1..options.jobs {
                // A thread that cannot be started only makes the search slower.
                let _ = thread::Builder::new().spawn_scoped(scope, || search.work());
            }
            search.work();
        });
        let Found { mut report, stop } = std::mem::take(&mut *search.found());
        if let Some((place, failed)) = stop {
            search.announce(place, report.cases, true);
            report.failure = Some(search.trials.diagnose(failed?, true)?);
        }
        search.trials.finish(report)
    }
}

struct Search<'a> {
    trials: Trials<'a>,
    options: &'a Options<'a>,
    plan: Vec<Probe>,
    started: Instant,
    next_place: AtomicUsize,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    report: Report,
    /// The earliest place in the plan that failed or could not be run.
    stop: Option<(usize, Result<Failed, Error>)>,
}

impl Search<'_> {
    fn work(&self) {
        loop {
            let place = self.next_place.fetch_add(1, Relaxed);
            if self.is_over(place) {
                return;
            }
            if let Some(result) = self.probe(place).transpose() {
                let stop = &mut self.found().stop;
                if stop.as_ref().is_none_or(|(first, _)| place < *first) {
                    *stop = Some((place, result));
                }
            }
        }
    }

    /// Places before a failure are still finished, so that timing cannot change which one wins.
    fn is_over(&self, place: usize) -> bool {
        let found = self.found();
        let past_plan = place >= self.plan.len();
        found.stop.as_ref().is_some_and(|(first, _)| *first < place)
            || match self.options.duration {
                Some(duration) if found.report.cases > 0 => self.started.elapsed() >= duration,
                _ => past_plan,
            }
    }

    fn probe(&self, place: usize) -> Result<Option<Failed>, Error> {
        let judge = self.trials.judge;
        let probe = self.plan.get(place).copied().unwrap_or(Probe::Random);
        for cases in judge.cases(probe, self.options.seed, place).chunks(self.trials.cases_a_run())
        {
            if self.is_over(place) {
                break;
            }
            let answered = |case: &Vec<u64>| Some((case.clone(), judge.problem.answer(case).ok()?));
            let (judged, answers) = cases.iter().filter_map(answered).unzip();
            let question = Question { cases: judged, answers };
            let compared = {
                let report = &mut self.found().report;
                report.unjudged += (cases.len() - question.cases.len()) as u64;
                report.count(&question);
                report.cases
            };
            if !question.cases.is_empty()
                && let Some(failed) = self.trials.ask(question)?
            {
                return Ok(Some(failed));
            }
            self.announce(place, compared, false);
        }
        Ok(None)
    }

    fn announce(&self, place: usize, cases: u64, shrinking: bool) {
        let done = match self.options.duration {
            Some(duration) => self.started.elapsed().div_duration_f64(duration),
            None => place as f64 / self.plan.len() as f64,
        };
        if let Some(progress) = self.options.progress {
            progress(Progress { done: done.min(1.0), cases, shrinking });
        }
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        // The scope passes a worker's panic on, so nothing rests on what it left here.
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
