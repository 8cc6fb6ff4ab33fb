//! Lines that load, but may well be meant otherwise. Each warning says how to make it go away.

use crate::name::{Span, is_usual_index};
use crate::outline::Outline;
use crate::syntax::{Assertion, Clause, LayoutLine, Link, Term};
use bouton_format::{
    Comparator, Domains, Expr, Format, FormatError, Kind, ListId, Operator, ROOT, Rule, Value,
    VarId,
};

pub(crate) fn warning(
    span: &Span,
    cause: impl Into<String>,
    fix: impl Into<String>,
) -> FormatError {
    FormatError::new(span.clone(), cause, fix).into_warning()
}

/// The usual bound that this number would be, if its exponent had been lost in pasting.
pub(crate) fn as_a_power(number: Value) -> Option<String> {
    match number {
        102..=109 => Some(format!("10^{}", number - 100)),
        1010..=1018 => Some(format!("10^{}", number - 1000)),
        230..=232 | 260 | 262..=264 => Some(format!("2^{}", number - 200)),
        _ => None,
    }
}

pub(crate) fn flattened_powers(assertion: &Assertion) -> impl Iterator<Item = FormatError> {
    assertion.parts().into_iter().filter_map(|part| {
        let Term::Flattened(number, span) = part else { return None };
        let power = as_a_power(*number)?;
        let cause =
            format!("this is read as {number}, but may be {power} with its exponent flattened");
        Some(warning(span, cause, format!("write `{power}`, or `({number})` for a true {number}")))
    })
}

/// `sum a % 2` looks as if it were the remainder of the total.
pub(crate) fn divided_sums(assertion: &Assertion) -> impl Iterator<Item = FormatError> {
    assertion.parts().into_iter().filter_map(|part| {
        let Term::Sum(_, term, _, Some(span)) = part else { return None };
        let fix = "for that put brackets around it, as in `sum (a % 2)`; a rule on the total is for --valid";
        matches!(**term, Term::Binary(Operator::Divide | Operator::Remainder, _))
            .then(|| warning(span, "this divides each term of the sum, and not the total", fix))
    })
}

/// The comparisons of a statement, each both ways round.
fn links(assertion: &Assertion) -> impl Iterator<Item = Link> {
    let ways = if let Clause::Compare(ways) = &assertion.clause { &ways[..] } else { &[] };
    ways.iter().flatten().flat_map(Link::both_ways)
}

/// `n/2 <= m` lets in `1 0`, which a statement would not. As an upper bound, rounding changes nothing.
pub(crate) fn rounded_bound(assertion: &Assertion, outline: &Outline) -> Option<FormatError> {
    let is_rounded = |link: Link| {
        link.comparator == Comparator::AtMost
            && matches!(link.left.without_offset().0, Some(Term::Binary(Operator::Divide, _)))
            && !link.left.is_constant()
            && !link.names().any(|name| outline.is_real(name))
    };
    let cause = "this division rounds down, and so allows more than an exact one would";
    let fix = "write `fraction(a, b)` for an exact one, or `⌊a/b⌋` to round down";
    links(assertion).any(is_rounded).then(|| warning(&assertion.span, cause, fix))
}

/// In `s_i != t_i`, a statement would mean letters, unless its layout numbers the words.
pub(crate) fn subscripted_words(assertion: &Assertion, outline: &Outline) -> Option<FormatError> {
    let is_such_a_word = |side: &Term| {
        let Term::Name(name) = side else { return false };
        outline.find(name).is_some_and(|(entry, indices)| {
            outline.format.variables[entry.variable].letters().is_some()
                && entry.folded == 0
                && indices.last().is_some_and(|it| is_usual_index(it) && !outline.has(it))
        })
    };
    let cause = "this compares whole words, and not their letters";
    let fix = "for words write `s != t` or `distinct s`; a rule between letters is for --valid";
    let is_doubtful = links(assertion).any(|link| link.sides().into_iter().all(is_such_a_word));
    is_doubtful.then(|| warning(&assertion.span, cause, fix))
}

pub(crate) fn doubtful_comma(comma: Span) -> FormatError {
    let cause = "the values beside this comma share both comparisons, as one chain";
    warning(
        &comma,
        cause,
        "for two constraints write `;`, and for one chain give each value a line",
    )
}

/// A sign that is read as a letter, but stands where it would separate letters or make a range.
pub(crate) fn stray_sign(written: &str, span: &Span) -> Option<FormatError> {
    let bytes = written.as_bytes();
    let separates = |three: &&[u8]| {
        b",;/|~".contains(&three[1])
            && three[0].is_ascii_alphanumeric()
            && three[2].is_ascii_alphanumeric()
    };
    let is_a_list = bytes.len() > 2 && bytes.iter().skip(1).step_by(2).all(|&it| it == b',');
    let is_a_class = matches!(bytes, [b'[', inner @ .., b']'] | [b'[', inner @ .., b']', b'+' | b'*']
        if inner.iter().any(|it| !b"()[]{}<>".contains(it)));
    let sign = match bytes.windows(3).find(separates) {
        Some(three) => char::from(three[1]),
        None if written.contains("..") => '.',
        None if is_a_list => ',',
        None if is_a_class => '[',
        None => return None,
    };
    let fix = format!(
        "write only the letters, as in \"01\" or \"a-z\"; if `{sign}` is one of them, write it once, at the end"
    );
    Some(warning(span, format!("`{sign}` is read as a letter of this alphabet"), fix))
}

/// `a_i` alone on a line, where a statement would mean an array.
pub(crate) fn lone_subscripts(layout: &[LayoutLine]) -> impl Iterator<Item = FormatError> {
    let is_subscripted = |line: &LayoutLine| {
        line.fields().all(|it| {
            it.extents.is_empty() && it.name.indices().iter().any(|it| is_usual_index(it))
        })
    };
    layout.iter().enumerate().filter_map(move |(index, line)| {
        let name = &line.fields().next().filter(|_| line.headers.is_empty() && is_subscripted(line))?.name;
        // The rows of a `repeat` may be written so, if all their lines are.
        let body = layout[..index].iter().rev().take_while(|above| above.indent >= line.indent);
        let is_in_a_repeat = layout[..index].iter().any(|above| above.indent < line.indent);
        (!is_in_a_repeat || !body.into_iter().all(is_subscripted)).then(|| {
            let (text, stem) = (&name.text, name.stem());
            let fix = format!("for a list write `{stem}[n]` or `repeat n: {stem}`, and for one value write `{stem}`");
            warning(&name.span, format!("`{text}` is read as one value"), fix)
        })
    })
}

/// Whether the list is a row of a grid, and so is seldom meant by a rule that does not say so.
fn is_row_of_a_grid(format: &Format, list: ListId) -> bool {
    let row = &format.lists[format.lists[list].parent];
    let is_held_equal = |word: VarId| {
        format.variables[word].range.only_value().is_some()
            || format.constraints.iter().any(|it| {
                matches!(&it.rule, Rule::Each(each) if each.comparator == Comparator::Equal)
                    && it.variables().contains(&word)
            })
    };
    format.lists[list].parent != ROOT
        && !row.is_alternative()
        && row.children == [list]
        && row.variables.iter().all(|&id| match format.variables[id].kind {
            Kind::Word { .. } => is_held_equal(id),
            ref kind => *kind == Kind::Element,
        })
}

pub(crate) fn rule_on_one_row(format: &Format, list: ListId, span: &Span) -> Option<FormatError> {
    let fix = "write `all` before the name for the whole grid, or `each` for each row alone";
    is_row_of_a_grid(format, list).then(|| warning(span, "this holds for each row alone", fix))
}

/// `|s| = n` where `s` is a number, and was likely meant as a word of digits.
pub(crate) fn bars_on_numbers(format: &Format) -> impl Iterator<Item = FormatError> {
    format.constraints.iter().filter_map(|constraint| {
        let Rule::Each(each) = &constraint.rule else { return None };
        let number = [&each.left, &each.right].into_iter().find_map(|side| {
            let Expr::Absolute(inner) = side else { return None };
            let Expr::Variable(id) = **inner else { return None };
            Some(&format.variables[id])
        })?;
        let name = &number.name;
        let cause = format!("`|{name}|` is read as a number without its sign, and not as a length");
        let fix = format!(
            "for a word add a line such as `{name} in \"01\"`, and for a number say it without bars"
        );
        let is_doubtful = number.range.min >= 0 || each.comparator == Comparator::Equal;
        is_doubtful.then(|| warning(&constraint.span, cause, fix))
    })
}

/// A rule that no first row can meet keeps its list empty, as `1 <= p <= i-1` does on `p[n-1]`.
pub(crate) fn empty_lists(format: &Format) -> impl Iterator<Item = FormatError> {
    let may_have_a_row = |format: &Format, list| Domains::as_stated(format).may_have_a_row(list);
    (ROOT + 1..format.lists.len()).filter_map(move |list| {
        let own = &format.lists[list];
        let is_shown_already = !may_have_a_row(format, own.parent);
        if may_have_a_row(format, list) || is_shown_already {
            return None;
        }
        let counts = Vec::from_iter(0..=format.constraints.len());
        let fine = counts.partition_point(|&it| may_have_a_row(&format.with_first_constraints(it), list));
        let blamed = &format.constraints[fine.checked_sub(1)?];
        let cause = match own.count.without_offset() {
            (&Expr::Variable(id), offset) => {
                format!("{} can never pass {}, because of this line", format.variables[id].name, -offset)
            }
            _ => "some values of the layout can never be there, because of this line".to_owned(),
        };
        let fix = match own.position {
            Some(_) => "`i` starts at 1; if the statement's starts at 2, write the list as `p[2..n]` or `repeat 2..n:`",
            None => "check it against the statement, or take those values out of the layout",
        };
        Some(warning(&blamed.span, cause, fix))
    })
}
