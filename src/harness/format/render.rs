//! Writes an input as the text that a program gets.

use super::expr::VarId;
use super::input::Input;
use super::interval::Value;
use super::model::{End, Field, Format, Item, Kind};

pub(crate) fn render(format: &Format, input: &Input) -> String {
    if let Some(verbatim) = &input.verbatim {
        return verbatim.text.clone();
    }
    let mut text = String::new();
    write_items(format, input, &format.layout, 0, &mut text);
    text
}

fn write_items(format: &Format, input: &Input, items: &[Item], row: usize, text: &mut String) {
    for item in items {
        match item {
            Item::Line(fields) => write_line(
                text,
                line_values(format, input, fields, row),
                |text, (variable, row)| {
                    write_value(format, input, variable, row, text);
                },
            ),
            Item::Repeat { list, body, end } => {
                for row in input.rows(*list, row) {
                    write_items(format, input, body, row, text);
                }
                if let End::ClosingLine(closing) = end {
                    write_line(text, closing.iter().copied(), write_number);
                }
            }
        }
    }
}

/// The variable and the row of each value on a line.
pub(super) fn line_values(
    format: &Format,
    input: &Input,
    fields: &[Field],
    row: usize,
) -> impl Iterator<Item = (VarId, usize)> {
    fields.iter().flat_map(move |&field| {
        let (variable, rows) = match field {
            Field::One(variable) => (variable, row..row + 1),
            Field::Array(variable) => (variable, input.rows(format.variables[variable].list, row)),
        };
        rows.map(move |row| (variable, row))
    })
}

fn write_line<T>(
    text: &mut String,
    values: impl Iterator<Item = T>,
    write: impl Fn(&mut String, T),
) {
    values.enumerate().for_each(|(index, value)| {
        if index > 0 {
            text.push(' ');
        }
        write(text, value);
    });
    text.push('\n');
}

pub(super) fn write_value(
    format: &Format,
    input: &Input,
    variable: VarId,
    row: usize,
    text: &mut String,
) {
    if let Kind::Word { letters } = format.variables[variable].kind
        && let Kind::Letter { alphabet } = &format.variables[letters].kind
    {
        let word = input.identity(format, variable, row);
        text.extend(word.iter().map(|&letter| char::from(alphabet[letter as usize])));
    } else {
        write_number(text, input.columns[variable][row]);
    }
}

pub(super) fn write_number(text: &mut String, number: Value) {
    if number < 0 {
        text.push('-');
    }
    // No bound is beyond 64 bits, which are far quicker to print.
    text.push_str(itoa::Buffer::new().format(number.unsigned_abs() as u64));
}
