//! Runs a plan on several threads, and keeps the failure that stands first in it.

use super::diagnose::diagnose;
use super::runner::{Counterexample, Runner, TestCase};
use super::subject::Candidate;
use super::tally::Tally;
use super::task::{Error, OFFERED_ALONE, Promise, Task};
use crate::harness::format::{Input, keep_cases};
use crate::harness::generate::{Effort, Plan, Planned, Stage, schedule};
use crate::harness::report::{Report, counted};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Against a reference program, the time for the plan, and then for the build with checks.
const PLAN_TIME: Duration = Duration::from_secs(23);
const INSPECTION_TIME: Duration = Duration::from_secs(5);
/// A reference must answer the first inputs of a plan, which are the sample and the very smallest.
const ESSENTIAL_INPUTS: usize = 4;
/// Where a statement does not bound the cases, a limit counts as passed only on this few.
const FEW_CASES: usize = 8;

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

/// Looks for an input on which the program fails, and shrinks it.
pub fn search(task: &Task, candidate: &Candidate, options: &Options) -> Result<Report, Error> {
    let runner = Runner::new(task, candidate);
    let search = Session {
        runner: &runner,
        options,
        tally: Mutex::default(),
        max_cases: AtomicUsize::new(usize::MAX),
        offered: AtomicUsize::new(0),
        refused: AtomicUsize::new(0),
        cut_short: AtomicBool::new(false),
    };
    let has_clock = task.reference.program().is_some();
    let effort = if has_clock { Effort::Thorough } else { Effort::Fixed };
    let mut found = search.follow(
        effort,
        has_clock.then_some(PLAN_TIME),
        options.duration,
        &|number, planned| search.compare(number, planned),
    )?;
    if found.is_none() && candidate.inspector.is_some() {
        found = search.follow(
            Effort::Brief,
            has_clock.then_some(INSPECTION_TIME),
            None,
            &|_, planned| search.inspect(planned),
        )?;
    }
    if found.is_some() {
        search.announce(1.0, true);
    }
    let failure =
        found.map(|(input, found)| diagnose(&runner, Some(input), found, true)).transpose()?;
    search.into_tally()?.finish(&runner, failure)
}

type Found = Option<Failing>;
type Failing = (Input, Counterexample);

struct Session<'a> {
    runner: &'a Runner<'a>,
    options: &'a Options<'a>,
    tally: Mutex<Tally>,
    /// Lowered for a program that is slow only over very many cases.
    max_cases: AtomicUsize,
    /// Cases put to the promise, and those of them that broke it.
    offered: AtomicUsize,
    refused: AtomicUsize,
    cut_short: AtomicBool,
}

/// The inputs that are still to be handed out, each with its number.
struct Queue<'a> {
    plan: Plan<'a>,
    handed_out: usize,
    /// The earliest input that failed, or could not be run.
    stop: Option<(usize, Result<Failing, Error>)>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    // The scope passes a worker's panic on, so nothing rests on what it left here.
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The share of the time after which a stage's inputs are left out, so that later ones get theirs.
fn closing_time(stage: Stage) -> f64 {
    match stage {
        Stage::Sample | Stage::Smallest => 0.15,
        Stage::Ties => 0.28,
        Stage::Values => 0.48,
        Stage::Thresholds => 0.56,
        Stage::Sweep | Stage::Orders => 0.6,
        Stage::Random => 0.66,
        Stage::Lengths => 0.84,
        Stage::Limits => 0.96,
        Stage::Bulk => 1.0,
    }
}

impl Session<'_> {
    /// Inputs before a failure are still finished, so that timing cannot change which one wins.
    fn follow(
        &self,
        effort: Effort,
        time: Option<Duration>,
        duration: Option<Duration>,
        try_input: &(dyn Fn(usize, Planned) -> Result<Found, Error> + Sync),
    ) -> Result<Found, Error> {
        let generator = self.runner.task.generator();
        let plan = Plan::new(
            generator,
            schedule(generator, effort, &self.runner.candidate.constants),
            self.options.seed,
        );
        let (queue, started) =
            (Mutex::new(Queue { plan, handed_out: 0, stop: None }), Instant::now());
        let time = time.map(|time| duration.unwrap_or(time));
        let work = || {
            while let Some((number, planned)) = self.next_input(&queue, started, time, duration) {
                if let Some(result) = try_input(number, planned).transpose() {
                    let stop = &mut lock(&queue).stop;
                    if stop.as_ref().is_none_or(|(first, _)| number < *first) {
                        *stop = Some((number, result));
                    }
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.options.jobs {
                // A thread that cannot be started only makes the search slower.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        lock(&queue).stop.take().map(|(_, result)| result).transpose()
    }

    fn next_input(
        &self,
        queue: &Mutex<Queue>,
        started: Instant,
        time: Option<Duration>,
        duration: Option<Duration>,
    ) -> Option<(usize, Planned)> {
        let mut queue = lock(queue);
        while queue.stop.is_none() {
            let may_stop = queue.handed_out >= ESSENTIAL_INPUTS;
            let is_late = |share: f64| {
                may_stop
                    && time
                        .or(duration)
                        .is_some_and(|time| started.elapsed() >= time.mul_f64(share))
            };
            if is_late(1.0) {
                self.cut_short.fetch_or(!queue.plan.is_scheduled_part_done(), Relaxed);
                break;
            }
            let Some(planned) = queue.plan.next() else {
                duration.filter(|&duration| started.elapsed() < duration)?;
                queue.plan.extend();
                continue;
            };
            if time.is_some()
                && !queue.plan.is_scheduled_part_done()
                && is_late(closing_time(planned.stage))
            {
                self.cut_short.store(true, Relaxed);
                continue;
            }
            queue.handed_out += 1;
            self.announce(
                duration.map_or(queue.plan.share_done(), |duration| {
                    started.elapsed().div_duration_f64(duration)
                }),
                false,
            );
            return Some((queue.handed_out - 1, planned));
        }
        None
    }

    fn compare(
        &self,
        number: usize,
        Planned { stage, mut input }: Planned,
    ) -> Result<Found, Error> {
        let (task, max_cases) = (self.runner.task, self.max_cases.load(Relaxed));
        if input.cases(&task.format) > max_cases {
            input = keep_cases(&task.format, &input, |case| case < max_cases);
        }
        let Some(input) = self.valid_part(input)? else { return Ok(None) };
        if number < ESSENTIAL_INPUTS && task.reference.program().is_some() {
            let test = self.runner.answered(&input)?;
            return self.judge(stage, input, test, true);
        }
        self.compare_valid(stage, input)
    }

    fn valid_part(&self, input: Input) -> Result<Option<Input>, Error> {
        let (task, offered) = (self.runner.task, input.cases(&self.runner.task.format));
        let part = task.valid_part(input)?;
        let kept = part.as_ref().map_or(0, |part| part.cases(&task.format));
        // Most of a refused batch is never offered alone, so it counts for less.
        let offered = if kept < offered { offered.min(OFFERED_ALONE).max(kept) } else { offered };
        self.offered.fetch_add(offered, Relaxed);
        self.refused.fetch_add(offered - kept, Relaxed);
        Ok(part)
    }

    fn compare_valid(&self, stage: Stage, input: Input) -> Result<Found, Error> {
        let format = &*self.runner.task.format;
        let (mut left_out, whole) =
            (input.cases(format), self.runner.task.reference.program().map(|_| input.clone()));
        if let Some((part, test)) = self.runner.answered_part(input)? {
            left_out -= part.cases(format);
            if let Some(found) = self.judge(stage, part, test, false)? {
                return Ok(Some(found));
            }
        }
        lock(&self.tally).report.unjudged += left_out as u64;
        match whole {
            Some(whole) if left_out > 0 => {
                self.judge(stage, whole.clone(), self.runner.unanswered(&whole), false)
            }
            _ => Ok(None),
        }
    }

    fn judge(
        &self,
        stage: Stage,
        input: Input,
        test: TestCase,
        is_essential: bool,
    ) -> Result<Found, Error> {
        let task = self.runner.task;
        let methods = test.expected.as_ref().map(|expected| expected.methods.clone());
        let found = self.runner.run(test)?;
        let cases = input.cases(&task.format);
        if let Some(found) = &found {
            if let Some(cause) = self.runner.doubt(&input, found)? {
                lock(&self.tally).report.unjudged += cases as u64;
                return if is_essential {
                    Err(Error::Reference { input: found.test.text.clone(), cause })
                } else {
                    Ok(None)
                };
            }
            let is_many = cases > if stage == Stage::Bulk { 1 } else { FEW_CASES };
            if found.miss.verdict.is_costly() && task.format.is_open_ended() && is_many {
                return self.retry_in_parts(stage, &input);
            }
        }
        let mut tally = lock(&self.tally);
        tally.compared(methods.as_deref().unwrap_or_default());
        if task.reference.program().is_some() {
            tally.cover(&task.format, &input, methods.is_some());
        }
        Ok(found.map(|found| (input, found)))
    }

    /// A program may hang on one case, which is its fault. Or it may be slow only over more cases
    /// than any judge gives, and then it gets fewer.
    fn retry_in_parts(&self, stage: Stage, input: &Input) -> Result<Found, Error> {
        let format = &*self.runner.task.format;
        let cases = input.cases(format);
        let part_size = cases.div_ceil(FEW_CASES);
        for part in (0..cases.div_ceil(part_size)).filter(|_| stage != Stage::Bulk) {
            let part = self
                .runner
                .task
                .valid_part(keep_cases(format, input, |case| case / part_size == part))?;
            if let Some(found) =
                part.map(|part| self.compare_valid(stage, part)).transpose()?.flatten()
            {
                return Ok(Some(found));
            }
        }
        self.max_cases.fetch_min(
            if stage == Stage::Bulk { cases } else { (part_size / 4).max(FEW_CASES) },
            Relaxed,
        );
        Ok(None)
    }

    fn inspect(&self, Planned { input, .. }: Planned) -> Result<Found, Error> {
        let task = self.runner.task;
        let max_cases = self.max_cases.load(Relaxed);
        let input = if input.cases(&task.format) >= max_cases {
            keep_cases(&task.format, &input, |case| case < max_cases / 4 + 1)
        } else {
            input
        };
        let Some(input) = task.valid_part(input)? else { return Ok(None) };
        Ok(self.runner.inspect(self.runner.unanswered(&input))?.map(|found| (input, found)))
    }

    fn announce(&self, done: f64, shrinking: bool) {
        if let Some(progress) = self.options.progress {
            let cases = lock(&self.tally).report.cases;
            progress(Progress { done: done.min(1.0), cases, shrinking });
        }
    }

    fn into_tally(self) -> Result<Tally, Error> {
        let mut tally = std::mem::take(&mut *lock(&self.tally));
        let notes = &mut tally.report.notes;
        if let max_cases @ ..usize::MAX = self.max_cases.into_inner() {
            let cases = counted(max_cases as u64, "case");
            notes.push(format!(
                "It passed a limit on an input of many cases. The statement does not bound their number, \
                 so that is no verdict, and later inputs had at most {cases}."
            ));
        }
        if self.cut_short.into_inner() {
            notes.push(
                "The time ran out, so the plan was cut short. A longer --duration tries more."
                    .to_owned(),
            );
        }
        let (offered, refused) = (self.offered.into_inner(), self.refused.into_inner());
        if matches!(self.runner.task.promise, Promise::Program(_)) && refused * 10 >= offered * 9 {
            let note = format!(
                "The validator refused {refused} of {offered} cases, which is nearly all. Narrow the format towards what it accepts."
            );
            if refused == offered {
                return Err(std::io::Error::other(note).into());
            }
            notes.push(note);
        }
        Ok(tally)
    }
}
