//! The kinds of constraint. Each has one file, in which it is checked, narrows the domains, and
//! guides the building and the repair of an input.

mod among;
mod closing;
mod components;
mod distinct;
mod each;
mod edges;
mod element;
mod order;
mod total;

pub(crate) use among::Among;
pub(crate) use closing::NotClosing;
pub(crate) use components::Components;
pub(crate) use distinct::{Distinct, DistinctRows};
pub(crate) use each::Either;
pub(crate) use edges::{Edges, GraphKind};
pub(crate) use element::Element;
pub(crate) use order::Order;
pub(crate) use total::Total;

use super::build::Proposer;
use super::domains::{Conflict, Domains};
use super::expr::{Comparison, Expr, VarId};
use super::input::Input;
use super::interval::{Interval, Value};
use super::model::{Format, ListId, ROOT};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) rule: Rule,
    /// The innermost list that it speaks of.
    pub(crate) list: ListId,
    /// It ties together the rows that lie under one row of this list. That is `list` itself for a
    /// rule on each row alone.
    pub(crate) within: ListId,
    /// Where it stands in the notation.
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Each(Comparison),
    Either(Either),
    Among(Among),
    Element(Element),
    Total(Total),
    Distinct(Distinct),
    DistinctRows(DistinctRows),
    Order(Order),
    Edges(Edges),
    NotClosing(NotClosing),
}

impl Constraint {
    pub(super) fn on_each_row(rule: Rule, list: ListId, span: &Range<usize>) -> Self {
        Self { rule, list, within: list, span: span.clone() }
    }

    pub(super) fn meaning(&self) -> &dyn Meaning {
        match &self.rule {
            Rule::Each(rule) => rule,
            Rule::Either(rule) => rule,
            Rule::Among(rule) => rule,
            Rule::Element(rule) => rule,
            Rule::Total(rule) => rule,
            Rule::Distinct(rule) => rule,
            Rule::DistinctRows(rule) => rule,
            Rule::Order(rule) => rule,
            Rule::Edges(rule) => rule,
            Rule::NotClosing(rule) => rule,
        }
    }

    pub(crate) fn variables(&self) -> Vec<VarId> {
        self.meaning().variables()
    }

    /// Whether it ties rows of the outermost lists together.
    pub(super) fn spans_the_input(&self) -> bool {
        self.within == ROOT && (self.list != ROOT || matches!(self.rule, Rule::Distinct(_)))
    }
}

/// What a rule does. Only the first two are needed to be right: the rest make building succeed.
pub(super) trait Meaning {
    fn variables(&self) -> Vec<VarId>;

    fn fault(&self, rows: &Rows) -> Option<Fault>;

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
pub(super) struct Rows<'a> {
    format: &'a Format,
    input: &'a Input,
    constraint: &'a Constraint,
    outer_row: usize,
    range: Range<usize>,
}

pub(super) enum Fault {
    Row(usize),
    Value(VarId, usize),
    /// No row is to blame.
    Whole,
}

impl<'a> Rows<'a> {
    /// Each group of rows that the constraint is to be checked on.
    pub(super) fn groups(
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

    pub(super) fn last(&self) -> Option<usize> {
        self.range.clone().last()
    }

    fn find(&self, mut is_broken: impl FnMut(usize) -> bool) -> Option<Fault> {
        self.range.clone().find(|&row| is_broken(row)).map(Fault::Row)
    }

    fn value(&self, variable: VarId, row: usize) -> Value {
        self.input.value_at(self.format, variable, self.constraint.list, row)
    }

    fn evaluate(&self, expr: &Expr, row: usize) -> Option<Value> {
        expr.evaluate(&|id| Some(self.value(id, row)))
    }

    fn holds(&self, comparison: &Comparison, row: usize) -> bool {
        comparison.holds(&|id| Some(self.value(id, row)))
    }

    fn outer_value(&self, variable: VarId) -> Value {
        self.input.value_at(self.format, variable, self.constraint.within, self.outer_row)
    }
}

/// What the rows built so far mean for the next. A variable is chosen once its domain is one value.
pub(super) trait Progress {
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
pub(super) struct NextRow<'a, 'f> {
    pub(super) list: ListId,
    /// For each list around it, the position of the current row from 0, and the number of rows.
    pub(super) positions: &'a [usize],
    pub(super) lengths: &'a [usize],
    /// For each list around it, the domains that any of its rows starts from.
    pub(super) any_row: &'a [Domains<'f>],
    pub(super) is_retry: bool,
    pub(super) proposer: &'a mut dyn Proposer,
}

impl<'f> NextRow<'_, 'f> {
    /// Domains that hold for all the rows that the constraint ties to this one.
    fn shared_domains(&self, format: &Format, constraint: &Constraint) -> &Domains<'f> {
        &self.any_row[format.path(self.list, constraint.within).last().unwrap_or(self.list)]
    }

    /// How many of those come after this row, and all that it holds.
    fn later_rows(&self, format: &Format, constraint: &Constraint) -> Interval {
        format.path(self.list, constraint.within).fold(Interval::point(0), |later, list| {
            let left = Interval::point((self.lengths[list] - self.positions[list] - 1) as Value);
            later.plus(left.times(self.any_row[list].rows_within(constraint.list, list)))
        })
    }
}
