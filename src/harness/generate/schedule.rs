//! What a search tries, in order. Cheap stages come first, so that a tiny wrong answer is reported
//! ahead of a time-out.

use super::pattern::Pattern;
use super::random::Generator;
use super::recipe::{Length, Recipe, Spot, Style};
use super::sweep::Sweep;
use super::thresholds::{around, round_numbers, with_value};
use crate::harness::format::Value;

/// The very smallest inputs, which run alone so that nothing before them can hide a fault.
const ALONE: usize = 8;
/// How many of the shortest lengths are swept, for each variable that is a length.
const SWEPT_LENGTHS: usize = 8;
/// Lengths at which arrays and loops tend to end. With the gaps between them, they also let a
/// reference's reach be found in small steps.
const LENGTHS: [usize; 48] = [
    9, 10, 11, 13, 15, 16, 17, 20, 21, 25, 31, 32, 33, 40, 50, 51, 63, 64, 65, 99, 100, 101, 127,
    128, 129, 200, 255, 256, 257, 365, 500, 729, 1000, 1001, 1024, 1025, 2000, 3001, 4096, 6561,
    10_000, 10_001, 16_384, 25_000, 32_768, 50_000, 65_536, 100_000,
];
/// Above this length, a case is costly, and only the most telling are tried.
const LONG: usize = 1100;
/// Ceilings that are low enough for many values to be equal, each with a length.
const TIES: [(Value, usize); 7] = [(2, 4), (3, 6), (5, 4), (2, 10), (9, 5), (4, 8), (15, 6)];
/// Just past the usual sizes of arrays for answers, which are 10^5 and 2^17.
const MANY_CASES: usize = 131_100;
/// Just past the usual sizes of pools, which are 10^6 and 2^20.
const LARGE_TOTAL: usize = 1_100_000;
/// About what a judge puts in one input when it does not say, and its limits multiply.
const USUAL_TOTAL: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Sample,
    Smallest,
    Ties,
    Values,
    Thresholds,
    Sweep,
    Orders,
    Random,
    Lengths,
    Limits,
    /// Large inputs of several cases.
    Bulk,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Sample,
    /// The next cases of one sweep, each alone or sharing runs.
    Sweep {
        index: usize,
        cases: usize,
        alone: bool,
    },
    /// This many new cases, by one recipe.
    Fill {
        recipe: Recipe,
        cases: usize,
    },
    /// A new case for each recipe, up to this many.
    Each {
        recipes: Vec<Recipe>,
        cases: usize,
    },
    /// Each tiny case after each other one, and after itself.
    Neighbours,
    /// One input: a case for each recipe in turn, up to this many.
    Bulk {
        recipes: Vec<Recipe>,
        cases: usize,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub(crate) stage: Stage,
    pub(crate) work: Work,
}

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
    probes: Vec<Probe>,
}

/// `constants` are those of the program's source.
pub(crate) fn schedule(generator: Generator, effort: Effort, constants: &[Value]) -> Vec<Probe> {
    let mut schedule = Schedule { generator, effort, constants, probes: Vec::new() };
    schedule.add(Stage::Sample, Work::Sample);
    schedule.smallest();
    schedule.ties();
    schedule.values();
    schedule.thresholds();
    schedule.add(Stage::Orders, Work::Neighbours);
    schedule.random();
    schedule.lengths();
    schedule.limits();
    for (_, work) in bulk(generator, constants) {
        schedule.add(Stage::Bulk, work);
    }
    schedule.probes.sort_by_key(|probe| probe.stage);
    schedule.probes
}

impl Schedule<'_> {
    fn add(&mut self, stage: Stage, work: Work) {
        self.probes.push(Probe { stage, work });
    }

    fn rounds(&self) -> usize {
        if self.effort == Effort::Thorough { 5 } else { 1 }
    }

    /// Scales down a budget that is given for one round.
    fn share(&self, budget: usize) -> usize {
        if self.effort == Effort::Brief { budget.div_ceil(6) } else { budget }
    }

    /// As many cases as are wanted, unless they would take more runs than this.
    fn cases(&self, wanted: usize, runs: usize) -> usize {
        // The fixed plan is the same whether or not a statement's one case may be repeated.
        let is_one_case = self.effort == Effort::Fixed && self.generator.max_length() == 0;
        let cases_a_run = if is_one_case { 1 } else { self.generator.format.max_cases() };
        self.share(wanted).min(self.share(runs).saturating_mul(cases_a_run))
    }

    fn fill(&mut self, stage: Stage, length: Length, ceiling: Value, cases: usize) {
        self.add(
            stage,
            Work::Fill { recipe: Recipe { length, ceiling, style: Style::Any }, cases },
        );
    }

    fn smallest(&mut self) {
        let format = self.generator.format;
        let sweeps = Sweep::for_each_length(format)
            .take(SWEPT_LENGTHS * format.sizes().count().clamp(1, 2))
            .count();
        let runs = 170 / sweeps.max(1);
        self.add(Stage::Smallest, Work::Sweep { index: 0, cases: ALONE, alone: true });
        // The first batches are short, so that a program that hangs is soon pinned down.
        for round in 0..self.rounds().max(2) {
            let cases = self.cases(
                if round == 0 { 16 } else { 240 / (self.rounds().max(2) - 1) },
                runs / if self.rounds() == 1 { 2 } else { 1 },
            );
            (0..sweeps).for_each(|index| {
                self.add(Stage::Smallest, Work::Sweep { index, cases, alone: false })
            });
        }
        if format.max_cases() > 1 && self.effort != Effort::Brief {
            let cases = self.cases(1750, runs);
            (0..sweeps).for_each(|index| {
                self.add(Stage::Sweep, Work::Sweep { index, cases, alone: false })
            });
        }
    }

    fn ties(&mut self) {
        let runs = if self.generator.max_length() == 0 { 3 } else { 30 };
        for _ in 0..self.rounds() {
            for (ceiling, length) in TIES {
                self.fill(Stage::Ties, Length::UpTo(length), ceiling, self.cases(600, runs));
            }
        }
    }

    /// Short cases, with ever larger values: the middle ground, and then the bounds.
    fn values(&mut self) {
        let max = self.generator.max_magnitude();
        let next = |&ceiling: &Value| {
            (ceiling < max).then_some(
                ceiling
                    * if ceiling < 10_000 {
                        3
                    } else if ceiling < 1 << 30 {
                        10
                    } else {
                        1000
                    },
            )
        };
        let ceilings: Vec<Value> = std::iter::successors(Some(24), next).collect();
        for round in 0..self.rounds() {
            for &ceiling in &ceilings {
                // One case alone shows whether a reference gets this far, before many are tried.
                if round == 0 && self.effort == Effort::Thorough {
                    let recipes = vec![Recipe {
                        length: Length::Exactly(1),
                        ceiling,
                        style: Style::All(Pattern::Greatest),
                    }];
                    self.add(Stage::Values, Work::Each { recipes, cases: 1 });
                }
                let weight = if ceiling >= max { 4 } else { 1 };
                let runs = 300 * weight / (ceilings.len() + 3);
                self.fill(Stage::Values, Length::UpTo(6), ceiling, self.cases(2000 * weight, runs));
            }
        }
    }

    fn thresholds(&mut self) {
        for (values, runs) in
            [(around(self.constants, self.generator.max_magnitude()), 130), (round_numbers(), 170)]
        {
            let recipes = values
                .into_iter()
                .flat_map(|value| with_value(self.generator.format, value))
                .collect();
            self.add(
                Stage::Thresholds,
                Work::Each { recipes, cases: self.cases(USUAL_TOTAL, runs) * self.rounds() },
            );
        }
    }

    fn random(&mut self) {
        if self.effort == Effort::Brief {
            return;
        }
        for _ in 0..self.rounds() {
            for (length, cases) in [(10, 8000), (30, 1000), (130, 200)] {
                for ceiling in [15, 1000, 100_000, Recipe::NO_CEILING] {
                    self.fill(
                        Stage::Random,
                        Length::UpTo(length),
                        ceiling,
                        self.cases(cases / self.rounds(), 10),
                    );
                }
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
        let styles = self.generator.styles();
        for round in 0..self.rounds() {
            for (index, &length) in lengths.iter().enumerate() {
                let recipe =
                    |ceiling, style| Recipe { length: Length::Exactly(length), ceiling, style };
                if length <= LONG {
                    self.fill(
                        Stage::Lengths,
                        Length::Exactly(length),
                        3,
                        self.cases(1000 / length + 1, 1),
                    );
                    self.fill(
                        Stage::Lengths,
                        Length::Exactly(length),
                        Recipe::NO_CEILING,
                        self.cases(2000 / length + 2, 2),
                    );
                } else if round == 0 && self.effort != Effort::Brief {
                    // Short numbers keep these quick; the limits have the long ones.
                    let recipes = vec![recipe(1000, styles[index % 2])];
                    self.add(Stage::Lengths, Work::Each { recipes, cases: 1 });
                }
                if round == 0
                    && self.effort != Effort::Brief
                    && [17, 65, 257, 1025].contains(&length)
                {
                    let recipes = self.one_special_value(length);
                    self.add(Stage::Lengths, Work::Each { cases: recipes.len(), recipes });
                }
            }
        }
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
            Effort::Brief if costly => 3,
            Effort::Fixed if costly => 5,
            _ => styles.len(),
        };
        // Every other length is one short, for the other parity. The rest get a tenth of it.
        let length =
            |index: usize| if index < count { max.saturating_sub(index % 2) } else { max / 10 };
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
                Work::Each { recipes: recipes.to_vec(), cases: self.cases(1000, 60) },
            );
        }
    }
}

/// Inputs that test limits on the whole input, each with what it probes.
pub(crate) fn bulk(generator: Generator, constants: &[Value]) -> Vec<(&'static str, Work)> {
    let (format, max_length) = (generator.format, generator.max_length());
    let (max_cases, styles) = (format.max_cases(), generator.styles());
    // Without its own shapes, a problem is a user's, whose judge may give very few cases.
    if max_cases == 1 || (format.is_open_ended() && generator.shapes.is_empty()) {
        return Vec::new();
    }
    let recipe = |length, ceiling, style| Recipe { length, ceiling, style };
    let work = |recipes: Vec<Recipe>, cases: usize| Work::Bulk {
        recipes,
        cases: cases.clamp(1, max_cases),
    };
    let halved = std::iter::successors(Some(max_length.min(USUAL_TOTAL / 2)), |&length| {
        (length > 1).then_some(length / 2)
    });
    let shortening: Vec<Recipe> =
        halved.map(|length| recipe(Length::Exactly(length), 1000, Style::Any)).collect();
    let mut works = vec![("ever shorter cases", work(shortening.clone(), shortening.len()))];
    if !format.is_open_ended() {
        let length = (USUAL_TOTAL / max_cases).clamp(1, max_length.max(1));
        for (ceiling, style) in [
            (9, Style::Any),
            (Recipe::NO_CEILING, Style::Any),
            (Recipe::NO_CEILING, Style::All(Pattern::Greatest)),
        ] {
            works.push((
                "the greatest number of cases",
                work(
                    vec![recipe(Length::Exactly(length), ceiling, style)],
                    max_cases.min(1_000_000),
                ),
            ));
        }
        return works;
    }
    let from_source = constants
        .iter()
        .filter_map(|&constant| usize::try_from(constant).ok())
        .filter(|&constant| constant <= 2 * MANY_CASES);
    // An array for the piles has the greatest length, and says nothing of the number of cases.
    let cases = from_source
        .filter(|constant| constant.abs_diff(max_length) > 100)
        .map(|constant| constant + 2)
        .fold(MANY_CASES, usize::max);
    if max_length == 0 {
        return works;
    }
    works.push((
        "very many cases",
        work(vec![recipe(Length::UpTo(4), 999, Style::All(Pattern::Uniform))], cases),
    ));
    if max_length >= 100 {
        let full = Length::Exactly(max_length);
        works.push((
            "a large total",
            work(vec![recipe(full, 9, styles[0])], LARGE_TOTAL.div_ceil(max_length)),
        ));
        let longest_output = styles.get(1).copied().unwrap_or(Style::Mixed);
        works.push((
            "the longest output",
            work(vec![recipe(full, Recipe::NO_CEILING, longest_output)], 2),
        ));
    }
    works
}
