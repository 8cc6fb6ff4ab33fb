//! What the other constraints say of a name, where that decides how one mention of it is read.

use crate::name::{Name, is_usual_index};
use crate::outline::Outline;
use crate::syntax::{Assertion, Clause, Keyword, Link, Term};
use bouton_format::{Comparator, Operator, ROOT, VarId};
use std::collections::{HashMap, HashSet};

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
#[derive(Clone, Copy)]
pub(crate) struct ByValue<'a> {
    pub(crate) name: &'a Name,
    variable: VarId,
    /// `a_k = 0` is less likely than `a_k <= 9` to mean each element.
    pub(crate) is_equality: bool,
    /// The value is outside the list, so it can pick one element.
    pub(crate) may_be_one: bool,
    /// Its comparison has the position `i`, and no other list for that to be in.
    gives_a_position: bool,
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
        let is_equality = link.comparator.ascends().is_none();
        let gives_a_position = !outline.has("i")
            && link.names().any(|it| it.text == "i")
            && link.names().all(|it| outline.depth(it) == 0 || it.indices() == name.indices());
        Some(ByValue { name, variable: entry.variable, is_equality, may_be_one, gives_a_position })
    };
    let sides = link.sides().into_iter().filter(|side| !side.is_a_total());
    sides.flat_map(Term::names).filter_map(mention).collect()
}

/// `a_k` is one element if `k` is a value, unless it cannot be or `a` would be left without a bound.
/// Gives the mentions that are each element.
pub(crate) fn general_mentions<'a>(
    outline: &Outline,
    assertions: &'a [Assertion],
) -> Vec<ByValue<'a>> {
    let links = assertions.iter().flat_map(Assertion::links);
    let all = Vec::from_iter(links.flat_map(|link| by_value(outline, link)));
    let spans = |is_equality: bool| {
        let doubts = all.iter().filter(|it| it.may_be_one && it.is_equality == is_equality);
        HashSet::<_>::from_iter(doubts.map(|it| &it.name.span))
    };
    let (in_equalities, in_inequalities) = (spans(true), spans(false));
    let is_a_letter =
        |it: &String| is_usual_index(it) || !outline.has(it) && it.chars().all(char::is_alphabetic);
    // Inequalities are the first to be taken for each element, and then they are bounds too.
    let lacks_a_bound = |variable: VarId, with_inequalities: bool| {
        let is_each_element = |name: &Name| {
            let is_sure = match in_inequalities.contains(&name.span) {
                true => with_inequalities,
                false => !in_equalities.contains(&name.span),
            };
            let found = outline.find(name).filter(|(entry, _)| entry.variable == variable);
            is_sure && found.is_some_and(|(_, indices)| indices.iter().all(is_a_letter))
        };
        ![false, true].into_iter().all(|above| is_bounded(assertions, is_each_element, above))
    };
    let mut known = HashMap::new();
    let is_general = |it: &&ByValue| {
        let lacks = known.entry((it.variable, it.is_equality));
        let is_needed = *lacks.or_insert_with(|| lacks_a_bound(it.variable, it.is_equality));
        is_needed || !it.may_be_one || it.gives_a_position
    };
    all.iter().filter(is_general).copied().collect()
}
