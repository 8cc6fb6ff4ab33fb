//! The parts of a file in which line breaks matter: closing lines, empty words and words with spaces.

use super::{MAX_HELD, Reader};
use crate::constraint::{Closing, OddSpaces};
use crate::expr::VarId;
use crate::model::{Item, RepeatEnd};
use crate::variable::Field;
use std::io;

/// The first field that is sure to be there, if these items are.
fn first_value(items: &[Item]) -> Option<Field> {
    items.iter().find_map(|item| match item {
        Item::Line(fields) => fields.iter().copied().find(|field| matches!(field, Field::One(_))),
        Item::OneOf { tag, .. } => Some(Field::One(*tag)),
        Item::Repeat { body, .. } => first_value(body),
    })
}

impl Reader<'_> {
    /// The line on which the layout has its next value.
    fn line_at_hand(&self) -> usize {
        self.tokens.current.line + self.lines_ended
    }

    /// Whether the line at hand is blank, and is an empty word with which these items start.
    pub(super) fn starts_with_a_blank_line(&mut self, items: &[Item]) -> io::Result<bool> {
        let may_be_empty = |field: Field| self.format.variables[field.variable()].may_be_empty();
        Ok(first_value(items).is_some_and(may_be_empty)
            && self.tokens.next_line()? > self.line_at_hand())
    }

    /// Takes a blank line as the word. The last line of a file may lack its line break.
    pub(super) fn takes_an_empty_word(&mut self, word: VarId) -> io::Result<bool> {
        let (line, variables) = (self.line_at_hand(), &self.format.variables);
        let last_blank = self.tokens.next_line()? - usize::from(self.tokens.peek(0)?.is_some());
        let Some(letters) = variables[word].letters().filter(|_| line <= last_blank) else {
            return Ok(false);
        };
        self.hold(1)?;
        self.input.ends[variables[letters].list].push(self.input.columns[letters].len());
        self.input.columns[word].push(0);
        self.lines[word].push(line);
        self.tokens_taken += 1;
        Ok(true)
    }

    /// Makes the current token the rest of its line, with no space where the variable may have none.
    /// Gives whether the line was so already.
    pub(super) fn take_rest_of_line(&mut self, id: VarId) -> io::Result<bool> {
        let letters = self.format.variables[id].letters();
        let allowed = letters.map_or(OddSpaces::default(), |it| self.format.odd_spaces(it));
        let starts_the_file = self.at_line_start && self.tokens_taken == 0;
        self.tokens.take_rest_of_line(starts_the_file, MAX_HELD)?;
        let tidy = allowed.tidy(&self.tokens.current.text);
        Ok(std::mem::replace(&mut self.tokens.current.text, tidy) == self.tokens.current.text)
    }

    /// Takes the closing line, if it comes next.
    pub(super) fn closes(&mut self, body: &[Item], end: &RepeatEnd) -> io::Result<bool> {
        if self.starts_with_a_blank_line(body)? {
            return Ok(false);
        }
        let at_end = self.tokens.peek(0)?.is_none();
        let RepeatEnd::ClosingLine(closing) = end else { return Ok(at_end) };
        if at_end {
            let gap = self.tokens.final_gap.as_deref().unwrap_or_default();
            self.strict.compare([gap, &[]], self.wanted.as_bytes(), None);
            let line = Closing::line(closing);
            self.strict.refuse(&format!("the input must end with a line that holds {line}"));
            self.wanted.push_str(&line);
            self.flush();
        } else if self.comes_next(closing, body)? {
            for word in closing {
                self.tokens.advance()?;
                self.accept(|wanted| wanted.push_str(&word.to_string()));
            }
        } else {
            return Ok(false);
        }
        self.end_line();
        Ok(true)
    }

    /// Whether the closing line comes next. If the body starts with a line that is one value, such as
    /// a word with spaces, the whole line must match.
    fn comes_next(&mut self, closing: &[Closing], body: &[Item]) -> io::Result<bool> {
        let first_line = body.iter().find(|item| !item.is_an_empty_line());
        let is_one_value =
            matches!(first_line, Some(Item::Line(it)) if self.format.fills_its_line(it[0]));
        let line = self.tokens.next_line()?;
        for (offset, word) in closing.iter().enumerate() {
            let is_it = self.tokens.peek(offset)?.is_some_and(|token| {
                (!is_one_value || token.line == line)
                    && match word {
                        Closing::Number(number) => token.number == Ok(*number),
                        Closing::Word(word) => token.text == word.as_bytes(),
                    }
            });
            if !is_it {
                return Ok(false);
            }
        }
        Ok(!is_one_value || self.tokens.peek(closing.len())?.is_none_or(|next| next.line > line))
    }
}
