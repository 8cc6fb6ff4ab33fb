//! Proposes the values of one input, by a recipe.

use super::choices::Choices;
use super::drawing::{Drawing, Relation};
use super::edges::GraphShape;
use super::generator::{Generator, USUAL_TOTAL};
use super::phases::Phases;
use super::recipe::{Pin, Recipe, Style};
use super::structure::{EdgeList, order_of, running_list};
use bouton_format::{Instance, Interval, Place, Proposer, ROOT, Value, VarId};
use std::time::Instant;

/// How often an input, or one row of it, is tried again after a dead end.
pub(super) const TRIES: usize = 12;
/// A case counts as short below this length.
const LONGER: Value = 9;

pub(super) struct RandomProposer<'a, 'c> {
    generator: Generator<'a>,
    recipe: &'a Recipe,
    choices: &'a mut Choices<'c>,
    /// For each list.
    phases: Vec<Phases>,
    /// For each variable.
    drawings: Vec<Drawing>,
    graphs: Vec<(EdgeList, GraphShape)>,
    /// For each variable that a graph or an attack fills, its value in each row.
    planned: Vec<(VarId, Vec<Value>)>,
    /// For each variable, what was last proposed for it.
    latest: Vec<Option<Value>>,
    previous: Value,
    /// How many hits of a `count` have been planned.
    hits: usize,
    pub(super) made: usize,
    /// How many more of the planned values were allowed than were not.
    pub(super) balance: isize,
}

impl<'a, 'c> RandomProposer<'a, 'c> {
    /// Every pattern and shape is chosen here, before any value. So the same choices give the same
    /// kind of input at any length.
    pub(super) fn new(
        generator: Generator<'a>,
        recipe: &'a Recipe,
        choices: &'a mut Choices<'c>,
    ) -> Self {
        let (format, is_phased) = (generator.format, recipe.style == Style::Phased);
        let phases = Vec::from_iter((0..format.lists.len()).map(|list| {
            if is_phased && list != ROOT { Phases::random(choices) } else { Phases::default() }
        }));
        let drawings = Vec::from_iter((0..format.variables.len()).map(|id| {
            let phases = phases[running_list(format, id)].count();
            Drawing::new(format, id, recipe.style, phases, choices)
        }));
        let graphs = match is_phased && choices.one_in(2) {
            true => EdgeList::likely(format),
            false => EdgeList::declared(format),
        };
        let graphs = Vec::from_iter(graphs.into_iter().map(|graph| {
            let shape = GraphShape::random(format, &graph, choices);
            (graph, shape)
        }));
        let (planned, latest) = (Vec::new(), vec![None; format.variables.len()]);
        Self {
            generator,
            recipe,
            choices,
            phases,
            drawings,
            graphs,
            planned,
            latest,
            previous: 0,
            hits: 0,
            made: 0,
            balance: 0,
        }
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
        let (format, id) = (self.generator.format, place.variable);
        let (variable, list) = (&format.variables[id], running_list(format, id));
        let (position, rows) = (place.positions[list], place.lengths[list]);
        let planned = self.planned.iter().find(|(variable, _)| *variable == id);
        let planned = planned.map(|(_, values)| values[position]);
        self.balance +=
            planned.map_or(0, |value| if place.domain.contains(value) { 1 } else { -1 });
        let fixed = self.pinned(place).or(planned);
        if let Some(value) = fixed.or_else(|| self.related(place)).filter(|_| !place.is_retry) {
            return place.domain.nearest(value);
        }
        let (drawing, choices) = (&mut self.drawings[id], &mut *self.choices);
        let range = drawing.range(variable, place.domain, self.recipe.ceiling);
        if place.is_retry {
            let is_listed = variable.is_tag() || !variable.members.is_empty();
            let range = choices.pick(&[if is_listed { place.domain } else { range }, place.domain]);
            return choices.uniform(range);
        }
        let row = self.phases[list].locate(position, rows);
        let mut value = drawing.draw(range, row, self.previous, choices);
        // Most patterns would crowd an ordered list against its far end.
        if let Some(order) = order_of(format, id) {
            let step = (value - range.min) * 2 / (rows - position + 1) as Value;
            value = if order.ascends() { range.min + step } else { range.max - step };
        }
        drawing.value(value)
    }

    /// A value of an earlier list is taken from the same position in it.
    fn related(&mut self, place: &Place) -> Option<Value> {
        let Relation { other, length, is_divided } = self.drawings[place.variable].relation?;
        let format = self.generator.format;
        let (list, column) = (running_list(format, place.variable), &place.made.columns[other]);
        let value = match format.is_within(list, format.variables[other].list) {
            true => self.latest[other]?,
            false => column[place.positions[list].checked_rem(column.len())?],
        };
        let length = length.and_then(|size| self.latest[size]).unwrap_or(1).max(1);
        let value = if is_divided { value / length } else { value.saturating_mul(length) };
        Some(value.saturating_add(self.choices.pick(&[-1, 0, 0, 0, 1])))
    }
}

impl Proposer for RandomProposer<'_, '_> {
    fn value(&mut self, place: &Place) -> Value {
        self.made += 1;
        let value = if self.generator.format.variables[place.variable].is_size {
            self.size(place)
        } else {
            self.previous = self.content(place);
            self.previous
        };
        self.latest[place.variable] = Some(place.domain.nearest(value));
        value
    }

    fn enter(&mut self, instance: &Instance) {
        let (format, &Instance { list, rows, domains, .. }) = (self.generator.format, instance);
        self.planned.retain(|&(id, _)| running_list(format, id) != list);
        if let Some(attack) = self.recipe.attack {
            self.planned.extend(attack.columns(format, instance, self.choices));
        }
        for (graph, shape) in self.graphs.iter().filter(|(graph, _)| graph.list == list) {
            if !self.planned.iter().any(|(id, _)| graph.ends.contains(id)) {
                let ends = shape.edges(graph, domains, rows, self.choices);
                self.planned.extend(graph.ends.into_iter().zip(ends));
            }
        }
    }

    fn rows_before_a_hit(&mut self, spare: usize, needed: usize) -> Option<usize> {
        let anywhere = self.choices.below(2 * spare / (needed + 1) + 1);
        self.hits += 1;
        match needed {
            // The start and the goal of a maze go to opposite ends.
            1 if self.recipe.attack.is_some() => Some(spare * (self.hits % 2)),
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
