//! What a subscript picks: a row, a letter, one element or each.

use super::{Ambiguity, Checks, edited, for_a_validator, said_by};
use crate::name::{Name, Span, is_usual_index};
use crate::plain::Guess;
use crate::syntax::{Assertion, Cell, Clause, LayoutLine, Link, Term};
use bouton_format::Comparator;

/// `a_i` as a line of the layout is one value, and is renamed `a`. A statement would mean an array.
pub(crate) fn drop_lone_subscripts(layout: &mut [LayoutLine]) -> Vec<Ambiguity> {
    let written = layout.to_vec();
    let names = Vec::from_iter(
        written.iter().flat_map(LayoutLine::fields).map(|it| it.name.general().text),
    );
    let is_subscripted = |line: &LayoutLine| {
        line.fields().all(|it| {
            it.extents.is_empty() && it.name.indices().iter().any(|it| is_usual_index(it))
        })
    };
    // The subscripts of `S_i S_j` tell two values apart.
    let is_alone = |name: &Name| names.iter().filter(|it| **it == name.general().text).count() == 1;
    let mut all = Vec::new();
    for (index, line) in layout.iter_mut().enumerate() {
        // The rows of a `repeat` may be written so, if all their lines are.
        let mut body =
            written[..index].iter().rev().take_while(|above| above.indent >= line.indent);
        let is_a_row = written[..index].iter().any(|above| above.indent < line.indent)
            && body.all(is_subscripted);
        let Some(span) = line.fields().next().map(|first| first.name.span.clone()) else {
            continue;
        };
        if is_a_row
            || !line.headers.is_empty()
            || line.tag.is_some()
            || !is_subscripted(line)
            || !line.fields().all(|it| is_alone(&it.name))
        {
            continue;
        }
        for cell in &mut line.cells {
            if let Cell::Field(field) = cell {
                field.name = field.name.general();
            }
        }
        let count = written[..index].iter().rev().find_map(|above| above.fields().next());
        let count = count.map_or("n", |field| &field.name.text);
        let list = match line.cells.len() {
            1 => format!("{line}[{count}]"),
            _ => format!("repeat {count}: {line}"),
        };
        let once = said_by("that it comes once", &line.to_string());
        all.push(Ambiguity::new(
            &span,
            [once, said_by(format!("a list, such as one of length {count}"), &list)],
        ));
    }
    all
}

impl Checks<'_> {
    pub(super) fn guessed(&self, guess: &Guess) -> Option<Ambiguity> {
        match guess {
            Guess::EachElement(name) => {
                let (_, line) =
                    self.clauses.iter().find(|(_, line)| line.contains(&name.span.start))?;
                let (list, index) = (name.general().text, name.indices().join(", "));
                let advice =
                    format!("keep it, and add a line such as `1 <= {list} <= 1000` for the others");
                let one = (format!("the one element that the value {index} picks"), advice);
                Some(Ambiguity::new(&name.span, [said_by("every element", &self.line(line)), one]))
            }
            Guess::PositionInTheRow(line, depth) => {
                let numbered = self.line_with(line, |clause| {
                    clause.map_links(|link| link.map(|side| at_depth(side, *depth)))
                });
                let number = said_by("the number of the row", &numbered);
                let words = "the position within the row by `i`";
                (!numbered.is_empty()).then(|| self.plain_or(line, words, number))
            }
        }
    }

    /// `s_1 = "a"`, in a list of words that the layout does not number.
    pub(super) fn letter_or_word(&self, clause: &Clause, line: &Span) -> Option<Ambiguity> {
        let Clause::Compare(ways) = clause else { return None };
        ways.iter().flatten().flat_map(Link::both_ways).find_map(|link| {
            let Term::Known(known) = &link.left else { return None };
            let span = &known.name.span;
            let (entry, indices) = self.outline.find(&Name::new(&self.text[span.clone()], span))?;
            let lists = self.outline.dimensions(self.outline.format.variables[entry.variable].list);
            let is_a_case = !entry.is_array && self.outline.blocks.contains(lists.last()?);
            let ([index], true) = (&indices[..], known.is_letter && entry.folded == 0) else {
                return None;
            };
            if is_a_case || lists.is_empty() {
                return None;
            }
            let words = format!("word {index} of the list");
            let word = match &link.right {
                Term::Quoted(_, other) => {
                    let (sign, joint) = if link.comparator == Comparator::Equal {
                        ("=", "and")
                    } else {
                        ("!=", "or")
                    };
                    let word = format!("{}[{index}]", known.name.text);
                    let whole =
                        format!("|{word}| {sign} 1 {joint} {word}[1] {sign} {}", link.right);
                    let both = span.start.min(other.start)..span.end.max(other.end);
                    said_by(words, &edited(self.text, line, [(both, whole)]))
                }
                _ => for_a_validator(&words),
            };
            Some(self.plain_or(line, format!("letter {index} of each word"), word))
        })
    }

    /// In `s_i != t_i` a statement would mean letters, unless its layout numbers the words.
    pub(super) fn words_or_letters(&self, assertion: &Assertion) -> Option<Ambiguity> {
        let is_such_a_word = |side: &Term| {
            let Term::Name(name) = side else { return false };
            self.outline.find(name).is_some_and(|(entry, indices)| {
                self.outline.is_word(name)
                    && entry.folded == 0
                    && indices.last().is_some_and(|it| is_usual_index(it) && !self.outline.has(it))
            })
        };
        let is_open = |link: &&Link| link.sides().into_iter().all(is_such_a_word);
        let is_open = assertion.clause.links().iter().any(is_open);
        is_open.then(|| {
            self.plain_or(&assertion.span, "whole words", for_a_validator("their letters"))
        })
    }
}

fn at_depth(term: &Term, depth: usize) -> Term {
    match term {
        Term::Position(_) => Term::Position(depth),
        _ => term.map(|inner| at_depth(inner, depth)),
    }
}
