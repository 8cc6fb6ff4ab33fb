//! The kinds of constraint, as data. `rules` gives each its meaning.

use crate::expr::{Comparator, Comparison, Expr, VarId};
use crate::interval::Value;
use crate::variable::{Field, ListId, ROOT};
use std::fmt;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Constraint {
    pub rule: Rule,
    /// The innermost list that it speaks of.
    pub list: ListId,
    /// It ties together the rows that lie under one row of this list. That is `list` itself for a
    /// rule on each row alone.
    pub within: ListId,
    /// Where it stands in the notation.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Rule {
    Each(Comparison),
    Either(Either),
    Among(Among),
    Element(Element),
    Total(Total),
    Distinct(Distinct),
    DistinctRows(DistinctRows),
    Order(Order),
    Edges(Edges),
    NotClosing(NotClosing),
    Spacing(Spacing),
}

impl Constraint {
    pub fn on_each_row(rule: Rule, list: ListId, span: &Range<usize>) -> Self {
        Self { rule, list, within: list, span: span.clone() }
    }

    /// Whether it ties rows of the outermost lists together.
    pub(crate) fn spans_the_input(&self) -> bool {
        self.within == ROOT && (self.list != ROOT || matches!(self.rule, Rule::Distinct(_)))
    }
}

/// In each row, all the comparisons of at least one of these hold.
#[derive(Clone, Debug)]
pub struct Either(pub Vec<Vec<Comparison>>);

/// A number that is one of a few, or a prime.
#[derive(Clone, Debug)]
pub struct Among {
    pub variable: VarId,
    /// In ascending order. Without them, it is the primes.
    pub members: Option<Vec<Value>>,
}

/// `copy` equals one element of the list that holds `of`.
#[derive(Clone, Debug)]
pub struct Element {
    pub copy: VarId,
    pub of: VarId,
    /// An index for each list from the constraint's `within` inwards.
    pub indices: Vec<(ListId, Expr)>,
}

/// A comparison that holds when its left side is summed over the rows.
#[derive(Clone, Debug)]
pub struct Total(pub Comparison);

/// No value comes twice among these variables, which may be in several lists.
#[derive(Clone, Debug)]
pub struct Distinct(pub Vec<VarId>);

/// No two rows have the same values of these variables.
#[derive(Clone, Debug)]
pub struct DistinctRows(pub Vec<VarId>);

/// A list ascends or descends.
#[derive(Clone, Debug)]
pub struct Order {
    pub variable: VarId,
    /// How each value compares with the next.
    pub comparator: Comparator,
}

/// The rows of a list are the edges of a graph.
#[derive(Clone, Debug)]
pub struct Edges {
    pub ends: [VarId; 2],
    pub kind: GraphKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphKind {
    /// Undirected, with no loop and no edge twice.
    Simple,
    Tree,
    Connected,
    /// Directed, with no cycle.
    Acyclic,
}

/// No row of a `repeat until` starts as its closing line does.
#[derive(Clone, Debug)]
pub struct NotClosing {
    pub first_line: Vec<Field>,
    pub closing: Vec<Closing>,
}

/// One word of a closing line.
#[derive(Clone, Debug)]
pub enum Closing {
    Number(Value),
    Word(String),
}

impl Closing {
    /// The text of a closing line, without its line break.
    pub fn line(words: &[Self]) -> String {
        Vec::from_iter(words.iter().map(Self::to_string)).join(" ")
    }
}

impl fmt::Display for Closing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// Where a word may have spaces. One that has any also has another letter.
#[derive(Clone, Debug)]
pub struct Spacing {
    pub(crate) letters: VarId,
    /// Its index in the alphabet.
    pub(crate) space: Value,
    pub(crate) allowed: OddSpaces,
}

/// The spaces that are not one by one between other letters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OddSpaces {
    pub(crate) leading: bool,
    pub(crate) trailing: bool,
    pub(crate) doubled: bool,
}
