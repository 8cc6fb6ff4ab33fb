//! Parses one line of the notation.

use super::syntax::{Clause, Header, LayoutLine, Link, Name, Operand, Span, Term};
use crate::harness::format::error::FormatError;
use crate::harness::format::expr::{Comparator, Operator};
use crate::harness::format::interval::Value;
use winnow::ascii::{Caseless, dec_int, digit1};
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, not, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::stream::{Location, Stream};
use winnow::token::{literal, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

type Text<'a> = LocatingSlice<&'a str>;
/// The context of an error is what was expected.
type Mismatch = ErrMode<ContextError<&'static str>>;
type Parsed<T> = Result<T, Mismatch>;

const TAB_WIDTH: usize = 8;
const MINUS: &[&str] = &["-", "−", "–"];
const TIMES: &[&str] = &["*", "×", "·", "⋅", "∗", "\\times", "\\cdot"];
const COMMA: &[&str] = &[",", "，"];
const OPEN: &[&str] = &["(", "（", "{"];
const CLOSE: &[&str] = &[")", "）", "}"];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// A spelling comes before any other that starts it.
const COMPARATORS: [(&[&str], Comparator); 6] = [
    (&["<=", "≤", "≦", "⩽", "\\leq", "\\le"], Comparator::AtMost),
    (&[">=", "≥", "≧", "⩾", "\\geq", "\\ge"], Comparator::AtLeast),
    (&["!=", "≠", "\\neq", "\\ne"], Comparator::Unequal),
    (&["==", "="], Comparator::Equal),
    (&["<", "＜", "\\lt"], Comparator::Less),
    (&[">", "＞", "\\gt"], Comparator::Greater),
];

pub(super) fn is_constraint(line: &str) -> bool {
    let starts = |keyword, then: fn(char) -> bool| {
        line.trim_start().strip_prefix(keyword).is_some_and(|rest: &str| rest.starts_with(then))
    };
    COMPARATORS.iter().flat_map(|(spellings, _)| *spellings).any(|spelling| line.contains(spelling))
        || line.contains(['"', '“'])
        || line.split_whitespace().nth(1) == Some("in")
        || ["distinct", "increasing", "sorted"]
            .into_iter()
            .any(|word| starts(word, |next| next.is_whitespace() || next == '('))
        || (["tree", "graph"].into_iter().any(|word| starts(word, |next| !next.is_alphanumeric()))
            && line.contains(['(', ',']))
}

pub(super) fn layout_line(text: &str, span: Span) -> Result<LayoutLine, FormatError> {
    let indent = text[span.clone()].chars().take_while(|character| character.is_whitespace());
    let indent =
        indent.fold(
            0,
            |width, space| {
                if space == '\t' { (width / TAB_WIDTH + 1) * TAB_WIDTH } else { width + 1 }
            },
        );
    let field =
        (name, opt(preceded('[', cut_err(terminated(expression, symbol(&["]"]).context("`]`"))))));
    let fix = "a line of the layout is names with spaces between, such as `n k`, `a[n]` or `repeat n: x y`";
    let line = (repeat(0.., header), repeat(0.., field));
    let (headers, fields) = whole_line(text, span.clone(), line, "a name", fix)?;
    Ok(LayoutLine { indent, headers, fields, span })
}

pub(super) fn constraint_line(text: &str, span: Span) -> Result<Vec<Clause>, FormatError> {
    let fix =
        "a constraint is like `1 <= n, m <= 2e5`, `s in \"a-z\"`, `distinct a` or `tree (u, v)`";
    let start = span.end - text[span.clone()].trim_start().len();
    if text[start..span.end].starts_with("- ") {
        return Err(FormatError::new(
            start..start + 1,
            "this could be a bullet or a minus sign",
            "remove the bullet, or the space after the sign",
        ));
    }
    let line = terminated(
        separated(1.., clause, symbol(&[",", "，", ";"])),
        opt(symbol(&[".", ",", ";", "。"])),
    );
    whole_line(
        text,
        span,
        preceded(opt(symbol(&["•", "*", "·"])), line),
        "a comparison, or the end of the line",
        fix,
    )
}

fn whole_line<'a, T>(
    text: &'a str,
    span: Span,
    parser: impl Parser<Text<'a>, T, Mismatch>,
    next: &'static str,
    fix: &str,
) -> Result<T, FormatError> {
    let mut input = Text::new(&text[..span.end]);
    input.next_slice(span.start);
    terminated(parser, (spaces, eof.context(next))).parse_next(&mut input).map_err(|error| {
        let expected = error.into_inner().ok().and_then(|error| error.context().next().copied());
        let at = span.end - text[input.current_token_start()..span.end].trim_start().len();
        let width = text[at..span.end].chars().next().map_or(0, char::len_utf8);
        FormatError::new(at..at + width, format!("expected {}", expected.unwrap_or(next)), fix)
    })
}

/// The dollar signs of pasted LaTeX count as spaces.
fn spaces(input: &mut Text) -> Parsed<()> {
    take_while(0.., |character: char| character.is_whitespace() || character == '$')
        .void()
        .parse_next(input)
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

fn is_name_character(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_' || character == '\''
}

fn keyword<'a>(word: &'static str) -> impl Parser<Text<'a>, (), Mismatch> {
    (spaces, Caseless(word), not(one_of(is_name_character))).void()
}

fn name(input: &mut Text) -> Parsed<Name> {
    let subscript = opt(('{', take_till(0.., '}'), '}'));
    let word = (one_of(char::is_alphabetic), take_while(0.., is_name_character), subscript).take();
    preceded(spaces, word.with_span())
        .map(|(text, span): (&str, _)| Name { text: text.to_owned(), span })
        .parse_next(input)
}

/// In a constraint, `a[i]` is another spelling of `a_i`.
fn indexed_name(input: &mut Text) -> Parsed<Name> {
    let mut name = name(input)?;
    while let Some((index, span)) =
        opt(delimited('[', take_till(0.., ']'), ']').with_span()).parse_next(input)?
    {
        (name.text, name.span.end) = (format!("{}_{index}", name.text), span.end);
    }
    Ok(name)
}

fn names(input: &mut Text) -> Parsed<Vec<Name>> {
    // In `distinct a, n <= 5`, the comma ends the names.
    let listed = terminated(indexed_name, not(comparator));
    separated(1.., listed, symbol(COMMA)).context("a name").parse_next(input)
}

fn header(input: &mut Text) -> Parsed<(Header, Span)> {
    let closing = repeat(
        1..,
        preceded(
            spaces,
            alt((preceded('−', dec_int).map(|value: i64| -value), dec_int)).map(Value::from),
        ),
    );
    let until = alt((keyword("EOF").value(Header::UntilEof), closing.map(Header::Until)))
        .context("`EOF`, or the numbers of the closing line");
    let kind = alt((preceded(keyword("until"), cut_err(until)), expression.map(Header::Times)));
    let rest = terminated(kind, (opt(keyword("times")), symbol(&[":", "："]).context("`:`")));
    preceded(spaces, preceded(keyword("repeat"), cut_err(rest)).with_span()).parse_next(input)
}

fn clause(input: &mut Text) -> Parsed<Clause> {
    let row = || {
        delimited(
            symbol(OPEN).context("`(`"),
            cut_err(names),
            cut_err(symbol(CLOSE).context("`)`")),
        )
    };
    let ascending = |word, strictly| {
        preceded(keyword(word), names).map(move |names| Clause::Ascending { names, strictly })
    };
    let edges = |word, is_tree| {
        preceded(keyword(word), alt((row(), names)))
            .map(move |names| Clause::Edges { names, is_tree })
    };
    let letters = delimited(symbol(&["\"", "“"]), take_till(0.., ['"', '”']), one_of(['"', '”']));
    let alphabet = (names, keyword("in"), cut_err(letters).context("an alphabet in double quotes"));
    alt((
        preceded(
            keyword("distinct"),
            alt((row().map(Clause::DistinctRows), names.map(Clause::Distinct))),
        ),
        alt((ascending("increasing", true), ascending("sorted", false))),
        alt((edges("tree", true), edges("graph", false))),
        alphabet
            .map(|(names, (), letters): (_, _, &str)| Clause::Alphabet(names, letters.to_owned())),
        preceded(keyword("some"), chain).map(Clause::Some),
        chains.map(Clause::Each),
    ))
    .parse_next(input)
}

/// A chain, or several in brackets.
fn chains(input: &mut Text) -> Parsed<Vec<Link>> {
    let several =
        separated(1.., chains, symbol(COMMA)).map(|chains: Vec<Vec<Link>>| chains.concat());
    alt((delimited(symbol(OPEN), several, symbol(CLOSE)), chain)).parse_next(input)
}

fn chain(input: &mut Text) -> Parsed<Vec<Link>> {
    let (mut left, mut links) = (group(input)?, Vec::new());
    peek(comparator).context("a comparison").parse_next(input)?;
    while let Some((comparator, right)) = opt((comparator, cut_err(group))).parse_next(input)? {
        links.extend(
            left.iter().flat_map(|a| right.iter().map(move |b| (a.clone(), comparator, b.clone()))),
        );
        left = right;
    }
    Ok(links)
}

/// Operands that share their comparisons. A comma with a constant on either side ends the group.
fn group(input: &mut Text) -> Parsed<Vec<Operand>> {
    let mut operands = vec![operand(input)?];
    if !operands[0].term.is_constant() {
        let shared = operand.verify(|operand: &Operand| !operand.term.is_constant());
        let more: Vec<_> = repeat(0.., preceded((symbol(COMMA), not(starts_a_clause)), shared))
            .parse_next(input)?;
        operands.extend(more);
    }
    Ok(operands)
}

fn starts_a_clause(input: &mut Text) -> Parsed<()> {
    alt((
        alt((keyword("distinct"), keyword("increasing"), keyword("sorted"), keyword("some"))),
        (symbol(OPEN), group, comparator).void(),
        (name, keyword("in")).void(),
    ))
    .parse_next(input)
}

fn operand(input: &mut Text) -> Parsed<Operand> {
    let sum = (
        alt(((keyword("sum"), opt(keyword("of"))).void(), symbol(&["∑", "Σ", "\\sum"]))),
        spaces,
        peek(one_of((char::is_alphabetic, '|', '('))),
    );
    (opt(sum), expression)
        .map(|(sum, term)| Operand { is_sum: sum.is_some(), term })
        .parse_next(input)
}

fn comparator(input: &mut Text) -> Parsed<Comparator> {
    for (spellings, comparator) in COMPARATORS {
        if opt(symbol(spellings)).parse_next(input)?.is_some() {
            return Ok(comparator);
        }
    }
    fail(input)
}

fn binary(operator: Operator, left: Term, right: Term) -> Term {
    Term::Binary(operator, Box::new([left, right]))
}

fn expression(input: &mut Text) -> Parsed<Term> {
    let first = product(input)?;
    let operator =
        alt((symbol(&["+"]).value(Operator::Add), symbol(MINUS).value(Operator::Subtract)));
    let rest: Vec<_> = repeat(0.., (operator, cut_err(product))).parse_next(input)?;
    Ok(rest.into_iter().fold(first, |left, (operator, right)| binary(operator, left, right)))
}

fn product(input: &mut Text) -> Parsed<Term> {
    let first = factor(input)?;
    let operator = alt((
        symbol(TIMES).value(Operator::Multiply),
        symbol(&["/"]).value(Operator::Divide),
        symbol(&["%"]).value(Operator::Remainder),
        // As in `2n` and `n(n-1)`.
        peek(one_of((char::is_alphabetic, '('))).value(Operator::Multiply),
    ));
    let rest: Vec<_> = repeat(0.., (operator, cut_err(factor))).parse_next(input)?;
    Ok(rest.into_iter().fold(first, |left, (operator, right)| binary(operator, left, right)))
}

fn factor(input: &mut Text) -> Parsed<Term> {
    if opt(symbol(MINUS)).parse_next(input)?.is_some() {
        return Ok(binary(Operator::Subtract, Term::Number(0), factor(input)?));
    }
    let base = atom.context("a number or a name").parse_next(input)?;
    let digit =
        |character| SUPERSCRIPTS.iter().position(|&digit| digit == character).unwrap_or(0) as Value;
    let superscript = take_while(1..=3, SUPERSCRIPTS).map(|digits: &str| {
        Term::Number(digits.chars().fold(0, |number, next| number * 10 + digit(next)))
    });
    let exponent = opt(alt((preceded(symbol(&["^", "**"]), cut_err(factor)), superscript)))
        .parse_next(input)?;
    Ok(exponent.into_iter().fold(base, |base, exponent| binary(Operator::Power, base, exponent)))
}

fn atom(input: &mut Text) -> Parsed<Term> {
    let function = alt((keyword("min").value(Operator::Min), keyword("max").value(Operator::Max)));
    let call = (function, symbol(OPEN), expression, symbol(COMMA), expression, symbol(CLOSE));
    (spaces, opt(terminated('\\', peek(alt(("min(", "max(")))))).parse_next(input)?;
    // Choosing by the first character keeps nested brackets from being parsed over and over.
    match input.chars().next() {
        Some('0'..='9') => cut_err(number)
            .context("a whole number of up to 38 digits")
            .map(Term::Number)
            .parse_next(input),
        Some('|') => delimited('|', expression, symbol(&["|"]).context("`|`"))
            .map(|inner| Term::Bars(Box::new(inner)))
            .parse_next(input),
        Some('(' | '（' | '{') => {
            delimited(symbol(OPEN), expression, symbol(CLOSE).context("`)`")).parse_next(input)
        }
        _ if input.starts_with("min(") || input.starts_with("max(") => {
            cut_err(call.context("two values, as in `min(a, b)`"))
                .map(|(operator, (), a, (), b, ())| binary(operator, a, b))
                .parse_next(input)
        }
        _ => indexed_name.map(Term::Name).parse_next(input),
    }
}

/// Such as `12`, `2e5`, `2.5e3` or `200,000`.
fn number(input: &mut Text) -> Parsed<Value> {
    // Only a group that starts with 0 cannot be the start of another constraint.
    let thousands = (alt((",", " ", "\\,")), '0', take_while(2, '0'..='9'), not(digit1));
    let whole = (digit1, repeat::<_, _, (), _, _>(0.., thousands)).take();
    let exponent = preceded((one_of(['e', 'E']), opt('+')), digit1);
    let value = |(whole, decimals, exponent): (&str, Option<&str>, Option<&str>)| {
        let decimals = decimals.unwrap_or_default();
        let digits: Value = (whole.replace([',', ' ', '\\'], "") + decimals).parse().ok()?;
        let exponent =
            exponent.unwrap_or("0").parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
        digits.checked_mul(Value::checked_pow(10, exponent)?)
    };
    (whole, opt(preceded('.', digit1)), opt(exponent)).verify_map(value).parse_next(input)
}
