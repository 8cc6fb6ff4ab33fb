//! Whether the values of an input meet their format's constraints.

use super::constraint_state::Components;
use super::domains::Domains;
use super::expr::{Comparison, Expr, VarId};
use super::input::{Input, fingerprint};
use super::interval::Value;
use super::model::{Constraint, Format, Kind, ListId, ROOT, Rule};
use super::render::{line_values, write_value};
use rustc_hash::FxHashSet;
use std::hash::Hash;
use std::ops::Range;

pub(crate) fn is_valid(format: &Format, input: &Input) -> bool {
    let mut columns = format.variables.iter().zip(&input.columns);
    columns.all(|(variable, column)| column.iter().all(|&value| variable.range.contains(value)))
        && (ROOT + 1..format.lists.len()).all(|list| has_its_length(format, input, list))
        && first_violation(format, input).is_none()
        && !repeats_nothing(format, input)
}

/// A `repeat until` cannot be read back if one of its rows holds no value.
fn repeats_nothing(format: &Format, input: &Input) -> bool {
    let is_open = |&list: &ListId| matches!(format.lists[list].count, Expr::Variable(id) if format.variables[id].kind == Kind::Repeats);
    let is_empty = |list: ListId, row: usize| {
        (list..format.lists.len()).all(|inner| {
            format.lists[inner].variables.is_empty()
                || !format.is_within(inner, list)
                || input.rows_under(format, list, row..row + 1, inner).is_empty()
        })
    };
    (0..format.lists.len())
        .filter(is_open)
        .any(|list| (0..input.row_count(list)).any(|row| is_empty(list, row)))
}

fn has_its_length(format: &Format, input: &Input, list: ListId) -> bool {
    let (parent, count) = (format.lists[list].parent, &format.lists[list].count);
    input.instances(list).enumerate().all(|(row, rows)| {
        count.evaluate(&|variable| Some(input.value_at(format, variable, parent, row)))
            == Some(rows.len() as Value)
    })
}

/// A constraint that is broken, and a value at which that shows, if its list has any.
pub(super) struct Violation<'a> {
    pub(super) constraint: &'a Constraint,
    pub(super) at: Option<(VarId, usize)>,
}

pub(super) fn first_violation<'a>(format: &'a Format, input: &Input) -> Option<Violation<'a>> {
    format.constraints.iter().find_map(|constraint| {
        let at = match &constraint.rule {
            Rule::Distinct { variables, within } => {
                Some(repeated_value(format, input, variables, *within)?)
            }
            rule => {
                let mut instances = input.instances(constraint.list).enumerate();
                let row = instances.find_map(|(parent_row, rows)| {
                    broken_row(format, input, constraint, parent_row, rows)
                })?;
                let stored = |&id: &VarId| {
                    format.variables[id].list == constraint.list && row < input.columns[id].len()
                };
                rule.variables().into_iter().filter(stored).max().map(|variable| (variable, row))
            }
        };
        Some(Violation { constraint, at })
    })
}

/// The first item whose key an earlier one has.
fn first_repeat<T: Copy, Key: Hash + Eq>(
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

fn repeated_value(
    format: &Format,
    input: &Input,
    variables: &[VarId],
    within: ListId,
) -> Option<(VarId, usize)> {
    (0..input.row_count(within)).find_map(|outer| {
        let rows = |id: VarId| {
            input.rows_under(format, within, outer..outer + 1, format.variables[id].list)
        };
        let values = variables.iter().flat_map(|&id| rows(id).map(move |row| (id, row)));
        first_repeat(values, |(id, row)| input.identity(format, id, row))
    })
}

/// The row at which one instance of a list breaks a rule. A fault of the whole shows at the last.
fn broken_row(
    format: &Format,
    input: &Input,
    constraint: &Constraint,
    parent_row: usize,
    mut rows: Range<usize>,
) -> Option<usize> {
    let (list, last) = (constraint.list, rows.end.saturating_sub(1));
    let parent = format.lists[list].parent;
    let holds = |comparison: &Comparison, row| {
        comparison.holds(&|id| Some(input.value_at(format, id, list, row))) == Some(true)
    };
    match &constraint.rule {
        Rule::Each(comparison) => rows.find(|&row| !holds(comparison, row)),
        Rule::Some(all) => {
            (!rows.any(|row| all.iter().all(|comparison| holds(comparison, row)))).then_some(last)
        }
        Rule::Sum(sum) => {
            let term = |row| sum.left.evaluate(&|id| Some(input.value_at(format, id, list, row)));
            let total = rows.try_fold(0, |total: Value, row| total.checked_add(term(row)?));
            let bound =
                sum.right.evaluate(&|id| Some(input.value_at(format, id, parent, parent_row)));
            (!total.zip(bound).is_some_and(|(total, bound)| sum.comparator.holds(total, bound)))
                .then_some(last)
        }
        Rule::Distinct { .. } => None,
        Rule::DistinctRows(variables) => first_repeat(rows, |row| {
            Vec::from_iter(variables.iter().map(|&id| input.identity(format, id, row)))
        }),
        Rule::Ascending { variable, step } => {
            let column = &input.columns[*variable];
            rows.skip(1).find(|&row| column[row] < column[row - 1] + step)
        }
        Rule::Edges { ends, is_tree } => {
            let edge = |row: usize| ends.map(|end| input.columns[end][row]);
            if *is_tree {
                let spans = rows.is_empty()
                    || nodes(format, input, *ends, parent, parent_row) == rows.len() as Value + 1;
                let mut components = Components::default();
                rows.find(|&row| !components.join(edge(row))).or((!spans).then_some(last))
            } else {
                let is_loop = |&row: &usize| matches!(edge(row), [u, v] if u == v);
                let unordered = |row| edge(row).into_iter().min().zip(edge(row).into_iter().max());
                rows.clone().find(is_loop).into_iter().chain(first_repeat(rows, unordered)).min()
            }
        }
        Rule::NotClosing { first_line, closing } => rows.find(|&row| {
            let number = |(id, row): (VarId, usize)| match format.variables[id].kind {
                Kind::Word { .. } => {
                    let mut word = String::new();
                    write_value(format, input, id, row, &mut word);
                    word.parse().ok()
                }
                _ => Some(input.columns[id][row]),
            };
            line_values(format, input, first_line, row)
                .zip(closing)
                .all(|(at, &value)| number(at) == Some(value))
        }),
    }
}

/// How many values the bounds allow the ends of an edge, given the values around their list.
fn nodes(
    format: &Format,
    input: &Input,
    ends: [VarId; 2],
    parent: ListId,
    parent_row: usize,
) -> Value {
    let mut domains = Domains::new(format);
    for list in format.outwards(parent) {
        for &variable in format.lists[list].variables.iter().chain(&format.lists[list].position) {
            domains.set(variable, input.value_at(format, variable, parent, parent_row));
        }
    }
    domains.propagate(parent).map_or(0, |()| domains.hull(&ends).count())
}
