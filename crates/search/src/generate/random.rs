//! Proposes the values of one input, by a recipe.

use super::choices::Choices;
use super::drawing::Drawing;
use super::edges::edges;
use super::generator::{Generator, USUAL_TOTAL};
use super::pattern::Series;
use super::recipe::{Pin, Recipe};
use bouton_format::{Domains, Edges, Interval, ListId, Place, Proposer, Rule, Value, VarId};
use std::time::Instant;

/// How often an input, or one row of it, is tried again after a dead end.
pub(super) const TRIES: usize = 12;
/// A case counts as short below this length.
const LONGER: Value = 9;

pub(super) struct RandomProposer<'a, 'c> {
    generator: Generator<'a>,
    recipe: &'a Recipe,
    choices: &'a mut Choices<'c>,
    /// For each variable, once it has had a value.
    drawings: Vec<Option<Drawing>>,
    /// For each end of an edge, its value in each row.
    planned: Vec<(VarId, Vec<Value>)>,
    previous: Value,
    pub(super) made: usize,
}

impl<'a, 'c> RandomProposer<'a, 'c> {
    pub(super) fn new(
        generator: Generator<'a>,
        recipe: &'a Recipe,
        choices: &'a mut Choices<'c>,
    ) -> Self {
        let drawings = vec![None; generator.format.variables.len()];
        Self { generator, recipe, choices, drawings, planned: Vec::new(), previous: 0, made: 0 }
    }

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
