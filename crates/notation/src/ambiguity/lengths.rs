//! Whether something is a length, and whether a length may be 0.

use super::{Ambiguity, Checks, Reading, said_by};
use crate::name::{Name, Span};
use crate::syntax::{Clause, LayoutLine, Link, Term};
use crate::word_lines::is_alone_on_its_line;
use bouton_format::{Comparator, Interval, Kind, ListId, Value, VarId};

/// A bound beyond this is not on the length of a word.
const LONGEST_WORD: Value = 10_000_000;

impl Checks<'_> {
    /// `|s| = n`, where `s` has no alphabet.
    pub(crate) fn bars_on_numbers(&self) -> Vec<Ambiguity> {
        let of_link = |link: Link, line: &Span| {
            let Term::Bars(inner) = &link.left else { return None };
            let Term::Known(known) = &**inner else { return None };
            let (name, id) = (&known.name, self.outline.find(&known.name)?.0.variable);
            let number = &self.outline.format.variables[id];
            let has_bars = self.text[..name.span.start].trim_end_matches([' ', '$']).ends_with('|');
            let suits_a_word = link.comparator.ascends() != Some(true)
                || number.range.min >= 0
                || name.stem().eq_ignore_ascii_case("s");
            let is_open = has_bars
                && suits_a_word
                && number.is_integer()
                && !self.outline.format.never_has(id)
                && number.range.max <= LONGEST_WORD;
            let advice = format!("add a line with its letters, such as `{} in \"01\"`", name.text);
            let word = ("the length of a word".to_owned(), advice);
            is_open.then(|| Ambiguity {
                evidence: Some((id, Interval::new(Interval::ALL.min, -1))),
                ..Ambiguity::new(
                    &name.span,
                    [said_by("a number without its sign", &self.line(line)), word],
                )
            })
        };
        let of_clause =
            |(clause, line): &(Clause, Span)| clause.both_ways().find_map(|it| of_link(it, line));
        self.clauses.iter().filter_map(of_clause).collect()
    }

    /// `n <= 5000` with `h[n]` lets `n` be 0, only because no list is shorter than that.
    pub(crate) fn lengths_with_no_lower_bound(&mut self, written: &[Interval]) -> Vec<Ambiguity> {
        let format = &self.outline.format;
        let counts =
            |id: &VarId| format.lists.iter().any(|list| list.count.variables().contains(id));
        let mut all = Vec::new();
        for id in (0..format.variables.len()).filter(counts) {
            let variable = &format.variables[id];
            let is_a_default = |least: Value| {
                (Value::from(i64::MIN)..1).contains(&least) && written[id].min < i64::MIN.into()
            };
            if variable.kind != Kind::Integer || !is_a_default(variable.range.min) {
                continue;
            }
            let Some((mention, line)) = self.first_bound_on(id) else { continue };
            let (name, least) = (&variable.name, variable.range.min);
            let at_least =
                |least| Link::new(Term::Number(least), Comparator::AtMost, mention.clone());
            let zero = said_by(
                format!("that {name} may be {least}"),
                &self.line_and(&line, &at_least(least)),
            );
            let one =
                said_by(format!("that {name} is at least 1"), &self.line_and(&line, &at_least(1)));
            let place = mention.names().next().map_or(line.clone(), |it| it.span.clone());
            let evidence = Some((id, Interval::new(least, 0)));
            all.push(Ambiguity { evidence, ..Ambiguity::new(&place, [zero, one]) });
            self.add(&line, &at_least(least));
        }
        all
    }

    /// The bounds let a word be empty, but only `0 <= |s|` on a line of its own makes it so.
    pub(crate) fn words_that_could_be_empty(
        &mut self,
        written: &[Interval],
        layout: &[LayoutLine],
    ) -> Vec<Ambiguity> {
        let mut all = Vec::new();
        for (id, word) in self.outline.format.variables.iter().enumerate() {
            let is_open = word.letters().is_some() && word.range.min == 1 && written[id].min == 0;
            let Some((mention, line)) = self.first_bound_on(id).filter(|_| is_open) else {
                continue;
            };
            let length = Term::Bars(Box::new(mention.clone()));
            let at_least =
                |least| Link::new(Term::Number(least), Comparator::AtMost, length.clone());
            let (words, one) =
                (format!("that {mention} may be empty"), self.line_and(&line, &at_least(1)));
            let empty = match is_alone_on_its_line(self.outline, layout, id) {
                true => said_by(words, &self.line_and(&line, &at_least(0))),
                false => (words, "give it a line of its own in the layout".to_owned()),
            };
            all.push(Ambiguity::new(
                &line,
                [said_by(format!("that {mention} has a letter or more"), &one), empty],
            ));
            self.add(&line, &at_least(1));
        }
        all
    }

    /// A mention of the variable, and its line, unless it never comes. An upper bound is preferred.
    fn first_bound_on(&self, id: VarId) -> Option<(Term, Span)> {
        let is_it = |name: &Name| self.outline.find(name).is_some_and(|(it, _)| it.variable == id);
        let is_all_of_it = |term: &&Term| match term {
            Term::Known(known) => known.element.is_empty() && is_it(&known.name),
            _ => false,
        };
        let mentions = self.clauses.iter().flat_map(|(clause, line)| {
            clause.both_ways().filter_map(move |link| {
                let mention = link.left.parts().into_iter().find(is_all_of_it)?;
                let is_a_bound =
                    is_all_of_it(&&link.left) && link.comparator.ascends() == Some(true);
                Some((!is_a_bound, mention.clone(), line.clone()))
            })
        });
        let mentions = mentions.filter(|_| !self.outline.format.never_has(id));
        mentions.min_by_key(|(is_worse, ..)| *is_worse).map(|(_, mention, line)| (mention, line))
    }

    /// A rule that no first row can meet keeps its list empty, as `1 <= p <= i-1` does on `p[n-1]`.
    pub(super) fn lists_with_no_first_row(&mut self) -> Vec<Ambiguity> {
        let (format, mut all, mut empty) = (&self.outline.format, Vec::new(), Vec::new());
        let counted = (0..format.lists.len()).filter_map(|id| Some((id, self.emptiness(id)?)));
        let counted = Vec::from_iter(counted);
        let mut said = self.clauses.iter().flat_map(|(clause, _)| clause.links());
        // One list that is said to be empty may well keep another so.
        if said.any(|said| counted.iter().any(|(_, it)| it.to_string() == said.to_string())) {
            return all;
        }
        for (id, link) in counted {
            let is_shown = empty.iter().any(|&outer| format.is_within(id, outer));
            let Some(rule) = format.rule_that_empties(id).filter(|_| !is_shown) else { continue };
            let words = format!(
                "that {} is always {}, as no first row can meet this",
                link.left, link.right
            );
            let never = said_by(words, &self.line_and(&rule.span, &link));
            all.push(Ambiguity::new(&rule.span, [never, self.with_rows(id)]));
            self.add(&rule.span, &link);
            empty.push(id);
        }
        all
    }

    /// The comparison that says that the list has no rows, if values decide its length.
    fn emptiness(&self, list: ListId) -> Option<Link> {
        let (size, offset) = self.outline.lasts.get(&list)?.without_offset();
        let size = size.filter(|size| size.names().next().is_some())?;
        let value = (self.outline.format.lists[list].first - 1).saturating_sub(offset);
        Some(Link::new(size.clone(), Comparator::Equal, Term::Number(value)))
    }

    /// The reading in which such a list has rows.
    fn with_rows(&self, id: ListId) -> Reading {
        let (format, last) = (&self.outline.format, self.outline.lasts[&id].plus(1));
        let list = &format.lists[id];
        if list.position.is_none() {
            return ("that the list has values".to_owned(), "fix this line".to_owned());
        }
        let name = list.variables.first().map_or("a", |&id| &format.variables[id].name);
        let positions = format!("{}..{last}", list.first + 1);
        let advice = format!("write the list as `{name}[{positions}]` or `repeat {positions}:`");
        ("that the positions start later".to_owned(), advice)
    }
}
