//! What the values of a variable are drawn from, by its kind.

use super::choices::Choices;
use super::pattern::{Pattern, Series};
use super::phases::{InPhase, MAX_PHASES};
use super::recipe::Style;
use bouton_format::{Format, Interval, Value, VarId, Variable};

/// How the values of one variable are drawn, throughout an input.
pub(super) struct Drawing {
    /// For each phase of its list, the pattern, and its series once that has given a value.
    phases: [(Pattern, Option<Series>); MAX_PHASES],
    /// If there are any, only these are drawn: the members of a set, or some kinds of line.
    members: Vec<Value>,
    /// Real numbers are often round, so they are drawn as multiples of this.
    unit: Value,
    /// It takes the place of the patterns, wherever the other variable has a value.
    pub(super) relation: Option<Relation>,
}

/// A number that is near another, or near that times or over a length.
#[derive(Clone, Copy)]
pub(super) struct Relation {
    pub(super) other: VarId,
    pub(super) length: Option<VarId>,
    pub(super) is_divided: bool,
}

impl Drawing {
    pub(super) fn new(
        format: &Format,
        id: VarId,
        style: Style,
        phases: usize,
        choices: &mut Choices,
    ) -> Self {
        let variable = &format.variables[id];
        let mut drawing = Self {
            phases: [(Pattern::Uniform, None); MAX_PHASES],
            members: variable.members.clone(),
            unit: 1,
            relation: None,
        };
        for (pattern, _) in &mut drawing.phases[..phases] {
            *pattern = any_pattern(variable, style, choices);
        }
        if variable.is_tag() && style != Style::All(Pattern::Uniform) {
            drawing.members = some_kinds(variable.range, choices);
        } else if variable.decimals > 0 && variable.members.is_empty() && choices.one_in(2) {
            drawing.unit = Value::pow(10, 1 + choices.below(variable.decimals as usize) as u32);
        } else if variable.is_integer() && !matches!(style, Style::All(_)) && choices.one_in(8) {
            drawing.relation = Relation::random(format, id, choices);
        }
        drawing
    }

    /// What is drawn from: the indices of the members, or else multiples of the unit.
    pub(super) fn range(&self, variable: &Variable, domain: Interval, ceiling: Value) -> Interval {
        if !self.members.is_empty() {
            return Interval::new(0, self.members.len() as Value - 1);
        } else if variable.is_tag() {
            return domain;
        }
        let domain = match self.unit {
            1 => domain,
            unit => Interval::new(domain.min / unit, domain.max / unit),
        };
        let centre = if domain.simplest().abs() < ceiling { 0 } else { domain.simplest() };
        domain.intersect(Interval::new(centre - ceiling, centre + ceiling))
    }

    /// The next of `range` by the pattern of the row's phase.
    pub(super) fn draw(
        &mut self,
        range: Interval,
        InPhase { phase, position, rows }: InPhase,
        previous: Value,
        choices: &mut Choices,
    ) -> Value {
        let (pattern, series) = &mut self.phases[phase];
        let series = series.get_or_insert_with(|| Series::new(*pattern, range, choices));
        series.value(range, position, rows, previous, choices)
    }

    /// What a number of `range` stands for.
    pub(super) fn value(&self, drawn: Value) -> Value {
        self.members.get(drawn as usize).copied().unwrap_or(drawn * self.unit)
    }
}

fn any_pattern(variable: &Variable, style: Style, choices: &mut Choices) -> Pattern {
    use Pattern::{Ascending, Counting, Descending, Eighths, Sparse, Uniform};
    match style {
        Style::All(Uniform) => Uniform,
        Style::Phased if variable.is_tag() && choices.one_in(2) => Eighths(choices.below(8) as u8),
        // Nothing tells which kind of line prints an answer, so each comes often, and after each other.
        _ if variable.is_tag() => choices
            .pick(&[Uniform, Uniform, Uniform, Uniform, Ascending, Descending, Counting, Sparse]),
        Style::All(all) => all,
        Style::Phased if !choices.one_in(6) => choices.pick(&Pattern::PLAIN),
        _ => choices.pick(&Pattern::ALL),
    }
}

/// A structure grows large only if nothing shrinks it, and is never popped empty if nothing pops it.
/// So half of the inputs leave out some kinds of line. With none kept, all are drawn.
fn some_kinds(tags: Interval, choices: &mut Choices) -> Vec<Value> {
    let leaves_out = choices.one_in(2);
    (tags.min..=tags.max).filter(|_| leaves_out && !choices.one_in(3)).collect()
}

impl Relation {
    fn random(format: &Format, id: VarId, choices: &mut Choices) -> Option<Self> {
        let is_other = |&other: &VarId| other != id && format.variables[other].is_integer();
        let others = Vec::from_iter((0..format.variables.len()).filter(is_other));
        let other = *others.get(choices.below(others.len()))?;
        let length = format.sizes().nth(choices.below(2 * format.sizes().count()));
        Some(Self { other, length, is_divided: choices.one_in(2) })
    }
}
