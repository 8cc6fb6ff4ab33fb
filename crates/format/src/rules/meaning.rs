//! What each kind of constraint must be able to do.

use crate::constraint::{Constraint, Rule};
use crate::domains::{Conflict, Domains};
use crate::{Comparison, Expr, Format, Input, Interval, ListId, Proposer, ROOT, Value, VarId};
use std::ops::Range;

/// What a rule does. Only the first two are needed to be right: the rest make building succeed.
pub(crate) trait Meaning {
    fn variables(&self) -> Vec<VarId>;

    fn fault(&self, rows: &Rows) -> Option<Breach>;

    /// Narrows the domains by what holds in each row. Variables outside `list` stay as they are.
    fn narrow_row(&self, _: &mut Domains, _list: ListId) -> Result<(), Conflict> {
        Ok(())
    }

    /// Narrows the domains around the rows, such as their number, before any row is chosen.
    fn narrow_around(&self, _: &mut Domains, _: &Constraint) -> Result<(), Conflict> {
        Ok(())
    }

    /// Comparisons on a row of `within` that follow from it.
    fn implied(&self, _: &Format, _: &Constraint) -> Vec<Comparison> {
        Vec::new()
    }

    /// For a rule under which earlier rows restrict the next.
    fn progress<'a>(&'a self, _: &'a Format, _: &'a Constraint) -> Option<Box<dyn Progress + 'a>> {
        None
    }
}

/// The rows of a constraint's list under one row of its `within`. A rule on each row gets them all.
pub(crate) struct Rows<'a> {
    pub(super) format: &'a Format,
    pub(super) input: &'a Input,
    pub(super) constraint: &'a Constraint,
    pub(super) outer_row: usize,
    pub(super) range: Range<usize>,
}

pub(crate) enum Breach {
    Row(usize),
    Value(VarId, usize),
    /// No row is to blame.
    Whole,
}

impl<'a> Rows<'a> {
    /// Each group of rows that the constraint is to be checked on.
    pub(crate) fn groups(
        format: &'a Format,
        input: &'a Input,
        constraint: &'a Constraint,
    ) -> impl Iterator<Item = Self> {
        let Constraint { list, within, .. } = *constraint;
        let is_by_row = list == within && !matches!(constraint.rule, Rule::Distinct(_));
        let outer = if is_by_row { ROOT } else { within };
        (0..input.row_count(outer)).map(move |outer_row| {
            let range = input.rows_under(format, outer, outer_row..outer_row + 1, list);
            Self { format, input, constraint, outer_row, range }
        })
    }

    pub(crate) fn last(&self) -> Option<usize> {
        self.range.clone().last()
    }

    pub(super) fn find(&self, mut is_broken: impl FnMut(usize) -> bool) -> Option<Breach> {
        self.range.clone().find(|&row| is_broken(row)).map(Breach::Row)
    }

    pub(super) fn value(&self, variable: VarId, row: usize) -> Value {
        self.input.value_at(self.format, variable, self.constraint.list, row)
    }

    pub(super) fn evaluate(&self, expr: &Expr, row: usize) -> Option<Value> {
        expr.evaluate(&|id| Some(self.value(id, row)))
    }

    pub(super) fn holds(&self, comparison: &Comparison, row: usize) -> bool {
        comparison.holds(&|id| Some(self.value(id, row)))
    }

    pub(super) fn outer_value(&self, variable: VarId) -> Value {
        self.input.value_at(self.format, variable, self.constraint.within, self.outer_row)
    }
}

/// What the rows built so far mean for the next. A variable is chosen once its domain is one value.
pub(crate) trait Progress {
    /// A row of the constraint's `within` begins.
    fn restart(&mut self);

    /// Narrows the domains for a row of the constraint's list, or of one between that and `within`.
    fn narrow(&mut self, _: &mut NextRow, _: &mut Domains) -> Result<(), Conflict> {
        Ok(())
    }

    /// Whether the rule can still be met, now that this variable of it is chosen.
    fn allows(&mut self, _: VarId, _: &Domains) -> bool {
        true
    }

    /// A value from this one upwards that it may allow, where stepping there would be slow.
    fn suggest(&mut self, _from: Value) -> Option<Value> {
        None
    }

    /// A row of this list is chosen.
    fn record(&mut self, _: ListId, _: &Domains) {}

    /// Whether it allows this spelling of one of its variables, which is then recorded.
    fn takes_word(&mut self, _fingerprint: u64) -> bool {
        true
    }
}

/// The row that is about to be chosen.
pub(crate) struct NextRow<'a, 'f> {
    pub(crate) list: ListId,
    /// For each list around it, the position of the current row from 0, and the number of rows.
    pub(crate) positions: &'a [usize],
    pub(crate) lengths: &'a [usize],
    /// For each list around it, the domains that any of its rows starts from.
    pub(crate) any_row: &'a [Domains<'f>],
    pub(crate) is_retry: bool,
    pub(crate) proposer: &'a mut dyn Proposer,
}

impl<'f> NextRow<'_, 'f> {
    /// Domains that hold for all the rows that the constraint ties to this one.
    pub(super) fn shared_domains(&self, format: &Format, constraint: &Constraint) -> &Domains<'f> {
        &self.any_row[format.path(self.list, constraint.within).last().unwrap_or(self.list)]
    }

    /// How many of those come after this row, and all that it holds.
    pub(super) fn later_rows(&self, format: &Format, constraint: &Constraint) -> Interval {
        format.path(self.list, constraint.within).fold(Interval::point(0), |later, list| {
            let left = Interval::point((self.lengths[list] - self.positions[list] - 1) as Value);
            later.plus(left.times(self.any_row[list].rows_within(constraint.list, list)))
        })
    }
}
