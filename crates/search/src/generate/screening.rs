//! Finds the inputs that cost a program most, or that have the greatest answers, without making many
//! long ones.
//!
//! This is successive halving. Many families are run at a small fraction of the limits. The costliest
//! few go on to four times the size, and so on. One that stands out goes on at once.

use super::choices::{Choices, seeded};
use super::family::{Family, SHORTEST_DIVIDED};
use super::fresh;
use super::generator::Generator;
use super::recipe::Recipe;
use super::source::Role;
use crate::Usage;
use bouton_format::{Input, MAX_VALUES, Value};
use std::collections::VecDeque;
use std::time::Duration;

/// The inputs of each stage have this many times the values of those before them.
const GROWTH: u32 = 4;
const STAGES_BELOW_THE_LIMITS: u32 = 3;
/// One family in so many goes on to the next stage.
const ODDS: usize = 6;
/// Every answer is a record at first, so none counts in a stage with fewer results.
const RESULTS_BEFORE_A_RECORD: usize = 3;
/// It is given up once the validator has refused this many families for each that has run.
const REFUSALS: usize = 20;
/// Costs that differ by less than this differ by chance.
const NOISE: Duration = Duration::from_millis(10);
/// About what it takes to make a row of input, and to run a program on it.
const A_ROW: Duration = Duration::from_micros(2);
/// Keeps the memory of a long search bounded.
const MAX_RESULTS: usize = 2000;

/// What a run is ranked by.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) usage: Usage,
    /// How far from 0 the numbers that it printed get.
    pub(crate) farthest: Value,
}

impl Score {
    /// The default limits on time and on memory then weigh about the same.
    fn cost(self) -> Duration {
        self.usage.cpu + Duration::from_millis(self.usage.memory_bytes >> 20)
    }
}

/// The families that were run at one fraction of the limits.
#[derive(Default)]
struct Stage {
    /// Each length is divided by this.
    divisor: Value,
    /// That divides the number of values by this.
    fraction: u32,
    /// The costliest first. A family is taken out when it goes on.
    by_cost: Vec<(Duration, Option<Family>)>,
    /// The greatest answer so far, and its family until that goes on.
    record: (Value, Option<Family>),
}

impl Stage {
    fn gone_on(&self) -> impl Iterator<Item = Duration> {
        self.by_cost.iter().filter(|(_, family)| family.is_none()).map(|&(cost, _)| cost)
    }

    fn take_costliest(&mut self) -> Option<Family> {
        let is_due = self.gone_on().count() < self.by_cost.len() / ODDS;
        self.by_cost.iter_mut().find_map(|(_, family)| family.take_if(|_| is_due))
    }

    fn take_record(&mut self) -> Option<Family> {
        self.record.1.take_if(|_| self.by_cost.len() >= RESULTS_BEFORE_A_RECORD)
    }
}

/// The longest first. There are fewer if the lists are short.
fn stages(generator: Generator) -> Vec<Stage> {
    let step = if is_a_grid(generator) { GROWTH.isqrt() } else { GROWTH };
    let stage = |number: u32| Stage {
        divisor: step.pow(number).into(),
        fraction: GROWTH.pow(number),
        ..Stage::default()
    };
    let is_worth_it = |it: &Stage| generator.max_length() as Value >= it.divisor * SHORTEST_DIVIDED;
    (1..=STAGES_BELOW_THE_LIMITS).map(stage).take_while(is_worth_it).collect()
}

/// Whether the values grow with the square of the lengths.
fn is_a_grid(generator: Generator) -> bool {
    generator.max_length().saturating_pow(2)
        <= 2 * generator.format.max_weight().min(4 * MAX_VALUES)
}

/// Random families, each with a short input of it, for screening by other means.
pub(crate) fn short_families(
    generator: Generator,
    seed: u64,
) -> impl Iterator<Item = (Family, Option<Input>)> {
    let (generator, mut random) = (generator.for_long_inputs(), seeded(seed, 0));
    let shortest = stages(generator).pop().filter(|_| generator.shapes.is_empty());
    std::iter::from_fn(move || {
        let choices = &mut Choices(&mut random);
        let family = Family::new(fresh::at_the_limits(generator, choices), choices);
        let short = family.divided(shortest.as_ref()?.divisor).input(generator);
        Some((family, short))
    })
}

pub(super) struct Screening {
    /// Those below the limits.
    stages: Vec<Stage>,
    attacks: VecDeque<Recipe>,
    /// Families that have stood out, and do not wait for their turn.
    leads: Vec<Family>,
    /// About what the longest input takes.
    at_the_limits: Duration,
    run: usize,
    refused: usize,
}

impl Screening {
    pub(super) fn new(generator: Generator, attacks: Vec<Recipe>) -> Self {
        let rows = generator.max_length().pow(1 + u32::from(is_a_grid(generator)));
        let at_the_limits = A_ROW * rows as u32;
        Self {
            stages: stages(generator),
            attacks: attacks.into(),
            leads: Vec::new(),
            at_the_limits,
            run: 0,
            refused: 0,
        }
    }

    pub(super) fn has_a_lead(&self) -> bool {
        !self.leads.is_empty()
    }

    pub(super) fn is_futile(&self) -> bool {
        self.refused > REFUSALS * (self.run + 2) && !self.has_a_lead()
    }

    /// The next family to run, and why.
    pub(super) fn next(&mut self, generator: Generator, choices: &mut Choices) -> (Family, Role) {
        let step = self.stages.first().map_or(1, |longest| longest.divisor);
        let shortest = self.stages.last().map_or(1, |shortest| shortest.divisor);
        if let Some(lead) = self.leads.pop() {
            (lead.multiplied(step), Role::Screened)
        } else if let Some(attack) = self.attacks.pop_front() {
            // The harm that it does would be lost in the noise of a shorter stage.
            (Family::new(attack, choices).divided(shortest.min(step * step)), Role::Screened)
        } else if let Some(family) = self.stages.iter_mut().find_map(Stage::take_costliest) {
            (family.multiplied(step), Role::Screened)
        } else if let Some(family) = self.stages.iter_mut().find_map(Stage::take_record) {
            // It needs the reference, to show a forgotten modulus or too small an infinity.
            (family.multiplied(step), Role::Ordinary)
        } else {
            let family = Family::new(fresh::at_the_limits(generator, choices), choices);
            (family.divided(shortest), if shortest == 1 { Role::Ordinary } else { Role::Screened })
        }
    }

    /// A family with no score was not run, as a rule because it is invalid.
    pub(super) fn record(&mut self, family: Family, score: Option<Score>) {
        let Some(score) = score else {
            self.refused += 1;
            return;
        };
        self.run += 1;
        let Some(index) = self.stages.iter().position(|it| it.divisor == family.divisor) else {
            return;
        };
        let is_a_lead = self.stands_out(&self.stages[index], score.cost());
        self.leads.extend(is_a_lead.then(|| family.clone()));
        let stage = &mut self.stages[index];
        if score.farthest > stage.record.0 {
            stage.record = (score.farthest, Some(family.clone()));
        }
        if stage.by_cost.len() == MAX_RESULTS {
            stage.by_cost.clear();
        }
        let rank = stage.by_cost.partition_point(|&(cost, _)| cost >= score.cost());
        stage.by_cost.insert(rank, (score.cost(), (!is_a_lead).then_some(family)));
        self.drop_a_stage_that_only_measures_the_start();
    }

    /// Where a program is slow to start, a longer input costs little more and shows far more.
    fn drop_a_stage_that_only_measures_the_start(&mut self) {
        if let [_, .., shortest] = &self.stages[..]
            && let [_, .., (least, _)] = shortest.by_cost[..]
            && least > self.at_the_limits * GROWTH / shortest.fraction
        {
            self.stages.pop();
        }
    }

    /// Whether a run cost twice what is usual for its size, and twice as much as any that went on.
    /// The cost of starting is left out.
    fn stands_out(&self, stage: &Stage, cost: Duration) -> bool {
        let results = || {
            self.stages
                .iter()
                .flat_map(|it| it.by_cost.iter().map(|&(cost, _)| (cost, it.fraction)))
        };
        let Some((start, _)) = results().min() else { return false };
        let mut scaled =
            Vec::from_iter(results().map(|(cost, fraction)| (cost - start) * fraction));
        let middle = (scaled.len() - 1) / 2;
        let usual = *scaled.select_nth_unstable(middle).1 / stage.fraction;
        let rival = stage.gone_on().next().map_or(usual, |best| usual.max(best - start));
        cost > start + 2 * (rival + NOISE)
    }
}
