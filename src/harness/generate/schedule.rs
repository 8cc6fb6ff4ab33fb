//! What a search tries in each stage. Cheap stages come first, so that a tiny wrong answer is reported
//! ahead of a time-out.

use super::bulk::{LONGEST_OUTPUT, bulk};
use super::pattern::Pattern;
use super::random::Generator;
use super::recipe::{Length, Recipe, Spot, Style};
use super::sweep::Sweep;
use super::thresholds::{around, round_numbers, with_value};
use super::tuning::*;
use super::work::{Probe, Stage, Work};
use crate::harness::format::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Small cases and the exact limits, for a build that is slow to start.
    Brief,
    /// Under a thousand runs, since no clock cuts it short for Java or Python.
    Fixed,
    /// Several rounds, of which a clock may leave out the later.
    Thorough,
}

struct Schedule<'a> {
    generator: Generator<'a>,
    effort: Effort,
    constants: &'a [Value],
    round: usize,
    probes: Vec<Probe>,
}

/// `constants` are those of the program's source.
pub(crate) fn schedule(generator: Generator, effort: Effort, constants: &[Value]) -> Vec<Probe> {
    let mut schedule = Schedule { generator, effort, constants, round: 0, probes: Vec::new() };
    schedule.add(Stage::Sample, Work::Sample);
    schedule.add(Stage::Orders, Work::Neighbours);
    for (purpose, work) in bulk(generator, constants) {
        if effort != Effort::Brief || purpose != LONGEST_OUTPUT {
            schedule.add(Stage::Bulk, work);
        }
    }
    for round in 0..if effort == Effort::Thorough { THOROUGH_ROUNDS } else { 1 } {
        schedule.round = round;
        schedule.smallest();
        schedule.ties();
        schedule.values();
        schedule.thresholds();
        schedule.random();
        schedule.lengths();
        if round == 0 {
            schedule.limits();
        }
    }
    schedule.probes
}

impl Schedule<'_> {
    fn add(&mut self, stage: Stage, work: Work) {
        self.probes
            .push(Probe { stage: if self.round == 0 { stage } else { Stage::Further }, work });
    }

    /// The fixed plan is the same whether or not a statement's one case may be repeated.
    fn cases_a_run(&self) -> usize {
        let is_one_case = self.effort == Effort::Fixed && self.generator.max_length() == 0;
        if is_one_case { 1 } else { self.generator.format.max_cases() }
    }

    fn cases(&self, budget: Budget) -> usize {
        let share =
            |all: usize| if self.effort == Effort::Brief { all.div_ceil(BRIEF_SHARE) } else { all };
        share(budget.cases).min(share(budget.runs).saturating_mul(self.cases_a_run()))
    }

    fn fill(&mut self, stage: Stage, length: Length, ceiling: Value, budget: Budget) {
        self.add(
            stage,
            Work::Fill {
                recipe: Recipe { length, ceiling, style: Style::Any },
                cases: self.cases(budget),
            },
        );
    }

    fn smallest(&mut self) {
        let format = self.generator.format;
        let sweeps = Sweep::for_each_length(format)
            .take(SWEPT_LENGTHS * format.sizes().count().clamp(1, 2))
            .count();
        let mut helpings = vec![(Stage::Smallest, FIRST_SWEEP), (Stage::Smallest, SECOND_SWEEP)];
        if self.round == 0 {
            self.add(Stage::Smallest, Work::Sweep { index: 0, cases: ALONE, alone: true });
            if self.cases_a_run() > 1 && self.effort != Effort::Brief {
                helpings.push((Stage::Sweep, DEEP_SWEEP));
            }
        }
        for (stage, budget) in helpings {
            let cases = self.cases(Budget { runs: budget.runs / sweeps.max(1), ..budget });
            (0..sweeps)
                .for_each(|index| self.add(stage, Work::Sweep { index, cases, alone: false }));
        }
    }

    fn ties(&mut self) {
        // Without a list, the sweep has had nearly all of these.
        let runs =
            if self.generator.max_length() == 0 { EACH_TIE.runs / 10 } else { EACH_TIE.runs };
        for (ceiling, length) in TIES {
            self.fill(Stage::Ties, Length::UpTo(length), ceiling, Budget { runs, ..EACH_TIE });
        }
    }

    /// Short cases, with ever larger values: the middle ground, and then the bounds.
    fn values(&mut self) {
        let max = self.generator.max_magnitude();
        let growth = |ceiling| match ceiling {
            ..10_000 => 3,
            10_000..1_000_000_000 => 10,
            _ => 1000,
        };
        let ceilings = std::iter::successors(Some(FIRST_CEILING), |&ceiling| {
            (ceiling < max).then_some(ceiling * growth(ceiling))
        });
        let shares = ceilings.clone().count() + TOP_SHARES - 1;
        for ceiling in ceilings {
            // One case alone shows whether a reference gets this far, before many are tried.
            if self.round == 0 && self.effort == Effort::Thorough {
                let recipes = vec![Recipe {
                    length: Length::Exactly(1),
                    ceiling,
                    style: Style::All(Pattern::Greatest),
                }];
                self.add(Stage::Values, Work::Each { recipes, cases: 1 });
            }
            let share = |all: usize| all * if ceiling >= max { TOP_SHARES } else { 1 } / shares;
            self.fill(
                Stage::Values,
                Length::UpTo(SHORT),
                ceiling,
                Budget { cases: share(VALUES.cases), runs: share(VALUES.runs) },
            );
        }
    }

    fn thresholds(&mut self) {
        for (values, budget) in [
            (around(self.constants, self.generator.max_magnitude()), OWN_THRESHOLDS),
            (round_numbers(), ROUND_THRESHOLDS),
        ] {
            let recipes = values
                .into_iter()
                .flat_map(|value| with_value(self.generator.format, value))
                .collect();
            self.add(Stage::Thresholds, Work::Each { recipes, cases: self.cases(budget) });
        }
    }

    fn random(&mut self) {
        if self.effort == Effort::Brief {
            return;
        }
        for (length, budget) in RANDOM {
            for ceiling in RANDOM_CEILINGS {
                self.fill(Stage::Random, Length::UpTo(length), ceiling, budget);
            }
        }
    }

    /// Ever longer cases, with small values first.
    fn lengths(&mut self) {
        let max = self.generator.max_length();
        let from_source =
            around(self.constants, max as Value).into_iter().map(|length| length as usize);
        let mut lengths: Vec<usize> =
            LENGTHS.into_iter().chain(from_source).filter(|&length| length + 1 < max).collect();
        lengths.sort_unstable();
        lengths.dedup();
        let (styles, is_full) =
            (self.generator.styles(), self.round == 0 && self.effort != Effort::Brief);
        // A reference program's reach is found a run at a time. An oracle's cases can share runs.
        let group = if self.effort == Effort::Thorough { 1 } else { usize::MAX };
        let (short, long) = lengths.split_at(lengths.partition_point(|&length| length <= LONG));
        for lengths in short.chunks(group) {
            let recipes =
                lengths.iter().flat_map(|&length| self.of_length(length, is_full)).collect();
            self.add(
                Stage::Lengths,
                Work::Each {
                    recipes,
                    cases: self.cases(EACH_LENGTH).saturating_mul(lengths.len()),
                },
            );
        }
        for &length in long.iter().filter(|_| is_full) {
            // Short numbers keep these quick; the limits have the long ones.
            let recipes =
                vec![Recipe { length: Length::Exactly(length), ceiling: 1000, style: styles[0] }];
            self.add(Stage::Lengths, Work::Each { recipes, cases: 1 });
        }
    }

    fn of_length(&self, length: usize, with_specials: bool) -> Vec<Recipe> {
        let recipe =
            |&ceiling| Recipe { length: Length::Exactly(length), ceiling, style: Style::Any };
        let count = (LONG / length * 3).min(self.cases_a_run().saturating_mul(3));
        let mut recipes: Vec<Recipe> = [3, Recipe::NO_CEILING, Recipe::NO_CEILING]
            .iter()
            .cycle()
            .take(count)
            .map(recipe)
            .collect();
        if with_specials && SPECIAL_LENGTHS.contains(&length) {
            recipes.extend(self.one_special_value(length));
        }
        recipes
    }

    /// Long cases in which the least or the greatest value comes just once.
    fn one_special_value(&self, length: usize) -> Vec<Recipe> {
        let format = self.generator.format;
        let mut recipes = Vec::new();
        for variable in format
            .contents()
            .filter(|&id| format.variables[id].list != format.cases.unwrap_or_default())
            .take(2)
        {
            let range = format.variables[variable].range;
            for (value, others) in [
                (range.max, Pattern::Least),
                (range.min, Pattern::Greatest),
                (range.min + 1, Pattern::Least),
            ] {
                for spot in [Spot::Last, Spot::First, Spot::Middle] {
                    let style = Style::Special { variable, value, spot, others };
                    recipes.push(Recipe {
                        length: Length::Exactly(length),
                        ceiling: Recipe::NO_CEILING,
                        style,
                    });
                }
            }
        }
        recipes
    }

    fn limits(&mut self) {
        let (max, styles) = (self.generator.max_length(), self.generator.styles());
        let recipe = |length, style| Recipe {
            length: Length::Exactly(length),
            ceiling: Recipe::NO_CEILING,
            style,
        };
        let costly = max > LONG;
        let count = match self.effort {
            Effort::Brief if costly => 2,
            Effort::Fixed if costly => 3,
            _ => styles.len(),
        };
        // Every other length is one short, for the other parity. The rest are far shorter.
        let length =
            |index: usize| if index < count { max.saturating_sub(index % 2) } else { max / 20 };
        let taken = if self.effort == Effort::Brief { count } else { styles.len() };
        let mut recipes: Vec<Recipe> = styles
            .iter()
            .take(taken)
            .enumerate()
            .map(|(index, &style)| recipe(length(index), style))
            .collect();
        if !costly {
            recipes.extend(
                styles
                    .iter()
                    .enumerate()
                    .map(|(index, &style)| recipe(max.saturating_sub(1 - index % 2), style)),
            );
        }
        let specials = if !costly {
            usize::MAX
        } else if self.effort == Effort::Brief {
            0
        } else {
            2
        };
        recipes.extend(self.one_special_value(max).into_iter().take(specials));
        for recipes in recipes.chunks(if costly { 1 } else { usize::MAX }) {
            self.add(
                Stage::Limits,
                Work::Each { recipes: recipes.to_vec(), cases: self.cases(AT_THE_LIMITS) },
            );
        }
    }
}
