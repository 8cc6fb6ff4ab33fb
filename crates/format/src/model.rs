//! A format, as the rest of the harness sees it.
//!
//! Everything is an integer in a list. An array and a `repeat` are both lists, and those of one
//! length in one place are the same list, which is how their elements come to be compared. A word
//! is its length and a list of letters. A `repeat until` has a count that is not printed. A real
//! number counts units of its last decimal. Each line of a `one of` is a list that has one row if
//! its tag is chosen, and otherwise none.

use crate::answer::AnswerRule;
use crate::constraint::{Closing, Constraint, Rule};
use crate::expr::{Comparison, Expr, VarId};
use crate::interval::Value;
use crate::sample::Sample;
use crate::variable::{Field, Kind, ListId, ROOT, Variable};
use std::iter::successors;

/// The most numbers and letters in an input that is built.
pub const MAX_VALUES: usize = 2_500_000;

/// No value is farther from 0, so any `i64` or `u64` is allowed.
pub(crate) const LARGEST: Value = u64::MAX as Value;

/// The layout of an input, and the constraints on its values.
#[derive(Clone, Debug)]
pub struct Format {
    pub variables: Vec<Variable>,
    pub lists: Vec<List>,
    pub layout: Vec<Item>,
    pub constraints: Vec<Constraint>,
    /// The list whose rows can be joined and split as cases: any of them make a valid input, in any
    /// order. They need not be independent, so only an oracle answers them one by one.
    pub cases: Option<ListId>,
    pub samples: Vec<Sample>,
    /// What the right output must meet for an input to count.
    pub answer_rules: Vec<AnswerRule>,
    /// The notation, without the sample.
    pub text: String,
    /// The same as it was read, in plain notation, without the samples.
    pub plain: String,
}

#[derive(Clone, Debug)]
pub struct List {
    /// There is one instance of this list for each row of its parent.
    pub parent: ListId,
    pub count: Expr,
    /// The index of its first row.
    pub first: Value,
    /// The stored variables of a row, in the order in which they are chosen.
    pub variables: Vec<VarId>,
    pub position: Option<VarId>,
    pub children: Vec<ListId>,
    /// The constraints that speak of it, or of a list within it.
    pub(crate) constraints: Vec<usize>,
}

impl List {
    pub fn new(parent: ListId, count: Expr, first: Value) -> Self {
        let (variables, children, constraints) = Default::default();
        Self { parent, count, first, variables, position: None, children, constraints }
    }

    /// The index of its last row.
    pub fn last(&self) -> Expr {
        self.count.plus(self.first - 1)
    }

    /// Whether it is a line of a `one of`.
    pub fn is_alternative(&self) -> bool {
        matches!(self.count, Expr::Holds(_))
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Line(Vec<Field>),
    Repeat {
        list: ListId,
        body: Vec<Item>,
        end: RepeatEnd,
    },
    /// For each word of the tag, the line that follows it and the list of that line's own values.
    OneOf {
        tag: VarId,
        lines: Vec<(ListId, Vec<Field>)>,
    },
}

impl Item {
    pub fn is_an_empty_line(&self) -> bool {
        matches!(self, Self::Line(fields) if fields.is_empty())
    }
}

#[derive(Clone, Debug)]
pub enum RepeatEnd {
    Counted,
    ClosingLine(Vec<Closing>),
    Eof,
}

impl Format {
    /// With no layout yet, and so for a problem whose inputs nothing describes.
    pub fn free_text() -> Self {
        Self {
            variables: Vec::new(),
            lists: vec![List::new(ROOT, Expr::Constant(1), 1)],
            layout: Vec::new(),
            constraints: Vec::new(),
            cases: None,
            samples: Vec::new(),
            answer_rules: Vec::new(),
            text: String::new(),
            plain: String::new(),
        }
    }

    /// Whether it has no layout.
    pub fn is_free_text(&self) -> bool {
        self.layout.is_empty()
    }

    /// The statement's samples.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The notation, without the sample.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether an input counts only if its answer meets a constraint.
    pub fn constrains_the_answer(&self) -> bool {
        !self.answer_rules.is_empty()
    }

    /// The first constraint that the right output is not known to meet.
    pub fn unmet_answer_rule(&self, output: Option<&str>) -> Option<&str> {
        let is_met = |rule: &AnswerRule| output.is_some_and(|output| rule.holds(output));
        let unmet = self.answer_rules.iter().find(|rule| !is_met(rule))?;
        Some(&self.text[unmet.span.clone()])
    }

    /// The constraints that are one comparison, which holds in each row.
    pub fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.constraints.iter().filter_map(|constraint| match &constraint.rule {
            Rule::Each(comparison) => Some(comparison),
            _ => None,
        })
    }

    pub fn add_constraint(&mut self, constraint: Constraint) {
        for list in Vec::from_iter(self.outwards(constraint.list)) {
            self.lists[list].constraints.push(self.constraints.len());
        }
        self.constraints.push(constraint);
    }

    pub fn with_first_constraints(&self, count: usize) -> Self {
        let mut format = Self { constraints: self.constraints[..count].to_vec(), ..self.clone() };
        format.lists.iter_mut().for_each(|list| list.constraints.retain(|&index| index < count));
        format
    }

    /// `list`, its parent, and so on up to the root.
    pub fn outwards(&self, list: ListId) -> impl Iterator<Item = ListId> {
        successors(Some(list), |&list| (list != ROOT).then(|| self.lists[list].parent))
    }

    pub fn is_within(&self, list: ListId, outer: ListId) -> bool {
        self.outwards(list).any(|other| other == outer)
    }

    /// `list`, its parent, and so on, stopping before `outer`.
    pub fn path(&self, list: ListId, outer: ListId) -> impl Iterator<Item = ListId> {
        self.outwards(list).take_while(move |&list| list != outer)
    }

    /// Whether the instances of `list` that lie under one row of `outer` must be of one length.
    pub(crate) fn has_one_length(&self, list: ListId, outer: ListId) -> bool {
        let is_outside = |&id: &VarId| self.is_within(outer, self.variables[id].list);
        self.lists[list].parent == outer
            || self.lists[list].count.variables().iter().all(is_outside)
    }

    /// The list that has a row for each time that the field is printed.
    pub(crate) fn holder(&self, field: Field) -> ListId {
        let list = self.variables[field.variable()].list;
        if let Field::One(_) = field { list } else { self.lists[list].parent }
    }

    /// Whether it is a word, or one of a set, that may hold a space. It is then last on its line.
    pub fn has_spaces(&self, id: VarId) -> bool {
        match &self.variables[id].kind {
            Kind::Word { letters } => self.has_spaces(*letters),
            Kind::Letter { alphabet } => alphabet.contains(&b' '),
            Kind::Choice { words, .. } => words.iter().any(|word| word.contains(' ')),
            _ => false,
        }
    }

    /// Whether a line that starts with this field is one value, however many words it has.
    pub(crate) fn fills_its_line(&self, field: Field) -> bool {
        self.has_spaces(field.variable()) || self.variables[field.variable()].may_be_empty()
    }

    /// The variable that counts the cases.
    pub fn case_count(&self) -> Option<VarId> {
        self.cases.map(|_| self.lists[ROOT].variables[0])
    }

    pub fn max_cases(&self) -> usize {
        self.case_count()
            .map_or(1, |count| self.variables[count].range.max.try_into().unwrap_or(usize::MAX))
    }

    /// Whether nothing limits the number of cases.
    pub fn is_open_ended(&self) -> bool {
        self.case_count().is_some_and(|count| self.variables[count].kind == Kind::Repeats)
    }

    /// The variables that decide a length.
    pub fn sizes(&self) -> impl Iterator<Item = VarId> {
        (0..self.variables.len()).filter(|&id| self.variables[id].is_size)
    }

    /// The variables that decide how long one case is.
    pub fn case_sizes(&self) -> impl Iterator<Item = VarId> {
        self.sizes().filter(|&id| Some(id) != self.case_count())
    }

    /// Whether one case can be longer than another.
    pub fn has_case_sizes(&self) -> bool {
        self.case_sizes().next().is_some()
    }

    /// The stored variables that decide no length.
    pub fn contents(&self) -> impl Iterator<Item = VarId> {
        (0..self.variables.len())
            .filter(|&id| !self.variables[id].is_size && self.variables[id].kind != Kind::Position)
    }

    /// The contents that are printed as numbers.
    pub fn numbers(&self) -> impl Iterator<Item = VarId> {
        self.contents().filter(|&id| self.variables[id].kind == Kind::Integer)
    }
}
