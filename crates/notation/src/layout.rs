//! Turns the lines of a layout into variables and lists.

use crate::arithmetic::Arithmetic;
use crate::kinds::{Declared, Kinds, is_a_word};
use crate::name::{Name, Span};
use crate::outline::{Entry, Outline, refuse};
use crate::subscripts::Subscripts;
use crate::syntax::{self, Extent, Header, LayoutLine};
use bouton_format::{
    Closing, Comparator, Comparison, Constraint, Expr, Field, Format, FormatError, Interval, Item,
    Kind, List, ListId, NotClosing, ROOT, RepeatEnd, Rule, Value, VarId,
};
use std::iter::Peekable;
use std::slice;

const MAX_DEPTH: usize = 8;

pub(crate) fn lay_out(
    text: &str,
    lines: &[LayoutLine],
    kinds: &Kinds,
) -> Result<Outline, FormatError> {
    let (constraints, entries, lasts, shifted_words, blocks) = Default::default();
    let outline =
        Outline { format: Format::free_text(), constraints, entries, lasts, shifted_words, blocks };
    let mut layout =
        OutlineBuilder { outline, text, kinds, lines: lines.iter().peekable(), line: None };
    layout.outline.format.layout = layout.block(ROOT, None)?;
    Ok(layout.outline)
}

struct OutlineBuilder<'a> {
    outline: Outline,
    text: &'a str,
    kinds: &'a Kinds,
    lines: Peekable<slice::Iter<'a, LayoutLine>>,
    /// The line of a `one of` that is being laid out.
    line: Option<ListId>,
}

impl<'a> OutlineBuilder<'a> {
    /// The next line, if it is indented further than `outer`, and as far as the `first` of its block.
    fn next_line(
        &mut self,
        outer: Option<usize>,
        first: &mut Option<usize>,
    ) -> Result<Option<&'a LayoutLine>, FormatError> {
        match self.lines.next_if(|line| Some(line.indent) > outer) {
            Some(line) if *first.get_or_insert(line.indent) != line.indent => {
                let fix = "indent the lines of one body alike, and only below a `repeat`";
                refuse(&line.span, "this line's indentation matches no line above", fix)
            }
            line => Ok(line),
        }
    }

    fn block(&mut self, list: ListId, outer: Option<usize>) -> Result<Vec<Item>, FormatError> {
        let (mut items, mut indent) = (Vec::new(), None);
        while let Some(line) = self.next_line(outer, &mut indent)? {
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
            if line.tag.as_ref().is_some_and(|tag| !tag.is_empty() || !line.cells.is_empty()) {
                let fix = "indent such lines below `repeat q: one of`, or else name the value and add a line such as `x = 1`";
                return refuse(
                    &line.span,
                    "only a line of a `one of` starts with a number or a quoted word",
                    fix,
                );
            }
            return line
                .fields()
                .map(|it| self.field(list, it))
                .collect::<Result<_, _>>()
                .map(Item::Line);
        };
        let (inner, end) = match header {
            Header::OneOf => return self.one_of(list, line, span),
            Header::Times(extent) => (self.counted_list(list, extent, span)?, RepeatEnd::Counted),
            Header::Until(closing) => {
                (self.open_list(list, span)?, RepeatEnd::ClosingLine(closing.clone()))
            }
            Header::UntilEof => (self.open_list(list, span)?, RepeatEnd::Eof),
        };
        let mut body = Vec::new();
        if skipped + 1 < line.headers.len() || !line.cells.is_empty() || line.tag.is_some() {
            body.push(self.item(inner, line, skipped + 1)?);
        }
        body.extend(self.block(inner, Some(line.indent))?);
        self.outline.blocks.extend((body.len() > 1).then_some(inner));
        if body.is_empty() {
            return refuse(
                span,
                "this repeats nothing",
                "put the body after the colon, or indent it below",
            );
        } else if matches!(end, RepeatEnd::Eof) && (list != ROOT || self.lines.peek().is_some()) {
            let fix = "make this the last, outermost part of the layout";
            return refuse(span, "nothing can be read after the end of the input", fix);
        } else if let RepeatEnd::ClosingLine(closing) = &end {
            let mut first_line = match body.iter().find(|item| !item.is_an_empty_line()) {
                Some(Item::Line(fields)) => fields.clone(),
                Some(Item::OneOf { tag, .. }) if self.starts_a_line(closing, *tag) => {
                    let fix = "give that line another start, or leave it out";
                    return refuse(
                        span,
                        "a line of the `one of` starts as the closing line does",
                        fix,
                    );
                }
                Some(Item::OneOf { tag, .. }) => vec![Field::One(*tag)],
                _ => {
                    let fix = "start the body with a line of values";
                    return refuse(span, "a closing line cannot be told from this body", fix);
                }
            };
            if first_line.iter().take(closing.len()).all(|field| matches!(field, Field::One(_))) {
                first_line.truncate(closing.len());
            }
            let rule = Rule::NotClosing(NotClosing { first_line, closing: closing.clone() });
            self.outline.format.add_constraint(Constraint::on_each_row(rule, inner, span));
        }
        Ok(Item::Repeat { list: inner, body, end })
    }

    fn starts_a_line(&self, closing: &[Closing], tag: VarId) -> bool {
        let kind = &self.outline.format.variables[tag].kind;
        matches!((closing, kind), ([Closing::Word(word)], Kind::Choice { words, .. }) if words.contains(word))
    }

    fn one_of(
        &mut self,
        list: ListId,
        header: &LayoutLine,
        span: &Span,
    ) -> Result<Item, FormatError> {
        let fix = "indent a line for each kind below it, starting with a number or a quoted word, such as `1 l r` or `\"ADD\" x`";
        let (mut lines, mut words, mut indent) = (Vec::new(), Vec::new(), None);
        while let Some(line) = self.next_line(Some(header.indent), &mut indent)? {
            match line.tag.as_ref().filter(|tag| is_a_word(tag) && line.headers.is_empty()) {
                Some(tag) if words.contains(tag) => {
                    return refuse(
                        &line.span,
                        format!("another line starts with {tag} too"),
                        "give each kind a start of its own",
                    );
                }
                Some(tag) => words.push(tag.clone()),
                None => {
                    return refuse(
                        &line.span,
                        "nothing tells this line from the others of its `one of`",
                        fix,
                    );
                }
            }
            lines.push(line);
        }
        if lines.is_empty() || !header.cells.is_empty() || header.tag.is_some() {
            return refuse(span, "the lines to choose from are not below this", fix);
        }
        let (kind, tags) =
            (Kind::Choice { words, is_tag: true }, Interval::new(0, lines.len() as Value - 1));
        let tag =
            self.outline.add_variable(&Name::new("the start of the line", span), list, kind, tags);

        // A value that each line has is one of the row, so that a rule can tie all the rows together.
        let mut shared = Vec::new();
        for field in lines[0].fields() {
            let has_it = |line: &&LayoutLine| {
                line.fields()
                    .filter(|it| it.name.text == field.name.text && it.extents.is_empty())
                    .count()
                    == 1
            };
            if lines.iter().all(has_it) {
                shared.push((&field.name.text, self.field(list, field)?));
            }
        }
        let mut laid_out = Vec::new();
        for (line, index) in lines.iter().zip(0..) {
            let (left, right) = (Expr::Variable(tag), Expr::Constant(index));
            let is_chosen =
                Expr::Holds(vec![Comparison { left, comparator: Comparator::Equal, right }]);
            let own = self.new_list(List::new(list, is_chosen, 1), span)?;
            self.line = Some(own);
            let field = |field: &syntax::Field| match shared
                .iter()
                .find(|(name, _)| **name == field.name.text)
            {
                Some(&(_, shared)) => Ok(shared),
                None => self.field(own, field),
            };
            laid_out.push((own, line.fields().map(field).collect::<Result<_, _>>()?));
        }
        self.line = None;
        Ok(Item::OneOf { tag, lines: laid_out })
    }

    fn field(&mut self, list: ListId, field: &syntax::Field) -> Result<Field, FormatError> {
        let (name, Outline { format, entries, .. }) = (&field.name, &self.outline);
        let is_in_another_line = |entry: &Entry| {
            let tag_of = |line: ListId| format.lists[line].count.variables();
            let theirs = self.outline.alternative(format.variables[entry.variable].list);
            theirs
                .zip(self.line)
                .is_some_and(|(theirs, ours)| theirs != ours && tag_of(theirs) == tag_of(ours))
        };
        if entries.iter().any(|entry| entry.name.text == name.text && !is_in_another_line(entry)) {
            let fix = "give each value a name of its own; a constraint such as `1 <= n <= 9` needs a comparison";
            return refuse(&name.span, format!("`{}` is already in the layout", name.text), fix);
        }
        let array =
            field.extents.first().map(|it| self.counted_list(list, it, &name.span)).transpose()?;
        let variable = self.value(array.unwrap_or(list), name)?;
        let (folded, is_array) = (field.folded, array.is_some());
        self.outline.entries.push(Entry { name: name.clone(), variable, folded, is_array });
        Ok(if is_array { Field::Array(variable) } else { Field::One(variable) })
    }

    fn value(&mut self, list: ListId, name: &Name) -> Result<VarId, FormatError> {
        let indices = |count: usize| Interval::new(0, count as Value - 1);
        let outline = &mut self.outline;
        Ok(match self.kinds.of(name).cloned() {
            None => outline.add_variable(name, list, Kind::Integer, Interval::ALL),
            Some(Declared::Real(decimals)) => {
                let real = outline.add_variable(name, list, Kind::Integer, Interval::ALL);
                outline.format.variables[real].decimals = decimals;
                real
            }
            Some(Declared::Choice(words)) => {
                let range = indices(words.len());
                outline.add_variable(name, list, Kind::Choice { words, is_tag: false }, range)
            }
            Some(Declared::Word(alphabet)) => {
                let kind = Kind::Word { letters: outline.format.variables.len() + 1 };
                let length = Name::new(format!("|{}|", name.text), &name.span);
                let word = outline.add_variable(&length, list, kind, Interval::ALL);
                let spelling =
                    self.new_list(List::new(list, Expr::Variable(word), 1), &name.span)?;
                let range = indices(alphabet.len());
                self.outline.add_variable(name, spelling, Kind::Letter { alphabet }, range);
                word
            }
        })
    }

    fn counted_list(
        &mut self,
        parent: ListId,
        extent: &Extent,
        span: &Span,
    ) -> Result<ListId, FormatError> {
        let last = Subscripts::length(&self.outline, &extent.last, parent)?;
        let count = Arithmetic::new(&mut self.outline, self.line, span).length(&last, parent)?;
        let count = if extent.first == 1 { count } else { count.plus(1 - extent.first) };
        let format = &self.outline.format;
        if let Some(&id) = count
            .variables()
            .iter()
            .find(|&&id| !format.is_within(parent, format.variables[id].list))
        {
            let cause = format!(
                "`{}` has many values here, so it cannot be a length",
                format.variables[id].name
            );
            return refuse(span, cause, "indent this below the `repeat` that reads it");
        } else if count.constant().is_some_and(|count| count < 1) {
            return refuse(span, "this list has no values", "give it a length of 1 or more");
        }
        let is_the_same = |&&id: &&ListId| {
            let list = &format.lists[id];
            let spells = list
                .variables
                .iter()
                .any(|&id| matches!(format.variables[id].kind, Kind::Letter { .. }));
            (&list.count, list.first) == (&count, extent.first) && !spells
        };
        let list = match format.lists[parent].children.iter().find(is_the_same) {
            Some(&list) => list,
            None => self.new_list(List::new(parent, count, extent.first), span)?,
        };
        self.outline.lasts.insert(list, last);
        Ok(list)
    }

    fn open_list(&mut self, parent: ListId, span: &Span) -> Result<ListId, FormatError> {
        let name = Name::new(self.text[span.clone()].trim_end_matches(':'), span);
        let repeats = self.outline.add_variable(
            &name,
            parent,
            Kind::Repeats,
            Interval::new(1, u32::MAX.into()),
        );
        self.new_list(List::new(parent, Expr::Variable(repeats), 1), span)
    }

    fn new_list(&mut self, list: List, span: &Span) -> Result<ListId, FormatError> {
        let format = &mut self.outline.format;
        if format.outwards(list.parent).count() > MAX_DEPTH {
            return refuse(
                span,
                format!("lists are nested more than {MAX_DEPTH} deep"),
                "check the indentation",
            );
        }
        let id = format.lists.len();
        format.lists[list.parent].children.push(id);
        format.lists.push(list);
        Ok(id)
    }
}
