//! Finds the inputs that cost a program most, or that have the greatest answers, without making many
//! long ones.
//!
//! This is successive halving. Many families are run at a small fraction of the limits. The costliest
//! few go on to four times the length, and so on. One that stands out goes on at once.

use super::choices::{Choices, seeded};
use super::family::{Family, SHORTEST_DIVIDED};
use super::fresh;
use super::generator::Generator;
use super::recipe::Recipe;
use super::source::Role;
use crate::Usage;
use bouton_format::{Input, Value};
use std::collections::VecDeque;
use std::time::Duration;

/// Each stage has this many times the length of the one before.
const STEP: Value = 4;
/// One family in so many goes on to the next stage.
const ODDS: usize = 6;
const STAGES: u32 = 4;
/// The harm that an attack does is lost in the noise of anything shorter.
const ATTACKS_DIVISOR: Value = 16;
/// A family stands out if it costs this many times as much as any that went on, and a little more.
const STANDING_OUT: u32 = 2;
const NOISE: Duration = Duration::from_millis(10);
/// About what it takes to make a row of input, and to run a program on it.
const A_ROW: Duration = Duration::from_micros(2);
/// Keeps the memory of a long search bounded.
const MAX_RESULTS: usize = 4000;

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

/// Random families, each with a short input of it, for screening by other means.
pub(crate) fn short_families(
    generator: Generator,
    seed: u64,
) -> impl Iterator<Item = (Family, Option<Input>)> {
    let (generator, mut random) = (generator.for_long_inputs(), seeded(seed, 0));
    let divisor = divisors(generator).last().filter(|_| generator.shapes.is_empty());
    std::iter::from_fn(move || {
        let choices = &mut Choices(&mut random);
        let family = Family::new(fresh::at_the_limits(generator, choices), choices);
        let short = family.divided(divisor?).input(generator);
        Some((family, short))
    })
}

/// Those of the stages below the limits, which are fewer for a format of short lists.
fn divisors(generator: Generator) -> impl Iterator<Item = Value> {
    let is_worth_it =
        move |&divisor: &Value| generator.max_length() as Value >= divisor * SHORTEST_DIVIDED;
    (1..STAGES).map(|stage| STEP.pow(stage)).take_while(is_worth_it)
}

/// The families that were run at one fraction of the limits.
struct Stage {
    divisor: Value,
    /// The costliest first. A family is taken out when it goes on.
    by_cost: Vec<(Duration, Option<Family>)>,
    /// The greatest answer so far, and its family until that goes on.
    record: (Value, Option<Family>),
}

impl Stage {
    /// Whether the costliest family waits, and stands out from those that went on or else from the usual.
    fn has_a_lead(&self) -> bool {
        let ([(most, Some(_)), ..], [.., (least, _)]) = (&self.by_cost[..], &self.by_cost[..])
        else {
            return false;
        };
        let gone_on = self.by_cost.iter().find(|(_, family)| family.is_none());
        let (rival, _) = gone_on.unwrap_or(&self.by_cost[self.by_cost.len() / 2]);
        *most - *least > (*rival - *least + NOISE) * STANDING_OUT
    }

    fn costly(&mut self) -> Option<Family> {
        let gone_on = self.by_cost.iter().filter(|(_, family)| family.is_none()).count();
        let is_due = gone_on < self.by_cost.len() / ODDS || self.has_a_lead();
        self.by_cost.iter_mut().find_map(|(_, family)| family.take_if(|_| is_due))
    }

    /// The first few answers are all records.
    fn with_a_record(&mut self) -> Option<Family> {
        self.record.1.take_if(|_| self.by_cost.len() >= ODDS / 2)
    }
}

pub(super) struct Screening {
    /// All but the last, which is the limits themselves. The longest comes first.
    stages: Vec<Stage>,
    attacks: VecDeque<Recipe>,
    max_length: Value,
}

impl Screening {
    pub(super) fn new(generator: Generator, attacks: Vec<Recipe>) -> Self {
        let max_length = generator.max_length() as Value;
        let stage = |divisor| Stage { divisor, by_cost: Vec::new(), record: (0, None) };
        Self {
            stages: divisors(generator).map(stage).collect(),
            attacks: attacks.into(),
            max_length,
        }
    }

    /// Whether a family looks so costly that it should not wait for its turn.
    pub(super) fn has_a_lead(&self) -> bool {
        self.stages.iter().any(Stage::has_a_lead)
    }

    /// The next family to run, and why.
    pub(super) fn next(&mut self, generator: Generator, choices: &mut Choices) -> (Family, Role) {
        let longer = |mut family: Family| {
            family.divisor /= STEP;
            family
        };
        let first = self.stages.last().map_or(1, |stage| stage.divisor);
        let lead = self.stages.iter_mut().find(|stage| stage.has_a_lead());
        if let Some(family) = lead.and_then(Stage::costly) {
            (longer(family), Role::Screened)
        } else if let Some(attack) = self.attacks.pop_front() {
            (Family::new(attack, choices).divided(first.min(ATTACKS_DIVISOR)), Role::Screened)
        } else if let Some(family) = self.stages.iter_mut().find_map(Stage::costly) {
            (longer(family), Role::Screened)
        } else if let Some(family) = self.stages.iter_mut().find_map(Stage::with_a_record) {
            // It needs the reference, to show a forgotten modulus or too small an infinity.
            (longer(family), Role::Ordinary)
        } else {
            let family = Family::new(fresh::at_the_limits(generator, choices), choices);
            (family.divided(first), if first == 1 { Role::Ordinary } else { Role::Screened })
        }
    }

    pub(super) fn record(&mut self, family: Family, score: Score) {
        let Some(stage) = self.stages.iter_mut().find(|it| it.divisor == family.divisor) else {
            return;
        };
        if score.farthest > stage.record.0 {
            stage.record = (score.farthest, Some(family.clone()));
        }
        let rank = stage.by_cost.partition_point(|&(cost, _)| cost >= score.cost());
        stage.by_cost.insert(rank, (score.cost(), Some(family)));
        if stage.by_cost.len() > MAX_RESULTS {
            stage.by_cost.clear();
        }
        // Where a program is slow to start, a longer input costs little more and shows far more.
        if let [_, .., first] = &self.stages[..]
            && let [_, .., (least, _)] = first.by_cost[..]
            && least > A_ROW * (self.max_length * STEP / first.divisor) as u32
        {
            self.stages.pop();
        }
    }
}
