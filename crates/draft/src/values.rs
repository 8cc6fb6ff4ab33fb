//! Declares each field as a word or a number, and makes up its bounds from the samples.

use crate::layout::{Item, fields};
use crate::reader::{Column, Columns};
use crate::sentence::Sentence;
use crate::sheet::{Sheet, Standing, round_bound};
use crate::words::{declare_a_word, is_a_word};
use std::collections::HashSet;

pub(crate) fn declare(sheet: &mut Sheet, layout: &[Item], columns: &Columns, all: &[Sentence]) {
    let sentences = Vec::from_iter(all.iter().filter(|it| it.specifies()));
    let (mut seen, unseen) = (HashSet::new(), Column::default());
    let fields = fields(layout).into_iter().filter(|field| seen.insert(&field.name));
    let fields = Vec::from_iter(fields.map(|it| (it, columns.get(&it.name).unwrap_or(&unseen))));
    let words = fields.iter().filter(|(field, column)| is_a_word(field, column, &sentences));
    sheet.words = Vec::from_iter(words.map(|(field, _)| field.name.clone()));
    for (field, column) in fields {
        if sheet.words.contains(&field.name) {
            declare_a_word(sheet, field, column, &sentences);
        } else {
            declare_a_number(sheet, &field.name, &column.values);
        }
    }
}

fn declare_a_number(sheet: &mut Sheet, name: &str, values: &[&str]) {
    if let Some(decimals) = values.iter().filter_map(|it| Some(it.split_once('.')?.1.len())).max() {
        sheet.state(&format!("real {name} with {decimals} decimals"), "the samples");
        sheet.ask(&format!("Can {name} have more decimals than the samples have?"), &[]);
    }
    let numbers = || values.iter().filter_map(|it| it.parse::<f64>().ok());
    let greatest = round_bound(numbers().map(f64::abs).fold(0.0, f64::max));
    let least = match numbers().fold(1.0, f64::min) {
        1.0 => "1".to_owned(),
        0.0.. => "0".to_owned(),
        _ => format!("-{greatest}"),
    };
    sheet.push(&format!("{least} <= {name}"), name, Standing::MadeUp);
    sheet.push(&format!("{name} <= {greatest}"), name, Standing::MadeUp);
}

/// Asks for each made-up bound that the statement's own have not replaced.
pub(crate) fn ask_for_bounds(sheet: &mut Sheet) {
    let made_up = sheet.lines.iter().filter(|line| line.standing == Standing::MadeUp);
    let made_up = Vec::from_iter(made_up.map(|line| (line.source.clone(), line.text.clone())));
    for bounds in made_up.chunk_by(|a, b| a.0 == b.0) {
        let (name, first) = &bounds[0];
        let (missing, line) = match bounds {
            [_, (_, upper)] => ("bounds", first.clone() + &upper[name.len()..]),
            _ if first.starts_with(name) => ("upper bound", first.clone()),
            _ => ("lower bound", first.clone()),
        };
        sheet.ask(
            &format!(
                "No {missing} for {name} could be found. The suggestion is only a placeholder."
            ),
            &[line],
        );
    }
}
