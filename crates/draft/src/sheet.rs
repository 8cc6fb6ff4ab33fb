//! The draft as it grows. A line is added only if the format then still loads with the samples.

use crate::layout::{Item, rows};
use bouton_notation::parse;

/// More constraints than this are only asked about.
const MAX_LINES: usize = 150;
/// This bounds the time, since each try reads the samples again.
const MAX_TRIES: usize = 500;
const LONGEST_SOURCE: usize = 72;
const LONGEST_QUESTION: usize = 400;
const COMMENT_COLUMN: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Stated,
    /// It is kept only where a bound would be missing without it.
    Spare,
    /// A bound that is made up so that the format loads. One that stays is suggested in a question.
    MadeUp,
    Suggested,
}

pub(crate) struct Constraint {
    pub(crate) text: String,
    /// The statement's words for it. A made-up bound has the name that it bounds instead.
    pub(crate) source: String,
    pub(crate) standing: Standing,
}

/// The default has no layout. Nothing can then be tried, and every formula is taken.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) layout: Vec<Item>,
    /// Its lines of notation, each with its source.
    pub(crate) layout_lines: Vec<(String, String)>,
    /// The names of the fields that are words.
    pub(crate) words: Vec<String>,
    /// Whether the statement speaks of directed edges, to which the rules on graphs do not apply.
    pub(crate) is_directed: bool,
    pub(crate) lines: Vec<Constraint>,
    /// Each with its suggestions below it.
    pub(crate) questions: Vec<String>,
    /// The inputs that each line is tried on, as a format holds them.
    pub(crate) samples: String,
    pub(crate) tries: usize,
}

impl Sheet {
    pub(crate) fn has_a_layout(&self) -> bool {
        !self.layout.is_empty()
    }

    pub(crate) fn loads(&self) -> bool {
        let layout = self.layout_lines.iter().map(|(text, _)| text);
        let lines = layout.chain(self.lines.iter().map(|line| &line.text));
        let text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
        !self.has_a_layout() || parse(&(text + &self.samples)).is_ok()
    }

    pub(crate) fn state(&mut self, text: &str, source: &str) {
        self.push(text, source, Standing::Stated);
    }

    pub(crate) fn push(&mut self, text: &str, source: &str, standing: Standing) {
        self.lines.push(Constraint { text: text.to_owned(), source: source.to_owned(), standing });
    }

    pub(crate) fn stated(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|it| it.standing == Standing::Stated).map(|it| &*it.text)
    }

    pub(crate) fn has(&self, text: &str) -> bool {
        self.stated().any(|stated| stated == text)
    }

    /// Whether a line differs from this one only in its limits, as that of a subtask would.
    pub(crate) fn has_a_rival(&self, text: &str) -> bool {
        let limit = regex!(r"(^| )-?\d[\d ^*.e]*( |$)");
        let without_limits = limit.replace_all(text, " ");
        let is_alike = |it: &str| limit.replace_all(it, " ") == without_limits;
        text.contains('<') && !self.has(text) && self.stated().any(is_alike)
    }

    /// Whether the line was added, or was there already.
    pub(crate) fn try_line(&mut self, text: &str, source: &str, standing: Standing) -> bool {
        self.tries += 1;
        if self.has(text) || self.lines.len() >= MAX_LINES || self.tries > MAX_TRIES {
            return self.has(text);
        }
        self.push(text, source, standing);
        let loads = self.loads();
        self.lines.pop_if(|_| !loads);
        loads
    }

    /// Whether the line holds in the samples, together with all that is suggested so far.
    pub(crate) fn suggest(&mut self, text: &str) -> bool {
        self.has_a_layout() && !self.has(text) && self.try_line(text, "", Standing::Suggested)
    }

    /// The line for each list whose rows may be edges, with their ends in place of `@`.
    pub(crate) fn on_edges(&self, line: &str) -> Vec<String> {
        let ends = rows(&self.layout).into_iter().filter_map(|(_, it)| it.first().zip(it.get(1)));
        ends.map(|(u, v)| line.replace('@', &format!("{}, {}", u.name, v.name))).collect()
    }

    /// Removes the lines of this standing that the format loads without. Later names go first, so
    /// that a length keeps its own bound, and does not get one from its list.
    pub(crate) fn drop_needless(&mut self, standing: Standing) {
        for index in (0..self.lines.len()).rev() {
            if self.lines[index].standing == standing {
                let line = self.lines.remove(index);
                if !self.loads() {
                    self.lines.insert(index, line);
                }
            }
        }
    }

    pub(crate) fn ask(&mut self, question: &str, suggestions: &[String]) {
        let suggestions = String::from_iter(suggestions.iter().map(|line| format!("# {line}\n")));
        let text = format!("? {}\n{suggestions}", shortened(question, LONGEST_QUESTION));
        if !self.questions.contains(&text) {
            self.questions.push(text);
        }
    }

    pub(crate) fn print(&self) -> String {
        let is_shown =
            |line: &&Constraint| matches!(line.standing, Standing::Stated | Standing::Spare);
        let constraints = self.lines.iter().filter(is_shown).map(|it| beside(&it.text, &it.source));
        let layout = self.layout_lines.iter().map(|(text, source)| beside(text, source));
        String::from_iter(layout.chain(constraints)) + &self.questions.concat()
    }
}

/// A line with its source beside it.
pub(crate) fn beside(text: &str, source: &str) -> String {
    match source {
        "" => format!("{text}\n"),
        _ => format!("{text:COMMENT_COLUMN$} # {}\n", shortened(source, LONGEST_SOURCE)),
    }
}

fn shortened(text: &str, longest: usize) -> String {
    let text = text.replace(char::is_control, " ");
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{} ...", text[..end].trim_end()),
        None => text,
    }
}

/// A bound to suggest for this number of the samples.
pub(crate) fn round_bound(number: f64) -> String {
    format!("10^{}", number.log10().ceil().clamp(3.0, 19.0))
}
