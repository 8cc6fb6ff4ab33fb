//! A chain holds in each line of a `one of`, even in one that lacks a name from its middle.

use super::MAX_COMPARISONS;
use super::syntax::{Clause, LayoutLine, Link, Span, Term};
use crate::harness::format::Comparator;
use std::collections::HashSet;

/// A link whose left side is the lower, and the line that it comes from.
type Step = (Link, Span);

/// The links that say so: `l <= n` from `l <= r <= n`, if a line has `l` and no `r`.
pub(super) fn bridges(layout: &[LayoutLine], clauses: &[(Clause, Span)]) -> Vec<(Clause, Span)> {
    let names_in = |line: &LayoutLine| Vec::from_iter(line.fields().map(|it| it.name.text.clone()));
    let lines = Vec::from_iter(layout.iter().filter(|line| line.tag.is_some()).map(names_in));
    let mut names = lines.concat();
    names.sort_unstable();
    names.dedup();
    let steps = Vec::from_iter(clauses.iter().flat_map(steps_of));
    let (mut known, mut bridges) = (HashSet::<_>::from_iter(steps.iter().map(key)), Vec::new());
    for line in &lines {
        let absent = Vec::from_iter(names.iter().filter(|name| !line.contains(name)));
        for step in absent.iter().fold(steps.clone(), |steps, name| without(steps, name)) {
            let is_in_the_line = |side: &&Term| side.names().any(|it| line.contains(&it.text));
            if step.0.sides().iter().any(is_in_the_line) && known.insert(key(&step)) {
                bridges.push((Clause::Compare(vec![vec![step.0]]), step.1));
            }
        }
    }
    bridges
}

fn key((link, _): &Step) -> ([String; 2], bool) {
    (link.sides().map(Term::to_string), link.comparator == Comparator::Less)
}

fn steps_of((clause, span): &(Clause, Span)) -> Vec<Step> {
    let links = match clause {
        Clause::Compare(ways) if ways.len() == 1 => &ways[0][..],
        _ => &[],
    };
    let both_ways = links.iter().flat_map(|link| [link.clone(), link.flipped()]);
    let step = |link: Link| match link.comparator {
        Comparator::Less | Comparator::AtMost => Some(link),
        Comparator::Equal => Some(Link { comparator: Comparator::AtMost, ..link }),
        _ => None,
    };
    both_ways.filter_map(step).map(|link| (link, span.clone())).collect()
}

/// Joins each step up to this name with each step from it, and drops all that mention it.
fn without(steps: Vec<Step>, name: &str) -> Vec<Step> {
    let mentions = |term: &Term| term.names().any(|it| it.text == name);
    let (touching, others): (Vec<_>, Vec<_>) =
        steps.into_iter().partition(|(link, _)| link.sides().into_iter().any(mentions));
    let joined = touching.iter().flat_map(|(up, span)| {
        let goes_on = |(on, _): &&Step| {
            !mentions(&up.left)
                && !mentions(&on.right)
                && on.left.to_string() == up.right.to_string()
        };
        touching.iter().filter(goes_on).map(|(on, _)| {
            let sign =
                if up.comparator == Comparator::Less { up.comparator } else { on.comparator };
            (Link::new(up.left.clone(), sign, on.right.clone()), span.clone())
        })
    });
    let says_something = |(link, _): &Step| link.left.to_string() != link.right.to_string();
    others.into_iter().chain(joined.filter(says_something).take(MAX_COMPARISONS)).collect()
}
