//! Tries a plan of inputs on a program, and then on its build with checks.

use super::diagnose::diagnose;
use super::options::{Options, Progress};
use super::runner::{Counterexample, Runner, TestCase};
use super::stats::Stats;
use super::subject::{Candidate, Inspector};
use super::task::{Error, OFFERED_ALONE, Task, Validity};
use super::workers::{Clock, ESSENTIAL_INPUTS, Worker, lock, work_through};
use crate::harness::format::{Input, keep_cases};
use crate::harness::generate::{Effort, Plan, Planned, Stage, schedule};
use crate::harness::report::{Report, counted};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Against a reference program, the time for the plan, and then for the build with checks.
const PLAN_TIME: Duration = Duration::from_secs(23);
const INSPECTION_TIME: Duration = Duration::from_secs(5);
/// Where a statement does not bound the cases, a limit counts as passed only on this few.
const FEW_CASES: usize = 8;

/// Looks for an input on which the program fails, and shrinks it.
pub fn search(task: &Task, candidate: &Candidate, options: &Options) -> Result<Report, Error> {
    let runner = Runner::new(task, candidate);
    let searcher = Searcher {
        runner: &runner,
        options,
        stats: Mutex::default(),
        max_cases: AtomicUsize::new(usize::MAX),
        offered: AtomicUsize::new(0),
        refused: AtomicUsize::new(0),
    };
    let has_clock = task.reference.program().is_some();
    let follow = |effort, clock, worker: Worker<_>| {
        work_through(
            plan(task, effort, &candidate.constants, options.seed),
            clock,
            options.jobs,
            worker,
        )
    };
    let clock = Clock {
        limit: options.duration.or(has_clock.then_some(PLAN_TIME)),
        is_shared_out: has_clock,
        is_filled: options.duration.is_some(),
    };
    let (mut found, cut_short) = follow(
        if has_clock { Effort::Thorough } else { Effort::Fixed },
        clock,
        &|number, planned, done| {
            searcher.announce(done, false);
            searcher.compare(number, planned)
        },
    )?;
    if found.is_none() && candidate.inspector.is_some_and(Inspector::wait_for_build) {
        let clock =
            Clock { limit: has_clock.then_some(INSPECTION_TIME), is_filled: false, ..clock };
        found = follow(Effort::Brief, clock, &|_, planned, _| searcher.inspect(planned))?.0;
    }
    if found.is_some() {
        searcher.announce(1.0, true);
    }
    let failure =
        found.map(|(input, found)| diagnose(&runner, Some(input), found, true)).transpose()?;
    searcher.into_stats(cut_short)?.finish(&runner, failure)
}

fn plan<'a>(task: &'a Task, effort: Effort, constants: &[i128], seed: u64) -> Plan<'a> {
    let mut generators = vec![task.generator()];
    if task.one_case.is_some() {
        generators.push(task.varied_generator());
    }
    let scheduled = |generator| (generator, schedule(generator, effort, constants));
    Plan::new(generators.into_iter().map(scheduled), seed)
}

type Found = Option<(Input, Counterexample)>;

struct Searcher<'a> {
    runner: &'a Runner<'a>,
    options: &'a Options<'a>,
    stats: Mutex<Stats>,
    /// Lowered for a program that is slow only over very many cases.
    max_cases: AtomicUsize,
    /// Cases put to the promise, and those of them that broke it.
    offered: AtomicUsize,
    refused: AtomicUsize,
}

impl Searcher<'_> {
    fn compare(
        &self,
        number: usize,
        Planned { stage, mut input, .. }: Planned,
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
        lock(&self.stats).report.unjudged += left_out as u64;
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
        mut test: TestCase,
        is_essential: bool,
    ) -> Result<Found, Error> {
        let task = self.runner.task;
        let was_answered = test.expected.is_some();
        let found = self.runner.run(&mut test)?;
        let methods = test.expected.map(|expected| expected.methods);
        let cases = input.cases(&task.format);
        if let Some(found) = &found {
            if let Some(cause) = self.runner.reference_fault(&input, found)? {
                lock(&self.stats).report.unjudged += cases as u64;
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
        let mut stats = lock(&self.stats);
        if was_answered && methods.is_none() {
            stats.report.unjudged += cases as u64;
        }
        stats.compared(methods.as_deref().unwrap_or_default());
        if task.reference.program().is_some() {
            stats.cover(&task.format, &input, methods.is_some());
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
            let cases = lock(&self.stats).report.cases;
            progress(Progress { done: done.min(1.0), cases, shrinking });
        }
    }

    fn into_stats(self, cut_short: bool) -> Result<Stats, Error> {
        let mut stats = std::mem::take(&mut *lock(&self.stats));
        let notes = &mut stats.report.notes;
        if let max_cases @ ..usize::MAX = self.max_cases.into_inner() {
            let cases = counted(max_cases as u64, "case");
            notes.push(format!(
                "It passed a limit on an input of many cases. The statement does not bound their number, \
                 so that is no verdict, and later inputs had at most {cases}."
            ));
        }
        if cut_short {
            notes.push(
                "The time ran out, so the plan was cut short. A longer --duration tries more."
                    .to_owned(),
            );
        }
        let (offered, refused) = (self.offered.into_inner(), self.refused.into_inner());
        if matches!(self.runner.task.validity, Validity::Program(_)) && refused * 10 >= offered * 9
        {
            let note = format!(
                "The validator refused {refused} of {offered} cases, which is nearly all. Narrow the format towards what it accepts."
            );
            if refused == offered {
                return Err(std::io::Error::other(note).into());
            }
            notes.push(note);
        }
        Ok(stats)
    }
}
