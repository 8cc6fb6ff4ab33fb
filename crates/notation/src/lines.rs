//! Sorts the lines of a format into its layout and its constraints, and parses each.

use crate::grammar::{constraint_line, is_space, layout_line};
use crate::name::Span;
use crate::sentences::{is_prose, is_surely_prose, refusal, says_nothing};
use crate::speller::{Spelled, Words};
use crate::syntax::{Assertion, LayoutLine};
use bouton_format::FormatError;

/// These limits, which leave out the sample, bound the parser's recursion.
const MAX_LINES: usize = 600;
const MAX_LINE_BYTES: usize = 400;
const MAX_BRACKETS: usize = 12;

/// The span of each line from `start` on, whichever way the lines end.
pub(crate) fn lines(text: &str, mut start: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let rest = text.get(start..)?;
        let (first, end) = (start, start + rest.find(['\r', '\n']).unwrap_or(rest.len()));
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        Some(first..end)
    })
}

/// A format as it is written. Its spans are into the spelled text.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) layout: Vec<LayoutLine>,
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) warnings: Vec<FormatError>,
}

/// Where all words are names, no line is a heading or a sentence.
pub(crate) fn parse_lines(
    text: &str,
    spelled: &mut Spelled,
    words: Words,
) -> Result<Written, FormatError> {
    let (mut written, mut count) = (Written::default(), 0);
    // Markdown fences or quotes a statement's block of input.
    for mut line in lines(text, 0).filter(|line| !is_a_fence(&text[line.clone()])) {
        line.start = line.end - text[line.clone()].trim_start_matches('>').len();
        line.start +=
            usize::from(text[..line.start].ends_with('>') && text[line.clone()].starts_with(' '));
        let line = spelled.push_line(text, &line, words, 2 * MAX_LINE_BYTES);
        let content = spelled.text[line.clone()].trim_start();
        if content.chars().all(is_space) || words == Words::SpelledOut && says_nothing(content) {
            continue;
        }
        let span = line.end - content.len()..line.end;
        count += 1;
        check_limits(content, count, &span)?;
        written.add(&spelled.text, line, &span, words).map_err(|error| {
            odd_character(content, &span, &error)
                .or_else(|| is_prose(content).then(|| refusal(content, &span, &written.layout)))
                .unwrap_or(error)
        })?;
    }
    Ok(written)
}

impl Written {
    /// `span` is the line without its indentation.
    fn add(
        &mut self,
        text: &str,
        line: Span,
        span: &Span,
        words: Words,
    ) -> Result<(), FormatError> {
        let content = &text[span.clone()];
        if is_constraint(content, words) {
            self.assertions.extend(constraint_line(text, span, &mut self.warnings)?);
        } else if self.assertions.is_empty()
            && (words == Words::AllNames || !is_surely_prose(content))
        {
            self.layout.push(layout_line(text, line, words)?);
        } else {
            let fix = match content.starts_with(|first: char| first.is_ascii_digit()) {
                true => {
                    "if pasting put an exponent on a line of its own, write it as in `10^5`; a sample follows `sample:`"
                }
                false => {
                    "the layout comes first, a constraint needs a comparison, and a sample follows `sample:`"
                }
            };
            return Err(FormatError::new(span.clone(), "this is not a constraint", fix));
        }
        Ok(())
    }
}

/// It may name a language, such as `c++` or `python3`.
fn is_a_fence(line: &str) -> bool {
    let language = line.trim_start_matches('`').trim();
    line.starts_with("```") && language.chars().all(|it| it.is_alphanumeric() || "+#".contains(it))
}

fn is_constraint(line: &str, words: Words) -> bool {
    let unquoted = Vec::from_iter(line.split('"').step_by(2)).join("\"");
    let line = unquoted
        .trim_start_matches(|it: char| is_space(it) || it.is_ascii_digit() || "*.)".contains(it));
    let (first, rest) =
        line.split_at(line.find(|it: char| !it.is_alphanumeric()).unwrap_or(line.len()));
    let has_more = rest.starts_with(|next: char| is_space(next) || next == '(');
    let is_a_set = |(at, _)| {
        let (before, after): (&str, &str) = (&line[..at], &line[at + 2..]);
        before.ends_with(is_space)
            && after.trim_start_matches(is_space).starts_with(['"', '{', '[', '('])
    };
    line.contains(['<', '>', '='])
        || line.split_whitespace().nth(1) == Some("in") && line.len() == unquoted.len()
        || line.match_indices("in").any(is_a_set)
        || match first {
            "distinct" | "increasing" | "sorted" => has_more,
            "tree" | "graph" | "connected" | "dag" => rest.contains(['(', ',']),
            "prime" | "permutation" | "real" => has_more && words == Words::SpelledOut,
            _ => false,
        }
}

fn check_limits(line: &str, count: usize, span: &Span) -> Result<(), FormatError> {
    let depths = line.chars().scan(0, |depth: &mut usize, it| {
        *depth = (*depth + usize::from("({[⌊⌈".contains(it)))
            .saturating_sub(")}]⌋⌉".contains(it).into());
        Some(*depth)
    });
    let cause = if count > MAX_LINES {
        format!("the format has more than {MAX_LINES} lines")
    } else if line.len() > 2 * MAX_LINE_BYTES || line.replace(' ', "").len() > MAX_LINE_BYTES {
        format!("the line is longer than {MAX_LINE_BYTES} bytes")
    } else if depths.max().unwrap_or(0) + line.matches('|').count() / 2 > MAX_BRACKETS {
        format!("the line has more than {MAX_BRACKETS} pairs of brackets within each other")
    } else {
        return Ok(());
    };
    let fix = "a format is a few short lines; a sample follows `sample:`";
    Err(FormatError::new(span.start..span.start, cause, fix))
}

/// What the grammar can only call unexpected: a character that may not even show, or a command.
fn odd_character(line: &str, span: &Span, error: &FormatError) -> Option<FormatError> {
    let is_odd = |it: char| {
        !it.is_ascii_graphic() && !is_space(it) && !it.is_alphanumeric() && !"∑⌊⌋⌈⌉".contains(it)
    };
    if let Some((at, odd)) = line.char_indices().find(|&(_, it)| is_odd(it)) {
        let is_visible = odd.escape_debug().len() == 1;
        let shown = if is_visible { format!("`{odd}`") } else { "which cannot be seen".to_owned() };
        let cause = format!("the character U+{:04X}, {shown}, has no meaning here", u32::from(odd));
        let place = span.start + at..span.start + at + odd.len_utf8();
        return Some(FormatError::new(place, cause, "delete it, or type the line again"));
    }
    let rest = line.get(error.span().start.checked_sub(span.start)?..)?;
    let command = rest.strip_prefix('\\')?.split(|it: char| !it.is_ascii_alphabetic()).next()?;
    let fix = "say it with `+ - * / % ^`, `min`, `max` and `gcd`, or leave it to --valid";
    Some(FormatError::new(
        error.span().clone(),
        format!("`\\{command}` is not part of the notation"),
        fix,
    ))
}
