//! The lines of the notation: first as they are written, and then in their plain form.

use super::name::Name;
use super::name::Span;
use crate::harness::format::{Comparator, GraphKind, Number, Operator, Value};
use std::convert::Infallible;

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(Value),
    /// Such as 109, which may have been 10⁹ before it was pasted.
    Flattened(Value, Span),
    Decimal(Number),
    Quoted(String, Span),
    /// `|x|`: the length of a word, or a number without its sign.
    Bars(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    /// A division that does not round.
    Fraction(Box<[Term; 2]>),
    /// One that rounds down even beside a real number.
    Floor(Box<[Term; 2]>),
    /// The links are the limits under and over a `∑`. The span is that of a term with no brackets around it.
    Sum(Scope, Box<Term>, Vec<Link>, Option<Span>),
    Count(Scope, Vec<Link>),

    // These three are only written.
    Name(Name),
    /// `(x, y)`, or `{x, y}`, whose order does not matter.
    Row {
        terms: Vec<Term>,
        is_ordered: bool,
    },
    Dots,

    // These two are only plain.
    Known(Known),
    /// The index of the row at hand, in the list at this depth.
    Position(usize),
}

/// A name of the layout, with what its subscripts turned out to mean.
#[derive(Clone, Debug)]
pub(super) struct Known {
    pub(super) name: Name,
    /// How many lists around it stand for each of their rows.
    pub(super) depth: usize,
    /// The indices into the lists within those.
    pub(super) element: Vec<Term>,
    /// It is a word, and stands for its letters.
    pub(super) is_letter: bool,
}

/// Which rows a rule ties together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// Those of the name's own list.
    Unsaid,
    /// The same, said aloud.
    Each,
    /// Those of all such lists in the `repeat` around them.
    All,
}

/// One comparison of a chain.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) left: Term,
    pub(super) comparator: Comparator,
    pub(super) right: Term,
}

impl Link {
    pub(super) fn new(left: Term, comparator: Comparator, right: Term) -> Self {
        Self { left, comparator, right }
    }

    pub(super) fn sides(&self) -> [&Term; 2] {
        [&self.left, &self.right]
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.sides().into_iter().flat_map(Term::names)
    }

    pub(super) fn flipped(&self) -> Self {
        Self::new(self.right.clone(), self.comparator.flipped(), self.left.clone())
    }

    pub(super) fn both_ways(&self) -> [Self; 2] {
        [self.clone(), self.flipped()]
    }

    pub(super) fn negated(&self) -> Self {
        Self { comparator: self.comparator.negated(), ..self.clone() }
    }
}

/// The terms of these links, and all that they are made of.
pub(super) fn parts_of<'a>(links: impl IntoIterator<Item = &'a Link>) -> Vec<&'a Term> {
    links.into_iter().flat_map(Link::sides).flat_map(Term::parts).collect()
}

impl Term {
    pub(super) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(super) fn negated(self) -> Self {
        Self::binary(Operator::Subtract, Self::Number(0), self)
    }

    /// Itself, and all that it is made of.
    pub(super) fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Bars(inner) | Self::Sum(_, inner, ..) => inner.parts(),
            Self::Binary(_, both) | Self::Fraction(both) | Self::Floor(both) => {
                both.iter().flat_map(Self::parts).collect()
            }
            Self::Row { terms, .. } | Self::Known(Known { element: terms, .. }) => {
                terms.iter().flat_map(Self::parts).collect()
            }
            Self::Count(_, links) => parts_of(links),
            _ => Vec::new(),
        };
        [vec![self], inner].concat()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Name(name) | Self::Known(Known { name, .. }) => Some(name),
            _ => None,
        })
    }

    pub(super) fn is_constant(&self) -> bool {
        let varies = |part: &&Self| matches!(part, Self::Position(_) | Self::Dots);
        self.names().next().is_none() && !self.parts().iter().any(varies)
    }

    /// Its value, if it is written as an integer.
    pub(super) fn integer(&self) -> Option<Value> {
        match self.without_offset() {
            (None, value) => Some(value),
            _ => None,
        }
    }

    /// What it is without any integer that is added to it, and that integer.
    pub(super) fn without_offset(&self) -> (Option<&Self>, Value) {
        match self {
            Self::Number(value) | Self::Flattened(value, _) => (None, *value),
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), both) => {
                let (base, offset) = both[0].without_offset();
                let offset = both[1].integer().and_then(|added| operator.apply(offset, added));
                offset.map_or((Some(self), 0), |offset| (base, offset))
            }
            _ => (Some(self), 0),
        }
    }

    /// The same arithmetic on other operands.
    pub(super) fn try_map<E>(
        &self,
        mut change: impl FnMut(&Self) -> Result<Self, E>,
    ) -> Result<Self, E> {
        Ok(match self {
            Self::Bars(inner) => Self::Bars(Box::new(change(inner)?)),
            Self::Binary(operator, both) => {
                Self::binary(*operator, change(&both[0])?, change(&both[1])?)
            }
            Self::Fraction(both) => {
                Self::Fraction(Box::new([change(&both[0])?, change(&both[1])?]))
            }
            Self::Floor(both) => Self::Floor(Box::new([change(&both[0])?, change(&both[1])?])),
            _ => self.clone(),
        })
    }

    pub(super) fn map(&self, change: impl Fn(&Self) -> Self) -> Self {
        let Ok(changed) = self.try_map(|inner| Ok::<_, Infallible>(change(inner)));
        changed
    }

    pub(super) fn renamed(&self, rename: &impl Fn(&Name) -> Name) -> Self {
        match self {
            Self::Name(name) => Self::Name(rename(name)),
            _ => self.map(|inner| inner.renamed(rename)),
        }
    }

    /// With the value that it has beside a real number, wherever it stands.
    pub(super) fn exact(&self) -> Self {
        match self.map(Self::exact) {
            Self::Binary(Operator::Divide, both) => Self::Fraction(both),
            Self::Decimal(Number { units, decimals }) => {
                let bottom =
                    Self::binary(Operator::Power, Self::Number(10), Self::Number(decimals.into()));
                Self::Fraction(Box::new([Self::Number(units), bottom]))
            }
            other => other,
        }
    }

    /// With each fraction as a division, as suits a length.
    pub(super) fn rounded(&self) -> Self {
        match self.map(Self::rounded) {
            Self::Fraction(both) | Self::Floor(both) => Self::Binary(Operator::Divide, both),
            other => other,
        }
    }
}

/// `repeat t: repeat n: x y` has two headers and two cells.
#[derive(Clone)]
pub(super) struct LayoutLine {
    pub(super) indent: usize,
    pub(super) headers: Vec<(Header, Span)>,
    /// A quoted word or a number, before the cells. It is empty for an empty line.
    pub(super) tag: Option<String>,
    pub(super) cells: Vec<Cell>,
    pub(super) span: Span,
}

impl LayoutLine {
    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.cells.iter().filter_map(Cell::field)
    }
}

#[derive(Clone)]
pub(super) enum Header {
    Times(Extent),
    Until(Vec<Value>),
    UntilEof,
    OneOf,
}

/// The first and the last index of a list.
#[derive(Clone)]
pub(super) struct Extent {
    pub(super) first: Value,
    pub(super) last: Term,
}

#[derive(Clone)]
pub(super) enum Cell {
    Field(Field),
    Dots(Span),
}

impl Cell {
    pub(super) fn field(&self) -> Option<&Field> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) name: Name,
    /// An array has one, and a grid has more.
    pub(super) extents: Vec<Extent>,
    /// No space follows it. If it has an extent, its values were written so, and are letters.
    pub(super) is_glued: bool,
    /// How many of its subscripts were turned into lists.
    pub(super) folded: usize,
}

#[derive(Clone)]
pub(super) enum Clause {
    /// All the links of at least one of these hold. A single one holds link by link.
    Compare(Vec<Vec<Link>>),
    Some(Scope, Vec<Link>),
    /// How the right output compares with a constant.
    Answer(Comparator, Term),
    Rule(Keyword, Vec<Name>),
}

/// What a line says of the names that it lists.
#[derive(Clone)]
pub(super) enum Keyword {
    Alphabet(String),
    Set(Vec<Term>),
    Real(u32),
    Prime,
    Permutation,
    Distinct(Scope),
    DistinctRows(Scope),
    /// How each value compares with the next.
    Order(Comparator),
    Edges(GraphKind),
}

/// A clause, and when it holds. A plain one has no conditions.
#[derive(Clone)]
pub(super) struct Statement {
    pub(super) clause: Clause,
    /// These say which rows it is about, as `(1 <= i <= n)` does.
    pub(super) ranges: Vec<Link>,
    /// These follow `if`, or come before `=>`.
    pub(super) conditions: Vec<Link>,
    pub(super) span: Span,
}

impl Statement {
    pub(super) fn new(clause: Clause, span: &Span) -> Self {
        Self { clause, ranges: Vec::new(), conditions: Vec::new(), span: span.clone() }
    }

    /// All the terms of its comparisons.
    pub(super) fn parts(&self) -> Vec<&Term> {
        let own = match &self.clause {
            Clause::Compare(alternatives) => parts_of(alternatives.iter().flatten()),
            Clause::Some(_, links) => parts_of(links),
            Clause::Answer(_, term) => term.parts(),
            Clause::Rule(..) => Vec::new(),
        };
        [own, parts_of(self.ranges.iter().chain(&self.conditions))].concat()
    }

    pub(super) fn names(&self) -> Vec<&Name> {
        match &self.clause {
            Clause::Rule(_, names) => names.iter().collect(),
            _ => self.parts().into_iter().flat_map(Term::names).collect(),
        }
    }
}
