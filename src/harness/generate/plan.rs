//! Turns a schedule into inputs. They depend on the seed alone, and none comes twice by accident.

use super::choices::{Choices, seeded};
use super::random::Generator;
use super::recipe::{Length, Recipe, Style};
use super::sweep::{Sweep, tiny_cases};
use super::work::{Probe, Stage, Work};
use crate::harness::format::{
    Format, Input, MAX_VALUES, is_valid, join_cases, keep_cases, read_whole,
};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// A run takes at most this many cases, and about this many values unless one case has more.
const CASES_A_RUN: usize = 2000;
const VALUES_A_RUN: usize = 20_000;
/// The most values that one piece of work spends on short cases, whatever their number.
const VALUES_A_PROBE: usize = 200_000;
/// Repeats in a row, after which a recipe is taken to have no new case left.
const MAX_DUPLICATES: usize = 30;
const MAX_BARREN_PROBES: usize = 1000;
/// Keeps the memory of an endless search bounded.
const MAX_REMEMBERED: usize = 20_000_000;

pub(crate) struct Planned {
    pub(crate) stage: Stage,
    pub(crate) input: Input,
    /// How much of the schedule came before it, from 0 to 1. It is 1 for what goes on past it.
    pub(crate) share_before: f64,
}

/// One way to read the format, with its sweeps as far as they have come.
struct View<'a> {
    generator: Generator<'a>,
    sweeps: Vec<Sweep<'a>>,
}

pub(crate) struct Plan<'a> {
    views: Vec<View<'a>>,
    /// Each with the view that it is for.
    probes: Vec<(usize, Probe)>,
    seed: u64,
    scheduled: usize,
    probes_done: usize,
    /// How many probes in a row have given nothing.
    barren_probes: usize,
    ready: VecDeque<Planned>,
    seen: FxHashSet<u64>,
}

impl<'a> Plan<'a> {
    /// With several schedules, each stage has the work of all before the next begins.
    pub(crate) fn new(
        schedules: impl IntoIterator<Item = (Generator<'a>, Vec<Probe>)>,
        seed: u64,
    ) -> Self {
        let (mut views, mut probes) = (Vec::new(), Vec::new());
        for (generator, schedule) in schedules {
            let sweeps = schedule.iter().filter_map(|probe| {
                if let Work::Sweep { index, .. } = probe.work { Some(index + 1) } else { None }
            });
            let sweeps =
                Sweep::for_each_length(generator.format).take(sweeps.max().unwrap_or(0)).collect();
            probes.extend(schedule.into_iter().map(|probe| (views.len(), probe)));
            views.push(View { generator, sweeps });
        }
        probes.sort_by_key(|(_, probe)| probe.stage);
        Self {
            views,
            scheduled: probes.len(),
            probes,
            seed,
            probes_done: 0,
            barren_probes: 0,
            ready: VecDeque::new(),
            seen: FxHashSet::default(),
        }
    }

    /// Goes on past the schedule, with one more helping of random cases. If the format has no new
    /// ones left, old ones come again, which can still show a flaky program.
    pub(crate) fn extend(&mut self) {
        if self.barren_probes > MAX_BARREN_PROBES {
            self.seen.clear();
        }
        let mut source = seeded(!self.seed, self.probes.len());
        let choices = &mut Choices(&mut source);
        let view = choices.below(self.views.len());
        let generator = self.views[view].generator;
        let longest = choices.pick(&[10, 10, 10, 130, 130, 2000, generator.max_length()]);
        let (ceiling, cases) = (
            Recipe::NO_CEILING >> choices.below(65),
            generator.format.max_cases().clamp(20, CASES_A_RUN),
        );
        let recipe = Recipe { length: Length::UpTo(longest), ceiling, style: Style::Any };
        self.probes
            .push((view, Probe { stage: Stage::Further, work: Work::Fill { recipe, cases } }));
    }

    /// The inputs of one piece of work. The stream of random choices is its own.
    pub(crate) fn inputs(&mut self, view: usize, work: &Work, stream: usize) -> Vec<Input> {
        let View { generator, sweeps } = &mut self.views[view];
        let format = generator.format;
        let mut source = seeded(self.seed, stream);
        let choices = &mut Choices(&mut source);
        if self.seen.len() > MAX_REMEMBERED {
            self.seen.clear();
        }
        let seen = &mut self.seen;
        match work {
            Work::Sample => {
                let sample = format.samples.iter().filter_map(|text| read_whole(format, text).ok());
                sample.filter(|sample| seen.insert(sample.fingerprint())).collect()
            }
            Work::Sweep { index, cases, alone } => {
                let sweep = sweeps.get_mut(*index).into_iter().flatten().map(Some);
                let cases = new_cases(sweep, *cases, seen);
                if *alone { cases } else { pack(format, &cases) }
            }
            Work::Fill { recipe, cases } => pack(
                format,
                &new_cases(
                    std::iter::repeat_with(|| generator.case(*recipe, choices)),
                    *cases,
                    seen,
                ),
            ),
            Work::Each { recipes, cases } => {
                let made = recipes.iter().filter_map(|&recipe| {
                    generator.case(recipe, choices).filter(|case| follows(recipe, case))
                });
                let cases: Vec<Input> =
                    made.filter(|case| seen.insert(case.fingerprint())).take(*cases).collect();
                pack(format, &cases)
            }
            Work::Neighbours if format.max_cases() > 1 => {
                let tiny = tiny_cases(format);
                let pairs = tiny.iter().flat_map(|a| tiny.iter().flat_map(move |b| [a, b]));
                let mut inputs = pack(
                    format,
                    &pairs
                        .take(format.max_cases().saturating_mul(100))
                        .cloned()
                        .collect::<Vec<_>>(),
                );
                inputs.retain(|input| seen.insert(input.fingerprint()));
                inputs
            }
            Work::Neighbours => Vec::new(),
            Work::Bulk { recipes, cases } => {
                if let [recipe @ Recipe { style: Style::All(_), .. }] = recipes[..]
                    && let Some(input) = generator.many_cases(recipe, *cases, choices)
                {
                    return seen.insert(input.fingerprint()).then_some(input).into_iter().collect();
                }
                let made = recipes
                    .iter()
                    .cycle()
                    .take(*cases)
                    .filter_map(|&recipe| generator.case(recipe, choices));
                let mut weight = 0;
                let fitting = made.take_while(|case| {
                    weight += case.weight();
                    weight <= MAX_VALUES
                });
                let joined = valid_start(format, join_cases(format, fitting));
                joined.filter(|input| seen.insert(input.fingerprint())).into_iter().collect()
            }
        }
    }
}

impl Iterator for Plan<'_> {
    type Item = Planned;

    fn next(&mut self) -> Option<Planned> {
        while self.ready.is_empty() {
            let (view, Probe { stage, work }) = self.probes.get(self.probes_done)?.clone();
            let inputs = self.inputs(view, &work, self.probes_done);
            self.barren_probes = if inputs.is_empty() { self.barren_probes + 1 } else { 0 };
            let share_before = (self.probes_done as f64 / self.scheduled as f64).min(1.0);
            self.ready.extend(inputs.into_iter().map(|input| Planned {
                stage,
                input,
                share_before,
            }));
            self.probes_done += 1;
        }
        self.ready.pop_front()
    }
}

/// The constraints may have turned a special value into an ordinary one.
fn follows(recipe: Recipe, case: &Input) -> bool {
    !matches!(recipe.style, Style::Special { variable, value, .. } if !case.columns[variable].contains(&value))
}

fn new_cases(
    made: impl Iterator<Item = Option<Input>>,
    wanted: usize,
    seen: &mut FxHashSet<u64>,
) -> Vec<Input> {
    let (mut made, mut cases, mut weight, mut duplicates) = (made, Vec::new(), 0, 0);
    while cases.len() < wanted && weight < VALUES_A_PROBE && duplicates < MAX_DUPLICATES {
        match made.next() {
            None => break,
            Some(Some(case)) if seen.insert(case.fingerprint()) => {
                (weight, duplicates) = (weight + case.weight(), 0);
                cases.push(case);
            }
            Some(Some(case)) => duplicates += 1 + case.weight() / 100,
            // The generator has already tried again and again.
            Some(None) => duplicates += 3,
        }
    }
    cases
}

/// Joins single cases into as few runs as the format, and the size of a run, allow.
pub(crate) fn pack(format: &Format, mut cases: &[Input]) -> Vec<Input> {
    let mut inputs = Vec::new();
    while !cases.is_empty() {
        let mut weight = 0;
        let fits = |case: &&Input| {
            weight += case.weight();
            weight <= VALUES_A_RUN
        };
        let count = cases.iter().take(format.max_cases().min(CASES_A_RUN)).take_while(fits).count();
        let joined =
            if count > 1 { valid_start(format, join_cases(format, &cases[..count])) } else { None };
        let input = joined.unwrap_or_else(|| cases[0].clone());
        cases = &cases[input.cases(format)..];
        inputs.push(input);
    }
    inputs
}

/// As many of the first cases as a limit on their sum allows.
fn valid_start(format: &Format, input: Input) -> Option<Input> {
    if is_valid(format, &input) {
        return Some(input);
    }
    let start = |count: usize| keep_cases(format, &input, |case| case < count);
    let counts: Vec<usize> = (1..input.cases(format)).collect();
    Some(counts.partition_point(|&count| is_valid(format, &start(count))))
        .filter(|&count| count > 0)
        .map(start)
}
