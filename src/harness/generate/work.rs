//! The pieces that a schedule is made of.

use super::recipe::Recipe;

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
    /// More of the stages before, for as long as there is time.
    Further,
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
