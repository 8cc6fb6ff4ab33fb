//! Chooses the layout: that of the input block if it fits the samples, or else the search's best.

use crate::layout::{self, Item};
use crate::mentions::groups;
use crate::reader::{fit, lines_of};
use crate::search::Search;
use crate::sentence::Role;
use crate::sheet::Sheet;
use crate::statement::Statement;
use crate::{block, queries, values};

/// A sheet that loads: a layout, with its words declared and its bounds made up.
pub(crate) fn start(statement: &Statement, inputs: &[String]) -> Option<Sheet> {
    let Statement { sentences, blocks, .. } = statement;
    let samples = &Vec::from_iter(inputs.iter().map(|input| lines_of(input)));
    let attempt = |layout: Vec<Item>| {
        let columns = fit(&layout, samples)?;
        let mut sheet = Sheet {
            layout_lines: layout::print(&layout, &|name| {
                columns.get(name).is_some_and(|it| it.is_spelled)
            }),
            is_directed: regex!(r"(?i)\bdirected|one-way|有向|单向").is_match(&statement.prose),
            samples: inputs.iter().map(|input| format!("sample:\n{input}")).collect(),
            ..Sheet::default()
        };
        values::declare(&mut sheet, &layout, &columns, sentences);
        Some(Sheet { layout, ..sheet }).filter(|sheet| sheet.has_a_layout() && sheet.loads())
    };
    let kinds = &queries::kinds(sentences);
    if let Some(sheet) = block::layouts(blocks, kinds).into_iter().find_map(attempt) {
        return Some(sheet);
    }
    let input = sentences.iter().filter(|it| it.role == Role::Input);
    let text = &String::from_iter(input.flat_map(|it| [&it.text, "\n"]));
    let guess = Search { groups: &groups(sentences), kinds, samples, text }.best()?;
    let mut sheet = attempt(guess.layout())?;
    let columns = fit(&sheet.layout, samples)?;
    let is_chance = |count: &&String| {
        // Another name may always have the same value, and short lists fit many layouts.
        let own = columns.get(*count).map(|it| &it.values);
        let twins = columns.values().filter(|it| Some(&it.values) == own).count();
        twins != 1 || own.is_some_and(|values| values.iter().all(|it| ["0", "1", "2"].contains(it)))
    };
    let counts = guess.unsaid_counts.iter().filter(is_chance);
    for doubt in
        counts.map(|it| format!("that a list has the length {it}")).chain(guess.doubts.clone())
    {
        sheet.ask(&format!("Only the samples suggest {doubt}. Check the layout."), &[]);
    }
    Some(sheet)
}
