//! One source of inputs, with the account of what they have cost.

use super::choices::Choices;
use super::fresh::{self, Fresh};
use super::generator::Generator;
use super::mutate::Mutator;
use super::pack::{MAX_CASES, MAX_WEIGHT, pack};
use super::pool::Pool;
use super::recipe::Recipe;
use super::sweep::Sweep;
use bouton_format::Input;
use std::collections::VecDeque;
use std::time::Duration;

/// What a run is taken to cost until it is measured, and what each value and each case adds. These
/// are about right for Python.
const RUN: Duration = Duration::from_millis(25);
const VALUE: Duration = Duration::from_nanos(2500);
const CASE: Duration = Duration::from_micros(100);
/// A try that gives nothing new counts as this many values, beside its own.
const A_MISS: usize = 100;
/// After this many values' worth of such tries in a row, a random source has run dry.
const PATIENCE: usize = 1000 * A_MISS;
/// A batch that takes this much longer than its source's quickest run was too large.
const SLOW_BATCH: Duration = Duration::from_millis(150);

/// Why an input is drawn. The search decides from this how much time the input is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The first sample, or the smallest input.
    Essential,
    Sample,
    /// It reaches a stated limit.
    Limit,
    /// It comes from the user's generator.
    Generated,
    Ordinary,
    /// Cases that were joined to save runs, and may be split again.
    Batch,
}

impl Role {
    pub(super) fn is_never_late(self) -> bool {
        matches!(self, Self::Essential | Self::Sample)
    }
}

pub(super) enum Origin<'a> {
    Given(VecDeque<Input>),
    Sweep(Sweep<'a>),
    Table(VecDeque<Recipe>),
    Fresh(Fresh),
    Mutants,
    /// Mutants that grow to a length up to this.
    Grown(usize),
    /// The input with the greatest answer so far, grown a few times longer.
    Record,
    /// The user's generator. A worker runs it, so this yields only empty inputs to be filled.
    Users {
        is_dropped: bool,
    },
}

/// A row of the table in `shares`.
pub(super) struct Plan<'a> {
    pub(super) origin: Origin<'a>,
    pub(super) generator: Generator<'a>,
    pub(super) role: Role,
    /// Its share of the time, and how far into the search it starts, both in hundredths.
    pub(super) share: f64,
    pub(super) start: u32,
}

pub(super) struct Source<'a> {
    pub(super) plan: Plan<'a>,
    /// Its own, so that no other source changes what it yields.
    random: Box<dyn FnMut() -> u64>,
    pub(super) account: Account,
    batch_size: usize,
}

#[derive(Default)]
pub(super) struct Account {
    pub(super) spent: Duration,
    quickest: Option<Duration>,
    pub(super) slowest: Duration,
    tries: usize,
    /// The work done since the source last gave something new, in values.
    wasted: usize,
}

impl<'a> Source<'a> {
    pub(super) fn new(plan: Plan<'a>, random: impl FnMut() -> u64 + 'static) -> Self {
        Self { plan, random: Box::new(random), account: Account::default(), batch_size: 1 }
    }

    /// How far into a search of this length its next input is due.
    pub(super) fn turn(&self, time: Duration) -> f64 {
        let used = self.account.spent.div_duration_f64(time.max(RUN));
        f64::from(self.plan.start) / 100.0 + used * 100.0 / self.plan.share
    }

    pub(super) fn is_dry(&self) -> bool {
        match &self.plan.origin {
            Origin::Given(inputs) => inputs.is_empty(),
            Origin::Table(recipes) => recipes.is_empty(),
            Origin::Users { is_dropped } => *is_dropped,
            // It passes over all that the other sources have had.
            Origin::Sweep(sweep) => sweep.is_over() || self.account.wasted > 100 * PATIENCE,
            _ => self.account.wasted > PATIENCE,
        }
    }

    /// One new input, or new cases joined into batches, and the work wasted on tries that gave
    /// nothing. After a few of those it makes do with what it has, which may be none.
    pub(super) fn take(
        &mut self,
        pool: &Pool,
        mut is_new: impl FnMut(&Input) -> bool,
    ) -> (Vec<Input>, usize) {
        let format = self.plan.generator.format;
        let joins = self.plan.role == Role::Batch && !matches!(self.plan.origin, Origin::Given(_));
        let wanted = if joins { self.batch_size } else { 1 };
        let (mut inputs, mut weight, mut wasted) = (Vec::new(), 0, 0);
        while inputs.len() < wanted
            && wasted < A_MISS * (4 * wanted - 3)
            && weight < MAX_WEIGHT * 9 / 10
            && !self.is_dry()
        {
            let input = self.make(pool);
            let work = input.as_ref().map_or_else(|| format.min_weight(), Input::weight);
            if let Some(input) = input.filter(&mut is_new) {
                (weight, self.account.wasted) = (weight + work, 0);
                inputs.push(input);
            } else {
                wasted += work + A_MISS;
                self.account.wasted += work + A_MISS;
            }
        }
        self.batch_size = (4 * wanted).min(format.max_cases()).min(MAX_CASES);
        (if joins { pack(format, &inputs) } else { inputs }, wasted)
    }

    fn make(&mut self, pool: &Pool) -> Option<Input> {
        let (generator, choices) = (self.plan.generator, &mut Choices(&mut self.random));
        self.account.tries += 1;
        match &mut self.plan.origin {
            Origin::Given(inputs) => inputs.pop_front(),
            Origin::Users { .. } => Some(Input::empty(generator.format)),
            Origin::Sweep(sweep) => sweep.step(),
            Origin::Table(recipes) => generator.input(&recipes.pop_front()?, choices),
            Origin::Fresh(recipe) => generator
                .input(&fresh::eased_in(recipe(generator, choices), self.account.tries), choices),
            _ if pool.is_empty() => generator.input(&fresh::ties(generator, choices), choices),
            Origin::Mutants => Mutator { generator, pool, choices }.mutant(),
            Origin::Record => Mutator { generator, pool, choices }.next_record(),
            Origin::Grown(longest) => {
                let length = *longest / choices.any_count(*longest / 16);
                Mutator { generator, pool, choices }.grown(length)
            }
        }
    }

    pub(super) fn estimate(&self, input: &Input) -> Duration {
        let Generator { format, shapes, .. } = self.plan.generator;
        let cases = if self.plan.role == Role::Batch { input.cases(format) as u32 } else { 0 };
        // Where a case has no list, an oracle may have to play out a long game for each.
        let is_played_out = !shapes.is_empty() && format.case_sizes().count() == 0;
        RUN + VALUE * input.weight() as u32 + if is_played_out { RUN } else { CASE } * cases
    }

    /// Puts the time that an input took in place of what was `charged` for it. Batches get smaller
    /// after one that was slow or had to be split.
    pub(super) fn settle(
        &mut self,
        input: &Input,
        charged: Duration,
        time: Option<Duration>,
        was_split: bool,
    ) {
        let cost = time.unwrap_or_else(|| self.estimate(input));
        self.account.spent = self.account.spent + cost - charged;
        if let Some(time) = time {
            self.account.quickest = self.account.quickest.into_iter().chain([time]).min();
            self.account.slowest = self.account.slowest.max(time);
        }
        if was_split || time > self.account.quickest.map(|quickest| 2 * quickest + SLOW_BATCH) {
            self.batch_size =
                input.cases(self.plan.generator.format).div_ceil(super::pack::PARTS).max(1);
        }
    }
}
