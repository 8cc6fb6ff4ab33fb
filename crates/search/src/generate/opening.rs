//! The inputs that any search should try, as tables of recipes. The most telling come first.

use super::aim::Aim;
use super::generator::{Generator, USUAL_TOTAL};
use super::pack::pack;
use super::pattern::Pattern;
use super::recipe::{GREATEST, LEAST, LONG, Recipe, Spot, Style};
use super::sweep::tiny_cases;
use super::thresholds::{around, powers_and_bases, round_numbers, with_value};
use bouton_format::{Format, Input, ROOT, Value, VarId};

/// Lengths at which arrays and loops tend to end, with some between them.
const LENGTHS: [usize; 48] = [
    9, 10, 11, 13, 15, 16, 17, 20, 21, 25, 31, 32, 33, 40, 50, 51, 63, 64, 65, 99, 100, 101, 127,
    128, 129, 200, 255, 256, 257, 365, 500, 729, 1000, 1001, 1024, 1025, 2000, 3001, 4096, 6561,
    10_000, 10_001, 16_384, 25_000, 32_768, 50_000, 65_536, 100_000,
];
/// One past a usual block, where a lone value is likeliest to be lost.
const PAST_A_BLOCK: [usize; 4] = [17, 65, 257, 1025];
/// The length of the lists that a recipe is not about.
const SHORT: usize = 3;
/// Only a format of dozens of names has more, and they would fill the memory.
const MAX_THRESHOLDS: usize = 10_000;

/// Each tiny case after each other one, and after itself, which exposes leftover state.
pub(super) fn neighbours(format: &Format) -> Vec<Input> {
    let tiny = if format.max_cases() > 1 { tiny_cases(format) } else { Vec::new() };
    let pairs = tiny.iter().flat_map(|a| tiny.iter().flat_map(move |b| [a.clone(), b.clone()]));
    pack(format, &pairs.collect::<Vec<_>>())
}

/// Short inputs with values at their bounds, at the `constants` of the source, and at round numbers.
pub(super) fn thresholds(generator: Generator, constants: &[Value]) -> Vec<Recipe> {
    let values = around(constants, generator.max_magnitude()).into_iter().chain(round_numbers());
    let contents: Vec<VarId> = generator.format.contents().collect();
    let with_values = values.flat_map(|value| with_value(generator, value));
    corners(&contents)
        .chain(with_values)
        .chain(powers_and_bases(generator))
        .take(MAX_THRESHOLDS)
        .collect()
}

/// Each pair of the variables at least and greatest, in all four ways, and then each alone.
fn corners(variables: &[VarId]) -> impl Iterator<Item = Recipe> {
    let recipe = || Recipe::new(SHORT, GREATEST, Style::Any);
    let ways = [[GREATEST, LEAST], [LEAST, GREATEST], [GREATEST, GREATEST], [LEAST, LEAST]];
    let pairs = (0..variables.len()).flat_map(|a| (a + 1..variables.len()).map(move |b| [a, b]));
    let mixed = pairs.flat_map(move |[a, b]| {
        ways.map(|[first, second]| recipe().pin([variables[a]], first).pin([variables[b]], second))
    });
    let alone = variables.iter().flat_map(move |&id| {
        let others = variables.iter().copied();
        [
            recipe().pin(others.clone(), LEAST).pin([id], GREATEST),
            recipe().pin(others, GREATEST).pin([id], LEAST),
        ]
    });
    mixed.chain(alone)
}

/// Ever longer inputs that are not yet costly.
pub(super) fn short_lengths(generator: Generator, constants: &[Value]) -> Vec<Recipe> {
    let (mut recipes, max) = (Vec::new(), generator.max_length());
    for length in
        lengths(generator, constants).into_iter().chain([max]).filter(|&length| length <= LONG)
    {
        for recipe in of_length(generator, length) {
            recipes.extend(
                [3, GREATEST, GREATEST].map(|ceiling| Recipe { ceiling, ..recipe.clone() }),
            );
            if PAST_A_BLOCK.contains(&length) || length == max {
                recipes.extend(one_apart(generator.format, &recipe, &Spot::ALL));
            }
        }
    }
    recipes
}

/// The costly lengths below the limits. Short numbers keep these quick.
pub(super) fn long_lengths(generator: Generator, constants: &[Value]) -> Vec<Recipe> {
    let long = lengths(generator, constants).into_iter().filter(|&length| length > LONG);
    let style = generator.styles()[0];
    let recipes = long.flat_map(|length| of_length(generator, length));
    recipes.map(|recipe| Recipe { ceiling: 1000, style, ..recipe }).collect()
}

fn lengths(generator: Generator, constants: &[Value]) -> Vec<usize> {
    let max = generator.max_length();
    let from_source = around(constants, max as Value).into_iter().map(|length| length as usize);
    let mut lengths: Vec<usize> =
        LENGTHS.into_iter().chain(from_source).filter(|&length| length < max).collect();
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

/// All the lists of a case have this length, and then each list alone.
fn of_length(generator: Generator, length: usize) -> Vec<Recipe> {
    let reaches = |&size: &VarId| generator.greatest(size) >= length as Value;
    let mut groups = vec![generator.inner_sizes()];
    groups.extend(generator.sizes().filter(reaches).map(|size| vec![size]));
    groups.dedup();
    // The room keeps a grid from growing with the square.
    let recipe = Recipe::new(SHORT, GREATEST, Style::Any).within(8 * length + 4 * LONG);
    groups.retain(|sizes| sizes.iter().any(reaches));
    groups.into_iter().map(|sizes| recipe.clone().pin(sizes, length as Value)).collect()
}

/// One value of a list is at one end of its range, and the others are at the other.
fn one_apart(format: &Format, recipe: &Recipe, spots: &[Spot]) -> Vec<Recipe> {
    let base = Recipe { style: Style::All(Pattern::Uniform), ..recipe.clone() };
    let is_in_a_list = |&id: &VarId| format.variables[id].list != ROOT;
    let mut recipes = Vec::new();
    for &spot in spots {
        for id in format.contents().filter(is_in_a_list) {
            let ends = [(GREATEST, LEAST), (LEAST, GREATEST)];
            recipes.extend(
                ends.map(|(one, rest)| base.clone().pin([id], rest).pin_one(id, one, spot)),
            );
        }
    }
    recipes
}

/// The longest inputs. Each length first takes all the room. Then they come in each style, at each
/// corner, and with one value apart, in turn.
pub(super) fn limits(generator: Generator, aim: Aim) -> Vec<Recipe> {
    let (format, max_length) = (generator.format, generator.max_length());
    let sizes: Vec<VarId> = generator.sizes().collect();
    let variables: Vec<VarId> = generator.sizes().chain(format.contents()).collect();
    let any = || Recipe::new(1, GREATEST, Style::Any);
    let longest = any().pin(generator.inner_sizes(), GREATEST);
    let mut styled =
        generator.styles().into_iter().map(|style| Recipe { style, ..longest.clone() });

    let mut first = Vec::from_iter(styled.next());
    first.extend(sizes.iter().filter(|_| sizes.len() > 1).map(|&size| any().pin([size], GREATEST)));
    let all_greatest = any().pin(variables.clone(), GREATEST);
    first.insert(if aim == Aim::Defects { 0 } else { first.len() }, all_greatest);
    first.extend(long_then_short(format));

    let mut then = Vec::from_iter(styled.next());
    then.push(any().pin(generator.inner_sizes(), max_length as Value - 1));
    // A problem's own shapes are many, and the first two are meant for this.
    then.extend(styled.filter(|_| generator.shapes.is_empty() || max_length <= LONG));
    let is_long =
        |corner: &Recipe| sizes.iter().any(|&size| corner.pinned(Some(size)) == Some(GREATEST));
    let corners = corners(&variables).filter(|corner| sizes.is_empty() || is_long(corner));
    let tables = [then, corners.collect(), one_apart(format, &longest, &Spot::ALL[..3])];
    let rows = 0..tables.iter().map(Vec::len).max().unwrap_or(0);
    let in_turn =
        rows.flat_map(|row| tables.iter().filter_map(move |table| table.get(row).cloned()));
    first.into_iter().chain(in_turn).collect()
}

/// Short cases after a long one find what it left in an array.
fn long_then_short(format: &Format) -> Option<Recipe> {
    let cases =
        Recipe::new(SHORT, 1000, Style::All(Pattern::Uniform)).pin([format.case_count()?], 3);
    Some(
        format
            .case_sizes()
            .fold(cases, |recipe, size| recipe.pin_one(size, 2 * LONG as Value, Spot::First)),
    )
}

/// Inputs that test limits on the whole, each with what it probes. A user's judge may give very
/// few cases where it does not say, so only a problem with shapes of its own gets these.
pub(super) fn bulk(generator: Generator, constants: &[Value]) -> Vec<(&'static str, Recipe)> {
    /// Just past the usual size of an array for answers. A constant of the source can raise it.
    const MANY_CASES: Value = 100_100;
    /// Just past the usual sizes of pools, which are 10^6 and 2^20.
    const LARGE_TOTAL: usize = 1_100_000;
    let (format, longest) = (generator.format, generator.of_cases().max_length());
    if generator.shapes.is_empty() || !format.is_open_ended() || longest == 0 {
        return Vec::new();
    }
    let cases = |count: usize, length: usize, ceiling, style| {
        let recipe = Recipe::new(1, ceiling, style).pin(format.case_count(), count as Value);
        recipe.pin(format.case_sizes(), length as Value)
    };
    // An array for the piles has the greatest length, and says nothing of the number of cases.
    let counts_cases =
        |&constant: &Value| constant <= 3 * MANY_CASES && constant.abs_diff(longest as Value) > 100;
    let many = constants.iter().copied().filter(counts_cases).map(|constant| constant + 2);
    let many = many.fold(MANY_CASES, Value::max) as usize;
    // Each of those cases is one of so many that hardly any comes twice.
    let varied_enough =
        5e7_f64.log(generator.max_magnitude().clamp(2, 9999) as f64).ceil().min(8.0);
    let styles = generator.styles();
    let varied =
        Recipe::new(longest.min(USUAL_TOTAL / 10), 1000, styles[0]).pin(format.case_count(), 16);
    let mut bulk = vec![
        ("long cases of mixed lengths", varied),
        (
            "very many cases",
            cases(many, varied_enough as usize, 9999, Style::All(Pattern::Uniform)),
        ),
    ];
    if longest >= 100 {
        bulk.push(("a large total", cases(LARGE_TOTAL.div_ceil(longest), longest, 9, styles[0])));
        bulk.push(("the longest output", cases(2, longest, GREATEST, styles[1 % styles.len()])));
    }
    bulk
}
