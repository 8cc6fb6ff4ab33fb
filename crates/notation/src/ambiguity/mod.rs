//! Finds the lines that have two plausible readings.
//!
//! The first reading is always the one that the other steps took, and the plain form says it in a
//! way that no check here refuses. For that a check may add a bound or drop a subscript, but none
//! changes which inputs are valid.

mod commas;
mod lengths;
mod rounding;
mod scopes;
mod subscripts;
mod typing;

pub(crate) use subscripts::drop_lone_subscripts;
pub(crate) use typing::as_written;

use crate::name::Span;
use crate::outline::Outline;
use crate::plain::Guess;
use crate::print::print_clause;
use crate::syntax::{Assertion, Clause, LayoutLine, Link};
use bouton_format::{FormatError, Input, Interval, VarId};

pub(crate) struct Ambiguity {
    error: FormatError,
    /// A sample in which the variable has one of these values rules out the second reading.
    evidence: Option<(VarId, Interval)>,
}

/// What a line may mean, in words, and what to do if it does.
type Reading = (String, String);

impl Ambiguity {
    fn new(span: &Span, readings: [Reading; 2]) -> Self {
        let fixes = readings.map(|(words, advice)| format!("if it means {words}, {advice}"));
        let error = FormatError::with_fixes(span.clone(), "this has two readings", fixes.into());
        Self { error, evidence: None }
    }

    pub(crate) fn span(&self) -> &Span {
        self.error.span()
    }

    pub(crate) fn unless_settled_by(self, samples: &[Input]) -> Option<FormatError> {
        let is_shown = |(id, values): (VarId, Interval)| {
            let mut shown = samples.iter().filter_map(|sample| sample.columns.get(id)).flatten();
            shown.any(|&value| values.contains(value))
        };
        (!self.evidence.is_some_and(is_shown)).then_some(self.error)
    }
}

/// A reading, and the line that says it.
fn said_by(words: impl Into<String>, line: &str) -> Reading {
    (words.into(), format!("write `{line}`"))
}

/// A reading that no line can say.
fn for_a_validator(words: &str) -> Reading {
    (words.to_owned(), "leave that to --valid".to_owned())
}

/// The blank lines before a sample's output, where the layout could take them as empty words.
pub(crate) fn blank_line_or_word(heading: &Span) -> FormatError {
    let spacing = ("that the blank line above is only spacing".into(), "delete it".into());
    let word =
        ("that it is an empty word".into(), "give this sample as files, with --input".into());
    Ambiguity::new(heading, [spacing, word]).error
}

/// The spelled line with some parts replaced, which are in order, and without its markup.
fn edited(text: &str, line: &Span, edits: impl IntoIterator<Item = (Span, String)>) -> String {
    let (mut edited, mut at) = (String::new(), line.start);
    for (part, replacement) in edits {
        edited.extend([&text[at..part.start], &replacement]);
        at = part.end;
    }
    edited += &text[at..line.end];
    let bare = edited.trim_start_matches("- $").split('"').enumerate().map(|(index, piece)| {
        if index % 2 == 0 { piece.replace('$', "").replace("  ", " ") } else { piece.to_owned() }
    });
    Vec::from_iter(bare).join("\"").trim().to_owned()
}

/// The checks that need the format as it was read.
pub(crate) struct Checks<'a> {
    pub(crate) text: &'a str,
    pub(crate) outline: &'a Outline,
    /// Each with its line. A check adds a comparison where the first reading needs one to be said.
    pub(crate) clauses: Vec<(Clause, Span)>,
}

impl Checks<'_> {
    /// Those that hold whatever a faulty line would have said of the same names.
    pub(crate) fn ambiguities(
        &mut self,
        layout: &[LayoutLine],
        assertions: &[Assertion],
        guesses: &[Guess],
    ) -> Vec<Ambiguity> {
        let mut all = self.lists_with_no_first_row();
        all.extend(self.rounded_lengths(layout));
        all.extend(guesses.iter().filter_map(|guess| self.guessed(guess)));
        for (clause, line) in &self.clauses {
            all.extend(self.rounded_division(clause, line));
            all.extend(self.unsaid_scope(clause, line));
            all.extend(self.end_of_a_sum(clause, line));
            all.extend(self.letter_or_word(clause, line));
        }
        for assertion in assertions.iter().filter(|it| !self.line(&it.span).is_empty()) {
            all.extend(self.shared_comparisons(assertion, assertions));
            all.extend(self.shared_condition(assertion));
            all.extend(self.words_or_letters(assertion));
        }
        all
    }

    /// A line whose first reading, in these words, is said by its plain form.
    fn plain_or(&self, line: &Span, words: impl Into<String>, second: Reading) -> Ambiguity {
        Ambiguity::new(line, [said_by(words, &self.line(line)), second])
    }

    /// The plain form of a line.
    fn line(&self, line: &Span) -> String {
        self.line_with(line, Clause::clone)
    }

    fn line_with(&self, line: &Span, change: impl Fn(&Clause) -> Clause) -> String {
        let own = self.clauses.iter().filter(|(_, span)| span == line);
        Vec::from_iter(own.flat_map(|(it, _)| print_clause(self.outline, &change(it)))).join("; ")
    }

    /// The plain form of a line that has one more comparison.
    fn line_and(&self, line: &Span, link: &Link) -> String {
        let mut copy = Self { clauses: self.clauses.clone(), ..*self };
        copy.add(line, link);
        copy.line(line)
    }

    fn add(&mut self, line: &Span, link: &Link) {
        let first = self.clauses.iter().take_while(|(_, span)| span != line).count();
        let Some((Clause::Compare(ways), _)) =
            self.clauses.get_mut(first).filter(|(it, _)| it.is_a_chain())
        else {
            return self
                .clauses
                .insert(first, (Clause::Compare(vec![vec![link.clone()]]), line.clone()));
        };
        let is_outdone = |old: &Link| {
            old.left.integer().zip(link.left.integer()).is_some_and(|(old, new)| old <= new)
                && old.comparator == link.comparator
                && old.right.to_string() == link.right.to_string()
        };
        ways[0].retain(|old| !is_outdone(old));
        ways[0].insert(0, link.clone());
    }
}
