//! Writes an input as the text that a program gets.

use crate::constraint::Closing;
use crate::expr::VarId;
use crate::input::Input;
use crate::interval::Value;
use crate::model::{Format, Item, RepeatEnd};
use crate::variable::{Field, Kind};

pub fn render(format: &Format, input: &Input) -> String {
    if let Some(verbatim) = &input.verbatim {
        return verbatim.text.to_string();
    }
    let mut text = String::new();
    write_items(format, input, &format.layout, 0, &mut text);
    text
}

fn write_items(format: &Format, input: &Input, items: &[Item], row: usize, text: &mut String) {
    for item in items {
        match item {
            Item::Line(fields) => {
                let values = fields.iter().flat_map(|&it| field_values(format, input, it, row));
                write_line(format, input, values, text);
            }
            Item::OneOf { tag, lines } => {
                let (own, fields) = &lines[input.columns[*tag][row] as usize];
                let values = fields.iter().flat_map(|&field| {
                    let is_own = format.holder(field) == *own;
                    let row = if is_own { input.rows(*own, row).start } else { row };
                    field_values(format, input, field, row)
                });
                write_line(format, input, [(*tag, row)].into_iter().chain(values), text);
            }
            Item::Repeat { list, body, end } => {
                for row in input.rows(*list, row) {
                    write_items(format, input, body, row, text);
                }
                if let RepeatEnd::ClosingLine(closing) = end {
                    text.extend([&Closing::line(closing), "\n"]);
                }
            }
        }
    }
}

/// The variable and the row of each value that a field prints.
pub(crate) fn field_values(
    format: &Format,
    input: &Input,
    field: Field,
    row: usize,
) -> impl Iterator<Item = (VarId, usize)> + use<> {
    let rows = match field {
        Field::One(_) => row..row + 1,
        Field::Array(variable) => input.rows(format.variables[variable].list, row),
    };
    rows.map(move |row| (field.variable(), row))
}

fn write_line(
    format: &Format,
    input: &Input,
    values: impl Iterator<Item = (VarId, usize)>,
    text: &mut String,
) {
    values.enumerate().for_each(|(index, (variable, row))| {
        if index > 0 {
            text.push(' ');
        }
        write_value(format, input, variable, row, text);
    });
    text.push('\n');
}

pub(crate) fn write_value(
    format: &Format,
    input: &Input,
    variable: VarId,
    row: usize,
    text: &mut String,
) {
    let (units, own) = (input.columns[variable][row], &format.variables[variable]);
    if let Some(word) = input.spelling(format, variable, row) {
        text.extend(word.into_iter().map(char::from));
    } else if let Kind::Choice { words, .. } = &own.kind {
        text.push_str(&words[units as usize]);
    } else if own.decimals > 0 {
        text.push_str(&own.printed(units).to_string());
    } else {
        write_number(text, units);
    }
}

pub(crate) fn write_number(text: &mut String, number: Value) {
    if number < 0 {
        text.push('-');
    }
    // No bound is beyond 64 bits, which are far quicker to print.
    text.push_str(itoa::Buffer::new().format(number.unsigned_abs() as u64));
}
