//! Arithmetic.

use super::chain::{links, run_of};
use super::{
    CLOSE, Mismatch, OPEN, Parsed, Text, comma, dots, indexed_name, is_space, keyword, quoted,
    spaces, symbol,
};
use crate::name::{Name, Span, bracket_length};
use crate::spellings::as_a_power;
use crate::syntax::{Link, Scope, Term};
use bouton_format::{Comparator, Number, Operator, Value};
use winnow::Parser;
use winnow::ascii::{digit1, space0, space1};
use winnow::combinator::{
    alt, cut_err, delimited, eof, not, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::token::{one_of, take_while};

/// One side of a comparison.
pub(super) fn operand(input: &mut Text) -> Parsed<Term> {
    let count = (keyword("count"), symbol(OPEN), scope(starts_a_comparison), links, symbol(CLOSE));
    alt((count.map(|((), (), scope, links, ())| Term::Count(scope, links)), sum, expression))
        .parse_next(input)
}

/// `all` or `each`, unless it is itself the name.
pub(super) fn scope<'a>(
    next: fn(&mut Text<'a>) -> Parsed<()>,
) -> impl Parser<Text<'a>, Scope, Mismatch> {
    let word = alt((keyword("all").value(Scope::All), keyword("each").value(Scope::Each)));
    opt(terminated(word, (space1, peek(next)))).map(|said| said.unwrap_or(Scope::Unsaid))
}

pub(super) fn starts_a_comparison(input: &mut Text) -> Parsed<()> {
    let constant = alt((one_of(('0'..='9', '"', '⌊', '⌈')).void(), ('-', not(space1)).void()));
    alt((starts_a_value, preceded(spaces, constant))).parse_next(input)
}

pub(super) fn starts_a_value(input: &mut Text) -> Parsed<()> {
    (spaces, one_of((char::is_alphabetic, '|', '(', '{'))).void().parse_next(input)
}

/// After limits, as in mathematics, a `+` is no part of the sum.
fn sum(input: &mut Text) -> Parsed<Term> {
    let sign = || symbol(&["∑", "Σ"]);
    let limited = preceded(sign(), (limits, summand(product)))
        .map(|(limits, (term, bare))| Term::Sum(Scope::Each, term, limits, bare));
    let start = alt(((keyword("sum"), opt(keyword("of"))).void(), sign()));
    let plain = (start, scope(starts_a_value), peek(starts_a_value), summand(expression))
        .map(|((), scope, (), (term, bare))| Term::Sum(scope, term, Vec::new(), bare));
    alt((limited, plain)).parse_next(input)
}

/// With a flag that no brackets are around all of it.
fn summand<'a>(
    term: fn(&mut Text<'a>) -> Parsed<Term>,
) -> impl Parser<Text<'a>, (Box<Term>, bool), Mismatch> {
    preceded(spaces, term.with_taken())
        .map(|(term, text)| (Box::new(term), bracket_length(text) != Some(text.len())))
}

/// Such as `_{i=1}^n`, `_{1 <= i <= n}` or `_i`.
fn limits(input: &mut Text) -> Parsed<Vec<Link>> {
    let any = argument.map(|index| vec![Link::new(Term::Dots, Comparator::Unequal, index)]);
    let below = preceded('_', alt((delimited('{', links, symbol(&["}"])), any)));
    let (below, above) = (below, opt(preceded(symbol(&["^"]), argument))).parse_next(input)?;
    Ok(match (&below[..], above) {
        ([Link { left: index, comparator: Comparator::Equal, right: first }], Some(last)) => vec![
            Link::new(first.clone(), Comparator::AtMost, index.clone()),
            Link::new(index.clone(), Comparator::AtMost, last),
        ],
        _ => below,
    })
}

/// What LaTeX takes as one argument.
fn argument(input: &mut Text) -> Parsed<Term> {
    let digit = one_of('0'..='9').map(|it: char| Term::Number(it as Value - '0' as Value));
    let letter = one_of(char::is_alphabetic).with_span();
    let letter = letter.map(|(it, span): (char, _)| Term::Name(Name::new(it, &span)));
    preceded(spaces, alt((delimited('{', expression, symbol(&["}"])), digit, letter)))
        .parse_next(input)
}

pub(super) fn expression(input: &mut Text) -> Parsed<Term> {
    let (value, shift) =
        (terms, opt(preceded(symbol(&["<<"]), cut_err(terms)))).parse_next(input)?;
    let power = shift.map(|bits| Term::binary(Operator::Power, Term::Number(2), bits));
    Ok(match (value, power) {
        (value, None) => value,
        (Term::Number(1), Some(power)) => power,
        (value, Some(power)) => Term::binary(Operator::Multiply, value, power),
    })
}

fn terms(input: &mut Text) -> Parsed<Term> {
    let first = product(input)?;
    let operator =
        alt((symbol(&["+"]).value(Operator::Add), symbol(&["-"]).value(Operator::Subtract)));
    let rest: Vec<_> = repeat(0.., (operator, cut_err(product))).parse_next(input)?;
    let added = rest.iter().map(|(operator, term)| (*operator == Operator::Add).then_some(term));
    let all: Option<Vec<&Term>> = [Some(&first)].into_iter().chain(added).collect();
    Ok(match all.and_then(|all| run_of(&all)) {
        Some(run) => Term::Sum(Scope::Each, Box::new(run.any), run.range, false),
        None => rest
            .into_iter()
            .fold(first, |left, (operator, right)| Term::binary(operator, left, right)),
    })
}

fn product(input: &mut Text) -> Parsed<Term> {
    let first = factor(input)?;
    let operator = alt((
        symbol(&["*"]).value(Operator::Multiply),
        symbol(&["/"]).value(Operator::Divide),
        symbol(&["%"]).value(Operator::Remainder),
    ));
    // As in `2n` and `n(n-1)`. A bracket may also start a range, such as `(1 <= i <= n)`.
    let is_next_to_it = alt((one_of(char::is_alphabetic).void(), (space0, '(').void()));
    let unwritten = preceded(peek(is_next_to_it), factor).map(|right| (Operator::Multiply, right));
    let rest: Vec<_> =
        repeat(0.., alt(((operator, cut_err(factor)), unwritten))).parse_next(input)?;
    Ok(rest.into_iter().fold(first, |left, (operator, right)| Term::binary(operator, left, right)))
}

fn factor(input: &mut Text) -> Parsed<Term> {
    if opt(symbol(&["-"])).parse_next(input)?.is_some() {
        return factor.map(Term::negated).parse_next(input);
    }
    let base = atom.context("a number or a name").parse_next(input)?;
    let exponent = opt(preceded(symbol(&["^", "**"]), cut_err(factor))).parse_next(input)?;
    Ok(exponent
        .into_iter()
        .fold(base, |base, exponent| Term::binary(Operator::Power, base, exponent)))
}

fn atom(input: &mut Text) -> Parsed<Term> {
    spaces(input)?;
    // Choosing by the first character keeps nested brackets from being parsed over and over.
    match input.chars().next() {
        Some('0'..='9') => cut_err(number).context("a number of up to 38 digits").parse_next(input),
        Some('.') => dots.value(Term::Dots).parse_next(input),
        Some('"') => quoted.map(|(text, span)| Term::Quoted(text, span)).parse_next(input),
        Some('|') => delimited('|', expression, symbol(&["|"]).context("`|`"))
            .map(|inner| Term::Bars(Box::new(inner)))
            .parse_next(input),
        Some(opening @ ('(' | '{')) => in_brackets
            .map(|terms| match &terms[..] {
                [Term::Flattened(value, _)] => Term::Number(*value),
                [only] => only.clone(),
                _ => Term::Row { terms, is_ordered: opening == '(' },
            })
            .parse_next(input),
        Some(opening @ ('⌊' | '⌈')) => {
            let inner = delimited(opening, expression, symbol(&["⌋", "⌉"]));
            cut_err(inner.verify_map(|inner| floor_or_ceiling(inner, opening == '⌈')))
                .context("a division to round")
                .parse_next(input)
        }
        Some('\\') => preceded("\\frac", cut_err((argument, argument)))
            .map(|(top, bottom)| Term::Fraction(Box::new([top, bottom])))
            .parse_next(input),
        _ => alt((call, indexed_name.map(Term::Name))).parse_next(input),
    }
}

fn in_brackets(input: &mut Text) -> Parsed<Vec<Term>> {
    delimited(symbol(OPEN), separated(1.., expression, comma), symbol(CLOSE).context("`)`"))
        .parse_next(input)
}

fn call(input: &mut Text) -> Parsed<Term> {
    let apply = |(function, terms): (&str, Vec<Term>)| {
        let operator = match (function, &terms[..]) {
            ("abs", [only]) => return Some(Term::Bars(Box::new(only.clone()))),
            ("floor" | "ceil", [only]) => {
                return floor_or_ceiling(only.clone(), function == "ceil");
            }
            ("fraction", [_, _, ..]) => {
                return terms.into_iter().reduce(|a, b| Term::Fraction(Box::new([a, b])));
            }
            ("min", [_, _, ..]) => Operator::Min,
            ("max", [_, _, ..]) => Operator::Max,
            ("gcd", [_, _, ..]) => Operator::Gcd,
            _ => return None,
        };
        terms.into_iter().reduce(|a, b| Term::binary(operator, a, b))
    };
    let function = alt(("min", "max", "gcd", "fraction", "abs", "floor", "ceil"));
    (function, in_brackets).verify_map(apply).parse_next(input)
}

/// A division that is rounded, as in `⌊a/b⌋` or `ceil(a/b)`.
fn floor_or_ceiling(division: Term, is_up: bool) -> Option<Term> {
    let divides =
        |part: &&Term| matches!(part, Term::Binary(Operator::Divide, _) | Term::Fraction(_));
    let [top, bottom] = match division {
        Term::Binary(Operator::Divide, both) | Term::Fraction(both) => *both,
        _ if division.parts().iter().any(divides) => [division.exact(), Term::Number(1)],
        _ => return None,
    };
    Some(match is_up {
        true => Term::Floor(Box::new([top.negated(), bottom])).negated(),
        false => Term::Floor(Box::new([top, bottom])),
    })
}

/// Such as `12`, `2e5`, `0.25` or `200,000`.
fn number(input: &mut Text) -> Parsed<Term> {
    let group = || terminated(take_while(3, '0'..='9'), not(digit1));
    // After a comma, other digits may start another constraint, unless nothing else follows.
    let ends_the_line =
        (repeat::<_, _, (), _, _>(1.., (',', group())), opt((spaces, '.')), spaces, eof);
    let thousands = alt((
        (take_while(1.., is_space), group()).void(),
        (',', peek('0'), group()).void(),
        (peek(ends_the_line), ',', group()).void(),
    ));
    let whole = (digit1, repeat::<_, _, (), _, _>(0.., thousands)).take();
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let written = (whole, opt(preceded('.', digit1)), opt(exponent)).take().with_span();
    written.verify_map(|(text, span)| literal(text, span)).parse_next(input)
}

fn literal(text: &str, span: Span) -> Option<Term> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let Number { units, decimals } =
        Number::parse(&digits.replace(|it| it == ',' || is_space(it), ""))?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub_unsigned(decimals)?;
    let power = Value::checked_pow(10, shift.unsigned_abs())?;
    Some(match shift {
        ..0 => Term::Decimal(Number { units, decimals: shift.unsigned_abs() }),
        0 if text == units.to_string() && as_a_power(units).is_some() => {
            Term::Flattened(units, span)
        }
        _ => Term::Number(units.checked_mul(power)?),
    })
}
