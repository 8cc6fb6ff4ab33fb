//! Which rows a rule ties together, and where a sum ends.

use super::{Ambiguity, Checks, for_a_validator, said_by};
use crate::name::{Name, Span};
use crate::print::deepest;
use crate::syntax::{Clause, Keyword, Known, Link, Scope, Term, parts_of};
use bouton_format::{Comparator, Kind, ListId, Operator, ROOT, VarId};

impl Checks<'_> {
    /// A rule on a list within a list may hold for each of them, or for all together.
    pub(super) fn unsaid_scope(&self, clause: &Clause, line: &Span) -> Option<Ambiguity> {
        self.widened(clause)?;
        let all = self.line_with(line, |clause| self.widened(clause).unwrap_or(clause.clone()));
        Some(self.plain_or(
            line,
            "each row or case alone",
            said_by("all the rows or cases together", &all),
        ))
    }

    /// The same with `all`, if that may be meant.
    fn widened(&self, clause: &Clause) -> Option<Clause> {
        let is_a_grid =
            |it: &Name| self.outline.variable(it).is_some_and(|it| self.is_row_of_a_grid(it.list));
        let left = |link: &Link| self.widened_total(link).unwrap_or(link.left.clone());
        match clause {
            Clause::Rule(keyword, names) => {
                let keyword = match keyword {
                    Keyword::Distinct(Scope::Unsaid) if names.len() == 1 => Keyword::Distinct,
                    Keyword::DistinctRows(Scope::Unsaid) => Keyword::DistinctRows,
                    _ => return None,
                };
                is_a_grid(&names[0]).then(|| Clause::Rule(keyword(Scope::All), names.clone()))
            }
            Clause::Some(Scope::Unsaid, links) => {
                let is_open = self.innermost(&parts_of(links)).any(|it| self.is_in_a_grid(it));
                is_open.then(|| Clause::Some(Scope::All, links.clone()))
            }
            _ => clause.both_ways().any(|link| self.widened_total(&link).is_some()).then(|| {
                clause.map_links(|it| Link::new(left(it), it.comparator, left(&it.flipped())))
            }),
        }
    }

    /// The left side with `all`, if it is a total that may be meant so.
    fn widened_total(&self, Link { left, right, .. }: &Link) -> Option<Term> {
        let parts = left.parts();
        // The sum of an array is that of one array. Other sums are often limited over all the cases.
        let is_limited = |known: &Known| {
            let entry = self.outline.find(&known.name).map(|(entry, _)| entry);
            entry.is_some_and(|it| {
                !it.is_array || self.outline.format.variables[it.variable].is_size
            })
        };
        let mut innermost = self.innermost(&parts);
        match left {
            // A bound that differs from row to row is for that row.
            _ if deepest(&parts) < deepest(&right.parts()) + 2 => None,
            Term::Sum(Scope::Unsaid, term, _, is_bare)
                if innermost.any(|it| self.is_in_a_grid(it) || is_limited(it)) =>
            {
                Some(Term::Sum(Scope::All, term.clone(), Vec::new(), *is_bare))
            }
            Term::Count(Scope::Unsaid, links) if innermost.any(|it| self.is_in_a_grid(it)) => {
                Some(Term::Count(Scope::All, links.clone()))
            }
            _ => None,
        }
    }

    /// The mentions of values in the innermost list that these terms speak of.
    fn innermost<'t>(&self, parts: &[&'t Term]) -> impl Iterator<Item = &'t Known> + use<'t> {
        let depth = deepest(parts);
        Vec::from(parts).into_iter().filter_map(move |part| match part {
            Term::Known(known) if known.depth == depth && known.element.is_empty() => Some(known),
            _ => None,
        })
    }

    fn is_in_a_grid(&self, known: &Known) -> bool {
        let variables = &self.outline.format.variables;
        self.outline.variable(&known.name).is_some_and(|own| {
            let letters = own.letters().filter(|_| known.is_letter);
            self.is_row_of_a_grid(letters.map_or(own.list, |id| variables[id].list))
        })
    }

    /// Whether nothing else stands in the rows around the list, and its length is the same in each.
    fn is_row_of_a_grid(&self, list: ListId) -> bool {
        let format = &self.outline.format;
        let row = &format.lists[format.lists[list].parent];
        let is_held_equal = |word: VarId| {
            format.variables[word].range.only_value().is_some()
                || format
                    .comparisons()
                    .any(|it| it.comparator == Comparator::Equal && it.variables().contains(&word))
        };
        format.lists[list].parent != ROOT
            && !row.is_alternative()
            && row.children == [list]
            && row.variables.iter().all(|&id| match format.variables[id].kind {
                Kind::Word { .. } => is_held_equal(id),
                ref kind => *kind == Kind::Element,
            })
    }

    /// In `sum a + k`, `sum a / n` or `sum a % 2`, the last operation may be on the total.
    pub(super) fn end_of_a_sum(&self, clause: &Clause, line: &Span) -> Option<Ambiguity> {
        let mut links = clause.both_ways();
        let (operator, _) = links.find_map(|link| on_the_total(&link))?;
        let moved = |link: &Link| {
            let mut both_ways = link.both_ways().into_iter();
            both_ways.find_map(|it| on_the_total(&it)).map_or(link.clone(), |(_, moved)| moved)
        };
        let total = match operator {
            Operator::Remainder => for_a_validator("one on the total"),
            _ => {
                said_by("one on the total", &self.line_with(line, |clause| clause.map_links(moved)))
            }
        };
        Some(self.plain_or(line, "an operation on each term", total))
    }
}

/// The last operation of a sum on the left, and the link with that operation moved to the right.
fn on_the_total(link: &Link) -> Option<(Operator, Link)> {
    let Term::Sum(scope, term, _, true) = &link.left else { return None };
    let Term::Binary(operator, both) = &**term else { return None };
    let [summed, last] = &**both;
    let inverse = match operator {
        Operator::Add => Operator::Subtract,
        Operator::Subtract => Operator::Add,
        Operator::Divide | Operator::Remainder => Operator::Multiply,
        _ => return None,
    };
    let has_a_position = last.parts().iter().any(|it| matches!(it, Term::Position(_)));
    let sum = Term::Sum(*scope, Box::new(summed.clone()), Vec::new(), false);
    let bound = Term::binary(inverse, link.right.clone(), last.clone());
    (!has_a_position && deepest(&last.parts()) < deepest(&summed.parts()))
        .then(|| (*operator, Link::new(sum, link.comparator, bound)))
}
