//! Sorts the lines of a format into its layout and its constraints, and parses each.

use crate::grammar::{constraint_line, is_space, layout_line};
use crate::interpret::Findings;
use crate::name::{Span, letter_runs};
use crate::sentences::{is_prose, is_surely_prose, refusal, says_nothing};
use crate::speller::{Spelled, letters_to_keep};
use crate::syntax::{Assertion, Comment, LayoutLine};
use bouton_format::FormatError;
use std::collections::HashSet;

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
pub(crate) struct Written {
    /// It is missing if one of its lines has a fault.
    pub(crate) layout: Option<Vec<LayoutLine>>,
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) comments: Vec<Comment>,
}

pub(crate) fn parse_lines(source: &str, spelled: &mut Spelled, findings: &mut Findings) -> Written {
    let mut comments = Vec::new();
    let lines = spell(source, spelled, &mut comments).map_err(|fault| findings.faults.push(fault));
    let (text, mut is_layout_whole) = (&*spelled.text, lines.is_ok());
    let lines = lines.unwrap_or_default();
    let constraints = lines.iter().map(|line| &text[line.clone()]).filter(|it| is_constraint(it));
    let constrained = HashSet::<&str>::from_iter(constraints.flat_map(letter_runs));

    let (mut layout, mut assertions) = (Vec::<LayoutLine>::new(), Vec::new());
    let mut follows_numbers = false;
    for line in lines {
        let content = text[line.clone()].trim_start();
        let span = line.end - content.len()..line.end;
        // `Input` and `prime p` are lines of the layout if the constraints bound those very names.
        let is_a_name = |word: &str| {
            constrained.contains(word)
                || word.len() == 1
                || ["repeat", "until", "EOF"].contains(&word)
        };
        let is_declared =
            |word| layout.iter().flat_map(LayoutLine::fields).any(|it| it.name.text == word);
        let has_only_names = assertions.is_empty()
            && letter_runs(content).all(is_a_name)
            && !letter_runs(content).take(1).any(is_declared);
        let is_a_rule = is_constraint(content) || is_rule_on_names(content) && !has_only_names;
        let has_numbers = !is_a_rule && content.starts_with(|first: char| first.is_ascii_digit());
        let parsed = if says_nothing(content) && !has_only_names || has_numbers && follows_numbers {
            continue;
        } else if is_a_rule {
            constraint_line(text, &span).map(|parsed| assertions.extend(parsed))
        } else if has_only_names || assertions.is_empty() && !is_surely_prose(content) {
            layout_line(text, line, constrained.contains("one")).map(|parsed| layout.push(parsed))
        } else {
            Err(not_a_constraint(&span, has_numbers))
        };
        // A sample that lacks its heading is one fault, and not one for each line.
        follows_numbers = has_numbers && parsed.is_err() && !assertions.is_empty();
        if let Err(fault) = parsed {
            is_layout_whole &= is_a_rule || follows_numbers || is_prose(content);
            let sentence = || is_prose(content).then(|| refusal(content, &span, &layout));
            let fault = odd_character(content, &span, &fault).or_else(sentence).unwrap_or(fault);
            findings.leave_out(&span, fault);
        }
    }
    Written { layout: is_layout_whole.then_some(layout), assertions, comments }
}

/// Spells each line, and gives the places of those that are not blank.
fn spell(
    source: &str,
    spelled: &mut Spelled,
    comments: &mut Vec<Comment>,
) -> Result<Vec<Span>, FormatError> {
    let (kept, mut places, mut count) =
        (letters_to_keep(&names_in_the_layout(source)), Vec::new(), 0);
    // Markdown fences or quotes a statement's block of input.
    for mut line in lines(source, 0).filter(|line| !is_a_fence(&source[line.clone()])) {
        line.start = line.end - source[line.clone()].trim_start_matches('>').len();
        line.start += usize::from(
            source[..line.start].ends_with('>') && source[line.clone()].starts_with(' '),
        );
        let (line, comment) = spelled.push_line(source, &line, &kept, 2 * MAX_LINE_BYTES);
        let content = spelled.text[line.clone()].trim_start();
        if !content.chars().all(is_space) {
            count += usize::from(!says_nothing(content));
            check_limits(content, count, &(line.end - content.len()..line.end))?;
            places.push(line.clone());
        }
        comments.extend((!comment.is_empty()).then(|| Comment { text: comment.to_owned(), line }));
    }
    Ok(places)
}

/// Those that a plain layout declares, before anything is spelled.
fn names_in_the_layout(source: &str) -> HashSet<&str> {
    let lines = lines(source, 0).filter_map(|line| source[line].split('#').next());
    let cells = lines
        .take_while(|line| !line.contains(['<', '=', '≤']))
        .filter_map(|it| it.rsplit(':').next());
    cells.flat_map(str::split_whitespace).filter_map(|cell| cell.split('[').next()).collect()
}

fn not_a_constraint(span: &Span, starts_with_a_digit: bool) -> FormatError {
    let fix = match starts_with_a_digit {
        true => "if pasting put an exponent on a line of its own, write it as in `10^5`;",
        false => "the layout comes first, a constraint needs a comparison, and",
    };
    FormatError::new(
        span.clone(),
        "this is not a constraint",
        format!("{fix} a sample follows `sample:`"),
    )
}

/// It may name a language, such as `c++` or `python3`.
fn is_a_fence(line: &str) -> bool {
    let language = line.trim_start_matches('`').trim();
    line.starts_with("```") && language.chars().all(|it| it.is_alphanumeric() || "+#".contains(it))
}

/// Its first word after any bullet, and the rest.
fn first_word(line: &str) -> (&str, &str) {
    let line = line
        .trim_start_matches(|it: char| is_space(it) || it.is_ascii_digit() || "*.)".contains(it));
    line.split_at(line.find(|it: char| !it.is_alphanumeric()).unwrap_or(line.len()))
}

fn starts_with_a_keyword(line: &str, keywords: [&str; 3]) -> bool {
    let (first, rest) = first_word(line);
    keywords.contains(&first) && rest.starts_with(|next: char| is_space(next) || next == '(')
}

/// A line of the layout may look the same.
fn is_rule_on_names(line: &str) -> bool {
    starts_with_a_keyword(line, ["prime", "permutation", "real"])
}

fn is_constraint(line: &str) -> bool {
    let line = Vec::from_iter(line.trim_start().split('"').step_by(2)).join("\"");
    let (first, rest) = first_word(&line);
    let is_a_set = |(at, _)| {
        let (before, after): (&str, &str) = (&line[..at], &line[at + 2..]);
        before.ends_with(is_space)
            && after.trim_start_matches(is_space).starts_with(['"', '{', '[', '('])
    };
    line.contains(['<', '>', '='])
        || line.starts_with(first) && line.split_whitespace().nth(1) == Some("in")
        || line.match_indices("in").any(is_a_set)
        || starts_with_a_keyword(&line, ["distinct", "increasing", "sorted"])
        || ["tree", "graph", "connected", "dag"].contains(&first) && rest.contains(['(', ','])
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
