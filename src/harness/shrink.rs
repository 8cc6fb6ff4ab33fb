//! Makes a failing input smaller, keeping it valid and its verdict the same.

use super::judge::{Failed, Trials};
use super::sweep::by_size;
use super::{Case, Error, Layout, Shrinking};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::slice;
use std::time::{Duration, Instant};

/// The budget. A run counts once more for each `NUMBERS_A_RUN` numbers in its input.
const RUNS: usize = 4000;
const NUMBERS_A_RUN: usize = 10_000;
const BACKSTOP: Duration = Duration::from_secs(30);
/// The most inputs that are run one by one to prove a result the smallest.
const PROOF: usize = 500;

pub(super) enum Stop {
    Early(Shrinking),
    Error(Error),
}

pub(super) type Step<T = ()> = Result<T, Stop>;

pub(super) struct Shrinker<'a> {
    pub(super) trials: &'a Trials<'a>,
    best: Failed,
    tried: HashSet<u64>,
    hasher: RandomState,
    spent: usize,
    started: Instant,
}

pub(super) fn shrink(trials: &Trials, best: Failed) -> Result<(Failed, Shrinking), Error> {
    let (tried, hasher) = Default::default();
    let mut shrinker = Shrinker { trials, best, tried, hasher, spent: 0, started: Instant::now() };
    match shrinker.all_steps() {
        Ok(end) | Err(Stop::Early(end)) => Ok((shrinker.best, end)),
        Err(Stop::Error(error)) => Err(error),
    }
}

impl Shrinker<'_> {
    fn all_steps(&mut self) -> Step<Shrinking> {
        self.drop_cases()?;
        if self.best.verdict.is_costly() {
            return Ok(Shrinking::CasesOnly);
        }
        // Changing one number of a game changes who wins, so step-by-step shrinking stalls far
        // from the smallest cases. Those are tried first.
        self.try_small_inputs()?;
        loop {
            let before = self.cases().to_vec();
            for at in 0..self.cases().len() {
                self.simplify(at)?;
            }
            self.drop_cases()?;
            if self.cases() == before {
                return self.prove();
            }
        }
    }

    pub(super) fn cases(&self) -> &[Case] {
        &self.best.question.cases
    }

    fn drop_cases(&mut self) -> Step {
        self.each_span(
            |shrinker| shrinker.cases().len(),
            |shrinker, span| {
                let cases = shrinker.cases();
                shrinker.attempt(&[&cases[..span.start], &cases[span.end..]].concat())
            },
        )
    }

    /// Offers `change` ever shorter spans of a list, last first. Their lengths are powers of two,
    /// so that dropping them bisects the length and keeps its parity.
    pub(super) fn each_span(
        &mut self,
        length: impl Fn(&Self) -> usize,
        change: impl Fn(&mut Self, Range<usize>) -> Step<bool>,
    ) -> Step {
        for size in (0..=length(self).ilog2()).rev().map(|exponent| 1 << exponent) {
            let mut end = length(self);
            let mut misses_left = (4096 / end).max(4);
            while end > 0 && misses_left > 0 {
                let start = end.saturating_sub(size);
                misses_left -= usize::from(!change(self, start..end)?);
                end = start;
            }
        }
        Ok(())
    }

    fn try_small_inputs(&mut self) -> Step {
        let judge = self.trials.judge;
        if self.cases().len() > 1 {
            // What an earlier case leaves behind would spoil a batch, so each runs alone.
            let tiny = judge.tiny_cases();
            let pairs = tiny.iter().flat_map(|a| tiny.iter().map(|b| vec![a.clone(), b.clone()]));
            let mut inputs: Vec<_> =
                tiny.iter().map(|case| vec![case.clone()]).chain(pairs).collect();
            inputs.sort_by(|a, b| by_size(a, b));
            for input in inputs.iter().take(150) {
                self.attempt(input)?;
            }
            self.attempt(&vec![tiny.first().cloned().unwrap_or_default(); self.cases().len()])?;
        }
        if self.cases().len() == 1 && judge.statement.layout == Layout::Counted {
            for count in judge.swept_counts() {
                let smaller = |case: &Case| by_size(slice::from_ref(case), self.cases()).is_lt();
                let batch: Vec<Case> = judge.sweep(count, 2000).take_while(smaller).collect();
                self.attempt_first_to_fail(&batch)?;
            }
        }
        Ok(())
    }

    fn attempt_first_to_fail(&mut self, mut batch: &[Case]) -> Step {
        if batch.is_empty() || self.run(batch)?.is_none() {
            return Ok(());
        }
        while batch.len() > 1 {
            let (first, second) = batch.split_at(batch.len() / 2);
            batch = if self.run(first)?.is_some() { first } else { second };
        }
        self.attempt(batch).map(drop)
    }

    /// Runs every smaller input, if there are few enough.
    fn prove(&mut self) -> Step<Shrinking> {
        let judge = self.trials.judge;
        let smaller = |case: &Case| by_size(slice::from_ref(case), self.cases()).is_lt();
        let all = judge.statement.count.clone().flat_map(|count| judge.ascending(count));
        let most = PROOF.min(50 * NUMBERS_A_RUN / self.cases()[0].len());
        let candidates: Vec<Case> = all.take_while(smaller).take(most + 1).collect();
        if self.cases().len() > 1 || candidates.len() > most {
            return Ok(Shrinking::Settled);
        }
        for case in candidates.iter().filter(|case| judge.allows(case)) {
            if judge.problem.answer(case).is_err() {
                return Ok(Shrinking::Settled);
            }
            if self.attempt(slice::from_ref(case))? {
                break;
            }
        }
        Ok(Shrinking::Smallest)
    }

    /// Keeps `cases` if they are valid, smaller than the best so far, and fail as it does.
    pub(super) fn attempt(&mut self, cases: &[Case]) -> Step<bool> {
        let worth_a_run = !cases.is_empty()
            && by_size(cases, self.cases()).is_lt()
            && cases.iter().all(|case| self.trials.judge.allows(case))
            && self.tried.insert(self.hasher.hash_one(cases));
        if worth_a_run
            && let Some(failed) = self.run(cases)?
            && failed.verdict == self.best.verdict
        {
            self.best = failed;
            return Ok(true);
        }
        self.check_time().map(|()| false)
    }

    fn run(&mut self, cases: &[Case]) -> Step<Option<Failed>> {
        self.check_time()?;
        self.spent += 1 + cases.iter().map(Vec::len).sum::<usize>() / NUMBERS_A_RUN;
        if self.spent > RUNS {
            return Err(Stop::Early(Shrinking::OutOfRuns));
        }
        match self.trials.run(cases) {
            Err(Error::Unjudged(_)) => Ok(None),
            result => result.map_err(Stop::Error),
        }
    }

    fn check_time(&self) -> Step {
        if self.started.elapsed() > BACKSTOP {
            Err(Stop::Early(Shrinking::OutOfTime))
        } else {
            Ok(())
        }
    }
}
