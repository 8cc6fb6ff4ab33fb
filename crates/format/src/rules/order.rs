//! A list that ascends or descends.

use super::meaning::{Breach, Meaning, NextRow, Progress, Rows};
use crate::constraint::{Constraint, Order};
use crate::domains::{Conflict, Domains};
use crate::{Comparator, Expr, Format, Interval, ListId, Value, VarId};

impl Order {
    pub fn ascends(&self) -> bool {
        self.comparator.ascends() == Some(true)
    }

    fn is_strict(&self) -> bool {
        matches!(self.comparator, Comparator::Less | Comparator::Greater)
    }

    /// What a value can be, if one in `other` stands this many rows after it, or before if negative.
    pub(super) fn beside(&self, other: Interval, rows: Value) -> Interval {
        let gap = Interval::point(if self.is_strict() { rows.abs() } else { 0 });
        if self.ascends() == (rows >= 0) {
            Interval::at_most(other.minus(gap).max)
        } else {
            Interval::at_least(other.plus(gap).min)
        }
    }
}

impl Meaning for Order {
    fn variables(&self) -> Vec<VarId> {
        vec![self.variable]
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let column = &rows.input.columns[self.variable];
        rows.find(|row| {
            row > rows.range.start && !self.comparator.holds(column[row - 1], column[row])
        })
    }

    fn narrow_around(&self, domains: &mut Domains, at: &Constraint) -> Result<(), Conflict> {
        let most = if self.is_strict() { domains.of(self.variable).count() } else { Value::MAX };
        domains.limit_rows(at.list, at.within, Interval::at_most(most))
    }

    fn progress<'a>(
        &'a self,
        format: &'a Format,
        constraint: &'a Constraint,
    ) -> Option<Box<dyn Progress + 'a>> {
        Some(Box::new(Ordered { rule: self, format, constraint, previous: None }))
    }
}

struct Ordered<'a> {
    rule: &'a Order,
    format: &'a Format,
    constraint: &'a Constraint,
    previous: Option<Interval>,
}

impl Progress for Ordered<'_> {
    fn restart(&mut self) {
        self.previous = None;
    }

    fn narrow(&mut self, next: &mut NextRow, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { rule, format, constraint, previous } = *self;
        if next.list != constraint.list {
            return Ok(());
        }
        let last = next.shared_domains(format, constraint).of(rule.variable);
        let leaves_room = rule.beside(last, next.later_rows(format, constraint).min);
        let follows = previous.map_or(Interval::ALL, |previous| rule.beside(previous, -1));
        domains.narrow(&Expr::Variable(rule.variable), leaves_room.intersect(follows))
    }

    fn record(&mut self, list: ListId, domains: &Domains) {
        if list == self.constraint.list {
            self.previous = Some(domains.of(self.rule.variable));
        }
    }
}
