//! A sum over rows. `count` and `some` are sums of a condition, which is 1 where it holds.

use super::meaning::{Breach, Meaning, NextRow, Progress, Rows};
use crate::constraint::{Constraint, Rule, Total};
use crate::domains::{Conflict, Domains};
use crate::{Comparator, Expr, Format, Interval, ListId, Value, VarId};

impl Total {
    /// Whether leaving rows out keeps it met.
    pub(crate) fn is_only_a_limit(&self, format: &Format) -> bool {
        matches!(self.0.comparator, Comparator::AtMost | Comparator::Less)
            && Domains::new(format).bounds(&self.0.left).min >= 0
    }

    fn allowed(&self, domains: &Domains) -> Interval {
        self.0.comparator.left_side(domains.bounds(&self.0.right))
    }

    fn is_a_count(&self) -> bool {
        matches!(self.0.left, Expr::Holds(_))
    }

    /// Narrows the rows of `list` under one row of `within` to those that can add up to `allowed`.
    fn limit(
        &self,
        domains: &mut Domains,
        [list, within]: [ListId; 2],
        allowed: Interval,
    ) -> Result<(), Conflict> {
        let term = domains.bounds(&self.0.left);
        let allowed = allowed.intersect(domains.rows_within(list, within).times(term));
        if allowed.is_empty() {
            return Err(Conflict);
        } else if term.min >= 0 && allowed.max >= term.min {
            domains.narrow_within(&self.0.left, Interval::at_most(allowed.max), list)?;
        }
        // Terms of 0 cost nothing, so there can be any number of them.
        let rows = allowed.before_multiplying(term);
        let rows = if term.min > 0 { rows } else { Interval::at_least(rows.min) };
        domains.limit_rows(list, within, rows)
    }
}

impl Meaning for Total {
    fn variables(&self) -> Vec<VarId> {
        self.0.variables()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let add = |total: Value, row| total.checked_add(rows.evaluate(&self.0.left, row)?);
        let total = rows.range.clone().try_fold(0, add);
        let bound = self.0.right.evaluate(&|id| Some(rows.outer_value(id)));
        let holds =
            total.zip(bound).is_some_and(|(sum, bound)| self.0.comparator.holds(sum, bound));
        (!holds).then_some(Breach::Whole)
    }

    fn narrow_around(&self, domains: &mut Domains, at: &Constraint) -> Result<(), Conflict> {
        let total = domains.rows_within(at.list, at.within).times(domains.bounds(&self.0.left));
        domains.narrow(&self.0.right, self.0.comparator.flipped().left_side(total))?;
        self.limit(domains, [at.list, at.within], self.allowed(domains))
    }

    fn progress<'a>(
        &'a self,
        format: &'a Format,
        constraint: &'a Constraint,
    ) -> Option<Box<dyn Progress + 'a>> {
        let earlier = format.constraints.iter().take_while(|it| !std::ptr::eq(*it, constraint));
        let rivals = earlier.filter(|other| {
            other.list == constraint.list
                && matches!(&other.rule, Rule::Total(it) if it.is_a_count())
        });
        Some(Box::new(Running {
            rule: self,
            format,
            constraint,
            rivals: rivals.count(),
            total: 0,
            term: Interval::ALL,
            plan: Plan::Unasked,
        }))
    }
}

/// When the condition of a count is next to hold. Left to chance, a maze would have its one start
/// among its first cells.
#[derive(Clone, Copy)]
enum Plan {
    Unasked,
    AsProposed,
    AfterRows(usize),
}

struct Running<'a> {
    rule: &'a Total,
    format: &'a Format,
    constraint: &'a Constraint,
    /// How many counts on the same rows come before it. Each may want a last row of its own.
    rivals: usize,
    total: Value,
    /// What the row at hand may add.
    term: Interval,
    plan: Plan,
}

impl Running<'_> {
    /// `wanted` is what this row and the `later` ones are to add together.
    fn planned_term(
        &mut self,
        next: &mut NextRow,
        wanted: Interval,
        later: Value,
    ) -> Option<Value> {
        if !self.rule.is_a_count() || wanted.min < 1 || next.is_retry {
            return None;
        } else if let Plan::Unasked = self.plan {
            let spare = usize::try_from(later + 1 - wanted.min).ok()?.saturating_sub(self.rivals);
            let wait = next.proposer.rows_before_a_hit(spare, wanted.min as usize);
            self.plan = wait.map_or(Plan::AsProposed, Plan::AfterRows);
        }
        match self.plan {
            Plan::AfterRows(0) => Some(1),
            Plan::AfterRows(_) if wanted.min == wanted.max => Some(0),
            _ => None,
        }
    }
}

impl Progress for Running<'_> {
    fn restart(&mut self) {
        (self.total, self.term, self.plan) = (0, Interval::ALL, Plan::Unasked);
    }

    fn narrow(&mut self, next: &mut NextRow, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { rule: rule @ Total(sum), format, constraint, .. } = *self;
        let later = next.later_rows(format, constraint);
        let wanted = rule.allowed(domains).minus(Interval::point(self.total));
        let any_term = next.shared_domains(format, constraint).bounds(&sum.left);
        let here = wanted.minus(any_term.times(later));
        if next.list != constraint.list {
            self.term = Interval::ALL;
            return rule.limit(domains, [constraint.list, next.list], here);
        }
        let possible = here.intersect(domains.bounds(&sum.left));
        let planned = self.planned_term(next, wanted, later.min);
        self.term = planned.filter(|&term| possible.contains(term)).map_or(here, Interval::point);
        domains.narrow(&sum.left, self.term)
    }

    fn allows(&mut self, variable: VarId, domains: &Domains) -> bool {
        self.format.variables[variable].list != self.constraint.list
            || !domains.bounds(&self.rule.0.left).intersect(self.term).is_empty()
    }

    fn record(&mut self, list: ListId, domains: &Domains) {
        if list == self.constraint.list {
            let term = domains.bounds(&self.rule.0.left).min;
            self.total = self.total.saturating_add(term);
            if let Plan::AfterRows(rows) = self.plan {
                let one_fewer = Plan::AfterRows(rows.saturating_sub(1));
                self.plan = if term == 0 { one_fewer } else { Plan::Unasked };
            }
        }
    }
}
