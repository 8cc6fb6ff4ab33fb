//! Values at which programs tend to change their behaviour.

use super::generator::Generator;
use super::pattern::Pattern;
use super::recipe::{GREATEST, Recipe, Spot, Style};
use bouton_format::{Value, VarId};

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
pub(super) fn round_numbers() -> Vec<Value> {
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

/// Short inputs that hold this value: alone, and beside small, equal and related ones.
pub(super) fn with_value(generator: Generator, value: Value) -> Vec<Recipe> {
    let (format, lowest_bit) = (generator.format, value & -value);
    let mut others = vec![0, lowest_bit, 2 * value, 3 * value, value];
    // Doubling from 2 reaches a power of two exactly, and 1 is often a case of its own.
    others.extend((value == lowest_bit && value >= 1 << 30).then_some(2));
    let mut recipes = Vec::new();
    for variable in format.numbers() {
        let range = format.variables[variable].range;
        for value in [value, -value].into_iter().filter(|&value| range.contains(value)) {
            recipes.extend(others.iter().map(|&other| beside(generator, variable, value, other)));
            let in_a_list = [
                (1, Spot::First, Pattern::Least),
                (2, Spot::Last, Pattern::Least),
                (3, Spot::Middle, Pattern::Fixed(value)),
                (3, Spot::Last, Pattern::MixedLengths),
                (5, Spot::Middle, Pattern::Uniform),
            ];
            for (length, spot, others) in
                in_a_list.into_iter().filter(|_| generator.max_length() > 0)
            {
                recipes.push(among(generator, length, others).pin_one(variable, value, spot));
            }
        }
    }
    recipes
}

/// Each power of a small number beside that number, where a logarithm in floating point is off.
pub(super) fn powers_and_bases(generator: Generator) -> impl Iterator<Item = Recipe> {
    let powers =
        |base: Value| (3..=GREATEST.ilog(base)).map(move |exponent| (base.pow(exponent), base));
    [10, 3, 5, 7].into_iter().flat_map(powers).flat_map(move |(power, base)| {
        let holds = move |&id: &VarId| generator.format.variables[id].range.contains(power);
        generator.format.numbers().filter(holds).map(move |id| beside(generator, id, power, base))
    })
}

/// One value of a variable is `value`, and all else is `other`.
pub(super) fn beside(generator: Generator, variable: VarId, value: Value, other: Value) -> Recipe {
    among(generator, 2, Pattern::Fixed(other)).pin_one(variable, value, Spot::First)
}

fn among(generator: Generator, length: Value, others: Pattern) -> Recipe {
    Recipe::new(1, GREATEST, Style::All(others)).pin(generator.inner_sizes(), length)
}
