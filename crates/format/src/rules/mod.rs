//! The kinds of constraint. Each has one file, in which it is checked, narrows the domains, and
//! guides the building and the repair of an input.

mod among;
mod closing;
mod components;
mod distinct;
mod each;
mod edges;
mod element;
mod meaning;
mod order;
mod spacing;
mod total;

pub use components::Components;
pub(super) use meaning::{Breach, Meaning, NextRow, Progress, Rows};

use super::constraint::{Constraint, Rule};
use super::expr::VarId;

impl Constraint {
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
            Rule::Spacing(rule) => rule,
        }
    }

    pub fn variables(&self) -> Vec<VarId> {
        self.meaning().variables()
    }
}
