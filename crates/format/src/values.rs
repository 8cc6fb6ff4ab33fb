//! What one word of a user's file means as the value of a variable.

use crate::interval::Value;
use crate::number::Number;
use crate::tokens::{QUOTED, Token};
use crate::variable::{Kind, Variable};

/// How much of its text must be kept. An integer is read as it goes by.
pub(crate) fn longest_spelling(variable: &Variable) -> usize {
    match &variable.kind {
        Kind::Word { .. } => variable.range.max.try_into().unwrap_or(usize::MAX),
        Kind::Choice { words, .. } => words.iter().map(String::len).max().unwrap_or(0),
        _ if variable.decimals > 0 => QUOTED,
        _ => 0,
    }
}

/// For any variable but a word of free letters.
pub(crate) fn value_of(variable: &Variable, token: &Token) -> Result<Value, String> {
    let Variable { name, decimals, .. } = variable;
    if variable.is_integer() {
        return token.number.map_err(str::to_owned);
    } else if let Kind::Choice { words, .. } = &variable.kind {
        let index = words.iter().position(|word| word.as_bytes() == token.text);
        let cause = || format!("{name} is none of {}", words.join(", "));
        return index.map(|index| index as Value).ok_or_else(cause);
    }
    let whole_text = str::from_utf8(&token.text).ok().filter(|text| text.len() <= QUOTED);
    let number = whole_text.and_then(Number::parse).ok_or("this is not a number such as -1.25")?;
    number.units_of(*decimals).ok_or_else(|| match number.decimals > *decimals {
        true => format!("{name} has more than {decimals} decimals"),
        false => "the number is too long".to_owned(),
    })
}

pub(crate) fn within_bounds(variable: &Variable, value: Value) -> Result<(), String> {
    // A stated bound is the one that the user knows. Other constraints explain themselves.
    let is_implied = variable.is_size && variable.stated.contains(value);
    let bounds = if is_implied { variable.range } else { variable.stated };
    let name = variable.label.unwrap_or(&variable.name);
    if value < bounds.min {
        Err(format!("{name} is below {}", variable.printed(bounds.min)))
    } else if value > bounds.max {
        Err(format!("{name} is above {}", variable.printed(bounds.max)))
    } else {
        Ok(())
    }
}
