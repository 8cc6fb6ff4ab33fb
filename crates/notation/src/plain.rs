//! Rewrites a statement's constraint in plain form: with the layout's own names, and with no range,
//! condition or second row.

use crate::mentions::{ByValue, general_mentions};
use crate::name::{Name, Span, is_usual_index};
use crate::outline::{Outline, refuse};
use crate::subscripts::Subscripts;
use crate::syntax::{Assertion, Clause, Keyword, Link, Term, parts_of};
use crate::two_rows::{as_a_rule, refuse_lost_braces};
use bouton_format::{Comparator, FormatError, ROOT};

pub(crate) struct Rewriter<'a> {
    outline: &'a Outline,
    assertions: &'a [Assertion],
    general: Vec<ByValue<'a>>,
    pub(crate) guesses: Vec<Guess>,
}

/// A choice between two readings that leaves no trace in the plain form.
pub(crate) enum Guess {
    /// `a_k` is each element, although `k` is a value.
    EachElement(Name),
    /// In this line `i` is the position within the row, although it numbers the list at this depth.
    PositionInTheRow(Span, usize),
}

impl<'a> Rewriter<'a> {
    pub(crate) fn new(outline: &'a Outline, assertions: &'a [Assertion]) -> Self {
        let general = general_mentions(outline, assertions);
        let guessed = general.iter().filter(|it| it.may_be_one);
        let guesses = guessed.map(|it| Guess::EachElement(it.name.clone())).collect();
        Self { outline, assertions, general, guesses }
    }

    pub(crate) fn rewrite(&mut self, assertion: &Assertion) -> Result<Vec<Clause>, FormatError> {
        let Assertion { clause, ranges, conditions, span, .. } = assertion;
        let ranged = self.ranged_letters(assertion)?;
        let Clause::Compare(alternatives) = clause else {
            return self.rule(assertion, &ranged).map(|rule| vec![rule]);
        };
        // Each link of a chain has rows of its own.
        let parts = match &alternatives[..] {
            [links] => Vec::from_iter(links.iter().map(|link| vec![vec![link.clone()]])),
            _ => vec![alternatives.clone()],
        };
        let (mut chain, mut clauses) = (Vec::new(), Vec::new());
        for part in parts {
            let answer =
                self.on_the_answer(&part).filter(|_| ranges.is_empty() && conditions.is_empty());
            match answer.map_or_else(|| self.comparisons(&part, assertion, &ranged), Ok)? {
                Clause::Compare(mut ways) if ways.len() == 1 => chain.append(&mut ways[0]),
                Clause::Answer(_, other) if !other.is_constant() => {
                    let fix = "write a number or a quoted word, as in `answer != -1`";
                    return refuse(span, "the answer can be compared only with a constant", fix);
                }
                clause => clauses.push(clause),
            }
        }
        clauses.splice(..0, (!chain.is_empty()).then(|| Clause::Compare(vec![chain])));
        Ok(clauses)
    }

    fn ranged_letters(&self, assertion: &Assertion) -> Result<Vec<String>, FormatError> {
        let letters = |link: &Link| {
            let is_a_letter = |name: &&Name| {
                name.text.trim_end_matches('\'').chars().count() == 1
                    && self.outline.find(name).is_none()
            };
            Vec::from_iter(link.names().filter(is_a_letter).map(|name| name.text.clone()))
        };
        if assertion.ranges.iter().any(|link| letters(link).is_empty()) {
            let fix = "write `if` for a condition, or `;` for a constraint; a range is on a letter that is no value";
            return refuse(
                &assertion.span,
                "what is in brackets or after `for` here is not a range, such as `(1 <= i <= n)`",
                fix,
            );
        }
        Ok(assertion.ranges.iter().chain(&assertion.conditions).flat_map(letters).collect())
    }

    fn on_the_answer(&self, part: &[Vec<Link>]) -> Option<Clause> {
        let [[link]] = &Vec::from_iter(part.iter().map(|links| &links[..]))[..] else {
            return None;
        };
        let is_answer = |it: &Link| matches!(&it.left, Term::Name(name) if name.text == "answer");
        let link = link.both_ways().into_iter().find(is_answer)?;
        (!self.outline.has("answer")).then_some(Clause::Answer(link.comparator, link.right.exact()))
    }

    /// Any clause but comparisons. It is about whole lists.
    fn rule(&self, assertion: &Assertion, ranged: &[String]) -> Result<Clause, FormatError> {
        let mut subscripts = Subscripts::new(self.outline, ranged, &[]);
        let rule = match &assertion.clause {
            Clause::Some(scope, links) => {
                let links = subscripts.counted(links)?;
                Clause::Some(*scope, subscripts.links_with_positions(&links)?)
            }
            Clause::Rule(keyword, names) => {
                let names = names.iter().map(|name| self.whole(name, keyword, &mut subscripts));
                Clause::Rule(keyword.clone(), names.collect::<Result<_, _>>()?)
            }
            other => other.clone(),
        };
        let mut limits = assertion.ranges.iter().chain(&assertion.conditions);
        let is_a_declaration = matches!(rule, Clause::Rule(Keyword::Alphabet(_), _))
            && assertion.conditions.is_empty();
        if subscripts.spans_rows()
            || !subscripts.picked.is_empty()
            || !is_a_declaration && !limits.all(|it| subscripts.is_whole(it, 0))
        {
            let fix = "for some of the rows, write comparisons with `or`, or use --valid";
            return refuse(&assertion.span, "this kind of rule holds only for a whole list", fix);
        }
        Ok(rule)
    }

    /// The layout's name for all the values that this mentions.
    fn whole(
        &self,
        name: &Name,
        keyword: &Keyword,
        subscripts: &mut Subscripts,
    ) -> Result<Name, FormatError> {
        let (entry, indices) = self.outline.find(name).ok_or_else(|| self.outline.unknown(name))?;
        if !indices.iter().all(|index| is_usual_index(index) || subscripts.is_index(index)) {
            let fix = format!(
                "write `{}` alone, or compare the element, as in `a[1] = 0 or a[1] = 1`",
                entry.name.text
            );
            return refuse(&name.span, "this kind of rule holds only for a whole list", fix);
        }
        let lists = self.outline.dimensions(self.outline.format.variables[entry.variable].list);
        if !matches!(keyword, Keyword::Alphabet(_)) {
            let unbound = indices.into_iter().rev().zip(lists.into_iter().rev());
            let unbound =
                Vec::from_iter(unbound.filter(|(index, _)| subscripts.ranged.contains(index)));
            subscripts.bound.extend(unbound);
        }
        Ok(Name::new(&entry.name.text, &name.span))
    }

    /// Where a range or a condition leaves rows out, the comparisons hold or the condition does not.
    fn comparisons(
        &mut self,
        written: &[Vec<Link>],
        assertion: &Assertion,
        ranged: &[String],
    ) -> Result<Clause, FormatError> {
        written.iter().flatten().try_for_each(|link| refuse_lost_braces(link, &assertion.span))?;
        let mut subscripts = Subscripts::new(self.outline, ranged, &self.general);
        let mut resolve =
            |links: &Vec<Link>| links.iter().map(|it| subscripts.link(it, false)).collect();
        let ways = without_rows(written, &assertion.span)?;
        let ways = ways.iter().map(&mut resolve).collect::<Result<Vec<Vec<Link>>, _>>()?;
        if subscripts.spans_rows() {
            return as_a_rule(written, assertion, &subscripts);
        }
        let has_subscripts = assertion
            .names()
            .iter()
            .any(|it| self.outline.find(it).is_some_and(|it| !it.1.is_empty()));
        if !has_subscripts && subscripts.at_hand != ROOT {
            subscripts.bound.push(("i".to_owned(), subscripts.at_hand));
        }
        self.guesses.extend(keep_i_at_hand(&mut subscripts, &ways, assertion));

        let mut escapes = self.escapes(assertion, &mut subscripts)?;
        if subscripts.spans_rows() || ways.len() > 1 && !subscripts.picked.is_empty() {
            return as_a_rule(written, assertion, &subscripts);
        }
        escapes.extend(subscripts.picked.iter().map(|picked| vec![picked.negated()]));
        let all = escapes.iter().chain(&ways).map(|links| subscripts.links_with_positions(links));
        all.collect::<Result<_, _>>().map(Clause::Compare)
    }

    /// The ways in which its ranges and conditions fail to hold.
    fn escapes(
        &self,
        assertion: &Assertion,
        subscripts: &mut Subscripts,
    ) -> Result<Vec<Vec<Link>>, FormatError> {
        let (conditions, ranges): (Vec<_>, Vec<_>) =
            assertion.ranges.iter().partition(|range| is_a_condition(range));
        let mut escapes = Vec::new();
        for condition in assertion.conditions.iter().chain(conditions) {
            escapes.extend(ways_to_fail(condition, subscripts, &assertion.span)?);
        }
        for range in ranges {
            let is_unbound = |letter: &&Name| {
                subscripts.ranged.contains(&letter.text)
                    && subscripts.list_of(&letter.text).is_none()
            };
            match range.names().find(is_unbound) {
                None => escapes.extend(ways_to_fail(range, subscripts, &assertion.span)?),
                // The range is for another comparison of the line.
                Some(letter) if self.has_the_index(&assertion.span, &letter.text) => {}
                Some(letter) => return Err(self.outline.unknown(letter)),
            }
        }
        Ok(escapes)
    }

    /// Whether some name of the line has this subscript. In `1 <= a <= n <= 9`, `i` goes without saying.
    fn has_the_index(&self, line: &Span, letter: &str) -> bool {
        let assertions = || self.assertions.iter().filter(|it| it.span == *line);
        let mut indices = assertions().flat_map(Assertion::names).flat_map(Name::indices);
        indices.any(|index| index.contains(letter))
            || letter == "i" && assertions().all(|it| !it.parts().into_iter().any(Term::is_a_total))
    }
}

/// With a layout that is not pasted, `i` in `a_{i,j} <= i` is the position in the row.
fn keep_i_at_hand(
    subscripts: &mut Subscripts,
    ways: &[Vec<Link>],
    assertion: &Assertion,
) -> Option<Guess> {
    let outer = subscripts.list_of("i").filter(|&list| list != subscripts.at_hand)?;
    let is_pasted = subscripts.outline.entries.iter().any(|entry| entry.folded > 0);
    let is_plain =
        ways.len() == 1 && assertion.ranges.is_empty() && assertion.conditions.is_empty();
    let is_i = |part: &&Term| matches!(part, Term::Name(name) if name.text == "i");
    (is_plain && !is_pasted && parts_of(&ways[0]).iter().any(is_i)).then(|| {
        subscripts.bound.retain(|(letter, _)| letter != "i");
        Guess::PositionInTheRow(assertion.span.clone(), subscripts.outline.dimensions(outer).len())
    })
}

/// `(a_i > i)` is written as a range, but brings its own rows.
fn is_a_condition(range: &Link) -> bool {
    range
        .names()
        .flat_map(Name::indices)
        .any(|index| range.names().any(|letter| letter.text == index))
}

fn ways_to_fail(
    condition: &Link,
    subscripts: &mut Subscripts,
    span: &Span,
) -> Result<Vec<Vec<Link>>, FormatError> {
    if subscripts.is_whole(condition, 0) {
        return Ok(Vec::new());
    }
    let resolve = |links: &Vec<Link>| links.iter().map(|it| subscripts.link(it, false)).collect();
    without_rows(&[vec![condition.negated()]], span)?.iter().map(resolve).collect()
}

/// `(x, y) != (0, 0)` is `x != 0 or y != 0`.
fn without_rows(ways: &[Vec<Link>], span: &Span) -> Result<Vec<Vec<Link>>, FormatError> {
    let mut plain = Vec::new();
    for links in ways {
        let [
            Link {
                left: Term::Row { terms: a, .. },
                comparator,
                right: Term::Row { terms: b, .. },
            },
        ] = &links[..]
        else {
            plain.push(links.clone());
            continue;
        };
        let each = a.iter().zip(b).map(|(a, b)| Link::new(a.clone(), *comparator, b.clone()));
        let is_ordered =
            links[0].sides().iter().all(|it| matches!(it, Term::Row { is_ordered: true, .. }));
        match comparator {
            Comparator::Equal if is_ordered && a.len() == b.len() => plain.push(each.collect()),
            Comparator::Unequal if is_ordered && a.len() == b.len() => {
                plain.extend(each.map(|link| vec![link]))
            }
            _ => {
                let fix =
                    "write `graph (u, v)` for edges that differ, or compare the values one by one";
                return refuse(
                    span,
                    "only rows of one length in round brackets can be compared, with `=` or `!=`",
                    fix,
                );
            }
        }
    }
    Ok(plain)
}
