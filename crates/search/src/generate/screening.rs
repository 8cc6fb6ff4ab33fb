//! Finds the inputs that cost a program most, or that have the greatest answers, without making many
//! long ones.
//!
//! This is successive halving. Many families are run at a small fraction of the limits. The costliest
//! quarter go on to four times the length, and so on, so each stage takes about the same time.

use super::choices::Choices;
use super::family::{Family, SHORTEST_DIVIDED};
use super::fresh;
use super::generator::Generator;
use super::recipe::Recipe;
use super::source::Role;
use crate::Usage;
use bouton_format::Value;
use std::collections::VecDeque;
use std::time::Duration;

/// Each stage has this many times the length of the one before, and this many times fewer families.
const STEP: Value = 4;
const STAGES: u32 = 4;
/// The harm that an attack does is lost in the noise of anything shorter.
const ATTACKS_DIVISOR: Value = 16;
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

/// The families that were run at one fraction of the limits.
struct Stage {
    divisor: Value,
    /// The costliest first. A family is taken out when it goes on.
    by_cost: Vec<(Duration, Option<Family>)>,
    /// The greatest answer so far, and its family until that goes on.
    record: (Value, Option<Family>),
}

impl Stage {
    /// A great answer needs the reference, to show a forgotten modulus or too small an infinity.
    fn promote(&mut self) -> Option<(Family, Role)> {
        let best = (self.by_cost.len() + 2) / STEP as usize;
        let costly = self.by_cost[..best].iter_mut().find_map(|(_, family)| family.take());
        let (mut family, role) = (costly.map(|family| (family, Role::Screened)))
            .or_else(|| Some((self.record.1.take()?, Role::Ordinary)))?;
        family.divisor /= STEP;
        Some((family, role))
    }
}

pub(super) struct Screening {
    /// All but the last, which is the limits themselves. The longest comes first.
    stages: Vec<Stage>,
    attacks: VecDeque<Recipe>,
}

impl Screening {
    pub(super) fn new(generator: Generator, attacks: Vec<Recipe>) -> Self {
        let is_worth_it =
            |&divisor: &Value| generator.max_length() as Value >= divisor * SHORTEST_DIVIDED;
        let divisors = (1..STAGES).map(|stage| STEP.pow(stage)).take_while(is_worth_it);
        let stage = |divisor| Stage { divisor, by_cost: Vec::new(), record: (0, None) };
        Self { stages: divisors.map(stage).collect(), attacks: attacks.into() }
    }

    /// The next family to run, and why.
    pub(super) fn next(&mut self, generator: Generator, choices: &mut Choices) -> (Family, Role) {
        let first = self.stages.last().map_or(1, |stage| stage.divisor);
        if let Some(attack) = self.attacks.pop_front() {
            return (
                Family::new(attack, choices).divided(first.min(ATTACKS_DIVISOR)),
                Role::Screened,
            );
        }
        self.stages.iter_mut().find_map(Stage::promote).unwrap_or_else(|| {
            let family = Family::new(fresh::at_the_limits(generator, choices), choices);
            (family.divided(first), if first == 1 { Role::Ordinary } else { Role::Screened })
        })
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
    }
}
