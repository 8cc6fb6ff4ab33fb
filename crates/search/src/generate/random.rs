//! Makes one input by a recipe.

use super::choices::Choices;
use super::drawing::Drawing;
use super::edges::edges;
use super::pack::join_while_valid;
use super::pattern::{Pattern, Series};
use super::recipe::{Pin, Recipe, Style};
use bouton_format::{
    Domains, Edges, Format, Input, Interval, Kind, ListId, MAX_VALUES, Place, Proposer, Rule,
    Value, VarId, build, is_valid,
};
use std::time::Instant;

/// How often an input, or one row of it, is tried again after a dead end.
const TRIES: usize = 12;
/// A dead end after this many values is put down to the length.
const LATE: usize = 1000;
/// For a `repeat until`, to which the statement gives no bound.
const MAX_REPEATS: Value = 1000;
/// About what a judge puts in one input where limits multiply. Cases after that are short.
pub(super) const USUAL_TOTAL: usize = 200_000;
/// A case counts as short below this length.
const LONGER: Value = 9;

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
        ranges.map(|range| range.max.max(-range.min)).max().unwrap_or(0)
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
            let mut proposer = RandomProposer {
                generator: *self,
                recipe: &recipe,
                choices,
                drawings: vec![None; self.format.variables.len()],
                planned: Vec::new(),
                previous: 0,
                made: 0,
            };
            let (input, made) = (build(self.format, &mut proposer, recipe.room), proposer.made);
            wasted += made;
            if input.is_some() || wasted > MAX_VALUES || proposer.gives_up() {
                return input;
            } else if made > LATE {
                recipe.room = recipe.room.min(made) / 2;
            } else {
                recipe.length += recipe.length.div_ceil(2);
            }
        }
        None
    }
}

struct RandomProposer<'a, 'c> {
    generator: Generator<'a>,
    recipe: &'a Recipe,
    choices: &'a mut Choices<'c>,
    /// For each variable, once it has had a value.
    drawings: Vec<Option<Drawing>>,
    /// For each end of an edge, its value in each row.
    planned: Vec<(VarId, Vec<Value>)>,
    previous: Value,
    made: usize,
}

impl RandomProposer<'_, '_> {
    fn pinned(&self, place: &Place) -> Option<Value> {
        let format = self.generator.format;
        let lists = || format.outwards(format.variables[place.variable].list);
        // One value throughout would leave no graph, or only one kind of line.
        let has_a_shape = || {
            format.variables[place.variable].is_tag()
                || self.planned.iter().any(|(id, _)| *id == place.variable)
        };
        let applies = |pin: &&Pin| {
            pin.variable == place.variable
                && pin.spot.map_or_else(
                    || !has_a_shape(),
                    |spot| {
                        lists()
                            .all(|list| place.positions[list] == spot.position(place.lengths[list]))
                    },
                )
        };
        self.recipe.pins.iter().rfind(applies).map(|pin| pin.value)
    }

    fn size(&mut self, place: &Place) -> Value {
        let Generator { format, fixed_count, .. } = self.generator;
        let is_later_case = format.cases.is_some_and(|cases| place.positions[cases] > 0);
        let is_past_the_total = is_later_case && self.made > USUAL_TOTAL;
        match self.pinned(place) {
            None | Some(LONGER..) if is_past_the_total => place.domain.min,
            Some(value)
                if format.case_count() == Some(place.variable) && format.is_open_ended() =>
            {
                value
            }
            Some(value) if !place.is_retry => value.min(self.generator.greatest(place.variable)),
            None if fixed_count == Some(place.variable) => 1,
            _ => {
                let least = place.domain.min;
                let short = Interval::new(least, least.max(1) + self.recipe.length as Value - 1);
                self.choices.uniform(place.domain.intersect(short))
            }
        }
    }

    fn content(&mut self, place: &Place) -> Value {
        let format = self.generator.format;
        let (variable, pinned) = (&format.variables[place.variable], self.pinned(place));
        let (position, rows) = (place.positions[variable.list], place.lengths[variable.list]);
        let planned = self.planned.iter().find(|(variable, _)| *variable == place.variable);
        if let Some(value) =
            pinned.or(planned.map(|(_, ends)| ends[position])).filter(|_| !place.is_retry)
        {
            return place.domain.nearest(value);
        }
        let (style, choices) = (self.recipe.style, &mut *self.choices);
        let drawing = self.drawings[place.variable]
            .get_or_insert_with(|| Drawing::new(variable, style, choices));
        let range = drawing.range(variable, place.domain, self.recipe.ceiling);
        if place.is_retry {
            let range = if variable.members.is_empty() { range } else { place.domain };
            let range = choices.pick(&[range, place.domain]);
            return choices.uniform(range);
        }
        let series =
            drawing.series.get_or_insert_with(|| Series::new(drawing.pattern, range, choices));
        let mut value = series.value(range, position, rows, self.previous, choices);
        // Most patterns would crowd an ordered list against its far end.
        let order = format.constraints.iter().find_map(|constraint| match &constraint.rule {
            Rule::Order(order) if order.variable == place.variable => Some(order),
            _ => None,
        });
        if let Some(order) = order {
            let step = (value - range.min) * 2 / (rows - position + 1) as Value;
            value = if order.ascends() { range.min + step } else { range.max - step };
        }
        drawing.value(variable, value)
    }
}

impl Proposer for RandomProposer<'_, '_> {
    fn value(&mut self, place: &Place) -> Value {
        self.made += 1;
        if self.generator.format.variables[place.variable].is_size {
            return self.size(place);
        }
        self.previous = self.content(place);
        self.previous
    }

    fn enter(&mut self, list: ListId, rows: usize, domains: &Domains) {
        let graphs = self.generator.format.constraints.iter().filter_map(|it| match &it.rule {
            Rule::Edges(graph) if it.list == list => Some(graph),
            _ => None,
        });
        self.planned.retain(|&(id, _)| self.generator.format.variables[id].list != list);
        for &Edges { ends, .. } in graphs.clone() {
            if !self.planned.iter().any(|(id, _)| ends.contains(id)) {
                let on_these_ends =
                    graphs.clone().filter(|it| it.ends.iter().all(|end| ends.contains(end)));
                let kinds = Vec::from_iter(on_these_ends.map(|graph| graph.kind));
                self.planned.extend(ends.into_iter().zip(edges(
                    domains,
                    ends,
                    rows,
                    &kinds,
                    self.choices,
                )));
            }
        }
    }

    fn rows_before_a_hit(&mut self, spare: usize, needed: usize) -> Option<usize> {
        let anywhere = self.choices.below(2 * spare / (needed + 1) + 1);
        match needed {
            1 => Some(self.choices.pick(&[0, anywhere, anywhere, spare])),
            _ => (!self.choices.one_in(needed + 1)).then_some(anywhere),
        }
    }

    fn attempts(&self) -> usize {
        TRIES
    }

    fn gives_up(&self) -> bool {
        self.made > USUAL_TOTAL && self.generator.deadline.is_some_and(|end| Instant::now() > end)
    }
}
