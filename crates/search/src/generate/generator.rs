//! Makes one input by a recipe.

use super::choices::Choices;
use super::pack::join_while_valid;
use super::pattern::Pattern;
use super::random::{RandomProposer, TRIES};
use super::recipe::{Pin, Recipe, Style};
use super::structure::extent_of;
use bouton_format::{
    Format, Input, Interval, Kind, MAX_VALUES, Proposer, Value, VarId, build, is_valid,
};
use std::collections::BTreeSet;
use std::time::Instant;

/// A dead end after this many values is put down to the length.
const LATE: usize = 1000;
/// In shorter lists, phases would only make fewer of the values that show wrong answers.
const ENOUGH_FOR_PHASES: usize = 16;
/// For a `repeat until`, to which the statement gives no bound.
const MAX_REPEATS: Value = 1000;
/// About what a judge puts in one input where limits multiply. Cases after that are short.
pub(super) const USUAL_TOTAL: usize = 200_000;

/// Takes a length and a ceiling. The case may be invalid.
type Make<'a> = Box<dyn Fn(usize, Value, &mut Choices) -> Option<Input> + Sync + 'a>;

/// A kind of case that a problem brings.
pub(crate) struct OwnShape<'a> {
    pub(crate) name: &'static str,
    pub(crate) make: Make<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Generator<'a> {
    pub(crate) format: &'a Format,
    pub(crate) shapes: &'a [OwnShape<'a>],
    /// The count of cases, if it is to be 1 unless a recipe pins it.
    pub(super) fixed_count: Option<VarId>,
    /// A very long input takes a second or more, and is given up at this time.
    pub(super) deadline: Option<Instant>,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(format: &'a Format, shapes: &'a [OwnShape<'a>]) -> Self {
        Self { format, shapes, fixed_count: None, deadline: None }
    }

    /// The same, for inputs of one case.
    pub(crate) fn of_cases(self) -> Self {
        Self { fixed_count: self.format.case_count(), ..self }
    }

    /// Where nothing bounds the cases, only one long case can be too slow.
    pub(crate) fn for_long_inputs(self) -> Self {
        if self.format.is_open_ended() { self.of_cases() } else { self }
    }

    /// The most telling first.
    pub(crate) fn styles(&self) -> Vec<Style> {
        match self.shapes.len() {
            0 => Pattern::ALL.map(Style::All).to_vec(),
            own => (0..own).map(Style::Own).collect(),
        }
    }

    pub(crate) fn name(&self, style: Style) -> &'static str {
        match style {
            Style::Any | Style::Mixed => "mixed values",
            Style::Phased => "lists in phases",
            Style::All(pattern) => pattern.name(),
            Style::Own(shape) => self.shapes[shape].name,
        }
    }

    /// The lengths that vary.
    pub(super) fn sizes(self) -> impl Iterator<Item = VarId> {
        self.format.sizes().filter(move |&id| Some(id) != self.fixed_count)
    }

    /// Those that make one case long. If a case has no list, the rows may well be one case.
    pub(crate) fn inner_sizes(self) -> Vec<VarId> {
        let inner: Vec<VarId> = self.format.case_sizes().collect();
        if inner.is_empty() { self.sizes().collect() } else { inner }
    }

    /// Those, and the counts of things that rows name, such as the nodes of a graph.
    pub(super) fn lengths(self) -> Vec<VarId> {
        let extents = self.format.numbers().filter_map(|id| extent_of(self.format, id));
        Vec::from_iter(BTreeSet::from_iter(extents.chain(self.inner_sizes())))
    }

    /// What the time of a run grows with: all the lengths, or where none varies, the numbers.
    pub(crate) fn scales(self) -> Vec<VarId> {
        let generator = self.for_long_inputs();
        let lengths = BTreeSet::from_iter(generator.sizes().chain(generator.lengths()));
        if lengths.is_empty() {
            self.format.numbers().collect()
        } else {
            lengths.into_iter().collect()
        }
    }

    pub(super) fn greatest(&self, size: VarId) -> Value {
        let variable = &self.format.variables[size];
        if variable.kind == Kind::Repeats { MAX_REPEATS } else { variable.range.max }
    }

    /// The longest that any list can be. It is 0 if no length varies.
    pub(crate) fn max_length(&self) -> usize {
        let longest = self.sizes().map(|size| self.greatest(size)).max().unwrap_or(0);
        longest.clamp(0, MAX_VALUES as Value) as usize
    }

    /// The farthest from 0 that any number can be.
    pub(crate) fn max_magnitude(&self) -> Value {
        let ranges = self.format.contents().map(|id| self.format.variables[id].range);
        ranges.map(Interval::farthest).max().unwrap_or(0)
    }

    /// A valid input, if the recipe gives one.
    pub(crate) fn input(&self, recipe: &Recipe, choices: &mut Choices) -> Option<Input> {
        let variables = &self.format.variables;
        let suits_a_shape = recipe.pins.iter().all(|pin| variables[pin.variable].is_size);
        let style = match recipe.style {
            Style::Any if !self.shapes.is_empty() && suits_a_shape && !choices.one_in(8) => {
                Style::Own(choices.below(self.shapes.len()))
            }
            Style::Any if choices.one_in(2) => Style::All(choices.pick(&Pattern::ALL)),
            Style::Any if recipe.length >= ENOUGH_FOR_PHASES && choices.one_in(4) => Style::Phased,
            Style::Any => Style::Mixed,
            style => style,
        };
        if let Style::Own(shape) = style {
            return self.of_shape(&self.shapes[shape], recipe, choices);
        }
        let input = self.build(Recipe { style, ..recipe.clone() }, choices)?;
        // The constraints may have turned a special value into an ordinary one.
        let is_lost = |pin: &Pin| {
            pin.spot.is_some()
                && variables[pin.variable].range.contains(pin.value)
                && !input.columns[pin.variable].contains(&pin.value)
        };
        (!recipe.pins.iter().any(is_lost)).then_some(input)
    }

    fn of_shape(&self, shape: &OwnShape, recipe: &Recipe, choices: &mut Choices) -> Option<Input> {
        let mut case = |_| {
            let length = match recipe.pinned(self.format.case_sizes().next()) {
                Some(length) => {
                    length.try_into().unwrap_or(if length < 0 { 0 } else { usize::MAX })
                }
                None => 1 + choices.below(recipe.length),
            };
            (shape.make)(length, recipe.ceiling, choices).filter(|case| is_valid(self.format, case))
        };
        match recipe.pinned(self.format.case_count()) {
            None => case(0),
            Some(count) => join_while_valid(self.format, (0..count).filter_map(case), MAX_VALUES),
        }
    }

    /// Constraints meet in dead ends. A long list that runs out of values gets shorter, and a short
    /// one that has too few to choose from gets longer.
    fn build(&self, mut recipe: Recipe, choices: &mut Choices) -> Option<Input> {
        let mut wasted = 0;
        for _ in 0..TRIES {
            let mut proposer = RandomProposer::new(*self, &recipe, choices);
            let (input, made) = (build(self.format, &mut proposer, recipe.room), proposer.made);
            wasted += made;
            if input.is_some() || wasted > MAX_VALUES || proposer.gives_up() {
                // An attack that the constraints have bent is not what its name says.
                return input.filter(|_| recipe.attack.is_none() || proposer.balance >= 0);
            } else if made > LATE {
                recipe.room = recipe.room.min(made) / 2;
            } else {
                recipe.length += recipe.length.div_ceil(2);
            }
        }
        None
    }
}
