//! What the values of a variable are drawn from, by its kind.

use super::choices::Choices;
use super::pattern::{Pattern, Series};
use super::recipe::Style;
use bouton_format::{Interval, Value, Variable};

/// How the values of one variable are drawn, throughout an input.
#[derive(Clone)]
pub(super) struct Drawing {
    pub(super) pattern: Pattern,
    /// Real numbers are often round, so they are drawn as multiples of this.
    unit: Value,
    pub(super) series: Option<Series>,
}

impl Drawing {
    pub(super) fn new(variable: &Variable, style: Style, choices: &mut Choices) -> Self {
        use Pattern::{Ascending, Counting, Descending, Sparse, Uniform};
        let pattern = match style {
            // Nothing tells which kind of line prints an answer, so each comes often, and after each other.
            _ if variable.is_tag() => choices.pick(&[
                Uniform, Uniform, Uniform, Uniform, Ascending, Descending, Counting, Sparse,
            ]),
            Style::All(all) => all,
            _ => choices.pick(&Pattern::ALL),
        };
        let is_rounded = variable.decimals > 0 && variable.members.is_empty() && choices.one_in(2);
        let zeros = if is_rounded { 1 + choices.below(variable.decimals as usize) } else { 0 };
        Self { pattern, unit: Value::pow(10, zeros as u32), series: None }
    }

    /// What is drawn from: the indices of a set's members, or else multiples of the unit.
    pub(super) fn range(&self, variable: &Variable, domain: Interval, ceiling: Value) -> Interval {
        if !variable.members.is_empty() {
            return Interval::new(0, variable.members.len() as Value - 1);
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

    pub(super) fn value(&self, variable: &Variable, drawn: Value) -> Value {
        variable.members.get(drawn as usize).copied().unwrap_or(drawn * self.unit)
    }
}
