//! A format that has its layout, and the names by which the constraints will speak of it.

use crate::name::{Name, Span};
use crate::syntax::{Scope, Term};
use bouton_format::{
    Constraint, Format, FormatError, Interval, Kind, ListId, ROOT, VarId, Variable,
};
use std::collections::HashMap;

pub(crate) struct Outline {
    pub(crate) format: Format,
    /// Those that are resolved so far. They join the format one by one, so that one can be blamed.
    pub(crate) constraints: Vec<Constraint>,
    /// A name has several if it stands in several lines of a `one of`.
    pub(crate) entries: Vec<Entry>,
    /// The last index of each list, as it is written.
    pub(crate) lasts: HashMap<ListId, Term>,
    /// The words whose letters the statement does not count from 1.
    pub(crate) shifted_words: Vec<String>,
    /// The `repeat`s of which a row has several lines, and so is a case rather than an element.
    pub(crate) blocks: Vec<ListId>,
}

pub(crate) struct Entry {
    pub(crate) name: Name,
    pub(crate) variable: VarId,
    /// How many subscripts it had in a pasted layout, apart from one for its letters.
    pub(crate) folded: usize,
    pub(crate) is_array: bool,
}

impl Outline {
    pub(crate) fn add_variable(
        &mut self,
        name: &Name,
        list: ListId,
        kind: Kind,
        stated: Interval,
    ) -> VarId {
        let id = self.format.variables.len();
        match kind {
            Kind::Position => self.format.lists[list].position = Some(id),
            _ => self.format.lists[list].variables.push(id),
        }
        self.format.variables.push(Variable {
            name: name.text.clone(),
            label: None,
            span: name.span.clone(),
            list,
            kind,
            decimals: 0,
            members: Vec::new(),
            stated,
            range: stated,
            is_size: false,
            is_linked: false,
        });
        id
    }

    pub(crate) fn has(&self, text: &str) -> bool {
        self.entries.iter().any(|entry| entry.name.text == text)
    }

    /// What the name mentions, and the subscripts that it adds.
    pub(crate) fn find(&self, mention: &Name) -> Option<(&Entry, Vec<String>)> {
        let (name, indices) = mention.among(self.entries.iter().map(|entry| &entry.name))?;
        Some((self.entries.iter().find(|entry| entry.name.text == name.text)?, indices))
    }

    pub(crate) fn variable(&self, mention: &Name) -> Option<&Variable> {
        self.find(mention).map(|(entry, _)| &self.format.variables[entry.variable])
    }

    pub(crate) fn is_real(&self, mention: &Name) -> bool {
        self.variable(mention).is_some_and(|it| it.decimals > 0)
    }

    pub(crate) fn is_word(&self, mention: &Name) -> bool {
        self.variable(mention).is_some_and(|it| it.letters().is_some())
    }

    /// How many lists are around its values.
    pub(crate) fn depth(&self, mention: &Name) -> usize {
        self.variable(mention).map_or(0, |it| self.dimensions(it.list).len())
    }

    pub(crate) fn unknown(&self, name: &Name) -> FormatError {
        let mut known = Vec::new();
        for text in self.entries.iter().map(|entry| &*entry.name.text) {
            known.extend((!known.contains(&text)).then_some(text));
        }
        let fix = match known.iter().find(|known| known.eq_ignore_ascii_case(name.stem())) {
            Some(known) => format!("the layout has `{known}`, and names are case-sensitive"),
            None if known.is_empty() => "a length must be read before its list".to_owned(),
            None => format!("the layout so far has {}", known.join(", ")),
        };
        FormatError::new(name.span.clone(), format!("unknown name `{}`", name.text), fix)
    }

    /// The lists that have an index, from the outermost down to this one.
    pub(crate) fn dimensions(&self, list: ListId) -> Vec<ListId> {
        let indexed =
            self.format.path(list, ROOT).filter(|&it| !self.format.lists[it].is_alternative());
        Vec::from_iter(indexed).into_iter().rev().collect()
    }

    /// The line of a `one of` that holds this list, if any does.
    pub(crate) fn alternative(&self, list: ListId) -> Option<ListId> {
        self.format.outwards(list).find(|&it| self.format.lists[it].is_alternative())
    }

    /// The list of which one row holds all the rows that a rule on this list ties together.
    pub(crate) fn around(&self, list: ListId) -> ListId {
        let own = &self.format.lists[list];
        if own.is_alternative() { self.around(own.parent) } else { own.parent }
    }

    /// As [`Self::around`], but one list further out for a rule that says `all`.
    pub(crate) fn around_in_scope(&self, list: ListId, scope: Scope) -> ListId {
        let around = self.around(list);
        if scope == Scope::All { self.around(around) } else { around }
    }
}

pub(crate) fn refuse<T>(
    span: &Span,
    cause: impl Into<String>,
    fix: impl Into<String>,
) -> Result<T, FormatError> {
    Err(FormatError::new(span.clone(), cause, fix))
}
