//! One element of a list, such as `a[n]`.
//!
//! It is a variable of its own, which is not printed. It is chosen before the list, so that any
//! constraint can speak of it, and this rule makes the list agree with it.

use super::meaning::{Breach, Meaning, NextRow, Progress, Rows};
use crate::constraint::{Constraint, Element, Order, Rule};
use crate::domains::{Conflict, Domains};
use crate::{Comparison, Expr, Format, Input, Interval, ListId, Value, VarId};

impl Element {
    /// The row of `of` that it is, in this row of the list around, if the list reaches that far.
    fn row(&self, format: &Format, input: &Input, outer_row: usize) -> Option<usize> {
        let within = format.variables[self.copy].list;
        self.indices.iter().try_fold(outer_row, |parent_row, (list, index)| {
            let index =
                index.evaluate(&|id| Some(input.value_at(format, id, within, outer_row)))?;
            let position = index.checked_sub(format.lists[*list].first)?;
            input.rows(*list, parent_row).nth(position.try_into().ok()?)
        })
    }

    /// Gives the copy its values, in an input that was read. A missing element is found later.
    pub(crate) fn fill(&self, format: &Format, input: &mut Input) {
        let copy = &format.variables[self.copy];
        let value = |outer_row| {
            let row = self.row(format, input, outer_row);
            row.map_or(copy.range.min, |row| input.columns[self.of][row])
        };
        input.columns[self.copy] = (0..input.row_count(copy.list)).map(value).collect();
    }
}

impl Meaning for Element {
    fn variables(&self) -> Vec<VarId> {
        let of_indices = self.indices.iter().flat_map(|(_, index)| index.variables());
        of_indices.chain([self.copy, self.of]).collect()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        match self.row(rows.format, rows.input, rows.outer_row) {
            Some(row) if rows.value(self.of, row) == rows.outer_value(self.copy) => None,
            Some(row) => Some(Breach::Row(row)),
            None => Some(Breach::Whole),
        }
    }

    fn narrow_around(&self, domains: &mut Domains, _: &Constraint) -> Result<(), Conflict> {
        domains.narrow(&Expr::Variable(self.copy), domains.of(self.of))
    }

    /// Each index is within its list.
    fn implied(&self, format: &Format, at: &Constraint) -> Vec<Comparison> {
        let mut implied = Vec::new();
        for (list, index) in &self.indices {
            let first = Expr::Constant(format.lists[*list].first);
            implied.push(Comparison::at_most(first, index.clone()));
            if format.has_one_length(*list, at.within) {
                implied.push(Comparison::at_most(index.clone(), format.lists[*list].last()));
            }
        }
        implied
    }

    fn progress<'a>(
        &'a self,
        format: &'a Format,
        at: &Constraint,
    ) -> Option<Box<dyn Progress + 'a>> {
        let mut agreeing =
            Agreeing { rule: self, format, order: None, is_unique: false, is_at_hand: false };
        for other in &format.constraints {
            match &other.rule {
                Rule::Order(order) if order.variable == self.of && self.indices.len() == 1 => {
                    agreeing.order = Some(order);
                }
                Rule::Distinct(distinct) if distinct.0.contains(&self.of) => {
                    agreeing.is_unique |= format.is_within(at.within, other.within);
                }
                _ => {}
            }
        }
        Some(Box::new(agreeing))
    }
}

struct Agreeing<'a> {
    rule: &'a Element,
    format: &'a Format,
    /// Under these two, the other rows must leave its value to it.
    order: Option<&'a Order>,
    is_unique: bool,
    is_at_hand: bool,
}

impl Progress for Agreeing<'_> {
    fn restart(&mut self) {}

    fn narrow(&mut self, next: &mut NextRow, domains: &mut Domains) -> Result<(), Conflict> {
        let Element { copy, of, indices } = self.rule;
        let index_in = |list: ListId, index: &Expr| {
            domains.bounds(index).min.saturating_sub(self.format.lists[list].first)
        };
        let rows_ahead = |(list, index): &(ListId, Expr)| {
            index_in(*list, index).saturating_sub(next.positions[*list] as Value)
        };
        let depth = indices.iter().take_while(|(list, _)| *list != next.list).count();
        let is_on_the_way = indices[..=depth].iter().all(|index| rows_ahead(index) == 0);
        self.is_at_hand = is_on_the_way;
        let allowed = match (indices.get(depth + 1), self.order) {
            (Some((inner, index)), _) if is_on_the_way => {
                let enough = Interval::at_least(index_in(*inner, index).saturating_add(1));
                return domains.narrow(&self.format.lists[*inner].count, enough);
            }
            (None, _) if is_on_the_way => domains.of(*copy),
            (None, Some(order)) => order.beside(domains.of(*copy), rows_ahead(&indices[0])),
            _ => Interval::ALL,
        };
        domains.narrow(&Expr::Variable(*of), allowed)
    }

    fn allows(&mut self, variable: VarId, domains: &Domains) -> bool {
        let is_taken =
            variable == self.rule.of && domains.of(variable) == domains.of(self.rule.copy);
        !is_taken || !self.is_unique || self.is_at_hand
    }
}
