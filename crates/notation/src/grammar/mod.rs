//! Parses one line of the notation, once it is spelled in ASCII.

mod chain;
mod constraint;
mod layout;
mod term;

pub(super) use chain::{RUNNING_INDEX, after_inner_commas, related_bound};
pub(super) use constraint::constraint_line;
pub(super) use layout::layout_line;

use super::name::{Name, Span, bracket_length};
use super::syntax::Term;
use bouton_format::FormatError;
use winnow::ascii::Caseless;
use winnow::combinator::{delimited, eof, fail, not, preceded, repeat, terminated};
use winnow::error::{ContextError, ErrMode};
use winnow::stream::{Location, Stream};
use winnow::token::{literal, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

type Text<'a> = LocatingSlice<&'a str>;
/// The context of an error is what was expected.
type Mismatch = ErrMode<ContextError<&'static str>>;
type Parsed<T> = Result<T, Mismatch>;

const OPEN: &[&str] = &["(", "{"];
const CLOSE: &[&str] = &[")", "}"];

/// A subscript of this name, as arithmetic.
pub(super) fn subscript(text: &str, of: &Name) -> Result<Term, FormatError> {
    let term =
        terminated(term::expression, eof).parse_next(&mut Text::new(text)).map_err(|_| {
            let fix = "a subscript is an index such as `i`, `1` or `n-1`";
            FormatError::new(
                of.span.clone(),
                format!("the subscript `{text}` is not arithmetic"),
                fix,
            )
        })?;
    Ok(term.renamed(&|name| Name::new(&name.text, &of.span)))
}

fn whole_line<'a, T>(
    text: &'a str,
    span: &Span,
    parser: impl Parser<Text<'a>, T, Mismatch>,
    next: &'static str,
    fix: &str,
) -> Result<T, FormatError> {
    let mut input = Text::new(&text[..span.end]);
    input.next_slice(span.start);
    terminated(parser, (spaces, eof.context(next))).parse_next(&mut input).map_err(|error| {
        let expected = error.into_inner().ok().and_then(|error| error.context().next().copied());
        let rest = text[input.current_token_start()..span.end].trim_start_matches(is_space);
        let (at, width) = (span.end - rest.len(), rest.chars().next().map_or(0, char::len_utf8));
        FormatError::new(at..at + width, format!("expected {}", expected.unwrap_or(next)), fix)
    })
}

/// The dollar signs of pasted LaTeX count as spaces.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '$'
}

fn spaces(input: &mut Text) -> Parsed<()> {
    take_while(0.., is_space).void().parse_next(input)
}

fn symbol<'a>(spellings: &'static [&'static str]) -> impl Parser<Text<'a>, (), Mismatch> {
    move |input: &mut Text<'a>| {
        spaces(input)?;
        match spellings.iter().find(|spelling| input.starts_with(**spelling)) {
            Some(spelling) => literal(*spelling).void().parse_next(input),
            None => fail(input),
        }
    }
}

fn comma(input: &mut Text) -> Parsed<()> {
    symbol(&[","]).parse_next(input)
}

fn dots(input: &mut Text) -> Parsed<()> {
    preceded(spaces, take_while(2.., '.')).void().parse_next(input)
}

/// A quote within it is written twice.
fn quoted(input: &mut Text) -> Parsed<(String, Span)> {
    let pieces = repeat(1.., delimited('"', take_till(0.., '"'), '"'));
    let text = pieces.map(|pieces: Vec<&str>| pieces.join("\""));
    preceded(spaces, text.with_span()).parse_next(input)
}

fn is_name_character(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_' || character == '\''
}

fn keyword<'a>(word: &'static str) -> impl Parser<Text<'a>, (), Mismatch> {
    (spaces, Caseless(word), not(one_of(is_name_character))).void()
}

/// With any subscript in braces, but not in square brackets.
fn name(input: &mut Text) -> Parsed<Name> {
    spaces(input)?;
    if !input.starts_with(char::is_alphabetic) {
        return fail(input);
    }
    let mut length = input.len() - input.trim_start_matches(is_name_character).len();
    // `s_1s_2` is two names.
    if let Some(stem) = input[..length].find('_').map(|at| &input[..=at])
        && let Some(again) = input[stem.len()..length].find(stem).map(|at| at + stem.len())
        && input[..again].ends_with(|last: char| last.is_ascii_digit())
    {
        length = again;
    } else if input[length..].starts_with('{') {
        length += bracket_length(&input[length..]).unwrap_or(0);
    }
    let start = input.current_token_start();
    Ok(Name::new(input.next_slice(length), &(start..start + length)))
}

/// In a constraint, `a[i]` is another spelling of `a_i`.
fn indexed_name(input: &mut Text) -> Parsed<Name> {
    let mut name = name(input)?;
    while let Some(length) = bracket_length(input).filter(|_| input.starts_with('[')) {
        name.text += input.next_slice(length);
        name.span.end += length;
    }
    Ok(name)
}
