//! Narrows the domains by all the constraints of a format.

use crate::constraint::Constraint;
use crate::domains::{Conflict, Domains};
use crate::expr::{Expr, VarId};
use crate::interval::Interval;
use crate::model::Format;
use crate::variable::{ListId, ROOT};

/// `a < b` and `b < a` would otherwise narrow each other one step at a time.
const MAX_ROUNDS: usize = 32;

impl Domains<'_> {
    /// Applies the constraints until nothing changes. A row of `current` is being chosen.
    pub(crate) fn propagate(&mut self, current: ListId) -> Result<(), Conflict> {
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

    /// The innermost list that may have no rows, from `list` outwards to a row of `outer`.
    fn possibly_empty(&self, list: ListId, outer: ListId) -> Option<ListId> {
        self.format.path(list, outer).find(|&list| self.rows(list).min < 1)
    }

    /// Whether some row may have values in these ranges. If not, then surely none has.
    pub fn may_take(&self, ranges: &[(VarId, Interval)]) -> bool {
        let mut domains = self.clone();
        let list = self.format.variables[ranges[0].0].list;
        ranges.iter().all(|&(id, range)| domains.narrow(&Expr::Variable(id), range).is_ok())
            && domains.narrow_to_one_row(list, &self.format.constraints).is_ok()
    }

    /// Whether these rules may let the list have a first row. If not, they surely do not.
    fn may_have_a_row(mut self, list: ListId, rules: &[Constraint]) -> bool {
        let format = self.format;
        let enter = |list: ListId| self.narrow(&format.lists[list].count, Interval::at_least(1));
        let is_entered = format.outwards(list).try_for_each(enter).is_ok();
        let own = &format.lists[list];
        own.position.inspect(|&position| self.set(position, own.first));
        is_entered && self.narrow_to_one_row(list, rules).is_ok()
    }

    /// The domains are those of one row of the list, so no rule that ties rows together applies.
    fn narrow_to_one_row(&mut self, list: ListId, rules: &[Constraint]) -> Result<(), Conflict> {
        let format = self.format;
        let applies = |it: &&Constraint| {
            format.is_within(list, it.list) || self.possibly_empty(it.list, ROOT).is_none()
        };
        let constraints = Vec::from_iter(rules.iter().filter(applies));
        // Twice, since one constraint may narrow what an earlier one has read.
        let mut twice = constraints.iter().chain(&constraints);
        twice.try_for_each(|constraint| constraint.meaning().narrow_row(self, ROOT))
    }
}

impl Format {
    /// The rule on its own rows that keeps the list empty, where nothing outside the list does.
    pub fn rule_that_empties(&self, list: ListId) -> Option<Constraint> {
        let mut rules = self.constraints.clone();
        rules.sort_by_key(|rule| self.is_within(rule.list, list));
        let may_have_a_row =
            |&count: &usize| Domains::as_stated(self).may_have_a_row(list, &rules[..count]);
        let fine = Vec::from_iter(0..=rules.len()).partition_point(may_have_a_row);
        rules.get(fine.checked_sub(1)?).filter(|rule| self.is_within(rule.list, list)).cloned()
    }
}
