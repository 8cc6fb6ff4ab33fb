//! Makes one case by a recipe.

use super::choices::Choices;
use super::edges::edges;
use super::pattern::{Pattern, Series};
use super::recipe::{Length, Recipe, Spot, Style};
use crate::harness::format::{
    Domains, Format, Input, Interval, Kind, ListId, MAX_VALUES, Place, Proposer, ROOT, Rule, Value,
    build, is_valid,
};

/// Dead ends at one length, before it is lowered.
const TRIES_A_LENGTH: usize = 4;
const TRIES_A_ROW: usize = 12;
/// For a `repeat until` that is not the list of cases. The statement gives it no bound.
const MAX_REPEATS: Value = 1000;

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
}

impl Generator<'_> {
    /// The most telling first.
    pub(crate) fn styles(&self) -> Vec<Style> {
        match self.shapes.len() {
            0 => Pattern::ALL
                .into_iter()
                .flat_map(|pattern| [Style::All(pattern), Style::Mixed])
                .collect(),
            own => (0..own).map(Style::Own).chain([Style::Mixed]).collect(),
        }
    }

    pub(crate) fn name(&self, style: Style) -> String {
        match style {
            Style::Any | Style::Mixed => "mixed values".to_owned(),
            Style::All(pattern) => pattern.name().to_owned(),
            Style::Own(shape) => self.shapes[shape].name.to_owned(),
            Style::Special { value, .. } => format!("the value {value}"),
        }
    }

    /// The longest that any list of a case can be. It is 0 if a case has no list of varying length.
    pub(crate) fn max_length(&self) -> usize {
        let max = |id: usize| match &self.format.variables[id] {
            variable if variable.kind == Kind::Repeats => MAX_REPEATS,
            variable => variable.range.max,
        };
        let longest =
            self.format.sizes().map(max).max().unwrap_or(0).try_into().unwrap_or(usize::MAX);
        if self.shapes.is_empty() { longest.min(MAX_VALUES) } else { longest }
    }

    /// The farthest from 0 that any number can be.
    pub(crate) fn max_magnitude(&self) -> Value {
        let ranges = self.format.contents().map(|id| self.format.variables[id].range);
        ranges.map(|range| range.max.max(-range.min)).max().unwrap_or(0)
    }

    /// Many cases of one pattern. Building them together is several times quicker.
    pub(super) fn many_cases(
        &self,
        recipe: Recipe,
        cases: usize,
        choices: &mut Choices,
    ) -> Option<Input> {
        let (Length::UpTo(length) | Length::Exactly(length)) = recipe.length;
        build(
            self.format,
            &mut RandomProposer {
                cases,
                ..RandomProposer::new(self.format, recipe, length, choices)
            },
            MAX_VALUES,
        )
    }

    /// A valid input of one case, if the recipe gives one.
    pub(crate) fn case(&self, recipe: Recipe, choices: &mut Choices) -> Option<Input> {
        let style = match recipe.style {
            Style::Any if !self.shapes.is_empty() && !choices.one_in(8) => {
                Style::Own(choices.below(self.shapes.len()))
            }
            Style::Any if choices.one_in(2) => Style::All(choices.pick(&Pattern::ALL)),
            Style::Any => Style::Mixed,
            style => style,
        };
        let (Length::UpTo(length) | Length::Exactly(length)) = recipe.length;
        let mut length = length.min(self.max_length());
        if let Style::Own(shape) = style {
            if let Length::UpTo(_) = recipe.length {
                length = 1 + choices.below(length);
            }
            return (self.shapes[shape].make)(length, recipe.ceiling, choices)
                .filter(|case| is_valid(self.format, case));
        }
        // Limits multiply, and constraints meet in dead ends. Both ease as lists get shorter.
        loop {
            for _ in 0..TRIES_A_LENGTH {
                let mut proposer =
                    RandomProposer::new(self.format, Recipe { style, ..recipe }, length, choices);
                match build(self.format, &mut proposer, MAX_VALUES) {
                    Some(case) => return Some(case),
                    // A late dead end is too costly to try again at this length.
                    None if proposer.made > MAX_VALUES / 100 => {
                        length /= 2;
                        break;
                    }
                    None => {}
                }
            }
            if length <= 1 {
                return None;
            }
            length = length * 2 / 3;
        }
    }
}

struct RandomProposer<'a, 'c> {
    format: &'a Format,
    recipe: Recipe,
    length: usize,
    cases: usize,
    choices: &'a mut Choices<'c>,
    /// For each variable, once it has had a value.
    series: Vec<Option<Series>>,
    /// For each end of an edge, its value in each row.
    planned: Vec<(usize, Vec<Value>)>,
    previous: Value,
    made: usize,
}

impl<'a, 'c> RandomProposer<'a, 'c> {
    fn new(
        format: &'a Format,
        recipe: Recipe,
        length: usize,
        choices: &'a mut Choices<'c>,
    ) -> Self {
        let series = vec![None; format.variables.len()];
        Self {
            format,
            recipe,
            length,
            cases: 1,
            choices,
            series,
            planned: Vec::new(),
            previous: 0,
            made: 0,
        }
    }

    fn size(&mut self, place: &Place) -> Value {
        let variable = &self.format.variables[place.variable];
        let rows_around = self.format.outwards(variable.list).map(|list| place.lengths[list]);
        // Lists within a list share the room, and leave half of it to the rest of the case.
        let room = match rows_around.fold(1, usize::saturating_mul) {
            1 => MAX_VALUES,
            rows => MAX_VALUES / 2 / rows,
        };
        let cap = if variable.kind == Kind::Repeats { MAX_REPEATS } else { Value::MAX };
        let range = Interval::new(
            place.domain.min,
            place.domain.nearest(cap.min(self.length.min(room) as Value)),
        );
        let may_be_lopsided =
            || self.recipe.style == Style::Mixed && self.format.sizes().count() > 1;
        match self.recipe.length {
            Length::UpTo(_) => self.choices.uniform(range),
            Length::Exactly(_) if may_be_lopsided() && self.choices.one_in(2) => {
                self.choices.any_length(range)
            }
            Length::Exactly(_) => range.max,
        }
    }

    fn is_at(&self, spot: Spot, place: &Place) -> bool {
        self.format.outwards(self.format.variables[place.variable].list).all(|list| {
            place.positions[list]
                == match spot {
                    Spot::First => 0,
                    Spot::Middle => place.lengths[list] / 2,
                    Spot::Last => place.lengths[list] - 1,
                }
        })
    }

    fn content(&mut self, place: &Place) -> Value {
        let (simplest, ceiling) = (place.domain.simplest(), self.recipe.ceiling);
        let centre = if simplest.abs() < ceiling { 0 } else { simplest };
        let range = place.domain.intersect(Interval::new(centre - ceiling, centre + ceiling));
        let list = self.format.variables[place.variable].list;
        let planned = self.planned.iter().find(|(variable, _)| *variable == place.variable);
        let pattern = match (self.recipe.style, planned) {
            _ if place.is_retry => {
                let range = self.choices.pick(&[range, place.domain]);
                return self.choices.uniform(range);
            }
            (_, Some((_, ends))) => return ends[place.positions[list]],
            (Style::Special { variable, value, spot, .. }, _)
                if variable == place.variable && self.is_at(spot, place) =>
            {
                return value;
            }
            (Style::All(pattern) | Style::Special { others: pattern, .. }, _) => Some(pattern),
            _ => None,
        };
        let choices = &mut *self.choices;
        let series = self.series[place.variable].get_or_insert_with(|| {
            let pattern = pattern.unwrap_or_else(|| choices.pick(&Pattern::ALL));
            Series::new(pattern, range, choices)
        });
        let (position, rows) = (place.positions[list], place.lengths[list]);
        let value = series.value(range, position, rows, self.previous, choices);
        // Most patterns would crowd an ordered list against its upper bound.
        let is_ordered = |rule: &Rule| matches!(rule, Rule::Ascending { variable, .. } if *variable == place.variable);
        if self.format.constraints.iter().any(|constraint| is_ordered(&constraint.rule)) {
            return range.min + (value - range.min) * 2 / (rows - position + 1) as Value;
        }
        value
    }
}

impl Proposer for RandomProposer<'_, '_> {
    fn value(&mut self, place: &Place) -> Value {
        self.made += 1;
        if Some(place.variable) == self.format.case_count() {
            self.cases as Value
        } else if self.format.variables[place.variable].is_size {
            self.size(place)
        } else {
            self.previous = self.content(place);
            self.previous
        }
    }

    fn enter(&mut self, list: ListId, rows: usize, domains: &Domains) -> usize {
        let mut due = 0;
        for constraint in self
            .format
            .constraints
            .iter()
            .filter(|constraint| constraint.list == list && list != ROOT)
        {
            match constraint.rule {
                Rule::Edges { ends, is_tree } => {
                    let edges = edges(domains.hull(&ends), rows, is_tree, self.choices);
                    self.planned.retain(|(variable, _)| !ends.contains(variable));
                    self.planned.extend(
                        [0, 1].map(|side| {
                            (ends[side], edges.iter().map(|edge| edge[side]).collect())
                        }),
                    );
                }
                Rule::Some(_) => {
                    let anywhere = self.choices.below(rows);
                    due = self.choices.pick(&[0, anywhere, rows.saturating_sub(1)]);
                }
                _ => {}
            }
        }
        due
    }

    fn attempts(&self) -> usize {
        TRIES_A_ROW
    }
}
