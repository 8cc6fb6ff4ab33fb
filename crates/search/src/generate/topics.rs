//! What each file of a judge's test data is to probe, and the inputs that would do.

use super::attacks;
use super::choices::{Choices, seeded};
use super::family::Family;
use super::generator::Generator;
use super::mutate::Mutator;
use super::opening::{bulk, neighbours};
use super::pack::pack;
use super::pool::Pool;
use super::recipe::{GREATEST, Recipe, Style};
use super::sweep::Sweep;
use super::thresholds::{beside, round_numbers, with_value};
use bouton_format::{Input, Value};
use std::iter::once_with;

/// How many inputs are offered for a file, unless they are long.
const CANDIDATES: usize = 12;
const RARE: &str = "a rarer answer";
const GROWN: &str = "grown from a short input, for the sake of its answer";
const CASES_A_FILE: Value = 200;
/// How many lengths between the short and the longest get a file.
const LENGTHS: i32 = 4;
/// A value for one variable, and a value for all the others. A table tends to end at 1000, and
/// multiples of 65,536 truncate to 0 in 16 bits.
const TELLING_PAIRS: [(Value, Value); 3] = [(1000, 8), (65_536, 2 * 65_536), (65_536, 3 * 65_536)];

/// Attacks get at most this many files.
const MAX_ATTACKS: usize = 5;

/// What one file is to probe.
pub(crate) struct Topic<'a> {
    /// Those that would do, each with what it probes. They are made on demand.
    pub(crate) inputs: Box<dyn Iterator<Item = (String, Input)> + 'a>,
    /// It is meant to be hard, so a good reference may fail on it too.
    pub(crate) is_a_worst_case: bool,
}

struct Topics<'a> {
    generator: Generator<'a>,
    pool: &'a Pool,
    seed: u64,
    all: Vec<Topic<'a>>,
}

/// The most telling come first. `pool` holds inputs with each kind of answer, and `screened` are
/// families that deserve a file, each with the reason.
pub(crate) fn topics<'a>(
    generator: Generator<'a>,
    pool: &'a Pool,
    screened: Vec<(&str, Family)>,
    seed: u64,
) -> Vec<Topic<'a>> {
    let format = generator.format;
    let generator = generator.for_long_inputs();
    let (longest, is_batched) = (generator.max_length(), format.max_cases() > 1);
    let mut topics = Topics { generator, pool, seed, all: Vec::new() };
    for sample in format.sample_inputs().into_iter().take(3) {
        topics.given("a sample", std::iter::once(sample));
    }
    if is_batched {
        let smallest: Vec<Input> =
            Sweep::of_cases(format).inputs().take(1600 / format.min_weight().isqrt()).collect();
        topics.given("the very smallest", pack(format, &smallest).into_iter().take(1));
        topics.given("each tiny case after each other one", neighbours(format).into_iter().take(1));
        let (cases, mut random) = (generator.of_cases(), seeded(seed, 0));
        let recipes =
            round_numbers().into_iter().take(50).flat_map(|value| with_value(cases, value));
        let round: Vec<Input> =
            recipes.filter_map(|recipe| cases.input(&recipe, &mut Choices(&mut random))).collect();
        topics.given(
            "round numbers and well-known constants",
            pack(format, &round).into_iter().take(1),
        );
    } else {
        topics.given("the very smallest", Sweep::new(format).inputs().take(1));
        for (value, other) in TELLING_PAIRS.into_iter().filter(|_| longest == 0) {
            let holders = format.numbers().filter(|&id| format.variables[id].range.contains(value));
            let mut recipes: Vec<_> =
                holders.map(|id| beside(generator, id, value, other)).collect();
            // The last variable comes first, since then no earlier one has to give way to it.
            recipes.reverse();
            topics.by_recipes(format!("the value {value}"), recipes, None);
        }
    }
    let (styles, sizes) = (generator.styles(), generator.inner_sizes());
    let of_length =
        |length: usize, style| Recipe::new(1, GREATEST, style).pin(sizes.clone(), length as Value);
    if longest > 0 {
        let very_long = |topics: &mut Topics, style| {
            let purpose = format!("{}, in a very long case", generator.name(style));
            topics.by_recipes(purpose, vec![of_length(longest, style)], Some(longest));
        };
        very_long(&mut topics, styles[0]);
        topics.worst_cases(screened);
        if let Some(&style) = styles.get(1) {
            very_long(&mut topics, style);
        }
        // Those two may well have no solution, as a maze of random walls has none.
        if format.constrains_the_answer() {
            let recipes = vec![of_length(longest, Style::Any); 2 * CANDIDATES];
            topics.by_recipes("a very long case", recipes, None);
        }
        if is_batched && !format.is_open_ended() {
            let most = Recipe::new(3, GREATEST, Style::Any).pin(format.case_count(), GREATEST);
            topics.by_recipes("the greatest number of cases", vec![most], None);
        }
    }
    for (purpose, recipe) in bulk(generator, &[]).into_iter().take(3) {
        topics.by_recipes(purpose, vec![recipe], None);
    }
    for step in (1..=LENGTHS).filter(|_| longest > 100) {
        let length = (10.0 * (longest as f64 / 10.0).powf(f64::from(step) / f64::from(LENGTHS + 1)))
            as usize;
        let recipes = vec![of_length(length, Style::Any).within(8 * length + 10_000); 2];
        topics.by_recipes(format!("a length of about {length}"), recipes, Some(length));
    }
    for _ in 0..2 {
        let kinds = pool.by_rarity();
        let purpose = if kinds.len() > 1 { RARE } else { "a short case" };
        topics.given(purpose, kinds.into_iter().take(1).flatten().cloned());
    }
    for (length, ceiling) in [(100, GREATEST), (8, 100), (4, 9)] {
        for &style in styles.iter().chain([&Style::Mixed]) {
            let recipe = Recipe::new(length, ceiling, style).within(50_000);
            let has_cases = format.has_case_sizes() || format.is_open_ended();
            let recipe = recipe.pin(format.case_count().filter(|_| has_cases), CASES_A_FILE);
            let small = if ceiling == GREATEST { "" } else { ", kept small" };
            let purpose = format!("{}{small}", generator.name(style));
            topics.by_recipes(purpose, vec![recipe; CANDIDATES], Some(length));
        }
    }
    // A format with few inputs may have given the same ones again and again.
    for _ in 0..2 * CANDIDATES {
        topics.given("a small case", Sweep::new(format).inputs().take(2 * CANDIDATES));
    }
    topics.all
}

impl<'a> Topics<'a> {
    fn given(&mut self, purpose: &'static str, inputs: impl Iterator<Item = Input> + 'a) {
        self.add(inputs.map(|input| (purpose.to_owned(), input)), false);
    }

    fn add(&mut self, inputs: impl Iterator<Item = (String, Input)> + 'a, is_a_worst_case: bool) {
        self.all.push(Topic { inputs: Box::new(inputs), is_a_worst_case });
    }

    fn worst_cases(&mut self, screened: Vec<(&str, Family)>) {
        let (generator, mut random) = (self.generator, seeded(self.seed, self.all.len()));
        let attacks =
            attacks::recipes(generator).into_iter().take(MAX_ATTACKS).filter_map(|recipe| {
                Some((recipe.attack?.name, Family::new(recipe, &mut Choices(&mut random))))
            });
        for (purpose, family) in attacks.chain(screened) {
            let purpose = purpose.to_owned();
            self.add(once_with(move || Some((purpose, family.input(generator)?))).flatten(), true);
        }
    }

    /// If the recipes give only usual answers, mutants of this length may give a rare one.
    fn by_recipes(
        &mut self,
        purpose: impl Into<String>,
        recipes: Vec<Recipe>,
        length: Option<usize>,
    ) {
        let (generator, pool, purpose) = (self.generator, self.pool, purpose.into());
        let mut random = seeded(self.seed, self.all.len());
        let mutants = length.filter(|_| generator.shapes.is_empty()).map_or(0, |_| CANDIDATES);
        let inputs = (0..recipes.len() + mutants).filter_map(move |index| {
            let choices = &mut Choices(&mut random);
            match recipes.get(index) {
                Some(recipe) => Some((purpose.clone(), generator.input(recipe, choices)?)),
                None => {
                    Some((GROWN.to_owned(), Mutator { generator, pool, choices }.grown(length?)?))
                }
            }
        });
        self.add(inputs, false);
    }
}
