//! Large inputs of several cases.

use super::pattern::Pattern;
use super::random::Generator;
use super::recipe::{Length, Recipe, Style};
use super::work::Work;
use crate::harness::format::Value;

/// This one is there to be printed, so it is left out where the output is not judged.
pub(crate) const LONGEST_OUTPUT: &str = "the longest output";
/// Just past the usual size of an array for answers. A constant of the source can raise it.
const MANY_CASES: usize = 100_100;
/// Each of those cases is drawn from at least this many, so that hardly any comes twice.
const VARIETY: f64 = 5e7;
/// Just past the usual sizes of pools, which are 10^6 and 2^20.
const LARGE_TOTAL: usize = 1_100_000;
/// About what a judge puts in one input when it does not say, and its limits multiply.
const USUAL_TOTAL: usize = 200_000;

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
        .filter(|&constant| constant <= 3 * MANY_CASES);
    // An array for the piles has the greatest length, and says nothing of the number of cases.
    let cases = from_source
        .filter(|constant| constant.abs_diff(max_length) > 100)
        .map(|constant| constant + 2)
        .fold(MANY_CASES, usize::max);
    if max_length == 0 {
        return works;
    }
    let ceiling = generator.max_magnitude().clamp(2, 9999);
    let length =
        Length::Exactly((VARIETY.log(ceiling as f64).ceil() as usize).min(max_length).min(8));
    works.push((
        "very many cases",
        work(vec![recipe(length, ceiling, Style::All(Pattern::Uniform))], cases),
    ));
    if max_length >= 100 {
        let full = Length::Exactly(max_length);
        works.push((
            "a large total",
            work(vec![recipe(full, 9, styles[0])], LARGE_TOTAL.div_ceil(max_length)),
        ));
        let longest_output = styles.get(1).copied().unwrap_or(Style::Mixed);
        works.push((
            LONGEST_OUTPUT,
            work(vec![recipe(full, Recipe::NO_CEILING, longest_output)], 2),
        ));
    }
    works
}
