//! A line of constraints.

use super::chain::{chain, comparator, counts_up_from};
use super::term::{expression, scope, starts_a_comparison, starts_a_value};
use super::{
    CLOSE, Mismatch, OPEN, Parsed, Text, comma, indexed_name, keyword, quoted, spaces, symbol,
    whole_line,
};
use crate::name::{Name, Span};
use crate::syntax::{Assertion, Clause, Keyword, Link, Term};
use bouton_format::{Comparator, FormatError, GraphKind};
use winnow::Parser;
use winnow::ascii::{dec_uint, digit1, space1};
use winnow::combinator::{
    alt, cond, cut_err, delimited, not, opt, preceded, repeat, separated, terminated,
};
use winnow::token::{any, one_of};

/// Clauses that all hold.
type Clauses = Vec<Assertion>;

fn only(clause: Clause) -> Clauses {
    vec![Assertion::new(clause, &(0..0))]
}

fn join(parts: Vec<Clauses>) -> Clauses {
    parts.concat()
}

/// The ways in which they can hold, if they are comparisons with no `or` beside an `and`.
fn alternatives(clauses: &Clauses) -> Option<Vec<Vec<Link>>> {
    let of = |assertion: &Assertion| match &assertion.clause {
        Clause::Compare(ways) if assertion.ranges.is_empty() => Some(ways.clone()),
        _ => None,
    };
    match &clauses.iter().map(of).collect::<Option<Vec<_>>>()?[..] {
        [only] => Some(only.clone()),
        each => each.iter().all(|ways| ways.len() == 1).then(|| vec![each.concat().concat()]),
    }
}

pub(crate) fn constraint_line(text: &str, span: &Span) -> Result<Vec<Assertion>, FormatError> {
    // Markdown's bullet stands outside the dollar signs, and a minus sign within them.
    let has_a_dash = text[span.clone()].starts_with("- $");
    if text[span.clone()].starts_with("- ") && !has_a_dash {
        return Err(FormatError::new(
            span.start..span.start + 1,
            "this could be a bullet or a minus sign",
            "remove the bullet, or the space after the sign",
        ));
    }
    let numbered = (digit1, one_of(['.', ')']), space1).void();
    let bullet = (cond(has_a_dash, '-'), opt(alt((symbol(&["*"]), numbered))));
    let line = delimited(
        bullet,
        separated(1.., qualified, symbol(&[",", ";"])),
        opt(symbol(&[".", ",", ";"])),
    );
    let fix =
        "a constraint is like `1 <= n, m <= 2e5`, `s in \"a-z\"`, `distinct a` or `tree (u, v)`";
    let line = join(whole_line(text, span, line, "a comparison, or the end of the line", fix)?);
    Ok(line.into_iter().map(|it| Assertion { span: span.clone(), ..it }).collect())
}

/// Clauses, with any conditions before or after them.
fn qualified(input: &mut Text) -> Parsed<Clauses> {
    let before = opt(terminated(with_no_or(clauses), symbol(&["=>"]))).parse_next(input)?;
    let mut body = clauses(input)?;
    // A comma after `if` could start another constraint as well as another condition.
    let ends = || not((comma, spaces, any)).context("`and`, or `;` before another constraint");
    let after_if =
        || preceded((opt(comma), keyword("if")), cut_err(terminated(with_no_or(either), ends())));
    let after_for = || preceded((opt(comma), keyword("for")), cut_err(with_no_or(clauses)));
    let after = opt(alt((after_if(), in_brackets(after_if())))).parse_next(input)?;
    let ranges = alt((after_for(), in_brackets(alt((after_for(), with_no_or(clauses))))));
    let ranges = repeat(..=2, ranges).map(join).parse_next(input)?;
    let conditions = join(before.into_iter().chain(after).collect());
    for assertion in &mut body {
        assertion.conditions.extend(conditions.iter().flat_map(Assertion::links).cloned());
        assertion.ranges.extend(ranges.iter().flat_map(Assertion::links).cloned());
        assertion.chains.extend(conditions.iter().flat_map(|it| it.chains.clone()));
    }
    Ok(body)
}

fn with_no_or<'a>(
    clauses: fn(&mut Text<'a>) -> Parsed<Clauses>,
) -> impl Parser<Text<'a>, Clauses, Mismatch> {
    let has_no_or = |clauses: &Clauses| alternatives(clauses).is_some_and(|ways| ways.len() == 1);
    clauses.verify(has_no_or).context("comparisons with no `or`")
}

fn in_brackets<'a, T>(
    inner: impl Parser<Text<'a>, T, Mismatch>,
) -> impl Parser<Text<'a>, T, Mismatch> {
    delimited(symbol(&["("]), inner, symbol(&[")"]))
}

fn clauses(input: &mut Text) -> Parsed<Clauses> {
    // `and` may be a name, so that reading comes first.
    let part = alt((either, preceded(keyword("and"), either)));
    let mut parts: Vec<(Clauses, Span)> =
        separated(1.., part.with_span(), comma).parse_next(input)?;
    parts[1..].iter_mut().for_each(|(part, span)| part[0].comma = Some(span.start - 1));
    Ok(parts.into_iter().flat_map(|(part, _)| part).collect())
}

fn either(input: &mut Text) -> Parsed<Clauses> {
    let all = separated(1.., clause, keyword("and")).map(join);
    let as_one = |ways: Vec<Clauses>| {
        if ways.len() == 1 {
            return Some(join(ways));
        }
        let all = ways.iter().map(alternatives).collect::<Option<Vec<_>>>()?;
        let chains = join(ways).into_iter().flat_map(|it| it.chains).collect();
        Some(vec![Assertion { chains, ..Assertion::new(Clause::Compare(all.concat()), &(0..0)) }])
    };
    separated(1.., all, keyword("or"))
        .verify_map(as_one)
        .context("only comparisons on both sides of `or`")
        .parse_next(input)
}

fn clause(input: &mut Text) -> Parsed<Clauses> {
    let some = preceded(keyword("some"), (scope(starts_a_comparison), chain));
    // What follows an `and` could be about the same row, or about every row.
    let ends = cut_err(not((keyword("and"), not(keyword("some"))))).context(
        "`;` before another constraint, or `count(… and …) >= 1` for a row that meets both",
    );
    let some = terminated(some.verify(|(_, it)| it.range.is_empty()), ends);
    let comparisons = chain.map(|chain| {
        let assertion = Assertion::new(Clause::Compare(vec![chain.links]), &(0..0));
        vec![Assertion { ranges: chain.range, chains: vec![chain.operands], ..assertion }]
    });
    alt((
        alt((rule, membership, some.map(|(scope, it)| Clause::Some(scope, it.links)))).map(only),
        delimited(symbol(OPEN), clauses, symbol(CLOSE)),
        comparisons,
    ))
    .parse_next(input)
}

fn names(input: &mut Text) -> Parsed<Vec<Name>> {
    // In `distinct a, n <= 5`, the comma ends the names.
    let name = terminated(indexed_name, not(comparator));
    separated(1.., name, (comma, not(rule))).context("a name").parse_next(input)
}

fn rule(input: &mut Text) -> Parsed<Clause> {
    let row = || delimited(symbol(OPEN).context("`(`"), names, symbol(CLOSE).context("`)`"));
    let graph = alt((
        keyword("tree").value(GraphKind::Tree),
        keyword("graph").value(GraphKind::Simple),
        keyword("connected").value(GraphKind::Connected),
        keyword("dag").value(GraphKind::Acyclic),
    ));
    let on_names = alt((
        keyword("increasing").value(Keyword::Order(Comparator::Less)),
        keyword("sorted").value(Keyword::Order(Comparator::AtMost)),
        keyword("prime").value(Keyword::Prime),
        keyword("permutation").value(Keyword::Permutation),
    ));
    let distinct = || preceded(keyword("distinct"), scope(starts_a_value));
    let decimals =
        (keyword("with"), spaces, dec_uint, alt((keyword("decimals"), keyword("decimal"))));
    let real = (keyword("real"), names, cut_err(decimals).context("such as `with 3 decimals`"));
    alt((
        (distinct().map(Keyword::DistinctRows), row()),
        (distinct().map(Keyword::Distinct), names),
        (graph.map(Keyword::Edges), alt((row(), names))),
        (on_names, names),
        real.map(|((), names, ((), (), decimals, ()))| (Keyword::Real(decimals), names)),
    ))
    .map(|(keyword, names)| Clause::Rule(keyword, names))
    .parse_next(input)
}

/// Such as `s in "a-z"`, `n in [1, 100]`, `a in {-1, 1}`, `p = 0 or 1` or `i = 1, 2, ..., n`.
fn membership(input: &mut Text) -> Parsed<Clause> {
    let member = || terminated(expression, not(comparator));
    let listed = separated(2.., member(), alt((keyword("or"), (comma, opt(keyword("or"))).void())))
        .verify(|members: &Vec<Term>| {
            members[0].is_constant() && (members.iter().all(Term::is_constant) || has_dots(members))
        });
    let equals =
        (indexed_name, symbol(&["="]), listed).verify_map(|(name, (), all)| set(&[name], all));
    if let Some(clause) = opt(equals).parse_next(input)? {
        return Ok(clause);
    }
    let names = terminated(names, keyword("in")).parse_next(input)?;
    let bracket = |closed: &'static [&'static str], open| {
        alt((symbol(closed).value(Comparator::AtMost), symbol(open).value(Comparator::Less)))
    };
    let interval =
        (bracket(&["["], &["("]), expression, comma, expression, bracket(&["]"], &[")"]));
    let members = delimited(symbol(&["{"]), separated(1.., member(), comma), symbol(&["}"]));
    let what = alt((
        quoted.map(|(letters, _)| Clause::Rule(Keyword::Alphabet(letters), names.clone())),
        interval
            .map(|(above, first, (), last, below)| between(&names, [first, last], [above, below])),
        members.verify_map(|members| set(&names, members)),
    ));
    cut_err(what).context("an alphabet in double quotes, `[1, 9]` or `{1, 2}`").parse_next(input)
}

fn has_dots(members: &[Term]) -> bool {
    members.iter().any(|member| matches!(member, Term::Dots))
}

fn set(names: &[Name], members: Vec<Term>) -> Option<Clause> {
    let [start @ .., Term::Dots, last] = &members[..] else {
        return Some(Clause::Rule(Keyword::Set(members), names.to_vec()));
    };
    let first = counts_up_from(start.iter().map(Term::integer))?;
    Some(between(names, [Term::Number(first), last.clone()], [Comparator::AtMost; 2]))
}

fn between(names: &[Name], [first, last]: [Term; 2], [above, below]: [Comparator; 2]) -> Clause {
    let links = names.iter().cloned().map(Term::Name).flat_map(|name| {
        [Link::new(first.clone(), above, name.clone()), Link::new(name, below, last.clone())]
    });
    Clause::Compare(vec![links.collect()])
}
