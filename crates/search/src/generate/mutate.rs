//! Changes an input that was worth keeping. A mutation is a shrinking step run the other way, and
//! is repaired in the same way.

use super::choices::Choices;
use super::generator::{Generator, USUAL_TOTAL};
use super::pattern::{Pattern, Series};
use super::pool::Pool;
use super::recipe::LONG;
use super::structure::EdgeList;
use bouton_format::{Input, Interval, MAX_VALUES, Value, VarId, keep_cases, repair, resize};
use std::ops::Range;

/// Edits values in place. The result need not be valid.
type Mutation = fn(&mut Mutator, &mut Input, Stretch);

const MUTATIONS: [Mutation; 10] =
    [nudge, redraw, copy, copy, swap, reorder, shift, scale, push_to_a_bound, splice];

/// Some neighbouring values of one variable. It is never empty.
#[derive(Clone)]
struct Stretch {
    variable: VarId,
    rows: Range<usize>,
}

impl Stretch {
    fn of<'a>(&self, input: &'a mut Input) -> &'a mut [Value] {
        &mut input.columns[self.variable][self.rows.clone()]
    }
}

pub(super) struct Mutator<'a, 'c> {
    pub(super) generator: Generator<'a>,
    pub(super) pool: &'a Pool,
    pub(super) choices: &'a mut Choices<'c>,
}

impl Mutator<'_, '_> {
    /// An input of the pool, with a few changes and about the same length.
    pub(super) fn mutant(&mut self) -> Option<Input> {
        let mut input = self.parent()?;
        if self.choices.one_in(4) {
            let length = |choices: &mut Choices, old: Value| {
                old + choices.pick(&[-1, 1]) * choices.any_count(old.max(0) as usize) as Value
            };
            input = self.resized(input, length, 4 * LONG)?;
        }
        let changes = self.choices.pick(&[1, 1, 1, 2, 2, 4]);
        self.changed(input, changes)
    }

    /// An input of the pool that is repeated to about this length.
    pub(super) fn grown(&mut self, length: usize) -> Option<Input> {
        let parent = self.parent()?;
        self.grow(parent, length)
    }

    /// An infinity that is too small shows only on a great answer, so this climbs towards one.
    pub(super) fn next_record(&mut self) -> Option<Input> {
        let record = self.pool.record()?;
        let lengths = self.generator.sizes().flat_map(|size| &record.columns[size]);
        let longer = (*lengths.max()?).clamp(1, USUAL_TOTAL as Value) as usize
            * self.choices.pick(&[2, 4, 8]);
        self.grow(record.clone(), longer.min(self.generator.max_length()))
    }

    fn grow(&mut self, input: Input, length: usize) -> Option<Input> {
        let (room, length) = ((8 * length + LONG).min(3 * USUAL_TOTAL), length.max(1) as Value);
        // A whole multiple keeps most of what made the answer rare.
        let multiple = |_: &mut Choices, old: Value| length - length % old.clamp(1, length);
        let grown = self.resized(input, multiple, room)?;
        let changes = self.choices.pick(&[0, 0, 1, 2]);
        self.changed(grown, changes)
    }

    fn parent(&mut self) -> Option<Input> {
        let (format, parent) = (self.generator.format, self.pool.pick(self.choices)?);
        if self.generator.fixed_count.is_none() {
            return Some(parent.clone());
        }
        let chosen = self.choices.below(parent.cases(format));
        let case = keep_cases(format, parent, |case| case == chosen);
        (case.cases(format) == 1).then_some(case)
    }

    fn changed(&mut self, mut input: Input, changes: usize) -> Option<Input> {
        for _ in 0..changes {
            if let Some(stretch) = self.stretch(&input, |_| true) {
                self.choices.pick(&MUTATIONS)(self, &mut input, stretch);
            }
        }
        repair(self.generator.format, input)
    }

    /// Changes one length, or all of a case. Rows are dropped or repeated in one place, or evenly.
    fn resized(
        &mut self,
        mut input: Input,
        length: impl Fn(&mut Choices, Value) -> Value,
        room: usize,
    ) -> Option<Input> {
        let (generator, choices) = (self.generator, &mut *self.choices);
        let one = generator.sizes().nth(choices.below(generator.sizes().count()));
        let sizes = if choices.one_in(2) { Vec::from_iter(one) } else { generator.inner_sizes() };
        for size in sizes {
            let old = input.greatest(size);
            input.columns[size].fill(length(choices, old).min(generator.greatest(size)));
        }
        let (way, place, span) =
            (choices.below(3), choices.below(usize::MAX), choices.any_count(8));
        let row_map = |position: usize, old: usize, new: usize| {
            let at = place % (old.min(new) + 1);
            match way {
                0 => position % old,
                1 => position * old / new,
                _ if position < at => position,
                _ if position + old >= new + at => position + old - new,
                _ => at.saturating_sub(span) + (position - at) % span.min(at).max(1),
            }
        };
        resize(generator.format, &input, room, &row_map)
    }

    /// One value, one line, a part of a variable or all of it.
    fn stretch(&mut self, input: &Input, suits: impl Fn(VarId) -> bool) -> Option<Stretch> {
        let (format, choices) = (self.generator.format, &mut *self.choices);
        let has_values = |&id: &VarId| !input.columns[id].is_empty() && suits(id);
        let variables: Vec<VarId> = format.contents().filter(has_values).collect();
        let &variable = variables.get(choices.below(variables.len()))?;
        let (list, all) = (format.variables[variable].list, input.columns[variable].len());
        let length = match choices.below(6) {
            0..3 => 1,
            3 => all,
            _ => choices.any_count(all),
        };
        let start = match choices.below(8) {
            0 => 0,
            1 => all - length,
            _ => choices.below(all - length + 1),
        };
        let line = input.rows(list, choices.below(input.ends[list].len()));
        let is_line = !line.is_empty() && line.len() < all && choices.one_in(3);
        Some(Stretch { variable, rows: if is_line { line } else { start..start + length } })
    }

    fn stretch_like(&mut self, input: &Input, other: &Stretch) -> Option<Stretch> {
        let variables = &self.generator.format.variables;
        self.stretch(input, |id| variables[id].kind == variables[other.variable].kind)
    }

    fn range(&self, stretch: &Stretch) -> Interval {
        self.generator.format.variables[stretch.variable].range
    }

    /// Changes the stretch, or else every number, which keeps how they relate.
    fn map(&mut self, input: &mut Input, stretch: Stretch, change: impl Fn(Value) -> Value) {
        let format = self.generator.format;
        let whole = |variable| Stretch { variable, rows: 0..input.columns[variable].len() };
        let stretches = if self.choices.one_in(2) {
            format.numbers().map(whole).collect()
        } else {
            vec![stretch]
        };
        for stretch in stretches {
            let range = self.range(&stretch);
            stretch.of(input).iter_mut().for_each(|value| *value = range.nearest(change(*value)));
        }
    }
}

/// The input with only one row in so many, or with smaller numbers if no length varies. Nothing for a
/// graph, which would lose its shape.
pub(crate) fn thinned(generator: Generator, input: &Input, divisor: Value) -> Option<Input> {
    let mut edited = EdgeList::declared(generator.format).is_empty().then(|| input.clone())?;
    for id in generator.scales() {
        edited.columns[id].iter_mut().for_each(|value| *value /= divisor);
    }
    resize(generator.format, &edited, MAX_VALUES, &|position, old, new| position * old / new)
}

fn nudge(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    stretch.of(input)[0] += mutator.choices.pick(&[-2, -1, -1, 1, 1, 2]);
}

/// New values by a pattern, from the whole range or from among the variable's present values.
fn redraw(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let whole = mutator.range(&stretch);
    let present =
        input.columns[stretch.variable].iter().map(|&value| Interval::new(value - 1, value + 1));
    let present = present.reduce(Interval::hull).unwrap_or(whole).intersect(whole);
    let choices = &mut *mutator.choices;
    let range = if present.is_empty() || choices.one_in(2) { whole } else { present };
    let pattern = if choices.one_in(2) { Pattern::Uniform } else { choices.pick(&Pattern::ALL) };
    let (series, rows) = (Series::new(pattern, range, choices), stretch.rows.len());
    for (position, value) in stretch.of(input).iter_mut().enumerate() {
        *value = series.value(range, position, rows, *value, choices);
    }
}

/// Fills the stretch from another, of any variable that is of the same kind.
fn copy(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let model = input.clone();
    copy_from(mutator, input, stretch, &model);
}

/// The same, from another input of the pool.
fn splice(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    if let Some(model) = mutator.pool.pick(mutator.choices) {
        copy_from(mutator, input, stretch, model);
    }
}

fn copy_from(mutator: &mut Mutator, input: &mut Input, stretch: Stretch, model: &Input) {
    if let Some(Stretch { variable, rows }) = mutator.stretch_like(model, &stretch) {
        let source = model.columns[variable][rows].iter().cycle();
        stretch.of(input).iter_mut().zip(source).for_each(|(value, new)| *value = *new);
    }
}

/// Swaps the stretch with another of the same kind. Within one variable, whole rows may move.
fn swap(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let format = mutator.generator.format;
    let Some(other) = mutator.stretch_like(input, &stretch) else { return };
    let mut pairs = vec![[stretch.variable, other.variable]];
    if stretch.variable == other.variable && mutator.choices.one_in(2) {
        let is_in_the_row =
            |&id: &VarId| format.variables[id].list == format.variables[other.variable].list;
        pairs = format.contents().filter(is_in_the_row).map(|id| [id, id]).collect();
    }
    for [first, second] in pairs {
        for (a, b) in stretch.rows.clone().zip(other.rows.clone()) {
            (input.columns[first][a], input.columns[second][b]) =
                (input.columns[second][b], input.columns[first][a]);
        }
    }
}

fn reorder(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let values = stretch.of(input);
    match mutator.choices.below(3) {
        0 => values.sort_unstable(),
        1 => values.reverse(),
        _ => values.rotate_left(1),
    }
}

fn shift(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let reach = mutator.choices.pick(&[8, mutator.range(&stretch).count()]);
    let by = mutator.choices.any_length(Interval::new(-reach, reach));
    mutator.map(input, stretch, |value| value + by);
}

/// Multiplies by a small fraction, or by as much as the bound allows.
fn scale(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let farthest =
        input.columns[stretch.variable].iter().map(|value| value.abs()).fold(1, Value::max);
    let (range, choices) = (mutator.range(&stretch), &mut *mutator.choices);
    let (times, over) = match choices.one_in(3) {
        true => (range.farthest() / farthest, 1),
        false => (choices.pick(&[-1, 1, 2, 3, 5, 10]), choices.pick(&[1, 1, 2, 3, 4, 10])),
    };
    mutator.map(input, stretch, |value| value.saturating_mul(times) / over);
}

fn push_to_a_bound(mutator: &mut Mutator, input: &mut Input, stretch: Stretch) {
    let range = mutator.range(&stretch);
    stretch.of(input).fill(mutator.choices.pick(&[range.min, range.max, range.simplest()]));
}
