//! Comparisons between two rows, such as `x_i != x_j`. Each is a rule on the whole list, or is refused.

use crate::grammar::{RUNNING_INDEX, subscript};
use crate::name::{Name, Span, is_usual_index};
use crate::outline::refuse;
use crate::subscripts::Subscripts;
use crate::syntax::{Assertion, Clause, Keyword, Link, Scope, Term};
use bouton_format::{Comparator, FormatError, Value};

/// `a_i < a_i+1` has lost the braces of its subscript, and says nothing as it stands.
pub(crate) fn refuse_lost_braces(link: &Link, span: &Span) -> Result<(), FormatError> {
    let [(Some(Term::Name(a)), low), (Some(Term::Name(b)), high)] =
        link.sides().map(Term::without_offset)
    else {
        return Ok(());
    };
    if a.text == b.text && low != high && a.indices().last().is_some_and(|it| is_usual_index(it)) {
        let stem = a.stem();
        let fix = format!(
            "write `increasing {stem}` or `sorted {stem}`, or put the subscript in braces: `{stem}_{{i+1}}`"
        );
        return refuse(span, "this compares a value with itself, and not with the next", fix);
    }
    Ok(())
}

/// One name with two subscripts that differ, each a letter and what is added to it.
struct Pair {
    name: Name,
    sides: [(String, Value); 2],
    scope: Scope,
}

fn pair(sides: [&Term; 2], subscripts: &Subscripts) -> Option<Pair> {
    let [Term::Name(a), Term::Name(b)] = sides else { return None };
    let [(entry, first), (other, second)] =
        [subscripts.outline.find(a)?, subscripts.outline.find(b)?];
    let depth = subscripts.outline.depth(a);
    if entry.variable != other.variable || first.len() != second.len() || first.len() > depth {
        return None;
    }
    let letter = |text: &String| match subscript(text, a).ok()?.without_offset() {
        (Some(Term::Name(letter)), offset) if subscripts.is_index(&letter.text) => {
            Some((letter.text.clone(), offset))
        }
        _ => None,
    };
    let differing = Vec::from_iter(
        first.iter().zip(&second).skip_while(|(a, b)| a == b && subscripts.is_index(a)),
    );
    let (scope, (a_index, b_index)) = match differing[..] {
        [only] => (Scope::Each, only),
        [(row, other_row), (column, other)]
            if column != other
                && ![row, other_row].iter().any(|it| [column, other].contains(it)) =>
        {
            (Scope::All, (column, other))
        }
        _ => return None,
    };
    Some(Pair {
        name: Name::new(&entry.name.text, &a.span),
        sides: [letter(a_index)?, letter(b_index)?],
        scope,
    })
}

/// The terms that are compared, and how: one pair, or several of which one must differ.
fn compared(ways: &[Vec<Link>]) -> Option<(Vec<[&Term; 2]>, Comparator)> {
    let links = ways
        .iter()
        .map(|links| links.first().filter(|_| links.len() == 1))
        .collect::<Option<Vec<_>>>()?;
    let pairs = match links[..] {
        [Link { left: Term::Row { terms: a, .. }, right: Term::Row { terms: b, .. }, .. }] => {
            a.iter().zip(b).map(<[_; 2]>::from).collect()
        }
        _ => Vec::from_iter(links.iter().map(|link| link.sides())),
    };
    let all_differ = links.iter().all(|link| link.comparator == Comparator::Unequal);
    (pairs.len() == 1 || all_differ).then(|| (pairs, links[0].comparator))
}

fn rule(ways: &[Vec<Link>], assertion: &Assertion, subscripts: &Subscripts) -> Option<Clause> {
    let (terms, comparator) = compared(ways)?;
    let pairs =
        terms.into_iter().map(|sides| pair(sides, subscripts)).collect::<Option<Vec<_>>>()?;
    let Pair { sides: sides @ [(a, a_offset), (b, b_offset)], scope, .. } = &pairs[0];
    let is_a_letter = |term: &Term| match term {
        Term::Row { terms, .. } => {
            terms.iter().all(|it| matches!(it, Term::Name(it) if subscripts.is_index(&it.text)))
        }
        _ => matches!(term, Term::Name(name) if subscripts.is_index(&name.text)),
    };
    let (relations, limits): (Vec<&Link>, Vec<&Link>) = assertion
        .ranges
        .iter()
        .chain(&assertion.conditions)
        .partition(|it| it.sides().into_iter().all(is_a_letter));
    let reach = if a == RUNNING_INDEX { 0 } else { a_offset.checked_add(*b_offset)? };
    if pairs.iter().any(|it| it.sides != *sides)
        || !subscripts.picked.is_empty()
        || !limits.iter().all(|it| subscripts.is_whole(it, reach))
    {
        return None;
    }
    let is_before = |first: &str, second: &str| {
        let mut both_ways = relations.iter().flat_map(|link| link.both_ways());
        both_ways.any(|it| {
            it.comparator == Comparator::Less && [first, second] == it.sides().map(Term::to_string)
        })
    };
    let are_neighbours =
        a == b && a_offset.abs_diff(*b_offset) == 1 && reach.abs() <= 1 && relations.is_empty();
    let tells_apart = |relation: &&Link| {
        matches!(relation.comparator, Comparator::Less | Comparator::Greater | Comparator::Unequal)
            && (*scope == Scope::All) == matches!(relation.left, Term::Row { .. })
    };
    let are_any_two =
        a != b && (*a_offset, *b_offset) == (0, 0) && relations.iter().all(tells_apart);
    let keyword = match comparator {
        Comparator::Equal => return None,
        Comparator::Unequal if are_any_two && pairs.len() == 1 => Keyword::Distinct(*scope),
        Comparator::Unequal if are_any_two => Keyword::DistinctRows(*scope),
        Comparator::Unequal => return None,
        _ if *scope == Scope::All => return None,
        _ if are_neighbours && a_offset < b_offset || are_any_two && is_before(a, b) => {
            Keyword::Order(comparator)
        }
        _ if are_neighbours || are_any_two && is_before(b, a) => {
            Keyword::Order(comparator.flipped())
        }
        _ => return None,
    };
    Some(Clause::Rule(keyword, pairs.into_iter().map(|pair| pair.name).collect()))
}

pub(crate) fn as_a_rule(
    ways: &[Vec<Link>],
    assertion: &Assertion,
    subscripts: &Subscripts,
) -> Result<Clause, FormatError> {
    rule(ways, assertion, subscripts).ok_or_else(|| {
        let mut stems = Vec::from_iter(ways[0][0].left.names().map(Name::stem));
        stems.dedup();
        let fix = match stems[..] {
            [u, v, ..] => format!("write `graph ({u}, {v})` for edges that differ in either direction, or `distinct ({u}, {v})` for rows that differ"),
            _ => {
                let name = stems.first().unwrap_or(&"a");
                format!("if it means `sorted {name}`, `increasing {name}` or `distinct {name}`, write that")
            }
        };
        let cause = "this compares two rows in a way that the notation cannot say";
        FormatError::new(assertion.span.clone(), cause, format!("{fix}; any other such rule is for --valid"))
    })
}
