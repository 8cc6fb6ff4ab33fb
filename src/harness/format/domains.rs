//! What each variable can still be, narrowed by interval arithmetic.
//!
//! A domain never loses a value that some valid input has, but it may keep values that none has.
//! So this guides the building of an input, and `validate` has the last word.

use super::expr::{Comparator, Comparison, Expr, VarId};
use super::interval::{Interval, Value};
use super::model::{Constraint, Format, Kind, ListId, ROOT, Rule};

/// `a < b` and `b < a` would otherwise narrow each other one step at a time.
const MAX_ROUNDS: usize = 32;

/// The constraints cannot all be met.
#[derive(Debug)]
pub(super) struct Conflict;

#[derive(Clone)]
pub(crate) struct Domains<'a> {
    format: &'a Format,
    intervals: Vec<Interval>,
    changed: bool,
}

impl<'a> Domains<'a> {
    pub(crate) fn new(format: &'a Format) -> Self {
        Self {
            format,
            intervals: format.variables.iter().map(|variable| variable.range).collect(),
            changed: false,
        }
    }

    pub(crate) fn of(&self, variable: VarId) -> Interval {
        self.intervals[variable]
    }

    pub(super) fn bounds(&self, expr: &Expr) -> Interval {
        expr.bounds(&self.intervals)
    }

    /// No row of the list has fewer numbers and letters.
    pub(super) fn min_row_weight(&self, list: ListId) -> usize {
        self.row_weight(list, |rows| rows.min)
    }

    /// The numbers and letters of a row, if each list in it has the length that `choose` takes from
    /// those possible. An empty row counts as 1, being a line.
    pub(super) fn row_weight(&self, list: ListId, choose: fn(Interval) -> Value) -> usize {
        let list = &self.format.lists[list];
        let weight = list.children.iter().fold(list.variables.len(), |weight, &child| {
            let rows =
                choose(self.bounds(&self.format.lists[child].count)).clamp(0, u32::MAX.into());
            weight.saturating_add((rows as usize).saturating_mul(self.row_weight(child, choose)))
        });
        weight.max(1)
    }

    /// Whether some row may have values in these ranges. If not, then surely none has.
    pub(crate) fn may_take(&self, ranges: &[(VarId, Interval)]) -> bool {
        let mut domains = self.clone();
        let mut take = || {
            for &(variable, range) in ranges {
                domains.narrow(&Expr::Variable(variable), range)?;
            }
            let list = self.format.variables[ranges[0].0].list;
            // Twice, since one constraint may narrow what an earlier one has read.
            for constraint in self.format.constraints.iter().chain(&self.format.constraints) {
                match constraint.rule {
                    _ if !self.format.is_within(list, constraint.list)
                        && self.possibly_empty(constraint.list).is_some() => {}
                    Rule::Each(ref comparison) => domains.enforce(comparison, ROOT)?,
                    Rule::Edges { ends, .. } => {
                        let [left, right] = ends.map(Expr::Variable);
                        domains.enforce(
                            &Comparison { left, comparator: Comparator::Unequal, right },
                            ROOT,
                        )?
                    }
                    _ => {}
                }
            }
            Ok::<_, Conflict>(())
        };
        take().is_ok()
    }

    pub(super) fn restore(&mut self, saved: &Domains) {
        self.intervals.copy_from_slice(&saved.intervals);
    }

    pub(super) fn set(&mut self, variable: VarId, value: Value) {
        self.intervals[variable] = Interval::point(value);
    }

    pub(super) fn narrow(&mut self, expr: &Expr, allowed: Interval) -> Result<(), Conflict> {
        self.narrow_within(expr, allowed, ROOT)
    }

    /// Leaves the variables outside `list` as they are.
    fn narrow_within(
        &mut self,
        expr: &Expr,
        allowed: Interval,
        list: ListId,
    ) -> Result<(), Conflict> {
        let before = self.bounds(expr);
        let after = before.intersect(allowed);
        if after.is_empty() {
            return Err(Conflict);
        }
        match expr {
            Expr::Variable(variable)
                if after != before
                    && self.format.is_within(self.format.variables[*variable].list, list) =>
            {
                (self.intervals[*variable], self.changed) = (after, true);
            }
            Expr::Absolute(inner) => {
                self.narrow_within(inner, Interval::new(-after.max, after.max), list)?
            }
            Expr::Binary(operator, operands) => {
                let allowed =
                    operator.operands(after, self.bounds(&operands[0]), self.bounds(&operands[1]));
                for (operand, allowed) in operands.iter().zip(allowed) {
                    self.narrow_within(operand, allowed, list)?;
                }
            }
            Expr::Variable(_) | Expr::Constant(_) => {}
        }
        Ok(())
    }

    pub(super) fn enforce(
        &mut self,
        comparison: &Comparison,
        list: ListId,
    ) -> Result<(), Conflict> {
        let Comparison { left, comparator, right } = comparison;
        for (side, comparator, other) in
            [(left, *comparator, right), (right, comparator.flipped(), left)]
        {
            let (own, other) = (self.bounds(side), self.bounds(other));
            let allowed = match (comparator, other.only_value()) {
                (Comparator::Unequal, Some(value)) if value == own.min => {
                    Interval::at_least(value.saturating_add(1))
                }
                (Comparator::Unequal, Some(value)) if value == own.max => {
                    Interval::at_most(value.saturating_sub(1))
                }
                _ => comparator.left_side(other),
            };
            self.narrow_within(side, allowed, list)?;
        }
        Ok(())
    }

    /// Applies the constraints until nothing changes. A row of `current` is being chosen.
    pub(super) fn propagate(&mut self, current: ListId) -> Result<(), Conflict> {
        let format = self.format;
        for _ in 0..MAX_ROUNDS {
            self.changed = false;
            for constraint in &format.constraints {
                match &constraint.rule {
                    Rule::Each(comparison) => self.enforce_on_rows(comparison, constraint.list)?,
                    // Within a list, the domains are those of one row, and say nothing of the rest.
                    _ if format.is_within(current, constraint.list) => {}
                    _ if self.possibly_empty(format.lists[constraint.list].parent).is_some() => {}
                    _ => self.limit_rows(constraint)?,
                }
            }
            if !self.changed {
                break;
            }
        }
        Ok(())
    }

    /// The innermost list, from `list` outwards, that may have no rows.
    fn possibly_empty(&self, list: ListId) -> Option<ListId> {
        self.format.outwards(list).find(|&list| self.bounds(&self.format.lists[list].count).min < 1)
    }

    /// An empty list meets any comparison, so one that may be empty says nothing of the values
    /// around it.
    fn enforce_on_rows(&mut self, comparison: &Comparison, list: ListId) -> Result<(), Conflict> {
        let Some(optional) = self.possibly_empty(list) else {
            return self.enforce(comparison, ROOT);
        };
        let lists = &self.format.lists;
        if self.enforce(comparison, optional).is_err()
            && self.possibly_empty(lists[optional].parent).is_none()
        {
            self.narrow(&lists[optional].count, Interval::point(0))?;
        }
        Ok(())
    }

    /// Narrows a list's length to what a rule over all its rows leaves room for.
    fn limit_rows(&mut self, constraint: &Constraint) -> Result<(), Conflict> {
        let count = &self.format.lists[constraint.list].count;
        let allowed = match &constraint.rule {
            Rule::Some(_) => Interval::at_least(1),
            Rule::Sum(sum) => {
                let term = self.bounds(&sum.left);
                let total = self.bounds(count).times(term);
                self.narrow(&sum.right, sum.comparator.flipped().left_side(total))?;
                let allowed = sum.comparator.left_side(self.bounds(&sum.right)).intersect(total);
                if term.min >= 0 && allowed.max >= term.min {
                    self.narrow_within(&sum.left, Interval::at_most(allowed.max), constraint.list)?;
                }
                // Terms of 0 cost nothing, so there can be any number of them.
                let rows = allowed.before_multiplying(term);
                if term.min > 0 { rows } else { Interval::at_least(rows.min) }
            }
            Rule::Distinct { variables, .. }
                if variables.iter().all(|&id| self.is_number_in(id, constraint.list)) =>
            {
                Interval::at_most(self.hull(variables).count() / variables.len() as Value)
            }
            Rule::DistinctRows(variables)
                if variables.iter().all(|&id| self.is_number_in(id, constraint.list)) =>
            {
                Interval::at_most(
                    variables.iter().fold(1, |rows, &id| self.of(id).count().saturating_mul(rows)),
                )
            }
            Rule::Ascending { variable, step: 1 } => Interval::at_most(self.of(*variable).count()),
            Rule::Edges { ends, is_tree } => {
                let nodes = self.hull(ends).count();
                Interval::at_most(if *is_tree {
                    nodes - 1
                } else {
                    nodes.saturating_mul(nodes - 1) / 2
                })
            }
            _ => Interval::ALL,
        };
        self.narrow(count, allowed)
    }

    fn is_number_in(&self, variable: VarId, list: ListId) -> bool {
        let variable = &self.format.variables[variable];
        variable.list == list && variable.kind == Kind::Integer
    }

    pub(crate) fn hull(&self, variables: &[VarId]) -> Interval {
        variables.iter().map(|&id| self.of(id)).reduce(Interval::hull).unwrap_or(Interval::ALL)
    }
}
