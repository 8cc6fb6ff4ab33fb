//! What the rows built so far mean for the next, under a rule that spans a list.

use super::domains::{Conflict, Domains};
use super::expr::{Expr, VarId};
use super::input::fingerprint;
use super::interval::{Interval, Value};
use super::model::{Field, ROOT, Rule};
use rustc_hash::{FxHashMap, FxHashSet};

/// Values joined into sets, each led by one of them.
#[derive(Default)]
pub(crate) struct Components(FxHashMap<Value, Value>);

impl Components {
    pub(crate) fn leader(&mut self, mut value: Value) -> Value {
        while let Some(&next) = self.0.get(&value) {
            // Halving the path keeps later walks short.
            let after = self.0.get(&next).copied().unwrap_or(next);
            self.0.insert(value, after);
            value = after;
        }
        value
    }

    /// Returns whether they were apart. The second one's leader leads both.
    pub(crate) fn join(&mut self, values: [Value; 2]) -> bool {
        let [a, b] = values.map(|value| self.leader(value));
        a != b && self.0.insert(a, b).is_none()
    }
}

/// The values chosen so far for a row.
#[derive(Default)]
pub(super) struct Row(pub(super) Vec<(VarId, Value)>);

impl Row {
    fn get(&self, variable: VarId) -> Option<Value> {
        self.0.iter().find(|(id, _)| *id == variable).map(|&(_, value)| value)
    }

    fn get_all(&self, variables: &[VarId]) -> Option<Vec<Value>> {
        variables.iter().map(|&id| self.get(id)).collect()
    }
}

#[derive(Default)]
pub(super) struct ConstraintState {
    /// The trees of a forest; or, for `distinct`, each used value joined to the one above it.
    components: Components,
    /// The fingerprints of whole rows, edges or words.
    pub(super) seen: FxHashSet<u64>,
    total: Value,
    previous: Option<Value>,
    /// The row by which `some` is to hold, until it does.
    pub(super) due: Option<usize>,
}

impl ConstraintState {
    /// Narrows the domains for the row at `position`, which has `later` rows after it. Those may
    /// take any value of `any_row`, whatever this one is held to.
    pub(super) fn narrow(
        &self,
        rule: &Rule,
        domains: &mut Domains,
        any_row: &Domains,
        position: usize,
        later: usize,
    ) -> Result<(), Conflict> {
        let later = later as Value;
        match rule {
            Rule::Ascending { variable, step } => {
                let domain = any_row.of(*variable);
                let min = self.previous.map_or(domain.min, |previous| previous + step);
                domains.narrow(
                    &Expr::Variable(*variable),
                    Interval::new(min, domain.max - step * later),
                )
            }
            Rule::Sum(sum) => {
                let others = any_row
                    .bounds(&sum.left)
                    .times(Interval::point(later))
                    .plus(Interval::point(self.total));
                domains.narrow(
                    &sum.left,
                    sum.comparator.left_side(domains.bounds(&sum.right)).minus(others),
                )
            }
            Rule::Some(all) if self.due.is_some_and(|due| due <= position) => {
                all.iter().try_for_each(|comparison| domains.enforce(comparison, ROOT))
            }
            _ => Ok(()),
        }
    }

    /// The first value from `value` upwards that `distinct` has not seen.
    pub(super) fn next_unused(&mut self, value: Value) -> Value {
        self.components.leader(value)
    }

    /// Whether the row, as far as it is chosen, can still meet the rule.
    pub(super) fn allows(&mut self, rule: &Rule, row: &Row) -> bool {
        match rule {
            Rule::Distinct { variables, .. } => {
                let values = || variables.iter().filter_map(|&id| row.get(id));
                values().enumerate().all(|(index, value)| {
                    self.next_unused(value) == value && values().take(index).all(|earlier| earlier != value)
                })
            }
            Rule::DistinctRows(variables) => row.get_all(variables).is_none_or(|values| !self.seen.contains(&fingerprint(values))),
            Rule::Edges { ends, is_tree } => match ends.map(|end| row.get(end)) {
                [Some(u), Some(v)] if *is_tree => self.components.leader(u) != self.components.leader(v),
                [Some(u), Some(v)] => u != v && !self.seen.contains(&fingerprint([u.min(v), u.max(v)])),
                _ => true,
            },
            Rule::NotClosing { first_line, closing } => first_line.iter().zip(closing).any(|(field, &value)| {
                !matches!(*field, Field::One(variable) if row.get(variable) == Some(value))
            }),
            _ => true,
        }
    }

    pub(super) fn record(&mut self, rule: &Rule, row: &Row, domains: &Domains) {
        match rule {
            Rule::Distinct { variables, .. } => {
                for value in variables.iter().filter_map(|&id| row.get(id)) {
                    self.components.join([value, value + 1]);
                }
            }
            Rule::DistinctRows(variables) => {
                self.seen.extend(row.get_all(variables).map(fingerprint))
            }
            Rule::Edges { ends, is_tree } => {
                let [u, v] = ends.map(|end| domains.of(end).min);
                if *is_tree {
                    self.components.join([u, v]);
                } else {
                    self.seen.insert(fingerprint([u.min(v), u.max(v)]));
                }
            }
            Rule::Ascending { variable, .. } => self.previous = Some(domains.of(*variable).min),
            Rule::Sum(sum) => self.total = self.total.saturating_add(domains.bounds(&sum.left).min),
            Rule::Some(all) => {
                if all.iter().all(|comparison| {
                    comparison.holds(&|id| domains.of(id).only_value()) == Some(true)
                }) {
                    self.due = None;
                }
            }
            Rule::Each(_) | Rule::NotClosing { .. } => {}
        }
    }
}
