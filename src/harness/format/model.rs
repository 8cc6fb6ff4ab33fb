//! A format, as the rest of the harness sees it.
//!
//! Everything is an integer in a list. An array and a `repeat` are both lists, and those of one
//! length in one place are the same list, which is how their elements come to be compared. A word
//! is its length and a list of letters. A `repeat until` has a count that is not printed.

use super::domains::Domains;
use super::expr::{Comparison, Expr, VarId};
use super::interval::{Interval, Value};
use super::sample::Sample;
use std::iter::successors;
use std::ops::Range;

/// An index into a format's lists.
pub(crate) type ListId = usize;

/// The list that is the whole input. It has one row.
pub(crate) const ROOT: ListId = 0;

/// The most numbers and letters in an input that is built.
pub(crate) const MAX_VALUES: usize = 2_500_000;

/// The layout of an input, and the constraints on its values.
#[derive(Clone, Debug)]
pub struct Format {
    pub(crate) variables: Vec<Variable>,
    pub(crate) lists: Vec<List>,
    pub(super) layout: Vec<Item>,
    pub(crate) constraints: Vec<Constraint>,
    /// The list whose rows can be joined and split as cases: any of them make a valid input, in any
    /// order. They need not be independent, so only an oracle answers them one by one.
    pub(crate) cases: Option<ListId>,
    pub(crate) samples: Vec<Sample>,
    /// The notation, without the sample.
    pub(super) text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    /// What a message on an input calls it, if not by its name.
    pub(crate) label: Option<&'static str>,
    pub(super) span: Range<usize>,
    /// It has a value for each row of this list.
    pub(crate) list: ListId,
    pub(crate) kind: Kind,
    /// Its constant bounds, as they are written.
    pub(super) stated: Interval,
    /// Its bounds, with all that the other constraints imply.
    pub(crate) range: Interval,
    /// The length of some list depends on it.
    pub(crate) is_size: bool,
    /// Choosing it can narrow another variable, or can fail within its domain.
    pub(super) is_linked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    /// The value is the word's length.
    Word {
        letters: VarId,
    },
    /// The value is an index into the alphabet.
    Letter {
        alphabet: Vec<u8>,
    },
    /// How often a `repeat until` runs.
    Repeats,
    /// `i`, which is not stored.
    Position,
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    /// There is one instance of this list for each row of its parent.
    pub(crate) parent: ListId,
    pub(crate) count: Expr,
    /// The stored variables of a row, in the order in which they are chosen.
    pub(crate) variables: Vec<VarId>,
    pub(super) position: Option<VarId>,
    pub(crate) children: Vec<ListId>,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Line(Vec<Field>),
    Repeat { list: ListId, body: Vec<Item>, end: End },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Field {
    One(VarId),
    Array(VarId),
}

#[derive(Clone, Debug)]
pub(super) enum End {
    Counted,
    ClosingLine(Vec<Value>),
    Eof,
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) rule: Rule,
    /// The innermost list that it speaks of.
    pub(crate) list: ListId,
    /// Where it stands in the notation.
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Rule {
    /// It holds in each row.
    Each(Comparison),
    /// They all hold in some row.
    Some(Vec<Comparison>),
    /// It holds when its left side is summed over the rows.
    Sum(Comparison),
    /// No value comes twice under one row of `within`.
    Distinct {
        variables: Vec<VarId>,
        within: ListId,
    },
    DistinctRows(Vec<VarId>),
    /// Each value is at least `step` above the one before.
    Ascending {
        variable: VarId,
        step: Value,
    },
    Edges {
        ends: [VarId; 2],
        is_tree: bool,
    },
    /// No row starts as the closing line does.
    NotClosing {
        first_line: Vec<Field>,
        closing: Vec<Value>,
    },
}

impl Rule {
    pub(crate) fn variables(&self) -> Vec<VarId> {
        match self {
            Self::Each(comparison) | Self::Sum(comparison) => comparison.variables(),
            Self::Some(comparisons) => comparisons.iter().flat_map(Comparison::variables).collect(),
            Self::Distinct { variables, .. } | Self::DistinctRows(variables) => variables.clone(),
            Self::Ascending { variable, .. } => vec![*variable],
            Self::Edges { ends, .. } => ends.to_vec(),
            Self::NotClosing { first_line, .. } => first_line
                .iter()
                .map(|&(Field::One(variable) | Field::Array(variable))| variable)
                .collect(),
        }
    }
}

impl Format {
    /// With no layout yet, and so for a problem whose inputs nothing describes.
    pub fn free_text() -> Self {
        let root = List {
            parent: ROOT,
            count: Expr::Constant(1),
            variables: Vec::new(),
            position: None,
            children: Vec::new(),
        };
        let (variables, layout, constraints, samples, text) = Default::default();
        Self { variables, lists: vec![root], layout, constraints, cases: None, samples, text }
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

    pub(crate) fn with_first_constraints(&self, count: usize) -> Self {
        Self { constraints: self.constraints[..count].to_vec(), ..self.clone() }
    }

    /// No input has fewer numbers and letters than this.
    pub(crate) fn min_weight(&self) -> usize {
        Domains::new(self).min_row_weight(ROOT)
    }

    /// Nor has any more than this.
    pub(crate) fn max_weight(&self) -> usize {
        Domains::new(self).row_weight(ROOT, |rows| rows.max)
    }

    /// `list`, its parent, and so on up to the root.
    pub(crate) fn outwards(&self, list: ListId) -> impl Iterator<Item = ListId> {
        successors(Some(list), |&list| (list != ROOT).then(|| self.lists[list].parent))
    }

    pub(crate) fn is_within(&self, list: ListId, outer: ListId) -> bool {
        self.outwards(list).any(|other| other == outer)
    }

    /// The variable that counts the cases.
    pub(crate) fn case_count(&self) -> Option<VarId> {
        self.cases.map(|_| self.lists[ROOT].variables[0])
    }

    pub(crate) fn max_cases(&self) -> usize {
        self.case_count()
            .map_or(1, |count| self.variables[count].range.max.try_into().unwrap_or(usize::MAX))
    }

    /// Whether nothing limits the number of cases.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.case_count().is_some_and(|count| self.variables[count].kind == Kind::Repeats)
    }

    /// The variables that decide a length.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = VarId> {
        (0..self.variables.len()).filter(|&id| self.variables[id].is_size)
    }

    /// Those that decide how long one case is.
    pub(crate) fn case_sizes(&self) -> impl Iterator<Item = VarId> {
        self.sizes().filter(|&id| Some(id) != self.case_count())
    }

    /// The stored variables that decide no length.
    pub(crate) fn contents(&self) -> impl Iterator<Item = VarId> {
        (0..self.variables.len())
            .filter(|&id| !self.variables[id].is_size && self.variables[id].kind != Kind::Position)
    }

    /// The contents that are printed as numbers.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = VarId> {
        self.contents().filter(|&id| self.variables[id].kind == Kind::Integer)
    }
}
