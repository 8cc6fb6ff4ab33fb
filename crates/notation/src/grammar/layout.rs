//! A line of the layout.

use super::term::expression;
use super::{
    Parsed, Text, comma, dots, indexed_name, is_space, keyword, name, quoted, spaces, symbol,
    whole_line,
};
use crate::name::Span;
use crate::syntax::{Cell, Extent, Field, Header, LayoutLine};
use bouton_format::{Closing, FormatError, Value};
use winnow::Parser;
use winnow::ascii::dec_int;
use winnow::combinator::{alt, cond, cut_err, opt, preceded, repeat, terminated};

const TAB_WIDTH: usize = 8;

pub(crate) fn layout_line(
    text: &str,
    span: Span,
    one_is_a_name: bool,
) -> Result<LayoutLine, FormatError> {
    let written = &text[span.clone()];
    let indent = written.chars().take_while(|it| it.is_whitespace()).fold(0, |width, space| {
        if space == '\t' { (width / TAB_WIDTH + 1) * TAB_WIDTH } else { width + 1 }
    });
    if written.chars().all(|it| is_space(it) || ".:*".contains(it)) {
        let cells = vec![Cell::Dots(span.end - written.trim_start().len()..span.end)];
        return Ok(LayoutLine { indent, headers: Vec::new(), tag: None, cells, span });
    }
    let one_of = (keyword("one"), keyword("of"), opt(symbol(&[":"]))).value(Header::OneOf);
    let one_of = cond(!one_is_a_name, opt(preceded(spaces, one_of.with_span())));
    let tag = alt((quoted.map(|(word, _)| word), integer.map(|number| number.to_string())));
    let has_dots = has_dots(written);
    let cell = |input: &mut Text| if has_dots { pasted_cell(input) } else { cell(input) };
    let line = (repeat(0.., header), one_of, opt(tag), repeat(0.., cell));
    let fix = match written.trim_start_matches(is_space).starts_with(['+', '-', '?', '!', '*']) {
        true => "a line of a `one of` has its sign in quotes, as in `\"+\" x`",
        false => {
            "a line of the layout is names with spaces between, such as `n k`, `a[n]` or `repeat n: x y`"
        }
    };
    let (mut headers, one_of, tag, cells): (Vec<_>, _, _, _) =
        whole_line(text, &span, line, "a name", fix)?;
    headers.extend(one_of.flatten());
    Ok(LayoutLine { indent, headers, tag, cells, span })
}

/// Between the cells, that is, and not in a range such as `repeat 2..n:` or `p[2..n]`.
fn has_dots(line: &str) -> bool {
    let cells = line.rsplit(':').next().unwrap_or(line);
    cells
        .split(']')
        .any(|part| part.split('[').next().is_some_and(|outside| outside.contains("..")))
}

fn integer(input: &mut Text) -> Parsed<Value> {
    preceded(spaces, dec_int).map(|value: i64| value.into()).parse_next(input)
}

fn extent(input: &mut Text) -> Parsed<Extent> {
    (opt(terminated(integer, dots)), expression)
        .map(|(first, last)| Extent { first: first.unwrap_or(1), last: last.rounded() })
        .parse_next(input)
}

fn is_glued(input: &Text) -> bool {
    input.trim_start_matches('$').starts_with(|next: char| !next.is_whitespace() && next != ',')
}

fn cell(input: &mut Text) -> Parsed<Cell> {
    let length = preceded('[', cut_err(terminated(extent, symbol(&["]"]).context("`]`"))));
    let (name, extents): (_, Vec<_>) = (name, repeat(0.., length)).parse_next(input)?;
    let is_glued = extents.is_empty() && is_glued(input);
    Ok(Cell::Field(Field { name, extents, is_glued, folded: 0 }))
}

/// Beside dots, `a[1]` is an element and not an array, and commas may stand between the values.
fn pasted_cell(input: &mut Text) -> Parsed<Cell> {
    let cell = match opt(preceded(spaces, dots.span())).parse_next(input)? {
        Some(span) => Cell::Dots(span),
        None => {
            let name = indexed_name(input)?;
            Cell::Field(Field { name, extents: Vec::new(), is_glued: is_glued(input), folded: 0 })
        }
    };
    opt(comma).parse_next(input).map(|_| cell)
}

fn header(input: &mut Text) -> Parsed<(Header, Span)> {
    let words = quoted.verify_map(|(text, _)| {
        let words = Vec::from_iter(text.split_whitespace().map(|it| Closing::Word(it.to_owned())));
        (!words.is_empty() && text.bytes().all(|it| it == b' ' || it.is_ascii_graphic()))
            .then_some(words)
    });
    let closing = repeat(1.., alt((integer.map(|it| vec![Closing::Number(it)]), words)));
    let closing = closing.map(|parts: Vec<_>| Header::Until(parts.concat()));
    let until = alt((keyword("EOF").value(Header::UntilEof), closing))
        .context("`EOF`, or the closing line: numbers, or ASCII words in quotes");
    let kind = alt((preceded(keyword("until"), cut_err(until)), extent.map(Header::Times)));
    let rest = terminated(kind, (opt(keyword("times")), symbol(&[":"]).context("`:`")));
    preceded(spaces, preceded(keyword("repeat"), cut_err(rest)).with_span()).parse_next(input)
}
