//! What each variable can still be, narrowed by interval arithmetic.
//!
//! A domain never loses a value that some valid input has, but it may keep values that none has.
//! So this guides the building of an input, and `validate` has the last word.

use super::expr::{Comparator, Comparison, Expr, VarId};
use super::interval::{Interval, Value};
use super::model::{Format, ListId, ROOT};
use super::rules::Constraint;

/// `a < b` and `b < a` would otherwise narrow each other one step at a time.
const MAX_ROUNDS: usize = 32;

/// The constraints cannot all be met.
#[derive(Debug)]
pub(super) struct Conflict;

#[derive(Clone)]
pub(crate) struct Domains<'a> {
    pub(super) format: &'a Format,
    intervals: Vec<Interval>,
    /// Set whenever a domain is narrowed.
    pub(super) changed: bool,
}

impl<'a> Domains<'a> {
    pub(crate) fn new(format: &'a Format) -> Self {
        Self {
            format,
            intervals: format.variables.iter().map(|variable| variable.range).collect(),
            changed: false,
        }
    }

    /// With only the bounds that are written as constants.
    pub(super) fn as_stated(format: &'a Format) -> Self {
        let intervals = format.variables.iter().map(|variable| variable.stated).collect();
        Self { format, intervals, changed: false }
    }

    /// Whether the rules on each row may let the list have a first one. If not, they surely do not.
    pub(super) fn may_have_a_row(mut self, list: ListId) -> bool {
        let format = self.format;
        let enter = |list: ListId| self.narrow(&format.lists[list].count, Interval::at_least(1));
        let is_entered = format.outwards(list).try_for_each(enter).is_ok();
        let own = &format.lists[list];
        own.position.inspect(|&position| self.set(position, own.first));
        is_entered && self.narrow_to_one_row(list).is_ok()
    }

    pub(crate) fn of(&self, variable: VarId) -> Interval {
        self.intervals[variable]
    }

    pub(super) fn bounds(&self, expr: &Expr) -> Interval {
        expr.bounds(&self.intervals)
    }

    /// Whether the comparison holds, if that is known already.
    pub(super) fn settles(&self, comparison: &Comparison) -> Option<bool> {
        comparison.settled(&self.intervals)
    }

    /// Keeps of each domain what it is in any of these, which are narrower.
    pub(super) fn narrow_to_any(&mut self, narrower: &[Self]) -> Result<(), Conflict> {
        for (id, own) in self.intervals.iter_mut().enumerate() {
            let kept =
                narrower.iter().map(|it| it.of(id)).reduce(Interval::hull).ok_or(Conflict)?;
            self.changed |= std::mem::replace(own, kept) != kept;
        }
        Ok(())
    }

    /// No row of the list has fewer numbers and letters.
    pub(super) fn min_row_weight(&self, list: ListId) -> usize {
        self.row_weight(list, |rows| rows.min)
    }

    /// The numbers and letters of a row, if each list in it has the length that `choose` takes from
    /// those possible. An empty row counts as 1, being a line.
    pub(super) fn row_weight(&self, list: ListId, choose: fn(Interval) -> Value) -> usize {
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

    /// Whether some row may have values in these ranges. If not, then surely none has.
    pub(crate) fn may_take(&self, ranges: &[(VarId, Interval)]) -> bool {
        let mut domains = self.clone();
        let list = self.format.variables[ranges[0].0].list;
        ranges.iter().all(|&(id, range)| domains.narrow(&Expr::Variable(id), range).is_ok())
            && domains.narrow_to_one_row(list).is_ok()
    }

    /// The domains are those of one row of the list, so no rule that ties rows together applies.
    fn narrow_to_one_row(&mut self, list: ListId) -> Result<(), Conflict> {
        let format = self.format;
        let applies = |it: &&Constraint| {
            format.is_within(list, it.list) || self.possibly_empty(it.list, ROOT).is_none()
        };
        let constraints = Vec::from_iter(format.constraints.iter().filter(applies));
        // Twice, since one constraint may narrow what an earlier one has read.
        let mut twice = constraints.iter().chain(&constraints);
        twice.try_for_each(|constraint| constraint.meaning().narrow_row(self, ROOT))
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
    pub(super) fn narrow_within(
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

    pub(super) fn enforce(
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

    /// Applies the constraints until nothing changes. A row of `current` is being chosen.
    pub(super) fn propagate(&mut self, current: ListId) -> Result<(), Conflict> {
        let format = self.format;
        for _ in 0..MAX_ROUNDS {
            self.changed = false;
            for constraint in
                format.lists[current].constraints.iter().map(|&it| &format.constraints[it])
            {
                self.narrow_each_row(constraint, current)?;
                // Among a rule's rows, the domains are those of one row, and say nothing of the rest.
                if constraint.within != constraint.list
                    && format.is_within(constraint.within, current)
                    && self.possibly_empty(constraint.within, current).is_none()
                {
                    constraint.meaning().narrow_around(self, constraint)?;
                }
            }
            if !self.changed {
                break;
            }
        }
        Ok(())
    }

    /// The innermost list that may have no rows, from `list` outwards to a row of `outer`.
    fn possibly_empty(&self, list: ListId, outer: ListId) -> Option<ListId> {
        self.format.path(list, outer).find(|&list| self.rows(list).min < 1)
    }

    /// An empty list meets any rule on its rows, so one that may be empty says nothing of the
    /// values around it.
    fn narrow_each_row(
        &mut self,
        constraint: &Constraint,
        current: ListId,
    ) -> Result<(), Conflict> {
        let (rule, lists) = (constraint.meaning(), &self.format.lists);
        let Some(optional) = self.possibly_empty(constraint.list, current) else {
            return rule.narrow_row(self, ROOT);
        };
        if self.rows(optional).max > 0
            && rule.narrow_row(self, optional).is_err()
            && self.possibly_empty(lists[optional].parent, current).is_none()
        {
            self.narrow(&lists[optional].count, Interval::point(0))?;
        }
        Ok(())
    }

    fn rows(&self, list: ListId) -> Interval {
        self.bounds(&self.format.lists[list].count)
    }

    /// How many rows of `list` lie under one row of `outer`.
    pub(super) fn rows_within(&self, list: ListId, outer: ListId) -> Interval {
        self.format
            .path(list, outer)
            .fold(Interval::point(1), |rows, list| rows.times(self.rows(list)))
    }

    /// Narrows the lengths that make up that number.
    pub(super) fn limit_rows(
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

    pub(crate) fn hull(&self, variables: &[VarId]) -> Interval {
        variables.iter().map(|&id| self.of(id)).reduce(Interval::hull).unwrap_or(Interval::ALL)
    }
}
