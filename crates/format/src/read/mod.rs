//! Reads a user's file by a format, case by case where the format allows.

mod lines;

use crate::constraint::{Closing, Constraint, Rule};
use crate::edit::append_cases;
use crate::error::{InvalidInput, ReadError};
use crate::expr::VarId;
use crate::input::Input;
use crate::interval::Value;
use crate::model::{Format, Item, MAX_VALUES, RepeatEnd};
use crate::number::Number;
use crate::render::write_number;
use crate::strict::Strict;
use crate::tokens::{QUOTED, Tokens};
use crate::validate::first_violation;
use crate::values::{longest_spelling, value_of, within_bounds};
use crate::variable::{Field, Kind, ListId, ROOT};
use std::io::{self, Read};

/// How many words after a closing line are searched for a number.
const WORDS_SEARCHED: usize = 1000;
/// The most numbers and letters that are held at once. Each takes 24 bytes.
const MAX_HELD: usize = 16_000_000;

/// What a valid file turned out to hold.
#[derive(Default)]
pub struct Reading {
    /// How many cases.
    pub cases: usize,
    /// The same values in the exact layout, if that was asked for.
    pub clean: String,
    /// Where the file first departs from the exact layout.
    pub inexact: Option<InvalidInput>,
    /// The line on which values go on after the closing line.
    pub unread_line: Option<usize>,
    /// Where it first has a line break for a space, or a space for a line break.
    pub misplaced_break: Option<InvalidInput>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    CleanText,
}

/// Gets each case as an input of its own, or else the whole input. It may name a broken rule.
type Visitor<'a> = &'a mut dyn FnMut(&Input) -> Result<(), &'static str>;

/// Any spacing is accepted, and so is a missing closing line.
pub fn read(
    format: &Format,
    file: impl Read,
    keep: Keep,
    visit: Visitor,
) -> Result<Reading, ReadError> {
    let closing_words = format.constraints.iter().flat_map(|constraint| match &constraint.rule {
        Rule::NotClosing(rule) => &rule.closing[..],
        _ => &[],
    });
    let mut longest_word = format.variables.iter().map(longest_spelling).max().unwrap_or(0);
    let mut signed = format.variables.iter().any(|variable| variable.range.min < 0);
    for closing in closing_words {
        match closing {
            Closing::Number(number) => signed |= *number < 0,
            Closing::Word(word) => longest_word = longest_word.max(word.len()),
        }
    }
    let mut reader = Reader {
        format,
        tokens: Tokens::new(file, signed, longest_word.min(MAX_HELD))?,
        visit,
        keep,
        input: Input::empty(format),
        lines: vec![Vec::new(); format.variables.len()],
        wanted: String::new(),
        at_line_start: true,
        lines_ended: 0,
        tokens_taken: 0,
        held: 0,
        empty_rows: 0,
        strict: Strict::default(),
        reading: Reading::default(),
    };
    if reader.tokens.has_byte_order_mark {
        reader.strict.refuse("the file must be ASCII, with no byte-order mark");
    }
    if reader.tokens.peek(0)?.is_none() && !reader.starts_with_a_blank_line(&format.layout)? {
        return Err(no_case());
    }
    reader.items(&format.layout, 0)?;
    reader.finish()
}

pub fn read_whole(format: &Format, text: &str) -> Result<Input, InvalidInput> {
    let mut whole = Input::without_cases(format);
    let mut collect = |piece: &Input| {
        append_cases(format, &mut whole, piece, 0..piece.cases(format));
        Ok(())
    };
    read(format, text.as_bytes(), Keep::Nothing, &mut collect).map_err(ReadError::into_invalid)?;
    Ok(whole)
}

impl Format {
    pub fn sample_inputs(&self) -> Vec<Input> {
        self.samples.iter().filter_map(|sample| read_whole(self, &sample.input).ok()).collect()
    }
}

fn no_case() -> ReadError {
    InvalidInput::new(1, "the input holds no case").into()
}

struct Reader<'a> {
    format: &'a Format,
    tokens: Tokens<'a>,
    visit: Visitor<'a>,
    keep: Keep,
    input: Input,
    /// The line of each value of `input`.
    lines: Vec<Vec<usize>>,
    /// The clean text since the last token.
    wanted: String,
    at_line_start: bool,
    /// How many lines of the layout have ended since the last token.
    lines_ended: usize,
    tokens_taken: usize,
    held: usize,
    empty_rows: usize,
    strict: Strict,
    reading: Reading,
}

impl Reader<'_> {
    /// A sum over the cases can be checked only on all of them.
    fn goes_case_by_case(&self) -> bool {
        self.format.cases.is_some()
            && !self.format.constraints.iter().any(Constraint::spans_the_input)
    }

    fn items(&mut self, items: &[Item], row: usize) -> Result<(), ReadError> {
        for item in items {
            match item {
                Item::Line(fields) => self.line(fields, |_| row)?,
                Item::OneOf { tag, lines } => self.one_of(*tag, lines, row)?,
                Item::Repeat { list, body, end } => self.repeat(*list, body, end, row)?,
            }
        }
        Ok(())
    }

    fn line(&mut self, fields: &[Field], row_of: impl Fn(Field) -> usize) -> Result<(), ReadError> {
        for (index, &field) in fields.iter().enumerate() {
            match field {
                Field::One(variable) => self.value(variable, index, fields.len())?,
                Field::Array(variable) => {
                    let list = self.format.variables[variable].list;
                    let count = self.count(list, row_of(field))?;
                    self.open(list, row_of(field), count);
                    (0..count).try_for_each(|index| self.value(variable, index, count))?;
                }
            }
        }
        self.end_line();
        Ok(())
    }

    fn one_of(
        &mut self,
        tag: VarId,
        lines: &[(ListId, Vec<Field>)],
        row: usize,
    ) -> Result<(), ReadError> {
        self.value(tag, 0, 1)?;
        let (format, (chosen, fields)) =
            (self.format, &lines[self.input.columns[tag][row] as usize]);
        for (list, _) in lines {
            self.open(*list, row, usize::from(list == chosen));
        }
        let own_row = self.input.row_count(*chosen) - 1;
        self.line(fields, |field| if format.holder(field) == *chosen { own_row } else { row })
    }

    fn count(&self, list: ListId, parent_row: usize) -> Result<usize, ReadError> {
        let list = &self.format.lists[list];
        let count = list
            .count
            .evaluate(&|id| Some(self.input.value_at(self.format, id, list.parent, parent_row)));
        let count = count.and_then(|count| u32::try_from(count).ok());
        Ok(count.ok_or_else(|| self.refuse("no list can have the length that this gives"))?
            as usize)
    }

    /// Starts an instance of a list, unless an earlier line of the same list has.
    fn open(&mut self, list: ListId, parent_row: usize, count: usize) {
        if self.input.ends[list].len() == parent_row {
            let end = self.input.row_count(list) + count;
            self.input.ends[list].push(end);
        }
    }

    fn repeat(
        &mut self,
        list: ListId,
        body: &[Item],
        end: &RepeatEnd,
        parent_row: usize,
    ) -> Result<(), ReadError> {
        let count = match end {
            RepeatEnd::Counted => Some(self.count(list, parent_row)?),
            _ => None,
        };
        self.open(list, parent_row, count.unwrap_or(0));
        let (is_cases, case_by_case) = (self.format.cases == Some(list), self.goes_case_by_case());
        let (first, mut done) = (self.input.rows(list, parent_row).start, 0);
        while if let Some(count) = count { done < count } else { !self.closes(body, end)? } {
            let tokens_before = self.tokens_taken;
            if is_cases && case_by_case {
                self.start_case(list);
                self.items(body, 0)?;
                self.hand_over()?;
            } else {
                if count.is_none() {
                    self.input.ends[list][parent_row] += 1;
                }
                self.items(body, first + done)?;
            }
            if self.tokens_taken == tokens_before {
                self.pass_empty_row(end)?;
            }
            done += 1;
            self.reading.cases += usize::from(is_cases);
        }
        if count.is_none() {
            if done == 0 {
                return Err(if is_cases {
                    no_case()
                } else {
                    self.refuse("the list must have a line before its end")
                });
            }
            let repeats = self.format.lists[list].count.variables()[0];
            self.input.columns[repeats].push(done as Value);
        }
        Ok(())
    }

    /// Such a row brings the end of the file no nearer.
    fn pass_empty_row(&mut self, end: &RepeatEnd) -> Result<(), ReadError> {
        self.empty_rows += 1;
        if !matches!(end, RepeatEnd::Counted) {
            Err(self.refuse("this leaves `repeat until` with no values to read, so it cannot end"))
        } else if self.empty_rows > MAX_VALUES {
            Err(self.refuse(&format!("this gives more than {MAX_VALUES} rows of no values")))
        } else {
            Ok(())
        }
    }

    fn start_case(&mut self, cases: ListId) {
        self.input.columns.iter_mut().for_each(Vec::clear);
        self.input.ends[ROOT + 1..].iter_mut().for_each(Vec::clear);
        self.lines.iter_mut().for_each(Vec::clear);
        self.held = 0;
        self.input.ends[cases].push(1);
        self.input.columns[self.format.lists[ROOT].variables[0]].push(1);
    }

    fn value(&mut self, id: VarId, index: usize, count: usize) -> Result<(), ReadError> {
        let variable = &self.format.variables[id];
        if variable.may_be_empty() && self.takes_an_empty_word(id)? {
            return Ok(());
        } else if !self.tokens.advance()? {
            return Err(self.refuse(&match self.format.cases {
                Some(_)
                    if count > 1
                        || variable.list != ROOT && Some(variable.list) != self.format.cases =>
                {
                    format!("the input ends after {index} of this case's {count} numbers")
                }
                _ => format!("the input ends where {} should be", variable.name),
            }));
        }
        let is_tidy = !self.format.has_spaces(id) || self.take_rest_of_line(id)?;
        let text = &self.tokens.current.text;
        self.hold(variable.letters().map_or(1, |_| text.len()))?;
        let value = match variable.letters() {
            Some(letters) => self.letters(letters)?,
            None => {
                value_of(variable, &self.tokens.current).map_err(|cause| self.refuse(&cause))?
            }
        };
        within_bounds(variable, value).map_err(|cause| self.refuse(&cause))?;
        self.input.columns[id].push(value);
        self.lines[id].push(self.tokens.current.line);
        if variable.is_integer() {
            self.accept(|wanted| write_number(wanted, value));
            return Ok(());
        }
        let written = String::from_utf8_lossy(&self.tokens.current.text).into_owned();
        match Number::parse(&written).filter(|_| variable.decimals > 0) {
            None => self.accept(|wanted| wanted.push_str(&written)),
            // A file may have fewer decimals than a program gets.
            Some(short) => {
                let (short, full) = (short.to_string(), variable.printed(value).to_string());
                self.accept(|wanted| wanted.push_str(&short));
                self.wanted.push_str(&full[short.len()..]);
                self.flush();
            }
        }
        if !is_tidy {
            let name = variable.name.trim_matches('|');
            self.strict.refuse(&format!("{name} has a space at an end, two together, or a tab"));
        }
        Ok(())
    }

    /// Such a file may well be valid, so this is no verdict on it.
    fn hold(&mut self, values: usize) -> io::Result<()> {
        self.held += values;
        if self.held <= MAX_HELD {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "line {}: more than {MAX_HELD} numbers and letters would have to be held at once",
            self.tokens.current.line
        )))
    }

    /// Stores the letters of the current token, and returns how many there are.
    fn letters(&mut self, letters: VarId) -> Result<Value, ReadError> {
        let (variable, word) = (&self.format.variables[letters], &self.tokens.current.text);
        let Kind::Letter { alphabet } = &variable.kind else { return Ok(0) };
        for byte in word {
            let index = alphabet.iter().position(|letter| letter == byte);
            let index = index.ok_or_else(|| {
                self.refuse(&format!(
                    "'{}' is not a letter of {}",
                    byte.escape_ascii(),
                    variable.name
                ))
            })?;
            self.input.columns[letters].push(index as Value);
        }
        self.input.ends[variable.list].push(self.input.columns[letters].len());
        Ok(word.len() as Value)
    }

    /// Adds the current token to the clean text, and compares the two.
    fn accept(&mut self, write: impl FnOnce(&mut String)) {
        let token = &self.tokens.current;
        let breaks = token.gap.iter().any(|byte| b"\r\n".contains(byte));
        if !self.at_line_start {
            self.wanted.push(' ');
        }
        if !self.wanted.is_empty()
            && breaks != self.at_line_start
            && self.reading.misplaced_break.is_none()
        {
            let cause = if breaks {
                "the layout has this value on the line before"
            } else {
                "the layout has fewer values on this line"
            };
            self.reading.misplaced_break = Some(InvalidInput::new(token.line, cause));
        }
        write(&mut self.wanted);
        self.strict.compare([&token.gap, &token.text], self.wanted.as_bytes(), None);
        (self.at_line_start, self.lines_ended) = (false, 0);
        self.tokens_taken += 1;
        self.flush();
    }

    fn end_line(&mut self) {
        self.wanted.push('\n');
        self.at_line_start = true;
        self.lines_ended += 1;
    }

    /// Moves the pending text into the clean text, if that is kept.
    fn flush(&mut self) {
        if self.keep == Keep::CleanText {
            self.reading.clean.push_str(&self.wanted);
        }
        self.wanted.clear();
    }

    fn hand_over(&mut self) -> Result<(), ReadError> {
        for constraint in &self.format.constraints {
            if let Rule::Element(element) = &constraint.rule {
                element.fill(self.format, &mut self.input);
            }
        }
        if let Some(violation) = first_violation(self.format, &self.input) {
            let line = violation.at.and_then(|(id, row)| self.lines[id].get(row).copied());
            let cause =
                format!("this breaks `{}`", &self.format.text[violation.constraint.span.clone()]);
            return Err(InvalidInput::new(line.unwrap_or(self.tokens.current.line), cause).into());
        }
        (self.visit)(&self.input).map_err(|rule| self.refuse(rule))
    }

    fn finish(mut self) -> Result<Reading, ReadError> {
        if !self.goes_case_by_case() {
            self.hand_over()?;
        }
        let closing = match self.format.layout.last() {
            Some(Item::Repeat { end: RepeatEnd::ClosingLine(closing), .. }) => Some(closing),
            _ => None,
        };
        let ending = closing
            .map_or("the last line".to_owned(), |it| format!("the closing {}", Closing::line(it)));
        let closes_with_a_word = matches!(closing.map(Vec::as_slice), Some([Closing::Word(_), ..]));
        let goes_on = self.tokens.advance()?;
        let found = match &self.tokens.final_gap {
            Some(gap) if !goes_on => [&gap[..], &[]],
            _ => [&self.tokens.current.gap[..], &self.tokens.current.text],
        };
        self.strict.compare(found, self.wanted.as_bytes(), Some(&ending));
        if goes_on && closing.is_none() {
            return Err(InvalidInput::new(
                self.tokens.current.line,
                format!("nothing may follow {ending}"),
            )
            .into());
        }
        for _ in 0..if goes_on { WORDS_SEARCHED } else { 0 } {
            if closes_with_a_word || self.tokens.current.text.iter().any(u8::is_ascii_digit) {
                self.reading.unread_line = Some(self.tokens.current.line);
            }
            if self.reading.unread_line.is_some() || !self.tokens.advance()? {
                break;
            }
        }
        self.flush();
        Ok(Reading {
            cases: self.reading.cases.max(1),
            inexact: self.strict.difference,
            ..self.reading
        })
    }

    /// An error that points at the current token.
    fn refuse(&self, cause: &str) -> ReadError {
        let token = &self.tokens.current;
        let text = String::from_utf8_lossy(&token.text[..token.text.len().min(QUOTED)]);
        let more = if token.text.len() > QUOTED { "..." } else { "" };
        let case = self
            .format
            .cases
            .map_or(String::new(), |_| format!(", case {}", self.reading.cases + 1));
        InvalidInput {
            line: token.line,
            place: format!("{case}, at {text:?}{more}"),
            cause: cause.to_owned(),
        }
        .into()
    }
}
