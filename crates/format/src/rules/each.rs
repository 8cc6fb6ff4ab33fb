//! A comparison that holds in each row, and a choice between several.

use super::meaning::{Breach, Meaning, Rows};
use crate::constraint::Either;
use crate::domains::{Conflict, Domains};
use crate::{Comparison, ListId, VarId};

impl Meaning for Comparison {
    fn variables(&self) -> Vec<VarId> {
        self.variables()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        rows.find(|row| !rows.holds(self, row))
    }

    fn narrow_row(&self, domains: &mut Domains, list: ListId) -> Result<(), Conflict> {
        domains.enforce(self, list)
    }
}

impl Meaning for Either {
    fn variables(&self) -> Vec<VarId> {
        self.0.iter().flatten().flat_map(Comparison::variables).collect()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        rows.find(|row| !self.0.iter().any(|all| all.iter().all(|each| rows.holds(each, row))))
    }

    /// Each variable keeps what any of the alternatives leaves of it.
    fn narrow_row(&self, domains: &mut Domains, list: ListId) -> Result<(), Conflict> {
        if self.0.iter().any(|all| all.iter().all(|each| domains.settles(each) == Some(true))) {
            return Ok(());
        }
        let under = |all: &Vec<Comparison>| {
            let mut domains = domains.clone();
            // There and back, so that both ends of a chain reach all of it.
            let mut chain = all.iter().chain(all.iter().rev().skip(1));
            chain.try_for_each(|each| domains.enforce(each, list)).ok().map(|()| domains)
        };
        let possible = Vec::from_iter(self.0.iter().filter_map(under));
        domains.narrow_to_any(&possible)
    }
}
