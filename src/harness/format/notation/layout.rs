//! Turns the lines of a layout into variables and lists.

use super::resolve::{add_variable, constant, expression, find};
use super::syntax::{Header, LayoutLine, Name, Span, Term};
use crate::harness::format::error::FormatError;
use crate::harness::format::expr::{Expr, VarId};
use crate::harness::format::interval::{Interval, Value};
use crate::harness::format::model::{
    Constraint, End, Field, Format, Item, Kind, List, ListId, ROOT, Rule,
};
use std::collections::HashMap;
use std::iter::Peekable;
use std::slice;

const MAX_DEPTH: usize = 8;

/// `alphabets` has an entry for each name that is a word.
pub(super) fn lay_out(
    text: &str,
    lines: &[LayoutLine],
    alphabets: &HashMap<String, Vec<u8>>,
) -> Result<Format, FormatError> {
    let format = Format { text: text.to_owned(), ..Format::free_text() };
    let mut layout = Outline { format, alphabets, lines: lines.iter().peekable() };
    let items = layout.block(ROOT, None)?;
    Ok(Format { layout: items, ..layout.format })
}

struct Outline<'a> {
    format: Format,
    alphabets: &'a HashMap<String, Vec<u8>>,
    lines: Peekable<slice::Iter<'a, LayoutLine>>,
}

impl Outline<'_> {
    /// The lines that are indented further than `outer`.
    fn block(&mut self, list: ListId, outer: Option<usize>) -> Result<Vec<Item>, FormatError> {
        let (mut items, mut indent) = (Vec::new(), None);
        while let Some(line) = self.lines.next_if(|line| Some(line.indent) > outer) {
            if *indent.get_or_insert(line.indent) != line.indent {
                let fix = "indent the lines of one body alike, and only below a `repeat`";
                return Err(FormatError::new(
                    line.span.clone(),
                    "this line's indentation matches no line above",
                    fix,
                ));
            }
            items.push(self.item(list, line, 0)?);
        }
        Ok(items)
    }

    /// The part of a line that follows its first `skipped` headers.
    fn item(
        &mut self,
        list: ListId,
        line: &LayoutLine,
        skipped: usize,
    ) -> Result<Item, FormatError> {
        let Some((header, span)) = line.headers.get(skipped) else {
            let fields =
                line.fields.iter().map(|(name, length)| self.field(list, name, length.as_ref()));
            return fields.collect::<Result<_, _>>().map(Item::Line);
        };
        let (inner, end) = match header {
            Header::Times(count) => (self.counted_list(list, count, span)?, End::Counted),
            Header::Until(closing) => {
                (self.open_list(list, span)?, End::ClosingLine(closing.clone()))
            }
            Header::UntilEof => (self.open_list(list, span)?, End::Eof),
        };
        let mut body = Vec::new();
        if skipped + 1 < line.headers.len() || !line.fields.is_empty() {
            body.push(self.item(inner, line, skipped + 1)?);
        }
        body.extend(self.block(inner, Some(line.indent))?);
        let refuse = |cause, fix| Err(FormatError::new(span.clone(), cause, fix));
        match (&end, body.first()) {
            (_, None) => {
                return refuse(
                    "this repeats nothing",
                    "put the body after the colon, or indent it below",
                );
            }
            (End::Eof, _) if list != ROOT || self.lines.peek().is_some() => {
                return refuse(
                    "nothing can be read after the end of the input",
                    "make this the last, outermost part of the layout",
                );
            }
            (End::ClosingLine(closing), Some(Item::Line(first_line))) => {
                let rule =
                    Rule::NotClosing { first_line: first_line.clone(), closing: closing.clone() };
                self.format.constraints.push(Constraint { rule, list: inner, span: span.clone() });
            }
            (End::ClosingLine(_), _) => {
                return refuse(
                    "a closing line cannot be told from this body",
                    "start the body with a line of values",
                );
            }
            _ => {}
        }
        Ok(Item::Repeat { list: inner, body, end })
    }

    fn field(
        &mut self,
        list: ListId,
        name: &Name,
        length: Option<&Term>,
    ) -> Result<Field, FormatError> {
        if find(&self.format, &name.text).is_some() {
            let fix = "give each value a name of its own; a constraint such as `1 <= n <= 9` needs a comparison";
            return Err(FormatError::new(
                name.span.clone(),
                format!("`{}` is already in the layout", name.text),
                fix,
            ));
        }
        Ok(match length {
            None => Field::One(self.value(list, name)?),
            Some(length) => {
                let array = self.counted_list(list, length, &name.span)?;
                Field::Array(self.value(array, name)?)
            }
        })
    }

    fn value(&mut self, list: ListId, name: &Name) -> Result<VarId, FormatError> {
        let Name { text, span } = name;
        let stem = text.split('_').next().unwrap_or(text);
        let Some(alphabet) = self.alphabets.get(text).or(self.alphabets.get(stem)) else {
            return Ok(add_variable(
                &mut self.format,
                text,
                span,
                list,
                Kind::Integer,
                Interval::ALL,
            ));
        };
        let letters = self.format.variables.len() + 1;
        let word = add_variable(
            &mut self.format,
            &format!("|{text}|"),
            span,
            list,
            Kind::Word { letters },
            Interval::at_least(1),
        );
        let spelling = self.new_list(list, Expr::Variable(word), span)?;
        let (kind, indices) = (
            Kind::Letter { alphabet: alphabet.clone() },
            Interval::new(0, alphabet.len() as Value - 1),
        );
        add_variable(&mut self.format, text, span, spelling, kind, indices);
        Ok(word)
    }

    fn counted_list(
        &mut self,
        parent: ListId,
        count: &Term,
        span: &Span,
    ) -> Result<ListId, FormatError> {
        let count = expression(&mut self.format, count, parent, span)?;
        let format = &self.format;
        if let Some(&id) = count
            .variables()
            .iter()
            .find(|&&id| !format.is_within(parent, format.variables[id].list))
        {
            let cause = format!(
                "`{}` has many values here, so it cannot be a length",
                format.variables[id].name
            );
            return Err(FormatError::new(
                span.clone(),
                cause,
                "indent this below the `repeat` that reads it",
            ));
        }
        if constant(&count).is_some_and(|count| count < 1) {
            return Err(FormatError::new(
                span.clone(),
                "this list has no values",
                "give it a length of 1 or more",
            ));
        }
        let spells = |list: &List| {
            list.variables
                .iter()
                .any(|&id| matches!(format.variables[id].kind, Kind::Letter { .. }))
        };
        let same = format.lists[parent]
            .children
            .iter()
            .find(|&&id| format.lists[id].count == count && !spells(&format.lists[id]));
        match same {
            Some(&list) => Ok(list),
            None => self.new_list(parent, count, span),
        }
    }

    fn open_list(&mut self, parent: ListId, span: &Span) -> Result<ListId, FormatError> {
        let name = &self.format.text[span.start..span.end].trim_end_matches([':', '：']).to_owned();
        let repeats = add_variable(
            &mut self.format,
            name,
            span,
            parent,
            Kind::Repeats,
            Interval::new(1, u32::MAX.into()),
        );
        self.new_list(parent, Expr::Variable(repeats), span)
    }

    fn new_list(
        &mut self,
        parent: ListId,
        count: Expr,
        span: &Span,
    ) -> Result<ListId, FormatError> {
        if self.format.outwards(parent).count() > MAX_DEPTH {
            let cause = format!("lists are nested more than {MAX_DEPTH} deep");
            return Err(FormatError::new(span.clone(), cause, "check the indentation"));
        }
        let list = self.format.lists.len();
        self.format.lists.push(List {
            parent,
            count,
            variables: Vec::new(),
            position: None,
            children: Vec::new(),
        });
        self.format.lists[parent].children.push(list);
        Ok(list)
    }
}
