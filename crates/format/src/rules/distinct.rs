//! No value, or no row, comes twice.

use super::components::Components;
use super::meaning::{Breach, Meaning, Progress, Rows};
use crate::constraint::{Constraint, Distinct, DistinctRows};
use crate::domains::{Conflict, Domains};
use crate::input::fingerprint;
use crate::{Format, Interval, ListId, Value, VarId};
use rustc_hash::FxHashSet;
use std::hash::Hash;

/// The first item whose key an earlier one has.
pub(super) fn first_repeat<T: Copy, Key: Hash + Eq>(
    items: impl Iterator<Item = T> + Clone,
    key: impl Fn(T) -> Key,
) -> Option<T> {
    let mut seen = FxHashSet::default();
    let is_repeat = |&(index, item): &(usize, T)| {
        !seen.insert(fingerprint(key(item)))
            && items.clone().take(index).any(|earlier| key(earlier) == key(item))
    };
    items.clone().enumerate().find(is_repeat).map(|(_, item)| item)
}

/// A word's value is its length, which does not tell it from another.
fn is_number_in(format: &Format, list: ListId, id: VarId) -> bool {
    format.variables[id].list == list && format.variables[id].letters().is_none()
}

impl Distinct {
    /// Those of its numbers that are chosen, in a row of this list.
    fn chosen(&self, list: ListId, domains: &Domains) -> impl Iterator<Item = Value> {
        let of_the_row = self.0.iter().filter(move |&&id| is_number_in(domains.format, list, id));
        of_the_row.filter_map(|&id| domains.of(id).only_value())
    }
}

impl Meaning for Distinct {
    fn variables(&self) -> Vec<VarId> {
        self.0.clone()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let Rows { format, input, constraint, outer_row, .. } = *rows;
        let rows_of = |id: VarId| {
            let list = format.variables[id].list;
            input.rows_under(format, constraint.within, outer_row..outer_row + 1, list)
        };
        let values = self.0.iter().flat_map(|&id| rows_of(id).map(move |row| (id, row)));
        let (id, row) = first_repeat(values, |(id, row)| input.identity(format, id, row))?;
        Some(Breach::Value(id, row))
    }

    fn narrow_around(&self, domains: &mut Domains, at: &Constraint) -> Result<(), Conflict> {
        if !self.0.iter().all(|&id| is_number_in(domains.format, at.list, id)) {
            return Ok(());
        }
        let most = domains.hull(&self.0).count() / self.0.len() as Value;
        domains.limit_rows(at.list, at.within, Interval::at_most(most))
    }

    fn progress<'a>(
        &'a self,
        format: &'a Format,
        _: &Constraint,
    ) -> Option<Box<dyn Progress + 'a>> {
        let (numbers, words) = Default::default();
        Some(Box::new(Used { rule: self, format, numbers, words }))
    }
}

struct Used<'a> {
    rule: &'a Distinct,
    format: &'a Format,
    /// Each is joined to the one above it, so its leader is the next that is free.
    numbers: Components,
    words: FxHashSet<u64>,
}

impl Progress for Used<'_> {
    fn restart(&mut self) {
        (self.numbers, self.words) = Default::default();
    }

    fn allows(&mut self, variable: VarId, domains: &Domains) -> bool {
        let (list, value) = (self.format.variables[variable].list, domains.of(variable).min);
        !is_number_in(self.format, list, variable)
            || self.numbers.leader(value) == value
                && self.rule.chosen(list, domains).filter(|&other| other == value).count() == 1
    }

    fn suggest(&mut self, from: Value) -> Option<Value> {
        Some(self.numbers.leader(from))
    }

    fn record(&mut self, list: ListId, domains: &Domains) {
        for value in self.rule.chosen(list, domains) {
            self.numbers.join([value, value + 1]);
        }
    }

    fn takes_word(&mut self, fingerprint: u64) -> bool {
        self.words.insert(fingerprint)
    }
}

impl DistinctRows {
    fn has_only_numbers(&self, format: &Format, at: &Constraint) -> bool {
        self.0.iter().all(|&id| is_number_in(format, at.list, id))
    }

    fn chosen(&self, domains: &Domains) -> Option<u64> {
        let values = self.0.iter().map(|&id| domains.of(id).only_value());
        values.collect::<Option<Vec<Value>>>().map(fingerprint)
    }
}

impl Meaning for DistinctRows {
    fn variables(&self) -> Vec<VarId> {
        self.0.clone()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let whole_row = |row| {
            Vec::from_iter(self.0.iter().map(|&id| rows.input.identity(rows.format, id, row)))
        };
        first_repeat(rows.range.clone(), whole_row).map(Breach::Row)
    }

    fn narrow_around(&self, domains: &mut Domains, at: &Constraint) -> Result<(), Conflict> {
        if !self.has_only_numbers(domains.format, at) {
            return Ok(());
        }
        let most = self.0.iter().fold(1, |rows, &id| domains.of(id).count().saturating_mul(rows));
        domains.limit_rows(at.list, at.within, Interval::at_most(most))
    }

    fn progress<'a>(&'a self, format: &Format, at: &Constraint) -> Option<Box<dyn Progress + 'a>> {
        let used = UsedRows { rule: self, list: at.list, seen: FxHashSet::default() };
        self.has_only_numbers(format, at).then(|| Box::new(used) as Box<dyn Progress>)
    }
}

struct UsedRows<'a> {
    rule: &'a DistinctRows,
    list: ListId,
    seen: FxHashSet<u64>,
}

impl Progress for UsedRows<'_> {
    fn restart(&mut self) {
        self.seen = FxHashSet::default();
    }

    fn allows(&mut self, _: VarId, domains: &Domains) -> bool {
        self.rule.chosen(domains).is_none_or(|row| !self.seen.contains(&row))
    }

    fn record(&mut self, list: ListId, domains: &Domains) {
        if list == self.list {
            self.seen.extend(self.rule.chosen(domains));
        }
    }
}
