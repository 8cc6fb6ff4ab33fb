//! What the other constraints say of a name, where that decides how one mention of it is read.

use crate::name::{Name, is_usual_index};
use crate::outline::Outline;
use crate::syntax::{Assertion, Clause, Keyword, Link, Term};
use bouton_format::{Comparator, Operator, ROOT};

/// Whether some constraint bounds one of these mentions, from above or else from below.
pub(crate) fn is_bounded(
    assertions: &[Assertion],
    is_it: impl Fn(&Name) -> bool,
    above: bool,
) -> bool {
    let hides_its_size =
        |part: &&Term| matches!(part, Term::Binary(Operator::Remainder | Operator::Gcd, _));
    let bounds = |Link { left, comparator, right }: Link| {
        let has_bars = matches!(left, Term::Bars(_));
        left.names().any(&is_it)
            && !right.names().any(&is_it)
            && !left.parts().iter().any(hides_its_size)
            && (comparator == Comparator::Equal || comparator.ascends() == Some(above || has_bars))
    };
    assertions.iter().filter(|it| it.conditions.is_empty()).any(|it| match &it.clause {
        Clause::Rule(Keyword::Set(_) | Keyword::Permutation, names) => names.iter().any(&is_it),
        Clause::Rule(Keyword::Prime, names) => !above && names.iter().any(&is_it),
        Clause::Compare(ways) => {
            ways.iter().all(|way| way.iter().flat_map(Link::both_ways).any(bounds))
        }
        _ => false,
    })
}

/// A mention such as `a_k`, where `k` is a value too.
struct ByValue<'a> {
    name: &'a Name,
    /// `a_k = 0` is less likely than `a_k <= 9` to mean each element.
    is_equality: bool,
    /// The value is outside the list, so it can pick one element.
    may_be_one: bool,
}

fn by_value<'a>(outline: &Outline, link: &'a Link) -> Vec<ByValue<'a>> {
    let mention = |name: &'a Name| {
        let (entry, indices) = outline.find(name)?;
        let index = indices.iter().find(|index| is_usual_index(index) && outline.has(index))?;
        let (format, index) = (&outline.format, outline.variable(&Name::new(index, &name.span))?);
        let list = format.variables[entry.variable].list;
        let is_outside = format.is_within(format.lists[list].parent, index.list);
        let may_be_one = match outline.is_word(name) && indices.len() > entry.folded {
            true => format.is_within(list, index.list),
            false => list != ROOT && is_outside && !format.lists[list].is_alternative(),
        };
        Some(ByValue { name, is_equality: link.comparator.ascends().is_none(), may_be_one })
    };
    let sides = link.sides().into_iter().filter(|side| !side.is_a_total());
    sides.flat_map(Term::names).filter_map(mention).collect()
}

/// `a_k` is one element if `k` is a value, unless it cannot be or `a` would be left without a bound.
/// Gives the mentions that are each element, with a flag that they could have been one.
pub(crate) fn general_mentions<'a>(
    outline: &Outline,
    assertions: &'a [Assertion],
) -> Vec<(&'a Name, bool)> {
    let links = assertions.iter().flat_map(Assertion::links);
    let all = Vec::from_iter(links.flat_map(|link| by_value(outline, link)));
    let is_needed = |own: &ByValue| {
        let is_weaker = |other: &&ByValue| other.may_be_one && other.is_equality >= own.is_equality;
        let is_another_bound = |name: &Name| {
            let found = outline.find(name).zip(outline.find(own.name));
            found.is_some_and(|((entry, indices), (own, _))| {
                let is_a_letter = |it: &String| {
                    is_usual_index(it) || !outline.has(it) && it.chars().all(char::is_alphabetic)
                };
                entry.variable == own.variable && indices.iter().all(is_a_letter)
            }) && !all.iter().filter(is_weaker).any(|other| other.name.span == name.span)
        };
        ![false, true].into_iter().all(|above| is_bounded(assertions, is_another_bound, above))
    };
    let general = all.iter().filter(|it| !it.may_be_one || is_needed(it));
    general.map(|it| (it.name, it.may_be_one)).collect()
}
