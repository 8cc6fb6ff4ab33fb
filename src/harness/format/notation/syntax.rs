//! The lines of the notation, as they are written.

use crate::harness::format::expr::{Comparator, Operator};
use crate::harness::format::interval::Value;
use std::ops::Range;

pub(super) type Span = Range<usize>;

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(Value),
    Name(Name),
    /// `|x|`: the length of a word, or a number without its sign.
    Bars(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
}

impl Term {
    pub(super) fn is_constant(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Name(_) => false,
            Self::Bars(inner) => inner.is_constant(),
            Self::Binary(_, operands) => operands.iter().all(Self::is_constant),
        }
    }
}

/// `repeat t: repeat n: x y` has two headers and two fields.
pub(super) struct LayoutLine {
    pub(super) indent: usize,
    pub(super) headers: Vec<(Header, Span)>,
    /// Each name, with its length if it is an array.
    pub(super) fields: Vec<(Name, Option<Term>)>,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) enum Header {
    Times(Term),
    Until(Vec<Value>),
    UntilEof,
}

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub(super) is_sum: bool,
    pub(super) term: Term,
}

/// One comparison of a chain.
pub(super) type Link = (Operand, Comparator, Operand);

pub(super) enum Clause {
    Each(Vec<Link>),
    Some(Vec<Link>),
    Alphabet(Vec<Name>, String),
    Distinct(Vec<Name>),
    DistinctRows(Vec<Name>),
    Ascending { names: Vec<Name>, strictly: bool },
    Edges { names: Vec<Name>, is_tree: bool },
}
