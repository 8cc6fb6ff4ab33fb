//! A chain holds in each line of a `one of`, even in one that lacks a name from its middle.

use crate::interpret::MAX_COMPARISONS;
use crate::name::{Name, Span};
use crate::outline::Outline;
use crate::syntax::{Clause, LayoutLine, Link, Term};
use bouton_format::{Comparator, Number, Operator};
use std::collections::HashSet;

/// The links that say so: `l <= n` from `l <= r <= n`, if a line has `l` and no `r`.
pub(crate) fn bridges(
    outline: &Outline,
    layout: &[LayoutLine],
    clauses: &[(Clause, Span)],
) -> Vec<(Clause, Span)> {
    let names_in = |line: &LayoutLine| Vec::from_iter(line.fields().map(|it| it.name.text.clone()));
    let lines = Vec::from_iter(layout.iter().filter(|line| line.tag.is_some()).map(names_in));
    let mut names = lines.concat();
    names.sort_unstable();
    names.dedup();
    let chains = Vec::from_iter(clauses.iter().map(|(clause, span)| (steps_of(clause), span)));
    let mut known = HashSet::<_>::from_iter(chains.iter().flat_map(|(steps, _)| steps).map(key));
    let mut bridges = Vec::new();
    for line in &lines {
        let is_in_the_line = |side: &&Term| side.names().any(|it| line.contains(&it.text));
        for (steps, span) in &chains {
            let absent = names.iter().filter(|name| !line.contains(name));
            let steps = absent.fold(steps.clone(), |all, name| without(all, name, outline));
            for step in steps {
                if step.sides().iter().any(is_in_the_line) && known.insert(key(&step)) {
                    bridges.push((Clause::Compare(vec![vec![step]]), (*span).clone()));
                }
            }
        }
    }
    bridges
}

fn key(step: &Link) -> ([String; 2], Comparator) {
    let mut sides = step.sides().map(Term::to_string);
    if step.comparator == Comparator::Equal {
        sides.sort_unstable();
    }
    (sides, step.comparator)
}

/// Its links, with no left side above its right.
fn steps_of(clause: &Clause) -> Vec<Link> {
    let both_ways = clause.both_ways().filter(|_| clause.is_a_chain());
    both_ways
        .filter(|it| {
            matches!(it.comparator, Comparator::Less | Comparator::AtMost | Comparator::Equal)
        })
        .collect()
}

/// Joins each step up to this name with each step from it, and drops all that mention it.
fn without(steps: Vec<Link>, name: &str, outline: &Outline) -> Vec<Link> {
    let mentions = |term: &Term| term.names().any(|it| it.text == name);
    let (touching, others): (Vec<_>, Vec<_>) =
        steps.into_iter().partition(|step| step.sides().into_iter().any(mentions));
    let is_real = |it: &Name| it.text == name && outline.is_real(it);
    let joined = touching.iter().flat_map(|up| {
        let goes_on = |on: &&Link| {
            !mentions(&up.left)
                && !mentions(&on.right)
                && on.left.to_string() == up.right.to_string()
        };
        touching.iter().filter(goes_on).map(|on| {
            let is_stricter =
                on.comparator == Comparator::Less || up.comparator == Comparator::Equal;
            let sign = if is_stricter { on.comparator } else { up.comparator };
            let side = if up.right.names().any(is_real) { without_points } else { Term::clone };
            Link::new(side(&up.left), sign, side(&on.right))
        })
    });
    let says_something = |step: &Link| step.left.to_string() != step.right.to_string();
    others.into_iter().chain(joined.filter(says_something).take(MAX_COMPARISONS)).collect()
}

/// With each decimal as a fraction, since only a real number may be compared with a decimal.
fn without_points(term: &Term) -> Term {
    let &Term::Decimal(Number { units, decimals }) = term else { return term.map(without_points) };
    let bottom = Term::binary(Operator::Power, Term::Number(10), Term::Number(decimals.into()));
    Term::Fraction(Box::new([Term::Number(units), bottom]))
}
