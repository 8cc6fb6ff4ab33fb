//! A word has no space at either end, nor two together, unless a sample has.

use super::meaning::{Breach, Meaning, NextRow, Progress, Rows};
use crate::constraint::{Constraint, OddSpaces, Rule, Spacing};
use crate::domains::{Conflict, Domains};
use crate::{Format, Kind, ListId, Value, VarId};

impl OddSpaces {
    const ANY: Self = Self { leading: true, trailing: true, doubled: true };

    fn with_those_of(self, word: &[Value], space: Value) -> Self {
        Self {
            leading: self.leading || word.first() == Some(&space),
            trailing: self.trailing || word.last() == Some(&space),
            doubled: self.doubled || word.windows(2).any(|pair| pair == [space; 2]),
        }
    }

    /// The text without the spaces that are not allowed.
    pub(crate) fn tidy(self, text: &[u8]) -> Vec<u8> {
        let text = if self.leading { text } else { text.trim_ascii_start() };
        let mut text = if self.trailing { text } else { text.trim_ascii_end() }.to_vec();
        text.iter_mut().filter(|it| it.is_ascii_whitespace()).for_each(|it| *it = b' ');
        text.dedup_by(|a, b| !self.doubled && [*a, *b] == [b' '; 2]);
        text
    }
}

impl Format {
    /// Holds each word to the spacing of the samples, or to that which it has in a wider format.
    pub fn limit_spaces(&mut self, wider: Option<&Self>) {
        for letters in 0..self.variables.len() {
            let variable = &self.variables[letters];
            let Kind::Letter { alphabet } = &variable.kind else { continue };
            let Some(space) = alphabet.iter().position(|&it| it == b' ') else { continue };
            let (space, list, span) = (space as Value, variable.list, variable.span.clone());
            let mut allowed = OddSpaces::default();
            for sample in self.sample_inputs() {
                let words = sample.instances(list).map(|rows| &sample.columns[letters][rows]);
                allowed = words.fold(allowed, |allowed, word| allowed.with_those_of(word, space));
            }
            let allowed = wider.map_or(allowed, |wider| wider.odd_spaces(letters));
            let rule = Rule::Spacing(Spacing { letters, space, allowed });
            self.add_constraint(Constraint { rule, list, within: self.lists[list].parent, span });
        }
    }

    /// Any are allowed while the samples are read.
    pub(crate) fn odd_spaces(&self, letters: VarId) -> OddSpaces {
        let allowed = self.constraints.iter().find_map(|constraint| match &constraint.rule {
            Rule::Spacing(spacing) if spacing.letters == letters => Some(spacing.allowed),
            _ => None,
        });
        allowed.unwrap_or(OddSpaces::ANY)
    }
}

impl Spacing {
    /// Whether a space may stand at this position, after `spaces` of them in a row.
    fn allows_a_space(&self, position: usize, length: usize, spaces: usize) -> bool {
        let OddSpaces { leading, trailing, doubled } = self.allowed;
        (position > 0 || leading)
            && (spaces == 0 || doubled)
            && (position + 1 < length || trailing && spaces < position)
    }
}

impl Meaning for Spacing {
    fn variables(&self) -> Vec<VarId> {
        vec![self.letters]
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let mut spaces = 0;
        rows.find(|row| {
            let is_a_space = rows.input.columns[self.letters][row] == self.space;
            let is_allowed = self.allows_a_space(row - rows.range.start, rows.range.len(), spaces);
            spaces = if is_a_space { spaces + 1 } else { 0 };
            is_a_space && !is_allowed
        })
    }

    fn progress<'a>(&'a self, _: &'a Format, _: &Constraint) -> Option<Box<dyn Progress + 'a>> {
        Some(Box::new(Spaced { rule: self, spaces: 0, may_be_a_space: false }))
    }
}

struct Spaced<'a> {
    rule: &'a Spacing,
    /// How many have come since the last other letter.
    spaces: usize,
    may_be_a_space: bool,
}

impl Progress for Spaced<'_> {
    /// A word that came before is spelled again with no restart, so `narrow` starts each one.
    fn restart(&mut self) {}

    fn narrow(&mut self, next: &mut NextRow, _: &mut Domains) -> Result<(), Conflict> {
        let (position, length) = (next.positions[next.list], next.lengths[next.list]);
        self.spaces = self.spaces.min(position);
        self.may_be_a_space = self.rule.allows_a_space(position, length, self.spaces);
        Ok(())
    }

    fn allows(&mut self, letters: VarId, domains: &Domains) -> bool {
        self.may_be_a_space || domains.of(letters).min != self.rule.space
    }

    fn record(&mut self, _: ListId, domains: &Domains) {
        let is_a_space = domains.of(self.rule.letters).min == self.rule.space;
        self.spaces = if is_a_space { self.spaces + 1 } else { 0 };
    }
}
