//! The words that need their lines: one that may be empty, and one that holds spaces.

use crate::outline::Outline;
use crate::syntax::LayoutLine;
use bouton_format::{
    Comparator, Constraint, Format, FormatError, Interval, Rule, VarId, written_ranges,
};

pub(crate) fn is_alone_on_its_line(outline: &Outline, layout: &[LayoutLine], word: VarId) -> bool {
    layout.iter().any(|line| {
        let is_it =
            |it| outline.find(it).is_some_and(|(it, _)| it.variable == word && !it.is_array);
        line.tag.is_none() && line.cells.len() == 1 && line.fields().any(|it| is_it(&it.name))
    })
}

/// A word has a letter or more, unless it is alone on its line and a bound on its length says 0.
/// Constraints that are added to a `wider` format cannot change that.
pub(crate) fn set_least_lengths(
    outline: &mut Outline,
    layout: &[LayoutLine],
    wider: Option<&Format>,
) {
    // `0 <= |s|` says so, or `0 <= n` with `|s| = n`. `0 <= k <= |s|` is about `k`.
    let is_direct = |constraint: &&Constraint| match &constraint.rule {
        Rule::Each(it) if it.comparator == Comparator::Equal => true,
        _ => constraint.variables().windows(2).all(|pair| pair[0] == pair[1]),
    };
    let said = written_ranges(&outline.format, outline.constraints.iter().filter(is_direct));
    for (id, said) in said.into_iter().enumerate() {
        let may_be_empty = match wider {
            Some(wider) => wider.variables.get(id).is_some_and(|it| it.range.min == 0),
            None => said.min > i64::MIN.into() && said.min <= 0,
        };
        let least = i128::from(!may_be_empty || !is_alone_on_its_line(outline, layout, id));
        let word = &mut outline.format.variables[id];
        if word.letters().is_some() {
            (word.stated, word.range) = (Interval::at_least(least), Interval::at_least(least));
        }
    }
}

/// Nothing could tell where a word with spaces ends, except the end of its line.
pub(crate) fn misplaced_spaces(outline: &Outline, layout: &[LayoutLine]) -> Vec<FormatError> {
    let followed = layout.iter().flat_map(|line| {
        let fields = line.fields().zip(1..);
        fields.filter(|(field, place)| *place < line.cells.len() || !field.extents.is_empty())
    });
    let names = followed.map(|(field, _)| &field.name);
    let spaced = names.filter(|it| {
        outline.find(it).is_some_and(|(it, _)| outline.format.has_spaces(it.variable))
    });
    let fix =
        "put it last on its line, as in `repeat n: k s`, or take the space out of its letters";
    let cause =
        |name: &str| format!("`{name}` may hold a space, so nothing can follow it on its line");
    spaced.map(|name| FormatError::new(name.span.clone(), cause(&name.text), fix)).collect()
}
