//! Values at which programs tend to change their behaviour.

use super::pattern::Pattern;
use super::recipe::{Length, Recipe, Spot, Style};
use crate::harness::format::{Format, Value};

/// Usual sentinels and moduli, the limits of `f32` and `f64`, and where a square overflows.
const WELL_KNOWN: [Value; 16] = [
    0x3f3f_3f3f,
    1_000_000_007,
    998_244_353,
    0x7f7f_7f7f,
    0x3fff_ffff,
    1_000_000_009,
    2_000_000_000,
    0x7fff_ffff,
    46_341,
    (1 << 24) + 1,
    10_007,
    0x3f3f,
    0x3f3f_3f3f_3f3f_3f3f,
    (1 << 53) + 1,
    3_037_000_500,
    0x0fff_ffff,
];
/// The sweep reaches values below this by itself.
const SMALLEST: Value = 16;
/// The most constants that are taken from a program's source.
const MAX_CONSTANTS: usize = 24;

/// The likeliest first: powers of 10, the well-known constants, powers of 2, then the neighbours.
pub(crate) fn round_numbers() -> Vec<Value> {
    let powers = |base: Value, last| (1..=last).map(move |exponent| base.pow(exponent));
    let usual_widths = [8, 15, 16, 7, 30, 31, 32, 10].map(|bits| 1 << bits);
    let round: Vec<Value> =
        powers(10, 19).chain(WELL_KNOWN).chain(usual_widths).chain(powers(2, 64)).collect();
    let neighbours = round.iter().flat_map(|number| [number - 1, number + 1]);
    let multiples = powers(10, 18).flat_map(|power| [2 * power, 5 * power]);
    without_repeats(round.iter().copied().chain(neighbours).chain(multiples))
}

/// Each constant of a program's source with its neighbours, since it may be a bound of either kind.
pub(super) fn around(constants: &[Value], max: Value) -> Vec<Value> {
    let telling =
        constants.iter().filter(|constant| (SMALLEST..=max.saturating_add(1)).contains(constant));
    without_repeats(
        telling.take(MAX_CONSTANTS).flat_map(|&constant| [constant, constant + 1, constant - 1]),
    )
}

fn without_repeats(numbers: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut seen = rustc_hash::FxHashSet::default();
    numbers.filter(|&number| number >= SMALLEST - 1 && seen.insert(number)).collect()
}

/// Short cases that hold this value: alone, and beside small, equal and related ones.
pub(crate) fn with_value(format: &Format, value: Value) -> Vec<Recipe> {
    let lowest_bit = value & -value;
    let beside = [0, lowest_bit, 2 * value, 3 * value, value].map(Pattern::Fixed);
    let mut recipes = Vec::new();
    for variable in format.numbers() {
        for value in [value, -value]
            .into_iter()
            .filter(|&value| format.variables[variable].range.contains(value))
        {
            let mut add = |length, spot, others| {
                let style = Style::Special { variable, value, spot, others };
                recipes.push(Recipe {
                    length: Length::Exactly(length),
                    ceiling: Recipe::NO_CEILING,
                    style,
                });
            };
            beside.into_iter().for_each(|others| add(2, Spot::First, others));
            // Doubling from 2 reaches a power of two exactly, and 1 is often a case of its own.
            if value == lowest_bit && value >= 1 << 30 {
                add(2, Spot::First, Pattern::Fixed(2));
            }
            if format.lists.len() > 1 + usize::from(format.cases.is_some()) {
                add(1, Spot::First, Pattern::Least);
                add(2, Spot::Last, Pattern::Least);
                add(3, Spot::Middle, Pattern::Fixed(value));
                add(3, Spot::Last, Pattern::MixedLengths);
                add(5, Spot::Middle, Pattern::Uniform);
            }
        }
    }
    recipes
}
