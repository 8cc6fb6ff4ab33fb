//! No row of a `repeat until` starts as its closing line does.

use super::meaning::{Breach, Meaning, Progress, Rows};
use crate::constraint::{Constraint, NotClosing};
use crate::domains::Domains;
use crate::render::{field_values, write_value};
use crate::variable::Field;
use crate::{Format, VarId};

impl Meaning for NotClosing {
    fn variables(&self) -> Vec<VarId> {
        self.first_line.iter().map(|field| field.variable()).collect()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let Rows { format, input, .. } = *rows;
        let number = |(id, row): (VarId, usize)| {
            if format.variables[id].is_integer() {
                return Some(input.columns[id][row]);
            }
            let mut text = String::new();
            write_value(format, input, id, row, &mut text);
            text.parse().ok()
        };
        rows.find(|row| {
            let line = self.first_line.iter().flat_map(|&it| field_values(format, input, it, row));
            line.zip(&self.closing).all(|(at, &value)| number(at) == Some(value))
        })
    }

    fn progress<'a>(&'a self, format: &Format, _: &Constraint) -> Option<Box<dyn Progress + 'a>> {
        let is_integer =
            |field: &Field| matches!(*field, Field::One(id) if format.variables[id].is_integer());
        let is_plain = self.first_line.iter().take(self.closing.len()).all(is_integer);
        is_plain.then(|| Box::new(self) as Box<dyn Progress>)
    }
}

impl Progress for &NotClosing {
    fn restart(&mut self) {}

    fn allows(&mut self, _: VarId, domains: &Domains) -> bool {
        let mut start = self.first_line.iter().zip(&self.closing);
        start.any(|(field, &value)| domains.of(field.variable()).only_value() != Some(value))
    }
}
