//! One source of inputs, with the account of what they have cost.

use super::choices::Choices;
use super::extension::{Climb, Extended, Extension};
use super::family::Family;
use super::fresh::{self, Fresh};
use super::generator::Generator;
use super::mutate::Mutator;
use super::pack::{MAX_CASES, MAX_WEIGHT, pack};
use super::pool::Pool;
use super::recipe::Recipe;
use super::screening::Screening;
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
    /// It is run to learn what it costs, and needs no answer.
    Screened,
    /// It is only put to the validator.
    Step,
}

impl Role {
    /// Whether the input is drawn for the sake of its length.
    pub(crate) fn is_long(self) -> bool {
        matches!(self, Self::Limit | Self::Screened)
    }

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
    Screening(Screening),
    /// It starts once the validator has refused an input at the limits.
    Extension(Option<Extension>),
    /// The user's generator. A worker runs it, so this yields only empty inputs to be filled.
    Users,
}

/// An input, with what its source needs to learn from it.
pub(crate) struct Made {
    pub(crate) input: Input,
    pub(crate) role: Role,
    pub(crate) family: Option<Family>,
    pub(super) climb: Option<Climb>,
}

impl Made {
    fn new(input: Input, role: Role) -> Self {
        Self { input, role, family: None, climb: None }
    }

    fn of(family: Family, role: Role, generator: Generator) -> Option<Self> {
        let made = Self::new(family.input(generator)?, role);
        Some(Self { family: Some(family), ..made })
    }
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
    pub(super) is_dropped: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(plan: Plan<'a>, random: impl FnMut() -> u64 + 'static) -> Self {
        Self { plan, random: Box::new(random), account: Account::default(), batch_size: 1 }
    }

    /// How far into a search of this length its next input is due.
    pub(super) fn turn(&self, time: Duration) -> f64 {
        if self.is_urgent() {
            return 0.0;
        }
        let used = self.account.spent.div_duration_f64(time.max(RUN));
        f64::from(self.plan.start) / 100.0 + used * 100.0 / self.plan.share
    }

    /// Whether its next input is too promising to wait for its share.
    pub(super) fn is_urgent(&self) -> bool {
        matches!(&self.plan.origin, Origin::Screening(screening) if screening.has_a_lead())
    }

    pub(super) fn is_dry(&self) -> bool {
        match &self.plan.origin {
            _ if self.account.is_dropped => true,
            Origin::Extension(None) => true,
            Origin::Screening(screening) if screening.is_futile() => true,
            Origin::Given(inputs) => inputs.is_empty(),
            Origin::Table(recipes) => recipes.is_empty(),
            Origin::Users => false,
            // It passes over all that the other sources have had.
            Origin::Sweep(sweep) => sweep.is_over() || self.account.wasted > 100 * PATIENCE,
            // One of their inputs may be longer than the usual patience.
            Origin::Screening(_) | Origin::Extension(_) => self.account.wasted > 100 * PATIENCE,
            _ => self.account.wasted > PATIENCE,
        }
    }

    /// One new input, or new cases joined into batches, and the work wasted on tries that gave
    /// nothing. After a few of those it makes do with what it has, which may be none.
    pub(super) fn take(
        &mut self,
        pool: &Pool,
        mut is_new: impl FnMut(&Made) -> bool,
    ) -> (Vec<Made>, usize) {
        let format = self.plan.generator.format;
        let joins = self.plan.role == Role::Batch && !matches!(self.plan.origin, Origin::Given(_));
        let wanted = if joins { self.batch_size } else { 1 };
        let (mut inputs, mut weight, mut wasted) = (Vec::new(), 0, 0);
        while inputs.len() < wanted
            && wasted < A_MISS * (4 * wanted - 3)
            && weight < MAX_WEIGHT * 9 / 10
            && !self.is_dry()
        {
            let made = self.make(pool);
            let work = made.as_ref().map_or_else(|| format.min_weight(), |it| it.input.weight());
            if let Some(made) = made.filter(&mut is_new) {
                (weight, self.account.wasted) = (weight + work, 0);
                inputs.push(made);
            } else {
                wasted += work + A_MISS;
                self.account.wasted += work + A_MISS;
            }
        }
        self.batch_size = (4 * wanted).min(format.max_cases()).min(MAX_CASES);
        if joins {
            let cases = Vec::from_iter(inputs.drain(..).map(|made| made.input));
            inputs.extend(pack(format, &cases).into_iter().map(|it| Made::new(it, Role::Batch)));
        }
        (inputs, wasted)
    }

    fn make(&mut self, pool: &Pool) -> Option<Made> {
        let Plan { generator, role, .. } = self.plan;
        let choices = &mut Choices(&mut self.random);
        self.account.tries += 1;
        let input = match &mut self.plan.origin {
            Origin::Table(recipes) => {
                return Made::of(Family::new(recipes.pop_front()?, choices), role, generator);
            }
            Origin::Screening(screening) => {
                let (family, role) = screening.next(generator, choices);
                return Made::of(family, role, generator);
            }
            Origin::Extension(extension) => {
                return Some(match extension.as_mut()?.next(generator, pool, choices)? {
                    Extended::Step(input, climb) => {
                        Made { climb: Some(climb), ..Made::new(input, Role::Step) }
                    }
                    Extended::Valid(input) => Made::new(input, role),
                });
            }
            Origin::Given(inputs) => inputs.pop_front(),
            Origin::Users => Some(Input::empty(generator.format)),
            Origin::Sweep(sweep) => sweep.step(),
            Origin::Fresh(recipe) => generator
                .input(&fresh::eased_in(recipe(generator, choices), self.account.tries), choices),
            _ if pool.is_empty() => generator.input(&fresh::ties(generator, choices), choices),
            Origin::Mutants => Mutator { generator, pool, choices }.mutant(),
            Origin::Record => Mutator { generator, pool, choices }.next_record(),
            Origin::Grown(longest) => {
                let length = *longest / choices.any_count(*longest / 16);
                Mutator { generator, pool, choices }.grown(length)
            }
        };
        Some(Made::new(input?, role))
    }

    pub(super) fn estimate(&self, input: &Input) -> Duration {
        let Generator { format, shapes, .. } = self.plan.generator;
        let cases = if self.plan.role == Role::Batch { input.cases(format) as u32 } else { 0 };
        // Where a case has no list, an oracle may have to play out a long game for each.
        let is_played_out = !shapes.is_empty() && !format.has_case_sizes();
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
