//! What each variable can still be, narrowed by interval arithmetic.
//!
//! A domain never loses a value that some valid input has, but it may keep values that none has.
//! So this guides the building of an input, and `validate` has the last word.

use crate::expr::{Comparator, Comparison, Expr, VarId};
use crate::interval::{Interval, Value};
use crate::model::Format;
use crate::variable::{ListId, ROOT};

/// The constraints cannot all be met.
#[derive(Debug)]
pub(crate) struct Conflict;

#[derive(Clone)]
pub struct Domains<'a> {
    pub(crate) format: &'a Format,
    intervals: Vec<Interval>,
    /// Set whenever a domain is narrowed.
    pub(crate) changed: bool,
}

impl<'a> Domains<'a> {
    pub fn new(format: &'a Format) -> Self {
        Self {
            format,
            intervals: format.variables.iter().map(|variable| variable.range).collect(),
            changed: false,
        }
    }

    /// With only the bounds that are written as constants.
    pub(crate) fn as_stated(format: &'a Format) -> Self {
        let intervals = format.variables.iter().map(|variable| variable.stated).collect();
        Self { format, intervals, changed: false }
    }

    pub(crate) fn of(&self, variable: VarId) -> Interval {
        self.intervals[variable]
    }

    pub(crate) fn bounds(&self, expr: &Expr) -> Interval {
        expr.bounds(&self.intervals)
    }

    /// Whether the comparison holds, if that is known already.
    pub(crate) fn settles(&self, comparison: &Comparison) -> Option<bool> {
        comparison.settled(&self.intervals)
    }

    /// Keeps of each domain what it is in any of these, which are narrower.
    pub(crate) fn narrow_to_any(&mut self, narrower: &[Self]) -> Result<(), Conflict> {
        for (id, own) in self.intervals.iter_mut().enumerate() {
            let kept =
                narrower.iter().map(|it| it.of(id)).reduce(Interval::hull).ok_or(Conflict)?;
            self.changed |= std::mem::replace(own, kept) != kept;
        }
        Ok(())
    }

    /// No row of the list has fewer numbers and letters.
    pub(crate) fn min_row_weight(&self, list: ListId) -> usize {
        self.row_weight(list, |rows| rows.min)
    }

    /// The numbers and letters of a row, if each list in it has the length that `choose` takes from
    /// those possible. An empty row counts as 1, being a line.
    pub(crate) fn row_weight(&self, list: ListId, choose: fn(Interval) -> Value) -> usize {
        let list = &self.format.lists[list];
        let (mut weight, mut undecided) = (list.variables.len(), None::<Interval>);
        for &child in &list.children {
            let rows = self.rows(child);
            if rows.max < 1 {
                continue;
            }
            let each = self.row_weight(child, choose);
            if self.format.lists[child].is_alternative() && rows.min == 0 {
                let line = Interval::point(each as Value);
                undecided = Some(undecided.map_or(line, |others| others.hull(line)));
            } else {
                let rows = choose(rows).clamp(0, u32::MAX.into()) as usize;
                weight = weight.saturating_add(rows.saturating_mul(each));
            }
        }
        let weight = weight.saturating_add(undecided.map_or(0, choose) as usize);
        weight.max(1)
    }

    pub(crate) fn restore(&mut self, saved: &Domains) {
        self.intervals.copy_from_slice(&saved.intervals);
    }

    pub(crate) fn set(&mut self, variable: VarId, value: Value) {
        self.intervals[variable] = Interval::point(value);
    }

    pub(crate) fn narrow(&mut self, expr: &Expr, allowed: Interval) -> Result<(), Conflict> {
        self.narrow_within(expr, allowed, ROOT)
    }

    /// Leaves the variables outside `list` as they are.
    pub(crate) fn narrow_within(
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
            Expr::Holds(all) if after.min == 1 => {
                all.iter().try_for_each(|each| self.enforce(each, list))?
            }
            Expr::Holds(all) if after.max == 0 => {
                let mut open = all.iter().filter(|each| self.settles(each) != Some(true));
                if let (Some(Comparison { left, comparator, right }), None) =
                    (open.next(), open.next())
                {
                    self.compare(left, comparator.negated(), right, list)?;
                }
            }
            Expr::Variable(_) | Expr::Constant(_) | Expr::Holds(_) => {}
        }
        Ok(())
    }

    pub(crate) fn enforce(
        &mut self,
        comparison: &Comparison,
        list: ListId,
    ) -> Result<(), Conflict> {
        self.compare(&comparison.left, comparison.comparator, &comparison.right, list)
    }

    fn compare(
        &mut self,
        left: &Expr,
        comparator: Comparator,
        right: &Expr,
        list: ListId,
    ) -> Result<(), Conflict> {
        for (side, comparator, other) in
            [(left, comparator, right), (right, comparator.flipped(), left)]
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

    /// How many rows one instance of the list can have.
    pub fn rows(&self, list: ListId) -> Interval {
        self.bounds(&self.format.lists[list].count)
    }

    /// How many rows of `list` lie under one row of `outer`.
    pub(crate) fn rows_within(&self, list: ListId, outer: ListId) -> Interval {
        self.format
            .path(list, outer)
            .fold(Interval::point(1), |rows, list| rows.times(self.rows(list)))
    }

    /// Narrows the lengths that make up that number.
    pub(crate) fn limit_rows(
        &mut self,
        list: ListId,
        outer: ListId,
        allowed: Interval,
    ) -> Result<(), Conflict> {
        let format = self.format;
        for factor in format.path(list, outer).filter(|&it| format.has_one_length(it, outer)) {
            let (inside, around) = (
                self.rows_within(list, factor),
                self.rows_within(format.lists[factor].parent, outer),
            );
            let mut rows = allowed.before_multiplying(inside.times(around));
            // Any number of rows may hold nothing, beside others that hold enough.
            if inside.min == 0
                && format.path(list, factor).any(|it| !format.has_one_length(it, outer))
            {
                rows = Interval::at_least(rows.min);
            }
            self.narrow(&format.lists[factor].count, rows)?;
        }
        Ok(())
    }

    pub fn hull(&self, variables: &[VarId]) -> Interval {
        variables.iter().map(|&id| self.of(id)).reduce(Interval::hull).unwrap_or(Interval::ALL)
    }
}

impl Format {
    /// No input has fewer numbers and letters than this.
    pub fn min_weight(&self) -> usize {
        Domains::new(self).min_row_weight(ROOT)
    }

    /// Whether the variable's list is sure to be empty.
    pub fn never_has(&self, id: VarId) -> bool {
        Domains::new(self).rows_within(self.variables[id].list, ROOT).max < 1
    }

    /// No input has more numbers and letters than this.
    pub fn max_weight(&self) -> usize {
        Domains::new(self).row_weight(ROOT, |rows| rows.max)
    }
}
