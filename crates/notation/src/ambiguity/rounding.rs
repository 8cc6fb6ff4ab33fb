//! A division that does not say how it rounds has one reading only if rounding changes nothing.

use super::{Ambiguity, Checks, said_by};
use crate::name::Span;
use crate::syntax::{Clause, Header, LayoutLine, Link, Term, parts_of};
use bouton_format::{Comparator, Operator, Value};

/// The most choices of remainders that are tried, to see that a division leaves none.
const MAX_TRIES: Value = 10_000;

impl Checks<'_> {
    pub(super) fn rounded_division(&self, clause: &Clause, line: &Span) -> Option<Ambiguity> {
        let is_a_root = |part: &&Term| match part {
            Term::Binary(Operator::Power, both) => {
                both[1].is_constant() && self.first_rounding(&both[1]).is_some()
            }
            _ => false,
        };
        let second = if parts_of(clause.links()).iter().any(is_a_root) {
            ("a root".into(), "raise both sides to a power, as in `m^2 <= n`".into())
        } else if clause.links().into_iter().any(|link| self.rounding_matters(link)) {
            said_by("an exact division", &self.line_with(line, |clause| clause.map_links(exact)))
        } else {
            return None;
        };
        Some(self.plain_or(line, "a division that is rounded down", second))
    }

    pub(super) fn rounded_lengths(&self, layout: &[LayoutLine]) -> Vec<Ambiguity> {
        let of_line = |line: &LayoutLine| {
            let repeats = line.headers.iter().filter_map(|(header, _)| match header {
                Header::Times(extent) => Some(extent),
                _ => None,
            });
            let extents = repeats.chain(line.fields().flat_map(|field| &field.extents));
            let [top, bottom] = extents.filter_map(|it| self.first_rounding(&it.last)).next()?;
            let whole = Term::binary(Operator::Remainder, top.clone(), bottom.clone());
            let down = said_by("a length that is rounded down", &line.to_string());
            let exact =
                ("that nothing is left over".to_owned(), format!("add the line `{whole} = 0`"));
            Some(Ambiguity::new(&line.span, [down, exact]))
        };
        layout.iter().filter_map(of_line).collect()
    }

    fn rounding_matters(&self, link: &Link) -> bool {
        let is_counted = |side: &Term| match side {
            Term::Count(_, links) => links.iter().any(|it| self.rounding_matters(it)),
            _ => false,
        };
        // An integer is at most a number just if it is at most that number rounded down.
        let is_harmless = |link: &Link| {
            matches!(link.comparator, Comparator::AtMost | Comparator::Greater)
                && self.is_integer(&link.left)
                && self.rounds_only_at_the_end(&link.right)
        };
        link.sides().into_iter().any(is_counted)
            || link.sides().iter().any(|side| self.first_rounding(side).is_some())
                && !link.both_ways().iter().any(is_harmless)
    }

    /// The operands of a division that may round, where a fraction could stand instead.
    fn first_rounding<'t>(&self, term: &'t Term) -> Option<&'t [Term; 2]> {
        match term {
            Term::Binary(Operator::Remainder | Operator::Gcd, _) => None,
            Term::Binary(Operator::Divide, both) if !self.always_divides(both) => Some(both),
            Term::Binary(Operator::Power, both) => self.first_rounding(&both[0]),
            Term::Binary(_, both) | Term::Fraction(both) | Term::Floor(both) => {
                both.iter().find_map(|operand| self.first_rounding(operand))
            }
            Term::Bars(inner) | Term::Sum(_, inner, ..) => self.first_rounding(inner),
            _ => None,
        }
    }

    fn is_integer(&self, term: &Term) -> bool {
        let has_a_fraction = |part: &&Term| matches!(part, Term::Fraction(_) | Term::Decimal(_));
        // Such as `2.5 * 10^5`.
        let is_scaled = term.is_constant() && matches!(term, Term::Binary(Operator::Multiply, _));
        self.first_rounding(term).is_none()
            && (is_scaled
                || matches!(term, Term::Count(..))
                || !term.parts().iter().any(has_a_fraction))
    }

    /// Whether its value is the exact one, rounded down once.
    fn rounds_only_at_the_end(&self, term: &Term) -> bool {
        let in_order = |a, b| self.rounds_only_at_the_end(a) && self.is_integer(b);
        let Term::Binary(operator, both) = term else { return self.is_integer(term) };
        let [a, b] = &**both;
        match operator {
            Operator::Divide | Operator::Subtract => in_order(a, b),
            Operator::Add => in_order(a, b) || in_order(b, a),
            Operator::Min | Operator::Max => both.iter().all(|it| self.rounds_only_at_the_end(it)),
            _ => self.is_integer(term),
        }
    }

    /// As `n * (n - 1) / 2` does, or `n / 2` beside `n % 2 = 0`.
    fn always_divides(&self, [top, bottom]: &[Term; 2]) -> bool {
        if self.remainder(&top.to_string(), bottom) == Some(0) {
            return true;
        }
        let Some(divisor @ 1..) = polynomial(bottom, &|_| None) else { return false };
        let mut names = Vec::from_iter(
            top.parts().into_iter().filter(|it| is_a_value(it)).map(Term::to_string),
        );
        names.sort_unstable();
        names.dedup();
        let known = Vec::from_iter(names.iter().map(|name| self.remainder(name, bottom)));
        let divides = |choice: Value| {
            let value_of = |name: &str| {
                let place = names.iter().position(|it| it == name)?;
                known[place].or(Some(choice / divisor.pow(place as u32) % divisor))
            };
            polynomial(top, &value_of).is_some_and(|value| value % divisor == 0)
        };
        let tries = divisor.checked_pow(names.len() as u32).filter(|&tries| tries <= MAX_TRIES);
        tries.is_some_and(|tries| (0..tries).all(divides))
    }

    /// What a line such as `n % 2 = 1` says is left of this term.
    fn remainder(&self, of: &str, divisor: &Term) -> Option<Value> {
        let sure = self.clauses.iter().filter(|(clause, _)| clause.is_a_chain());
        sure.flat_map(|(clause, _)| clause.both_ways()).find_map(|link| {
            let Term::Binary(Operator::Remainder, both) = &link.left else { return None };
            let is_it = both[0].to_string() == of && both[1].to_string() == divisor.to_string();
            link.right.integer().filter(|_| is_it && link.comparator == Comparator::Equal)
        })
    }
}

fn exact(link: &Link) -> Link {
    link.map(|side| match side {
        Term::Count(scope, links) => Term::Count(*scope, links.iter().map(exact).collect()),
        _ => side.exact(),
    })
}

fn is_a_value(term: &Term) -> bool {
    matches!(term, Term::Name(_) | Term::Known(_) | Term::Position(_) | Term::Bars(_))
}

/// Its value, if it is a polynomial, whose remainder depends only on those of its values.
fn polynomial(term: &Term, value_of: &dyn Fn(&str) -> Option<Value>) -> Option<Value> {
    match term {
        Term::Binary(
            operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
            both,
        ) => operator.apply(polynomial(&both[0], value_of)?, polynomial(&both[1], value_of)?),
        Term::Binary(Operator::Power, both) => {
            Operator::Power.apply(polynomial(&both[0], value_of)?, both[1].integer()?)
        }
        _ if is_a_value(term) => value_of(&term.to_string()),
        _ => term.integer(),
    }
}
