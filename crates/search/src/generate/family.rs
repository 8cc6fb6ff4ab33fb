//! One kind of input, which can be made again at any fraction of its lengths.

use super::attacks::Attack;
use super::choices::{Choices, seeded};
use super::generator::Generator;
use super::recipe::{LONG, Recipe};
use bouton_format::{Input, Value};

/// A length is not divided below this, unless the longest is.
pub(super) const SHORTEST_DIVIDED: Value = 30;

#[derive(Clone)]
pub(crate) struct Family {
    recipe: Recipe,
    /// It fixes all that the recipe leaves open.
    seed: u64,
    pub(super) divisor: Value,
}

impl Family {
    pub(super) fn new(recipe: Recipe, choices: &mut Choices) -> Self {
        Self { recipe, seed: (choices.0)(), divisor: 1 }
    }

    pub(crate) fn attack(&self) -> Option<&'static Attack> {
        self.recipe.attack
    }

    /// Plainer families of the same size, if it is an attack.
    pub(crate) fn controls(&self) -> Vec<Self> {
        let recipes = self.attack().into_iter().flat_map(|attack| attack.controls(&self.recipe));
        recipes.map(|recipe| Self { recipe, ..*self }).collect()
    }

    pub(crate) fn divided(&self, by: Value) -> Self {
        Self { divisor: self.divisor * by, ..self.clone() }
    }

    pub(super) fn multiplied(self, by: Value) -> Self {
        Self { divisor: self.divisor / by, ..self }
    }

    pub(crate) fn input(&self, generator: Generator) -> Option<Input> {
        let mut recipe = self.recipe.clone();
        if self.divisor > 1 {
            let lengths = generator.scales();
            let mut pins =
                Vec::from_iter(recipe.pins.iter_mut().filter(|it| lengths.contains(&it.variable)));
            pins.iter_mut()
                .for_each(|pin| pin.value = pin.value.min(generator.greatest(pin.variable)));
            let longest = pins.iter().map(|pin| pin.value).max().unwrap_or(0);
            let kept = SHORTEST_DIVIDED.min(longest / self.divisor);
            pins.into_iter()
                .for_each(|pin| pin.value = (pin.value / self.divisor).max(pin.value.min(kept)));
            let room = recipe.room.min(generator.format.max_weight());
            recipe.room = room / self.divisor as usize + 4 * LONG;
        }
        generator.input(&recipe, &mut Choices(&mut seeded(self.seed, 0)))
    }
}
