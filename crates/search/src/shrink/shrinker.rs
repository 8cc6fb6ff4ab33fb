//! Runs the passes, keeps the best input, and counts the budget.

use bouton_format::{Format, Input, is_valid, join_cases, repair};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

/// A run counts once more for each `VALUES_A_CHARGE` values in its input.
const MAX_RUNS: usize = 4000;
const VALUES_A_CHARGE: usize = 10_000;
/// The most cases that are tried in one run.
const BATCH: usize = 2000;
/// Spans of one length are tried until this many rows' worth have failed to help.
const ROWS_MISSED: usize = 4096;

/// How far a failing input was shrunk. Smaller means fewer cases, then fewer numbers, then a
/// smaller sum, then earlier in lexicographic order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shrinking {
    /// The input is as it was given.
    NotAsked,
    /// Every smaller valid input was run, and none fails in this way.
    Smallest,
    /// No step that was tried makes it smaller.
    Settled,
    /// Only whole cases were dropped, as for TLE and MLE.
    CasesOnly,
    /// The budget of runs ended.
    OutOfRuns,
    /// Its limit on time cut it short, so another run may report another input.
    OutOfTime,
    /// With no format, no edit is known to keep the input valid.
    #[doc(hidden)]
    NoFormat,
}

/// What a test of an input is to cover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TestScope {
    /// The input itself, which becomes the best so far if it fails.
    Whole,
    /// Those of its cases that can be judged. It is a batch of candidates.
    AnyCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tested {
    Fails,
    Passes,
    Unknown,
    /// The test itself broke, and shrinking is to end.
    Broken,
}

/// Ends the shrinking.
pub(crate) struct Stop(pub(crate) Shrinking);

pub(crate) type Step<T = ()> = Result<T, Stop>;

pub(crate) type Pass<'a> = &'a dyn Fn(&mut Shrinker) -> Step;

pub(crate) struct Passes<'a> {
    /// Each runs once.
    pub(crate) opening: Vec<Pass<'a>>,
    /// These run in turn until none helps.
    pub(crate) steps: Vec<Pass<'a>>,
    /// These are costly. As soon as one helps, the steps take over again.
    pub(crate) when_stalled: Vec<Pass<'a>>,
    /// Whether candidates may be tried together, as the cases of one input.
    pub(crate) may_batch: bool,
}

/// `test` is given only valid inputs.
pub(crate) fn shrink(
    format: &Format,
    input: Input,
    passes: &Passes,
    max_time: Duration,
    test: &mut dyn FnMut(&Input, TestScope) -> Tested,
) -> (Input, Shrinking) {
    let deadline = Instant::now() + max_time;
    let mut shrinker = Shrinker {
        format,
        best: input,
        test,
        tried: FxHashMap::default(),
        runs: 0,
        gains: 0,
        may_batch: passes.may_batch,
        deadline,
    };
    let end = shrinker.run(passes).map_or_else(|Stop(end)| end, |()| Shrinking::Settled);
    (shrinker.best, end)
}

pub(crate) struct Shrinker<'a> {
    pub(crate) format: &'a Format,
    best: Input,
    test: &'a mut dyn FnMut(&Input, TestScope) -> Tested,
    tried: FxHashMap<u64, Tested>,
    runs: usize,
    gains: usize,
    may_batch: bool,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn run(&mut self, passes: &Passes) -> Step {
        passes.opening.iter().try_for_each(|pass| pass(self))?;
        loop {
            let gains = self.gains;
            passes.steps.iter().try_for_each(|pass| pass(self))?;
            for pass in &passes.when_stalled {
                if self.gains == gains {
                    pass(self)?;
                }
            }
            if self.gains == gains {
                return Ok(());
            }
        }
    }

    pub(crate) fn best(&self) -> &Input {
        &self.best
    }

    pub(crate) fn is_smaller(&self, input: &Input) -> bool {
        input.compare(&self.best, self.format).is_lt()
    }

    /// Whether many candidates can be tried in one run, as cases of it.
    pub(crate) fn can_batch(&self) -> bool {
        self.may_batch && self.format.max_cases() > 1 && self.best.cases(self.format) == 1
    }

    /// Changes a copy of the best input, repairs it, and keeps it if it is smaller and fails.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Input)) -> Step<bool> {
        let mut edited = self.best.clone();
        change(&mut edited);
        if edited == self.best {
            return self.check_time().map(|()| false);
        }
        match repair(self.format, edited) {
            Some(candidate) => Ok(self.attempt(candidate)? == Tested::Fails),
            None => self.check_time().map(|()| false),
        }
    }

    /// Keeps a valid candidate if it is smaller and fails.
    pub(crate) fn attempt(&mut self, candidate: Input) -> Step<Tested> {
        self.check_time()?;
        if !self.is_smaller(&candidate) {
            return Ok(Tested::Passes);
        }
        if let Some(&tested) = self.tried.get(&candidate.fingerprint()) {
            return Ok(tested);
        }
        let tested = self.spend(&candidate, TestScope::Whole)?;
        self.tried.insert(candidate.fingerprint(), tested);
        if tested == Tested::Fails {
            (self.best, self.gains) = (candidate, self.gains + 1);
        }
        Ok(tested)
    }

    /// Keeps the smallest of the candidates that fails. Invalid ones are left out.
    pub(crate) fn attempt_any(&mut self, mut candidates: Vec<Input>) -> Step<bool> {
        candidates
            .retain(|candidate| is_valid(self.format, candidate) && self.is_smaller(candidate));
        candidates.sort_by(|a, b| a.compare(b, self.format));
        candidates.dedup();
        let heaviest = candidates.last().map_or(1, Input::weight);
        let batch = if self.can_batch() {
            (2 * VALUES_A_CHARGE / heaviest).clamp(1, self.format.max_cases().min(BATCH))
        } else {
            1
        };
        for batch in candidates.chunks(batch) {
            // What one case leaves behind can fail a batch in which none fails alone.
            if self.bisect(batch, &mut (3 * batch.len().ilog2() + 3))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn bisect(&mut self, batch: &[Input], runs_left: &mut u32) -> Step<bool> {
        if let [only] = batch {
            return Ok(self.attempt(only.clone())? == Tested::Fails);
        }
        let joined = join_cases(self.format, batch);
        if is_valid(self.format, &joined) {
            let Some(left) = runs_left.checked_sub(1) else { return Ok(false) };
            *runs_left = left;
            if self.spend(&joined, TestScope::AnyCase)? != Tested::Fails {
                return Ok(false);
            }
        }
        let (first, second) = batch.split_at(batch.len() / 2);
        Ok(self.bisect(first, runs_left)? || self.bisect(second, runs_left)?)
    }

    /// Offers `change` ever shorter spans of a list, last first. Their lengths are powers of two,
    /// so that dropping them bisects the length and keeps its parity.
    pub(super) fn each_span(
        &mut self,
        length: impl Fn(&Input) -> usize,
        change: impl Fn(&mut Self, Range<usize>) -> Step<bool>,
    ) -> Step {
        for size in (0..=length(&self.best).max(1).ilog2()).rev().map(|exponent| 1 << exponent) {
            let mut end = length(&self.best);
            let mut misses_left = (ROWS_MISSED / self.best.weight().max(1)).max(2);
            while end > 0 && misses_left > 0 {
                let start = end.saturating_sub(size);
                misses_left -= usize::from(!change(self, start..end)?);
                // With few tries left, the other end of the list is the likeliest to give.
                end =
                    if misses_left == 1 { start.min(size) } else { start }.min(length(&self.best));
            }
        }
        Ok(())
    }

    fn spend(&mut self, input: &Input, scope: TestScope) -> Step<Tested> {
        self.check_time()?;
        self.runs += 1 + input.weight() / VALUES_A_CHARGE;
        if self.runs > MAX_RUNS {
            return Err(Stop(Shrinking::OutOfRuns));
        }
        match (self.test)(input, scope) {
            Tested::Broken => Err(Stop(Shrinking::Settled)),
            tested => Ok(tested),
        }
    }

    fn check_time(&self) -> Step {
        if Instant::now() > self.deadline { Err(Stop(Shrinking::OutOfTime)) } else { Ok(()) }
    }
}
