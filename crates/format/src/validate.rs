//! Whether the values of an input meet their format's constraints.

use crate::constraint::Constraint;
use crate::expr::{Expr, VarId};
use crate::input::Input;
use crate::interval::Value;
use crate::model::Format;
use crate::rules::{Breach, Rows};
use crate::variable::{Kind, ListId, ROOT};

pub fn is_valid(format: &Format, input: &Input) -> bool {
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
pub(crate) struct Violation<'a> {
    pub(crate) constraint: &'a Constraint,
    pub(crate) at: Option<(VarId, usize)>,
}

pub(crate) fn first_violation<'a>(format: &'a Format, input: &Input) -> Option<Violation<'a>> {
    format.constraints.iter().find_map(|constraint| {
        let last_value_of = |row: usize| {
            let is_stored = |&id: &VarId| {
                format.variables[id].list == constraint.list && row < input.columns[id].len()
            };
            constraint.variables().into_iter().filter(is_stored).max().map(|id| (id, row))
        };
        let at = Rows::groups(format, input, constraint).find_map(|rows| {
            Some(match constraint.meaning().fault(&rows)? {
                Breach::Value(variable, row) => Some((variable, row)),
                Breach::Row(row) => last_value_of(row),
                Breach::Whole => rows.last().and_then(last_value_of),
            })
        })?;
        Some(Violation { constraint, at })
    })
}
