//! Reads the text of a format: its layout, its constraints and its samples.

mod grammar;
mod layout;
mod resolve;
mod syntax;

use super::bounds::constrain;
use super::error::FormatError;
use super::model::Format;
use super::sample::{SAMPLE, after_heading, read_samples};
use grammar::{constraint_line, is_constraint, layout_line};
use layout::lay_out;
pub(super) use resolve::constant;
use resolve::{constraints, without_index};
use std::collections::HashMap;
use syntax::{Clause, Span};

/// These limits, which leave out the sample, bound the parser's recursion and the solver's time.
const MAX_LINES: usize = 100;
const MAX_LINE_BYTES: usize = 400;
const MAX_BRACKETS: usize = 12;
const MAX_NAMES: usize = 64;
const MAX_COMPARISONS: usize = 400;

pub(crate) fn parse(text: &str) -> Result<Format, FormatError> {
    parse_parts(text).map_err(|error| error.in_text(text))
}

fn parse_parts(text: &str) -> Result<Format, FormatError> {
    let (mut layout, mut clauses, mut sample) = (Vec::new(), Vec::new(), None);
    for (number, line) in lines(text, 0).filter_map(|line| without_comment(text, line)).enumerate()
    {
        let written = text[line.clone()].trim_start();
        let span = line.end - written.len()..line.end;
        if let Some(start) = after_heading(SAMPLE, text, &line) {
            sample = Some((line.start, start));
            break;
        }
        check_limits(written, number, &span)?;
        if is_constraint(written) {
            clauses.extend(
                constraint_line(text, line)?.into_iter().map(|clause| (clause, span.clone())),
            );
        } else if clauses.is_empty() {
            layout.push(layout_line(text, line)?);
        } else {
            let fix = "the layout comes first, a constraint needs a comparison, and a sample follows `sample:`";
            return Err(FormatError::new(span, "this is not a constraint", fix));
        }
    }
    if layout.iter().all(|line| line.fields.is_empty() && line.headers.is_empty()) {
        let span = clauses.first().map_or(0..0, |(_, span)| span.clone());
        return Err(FormatError::new(
            span,
            "there is no layout",
            "start with a line for each line of the input, such as `n k`",
        ));
    }
    if let Some((name, _)) = layout.iter().flat_map(|line| &line.fields).nth(MAX_NAMES) {
        return Err(FormatError::new(
            name.span.clone(),
            format!("there are more than {MAX_NAMES} names"),
            "use an array, such as `a[9]`",
        ));
    }
    let notation = &text[..sample.map_or(text.len(), |(start, _)| start)];
    let mut format = lay_out(notation, &layout, &alphabets(&clauses)?)?;
    let mut all = Vec::new();
    for (clause, span) in &clauses {
        all.extend(constraints(&mut format, clause, span)?);
        if all.len() > MAX_COMPARISONS {
            return Err(FormatError::new(
                span.clone(),
                format!("there are more than {MAX_COMPARISONS} comparisons"),
                "use an array",
            ));
        }
    }
    constrain(&mut format, all)?;
    if let Some((_, start)) = sample {
        format.samples = read_samples(&format, text, start)?;
    }
    Ok(format)
}

/// The span of each line from `start` on, whichever way the lines end.
pub(super) fn lines(text: &str, mut start: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let rest = text.get(start..)?;
        let (first, end) = (start, start + rest.find(['\r', '\n']).unwrap_or(rest.len()));
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        Some(first..end)
    })
}

/// Gives nothing for a line that is blank without its comment.
fn without_comment(text: &str, line: Span) -> Option<Span> {
    let start = line.end - text[line.clone()].trim_start_matches('\u{FEFF}').len();
    let mut quoted = false;
    let starts_comment = |character| {
        quoted ^= matches!(character, '"' | '“' | '”');
        character == '#' && !quoted
    };
    let kept = text[start..line.end].split(starts_comment).next()?.trim_end();
    (!kept.is_empty()).then(|| start..start + kept.len())
}

fn check_limits(line: &str, number: usize, span: &Span) -> Result<(), FormatError> {
    let cause = if number >= MAX_LINES {
        format!("the format has more than {MAX_LINES} lines")
    } else if line.len() > MAX_LINE_BYTES {
        format!("the line is longer than {MAX_LINE_BYTES} bytes")
    } else if line.matches(['(', '（', '{']).count() + line.matches('|').count() / 2 > MAX_BRACKETS
    {
        format!("the line has more than {MAX_BRACKETS} pairs of brackets")
    } else {
        return Ok(());
    };
    Err(FormatError::new(
        span.start..span.start,
        cause,
        "a format is a few short lines; a sample follows `sample:`",
    ))
}

fn alphabets(clauses: &[(Clause, Span)]) -> Result<HashMap<String, Vec<u8>>, FormatError> {
    let mut alphabets = HashMap::new();
    for (clause, span) in clauses {
        let Clause::Alphabet(names, written) = clause else { continue };
        let refuse = |cause| {
            FormatError::new(
                span.clone(),
                cause,
                "list printable ASCII letters, with ranges such as \"a-z0-9\"",
            )
        };
        let letters = alphabet(written.as_bytes()).map_err(refuse)?;
        for name in names {
            // A second alphabet, as from `--where`, narrows the first.
            let known = alphabets
                .entry(without_index(&name.text).to_owned())
                .or_insert_with(|| letters.clone());
            known.retain(|letter| letters.contains(letter));
            if known.is_empty() {
                return Err(refuse("the word is left with no letter"));
            }
        }
    }
    Ok(alphabets)
}

fn alphabet(mut written: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut letters = Vec::new();
    while let [first, rest @ ..] = written {
        let (range, rest) = match rest {
            [b'-', last, rest @ ..] => (*first..=*last, rest),
            _ => (*first..=*first, rest),
        };
        if range.is_empty() {
            return Err("a range of letters runs backwards");
        }
        for letter in range {
            if !letter.is_ascii_graphic() {
                return Err("a word cannot hold a space, or a letter that is not ASCII");
            } else if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        written = rest;
    }
    Ok(letters)
}
