//! A number that is one of a few, or a prime.

use super::meaning::{Breach, Meaning, Rows};
use crate::constraint::Among;
use crate::domains::{Conflict, Domains};
use crate::{Expr, Interval, ListId, Value, VarId};

fn is_prime(value: &Value) -> bool {
    u64::try_from(*value).is_ok_and(primal_check::miller_rabin)
}

impl Among {
    /// The least and the greatest of its values that are in the range.
    fn ends(&self, range: Interval) -> Option<Interval> {
        let Some(members) = &self.members else {
            let min = (range.min.max(2)..=range.max.min(u64::MAX.into())).find(is_prime)?;
            // It may have no upper bound yet.
            let is_known = range.max == min || range.max > u64::MAX.into();
            let max = if is_known { range.max } else { (min..=range.max).rfind(is_prime)? };
            return Some(Interval::new(min, max));
        };
        let inside = || members.iter().copied().filter(|&member| range.contains(member));
        Some(Interval::new(inside().next()?, inside().next_back()?))
    }
}

impl Meaning for Among {
    fn variables(&self) -> Vec<VarId> {
        vec![self.variable]
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        rows.find(|row| self.ends(Interval::point(rows.value(self.variable, row))).is_none())
    }

    fn narrow_row(&self, domains: &mut Domains, list: ListId) -> Result<(), Conflict> {
        let ends = self.ends(domains.of(self.variable)).ok_or(Conflict)?;
        domains.narrow_within(&Expr::Variable(self.variable), ends, list)
    }
}
