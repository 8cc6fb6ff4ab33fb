//! How much of a line a comparison or a condition is shared by.

use super::{Ambiguity, Checks, edited, said_by};
use crate::grammar::{after_inner_commas, related_bound};
use crate::mentions::is_bounded;
use crate::name::{Name, Span};
use crate::syntax::{Assertion, Link, Operand, Term};
use bouton_format::Comparator;

impl Checks<'_> {
    pub(super) fn shared_comparisons(
        &self,
        own: &Assertion,
        all: &[Assertion],
    ) -> Option<Ambiguity> {
        own.chains.iter().find_map(|chain| {
            let of_a_sum = self.comma_after_a_sum(chain, &own.span);
            let between = || self.comma_between_constraints(chain, &own.span, all);
            of_a_sum.or_else(between).or_else(|| self.unequal_within(chain, &own.span))
        })
    }

    /// `sum n, m <= 9`
    fn comma_after_a_sum(&self, chain: &[Operand], line: &Span) -> Option<Ambiguity> {
        let sum = chain.iter().position(|it| matches!(it.term, Term::Sum(..)))?;
        let group = chain[sum + 1..].iter().take_while(|it| it.comparator.is_none());
        let is_in_a_list = |it: &&Operand| it.term.names().any(|name| self.outline.depth(name) > 0);
        let commas = group.filter(|it| !it.term.is_a_total()).filter(is_in_a_list);
        let edits = Vec::from_iter(commas.map(|it| (it.at..it.at + 1, ", sum ".to_owned())));
        let one = said_by("a sum of only what is before the comma", &self.line(line));
        let both = said_by("a sum of each", &edited(self.text, line, edits.clone()));
        Some(Ambiguity::new(&edits.first()?.0, [one, both]))
    }

    /// `l <= r, x <= y`
    fn comma_between_constraints(
        &self,
        chain: &[Operand],
        line: &Span,
        all: &[Assertion],
    ) -> Option<Ambiguity> {
        let related = related_bound(chain);
        let could_end_here = |&index: &usize| {
            let before = chain[..index].iter().rev().find_map(|it| it.comparator);
            let after = chain[index..].iter().find_map(|it| it.comparator);
            let [before, after] = [before, after].map(|it| it.and_then(Comparator::ascends));
            let Some(ascends) = before.filter(|_| before == after) else { return true };
            match related {
                Some(second) if index < second => !are_opposite(chain, second),
                _ if chain[0].term.is_constant()
                    && chain[2..index].iter().all(|it| it.comparator.is_none()) =>
                {
                    false
                }
                // What stands before the comma is a bound, if it does not need the chain for one of its own.
                _ => chain[index - 1]
                    .term
                    .names()
                    .all(|name| is_bounded_elsewhere(name, all, ascends)),
            }
        };
        let at = chain[after_inner_commas(chain).find(could_end_here)?].at;
        let is_enclosed = ["(", "if", "=>"].iter().any(|it| self.text[line.clone()].contains(it));
        let ending = if is_enclosed { " and " } else { "; " }.to_owned();
        let one = said_by(
            "one chain, in which both sides of the comma share the comparisons",
            &self.line(line),
        );
        let two = said_by("two constraints", &edited(self.text, line, [(at..at + 1, ending)]));
        Some(Ambiguity::new(&(at..at + 1), [one, two]))
    }

    /// `1 <= u != v <= n`, or `a != b != c`
    fn unequal_within(&self, chain: &[Operand], line: &Span) -> Option<Ambiguity> {
        let show = |a: &Operand, sign: Option<Comparator>, b: &Operand| {
            Some(Link::new(a.term.clone(), sign?, b.term.clone()).to_string())
        };
        let is_unequal = |it: &Operand| it.comparator == Some(Comparator::Unequal);
        let (words, added) = (1..chain.len()).find_map(|index| match &chain[index - 1..] {
            [a, b, c, ..] if is_unequal(b) && is_unequal(c) => {
                Some(("that all of them differ", show(a, c.comparator, c)?))
            }
            [low, u, v, high, ..] if is_unequal(v) && u.comparator?.ascends().is_some() => {
                let both = [show(low, u.comparator, v)?, show(u, high.comparator, high)?];
                Some(("that both values have both bounds", both.join("; ")))
            }
            _ => None,
        })?;
        let plain = self.line(line);
        let neighbours = said_by("that only neighbours are compared", &plain);
        Some(Ambiguity::new(line, [neighbours, said_by(words, &format!("{plain}; {added}"))]))
    }

    /// `a != b, x <= 5 if t = 1`
    pub(super) fn shared_condition(&self, assertion: &Assertion) -> Option<Ambiguity> {
        let (at, line) = (assertion.comma?, &assertion.span);
        let mut names = assertion.conditions.iter().flat_map(Link::names);
        let follows = names.any(|it| self.outline.find(it).is_some() && it.span.start > at);
        let all = said_by("a condition on all that is before it", &self.line(line));
        let last = edited(self.text, line, [(at..at + 1, ";".to_owned())]);
        let last = said_by("one on only what follows the comma", &last);
        follows.then(|| Ambiguity::new(&(at..at + 1), [all, last]))
    }
}

/// As the bounds are in `-n <= x, y <= n`.
fn are_opposite(chain: &[Operand], second: usize) -> bool {
    let [a, b] = [0, second].map(|it| chain[it].term.to_string().replace(['(', ')'], ""));
    a == format!("-{b}") || b == format!("-{a}")
}

fn is_bounded_elsewhere(own: &Name, assertions: &[Assertion], above: bool) -> bool {
    let is_another = |it: &Name| it.span != own.span && it.general().text == own.general().text;
    is_bounded(assertions, is_another, above)
}
