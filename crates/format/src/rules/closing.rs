//! No row of a `repeat until` starts as its closing line does.

use super::meaning::{Breach, Meaning, Progress, Rows};
use crate::constraint::{Closing, Constraint, NotClosing};
use crate::domains::Domains;
use crate::input::fingerprint;
use crate::render::{field_values, write_value};
use crate::variable::{Field, Kind};
use crate::{Format, Value, VarId};

impl Closing {
    fn is(&self, word: &str) -> bool {
        match self {
            Self::Number(number) => word.parse() == Ok(*number),
            Self::Word(own) => word == own,
        }
    }

    /// The value with which the variable is printed as this, if it is an integer or one of a set.
    fn value_of(&self, format: &Format, id: VarId) -> Option<Value> {
        match (self, &format.variables[id].kind) {
            (_, Kind::Choice { words, .. }) => {
                words.iter().position(|it| self.is(it)).map(|it| it as Value)
            }
            _ if !format.variables[id].is_integer() => None,
            (Self::Number(number), _) => Some(*number),
            (Self::Word(word), _) => word.parse().ok(),
        }
    }
}

impl Meaning for NotClosing {
    fn variables(&self) -> Vec<VarId> {
        self.first_line.iter().map(|field| field.variable()).collect()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let Rows { format, input, .. } = *rows;
        let line =
            |row| self.first_line.iter().flat_map(move |&it| field_values(format, input, it, row));
        if self.first_line.iter().all(|field| format.variables[field.variable()].is_integer()) {
            let is_it = |((id, row), word): ((VarId, usize), &Closing)| {
                word.value_of(format, id) == Some(input.columns[id][row])
            };
            return rows.find(|row| line(row).zip(&self.closing).all(is_it));
        }
        let is_one_value = format.fills_its_line(self.first_line[0]);
        rows.find(|row| {
            let mut text = String::new();
            for (id, row) in line(row).take(self.closing.len()) {
                write_value(format, input, id, row, &mut text);
                text.push(' ');
            }
            let words = || text.split_ascii_whitespace();
            (!is_one_value || words().count() == self.closing.len())
                && words().zip(&self.closing).all(|(word, closing)| closing.is(word))
        })
    }

    fn progress<'a>(&'a self, format: &Format, _: &Constraint) -> Option<Box<dyn Progress + 'a>> {
        let value = |(field, word): (&Field, &Closing)| match *field {
            Field::One(id) => Some((id, word.value_of(format, id)?)),
            Field::Array(_) => None,
        };
        if let Some(values) = self.first_line.iter().zip(&self.closing).map(value).collect() {
            return Some(Box::new(Avoided::Values(values)));
        }
        let [Field::One(_)] = self.first_line[..] else { return None };
        let spelling = Closing::line(&self.closing);
        Some(Box::new(Avoided::Word(fingerprint(Some(spelling.into_bytes())))))
    }
}

/// What would make a row the closing line.
enum Avoided {
    Values(Vec<(VarId, Value)>),
    Word(u64),
}

impl Progress for Avoided {
    fn restart(&mut self) {}

    fn allows(&mut self, _: VarId, domains: &Domains) -> bool {
        let Self::Values(values) = self else { return true };
        values.iter().any(|&(id, value)| domains.of(id).only_value() != Some(value))
    }

    fn takes_word(&mut self, fingerprint: u64) -> bool {
        !matches!(self, Self::Word(closing) if *closing == fingerprint)
    }
}
