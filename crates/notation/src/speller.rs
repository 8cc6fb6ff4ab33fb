//! Spells pasted LaTeX and Unicode in ASCII, and remembers where each character came from.

use crate::name::{Span, bracket_length};
use crate::spellings::{SETTINGS, SIGNS, STYLES, SUBSCRIPTS, SUPERSCRIPTS};
use bouton_format::Format;
use std::collections::HashSet;
use unicode_normalization::UnicodeNormalization;

#[derive(Default)]
pub(crate) struct Spelled {
    pub(crate) text: String,
    /// For each byte, what it stands for in the source.
    origins: Vec<Span>,
}

impl Spelled {
    pub(crate) fn origin(&self, span: &Span) -> Span {
        let end_of_all = self.origins.last().map_or(0, |last| last.end);
        let start = self.origins.get(span.start).map_or(end_of_all, |first| first.start);
        let last = self.origins.get(span.clone()).and_then(<[Span]>::last);
        start..last.map_or(start, |last| last.end)
    }

    /// The same format, with its spans into the source.
    pub(crate) fn restore(&self, mut format: Format, source: &str) -> Format {
        let spans = format.variables.iter_mut().map(|it| &mut it.span);
        let spans = spans.chain(format.constraints.iter_mut().map(|it| &mut it.span));
        for span in spans.chain(format.answer_rules.iter_mut().map(|it| &mut it.span)) {
            *span = self.origin(span);
        }
        Format { text: source.to_owned(), ..format }
    }

    /// Adds a line, and gives its place here and its comment. It stops after `room` bytes.
    pub(crate) fn push_line<'s>(
        &mut self,
        source: &'s str,
        line: &Span,
        kept: &[char],
        room: usize,
    ) -> (Span, &'s str) {
        let start = self.text.len();
        let mut speller = Speller { kept, closing_quotes: None, hidden_braces: Vec::new() };
        let mut at = line.start;
        while self.text.len() - start <= room
            && let Some((taken, plain)) = speller.next(&source[at..line.end])
        {
            // LaTeX ignores the spaces in `a _ i`.
            let is_outside = speller.closing_quotes.is_none();
            if is_outside && plain == "_" {
                self.truncate(start + self.text[start..].trim_end().len());
            }
            self.push(&plain, at..at + taken);
            at += taken;
        }
        self.truncate(start + self.text[start..].trim_end().len());
        let end = self.text.len();
        self.push("\n", at..at);
        (start..end, &source[at..line.end])
    }

    fn push(&mut self, plain: &str, origin: Span) {
        self.text.push_str(plain);
        self.origins.resize(self.text.len(), origin);
    }

    fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.origins.truncate(length);
    }
}

/// The letters that tell two of these names apart, as `𝑛` does beside `n`, and so must stay.
pub(crate) fn letters_to_keep(names: &HashSet<&str>) -> Vec<char> {
    let has_a_twin = |name: &&&str| {
        let plain = name.nfkc().to_string();
        plain != **name && names.contains(&*plain)
    };
    let letters = names.iter().filter(has_a_twin).flat_map(|name| name.chars());
    letters.filter(|letter| letter.is_alphabetic()).collect()
}

struct Speller<'a> {
    kept: &'a [char],
    /// What can end the quotation at hand.
    closing_quotes: Option<&'static str>,
    /// For each open brace, whether it only holds the argument of a style.
    hidden_braces: Vec<bool>,
}

/// The length of the longest of these spellings that the text starts with.
fn longest(spellings: &str, text: &str) -> Option<usize> {
    spellings.split_ascii_whitespace().filter(|it| text.starts_with(it)).map(str::len).max()
}

fn spaces_at(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

impl Speller<'_> {
    /// How many bytes come next, and their plain spelling. Gives nothing at a comment.
    fn next(&mut self, rest: &str) -> Option<(usize, String)> {
        let first = rest.chars().next()?;
        let one = |plain: &str| Some((first.len_utf8(), plain.to_owned()));
        if let Some(closing) = self.closing_quotes {
            self.closing_quotes.take_if(|_| closing.contains(first));
            return if closing.contains(first) {
                one("\"")
            } else {
                one(&first.nfkc().to_string())
            };
        }
        match first {
            '#' => None,
            '"' | '“' | '＂' | '`' | '‘' => {
                self.closing_quotes =
                    Some(if "`‘".contains(first) { "`’" } else { "\"”＂" });
                one("\"")
            }
            '_' => Some((1 + spaces_at(&rest[1..]), "_".to_owned())),
            '}' if self.hidden_braces.pop() == Some(true) => one(""),
            _ if self.kept.contains(&first) => one(&first.to_string()),
            _ => self.style(rest).or_else(|| sign(rest)).or_else(|| script(rest)).or_else(|| {
                self.hidden_braces.extend((first == '{').then_some(false));
                one(&first.nfkc().to_string())
            }),
        }
    }

    /// Such as `\mathrm{`, `{\rm ` or `\hspace{5pt}`.
    fn style(&mut self, rest: &str) -> Option<(usize, String)> {
        if let Some(length) = longest(SETTINGS, rest) {
            let plain = if rest.starts_with(r"\hspace") { " " } else { "" };
            return Some((length + bracket_length(&rest[length..])?, plain.to_owned()));
        }
        let before = usize::from(longest(r"{\rm {\it {\bf {\tt", rest).is_some());
        let mut length = before + longest(STYLES, &rest[before..])?;
        // `\bmod` only starts like `\bm`.
        if rest[length..].starts_with(|next: char| next.is_ascii_alphabetic()) {
            return None;
        }
        length += spaces_at(&rest[length..]);
        let after = usize::from(before == 0 && rest[length..].starts_with('{'));
        self.hidden_braces.extend((before + after > 0).then_some(true));
        Some((length + after, String::new()))
    }
}

fn sign(rest: &str) -> Option<(usize, String)> {
    if rest.starts_with("\\ ") || rest == "\\" {
        return Some((1, " ".to_owned()));
    }
    let fitting = SIGNS.iter().filter_map(|(plain, others)| Some((longest(others, rest)?, *plain)));
    fitting.max().map(|(length, plain)| (length, plain.to_owned()))
}

/// NFKC alone would make 109 of `10⁹`.
fn script(rest: &str) -> Option<(usize, String)> {
    [('^', SUPERSCRIPTS), ('_', SUBSCRIPTS)].into_iter().find_map(|(mark, all)| {
        let length = rest.len() - rest.trim_start_matches(|it| all.contains(it)).len();
        let plain = rest[..length].nfkc().to_string().replace('−', "-");
        (length > 0).then(|| (length, format!("{mark}{{{plain}}}")))
    })
}
