//! Random recipes. Each kind is a source of its own, so that one which makes a brute force slow
//! takes no time from the others.

use super::choices::Choices;
use super::generator::Generator;
use super::pattern::Pattern;
use super::recipe::{GREATEST, LEAST, LONG, Recipe, Style};
use bouton_format::{Interval, Value};

pub(super) type Fresh = fn(Generator, &mut Choices) -> Recipe;

/// Short lists of values so small that many are equal.
pub(super) fn ties(_: Generator, choices: &mut Choices) -> Recipe {
    let (length, ceiling) =
        (choices.pick(&[2, 3, 4, 6, 8, 10]), choices.pick(&[2, 2, 3, 4, 5, 9, 15]));
    Recipe::new(length, ceiling, any_style(choices)).within(LONG)
}

/// Short lists of values of any size.
pub(super) fn values(generator: Generator, choices: &mut Choices) -> Recipe {
    let recipe =
        Recipe::new(choices.pick(&[3, 6, 10]), ceiling(generator, choices), any_style(choices));
    at_a_corner(generator, recipe, choices).within(LONG)
}

/// Lists of tens of values.
pub(super) fn medium(generator: Generator, choices: &mut Choices) -> Recipe {
    let recipe =
        Recipe::new(choices.pick(&[16, 30, 60, 130]), ceiling(generator, choices), Style::Any);
    at_a_corner(generator, recipe, choices).within(4 * LONG)
}

/// Lists in phases. One length is at its limit, and each of the others is likely to be.
pub(super) fn at_the_limits(generator: Generator, choices: &mut Choices) -> Recipe {
    let ceiling = if choices.one_in(6) { choices.pick(&[1, 3, 1000]) } else { GREATEST };
    let (mut recipe, lengths) = (Recipe::new(1, ceiling, Style::Phased), generator.lengths());
    if choices.one_in(4) {
        recipe = recipe.pin(generator.sizes(), GREATEST);
    }
    let longest = choices.below(lengths.len());
    for (index, id) in lengths.into_iter().enumerate() {
        let (half, root) = (generator.greatest(id) / 2, 2 * generator.greatest(id).max(0).isqrt());
        let length = choices.pick(&[LEAST, root, half, GREATEST, GREATEST, GREATEST, GREATEST]);
        recipe = recipe.pin([id], if index == longest { GREATEST } else { length });
    }
    recipe
}

/// The first inputs of a source stay small. Their failures are quick to shrink, and a brute force
/// shows how far it gets before it is given far too much.
pub(super) fn eased_in(recipe: Recipe, made: usize) -> Recipe {
    let ceiling = recipe.ceiling.min(16 << (made / 2).min(62));
    Recipe { length: recipe.length.min(6 + made), ceiling, ..recipe }
}

/// Patterns find the special cases, and uniform values the faults of logic.
fn any_style(choices: &mut Choices) -> Style {
    choices.pick(&[Style::Any, Style::Any, Style::All(Pattern::Uniform)])
}

fn ceiling(generator: Generator, choices: &mut Choices) -> Value {
    let magnitudes = Interval::new(0, generator.max_magnitude());
    if choices.one_in(3) { GREATEST } else { 10 + choices.any_length(magnitudes) }
}

/// Now and then, pins a variable or two to a bound.
fn at_a_corner(generator: Generator, mut recipe: Recipe, choices: &mut Choices) -> Recipe {
    let contents: Vec<_> = generator.format.contents().collect();
    for _ in 0..2 {
        if contents.len() > 1 && generator.shapes.is_empty() && choices.one_in(5) {
            recipe = recipe.pin([choices.pick(&contents)], choices.pick(&[LEAST, GREATEST]));
        }
    }
    recipe
}
