//! The lines of the notation: first as they are written, and then in their plain form.

use crate::name::{Name, Span};
use bouton_format::{Closing, Comparator, GraphKind, Number, Operator, Value};
use std::convert::Infallible;

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(Value),
    /// Such as 109, which may have been 10⁹ before it was pasted.
    Flattened(Value, Span),
    Decimal(Number),
    Quoted(String, Span),
    /// `|x|`: the length of a word, or a number without its sign.
    Bars(Box<Term>),
    /// Its division rounds down, but does not say so.
    Binary(Operator, Box<[Term; 2]>),
    /// A division that does not round.
    Fraction(Box<[Term; 2]>),
    /// One that says that it rounds down.
    Floor(Box<[Term; 2]>),
    /// The links are the limits under and over a `∑`. The flag says that its term has no brackets around it.
    Sum(Scope, Box<Term>, Vec<Link>, bool),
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
pub(crate) struct Known {
    pub(crate) name: Name,
    /// How many lists around it stand for each of their rows.
    pub(crate) depth: usize,
    /// The indices into the lists within those.
    pub(crate) element: Vec<Term>,
    /// It is a word, and stands for its letters.
    pub(crate) is_letter: bool,
}

/// Which rows a rule ties together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those of the name's own list.
    Unsaid,
    /// The same, said aloud.
    Each,
    /// Those of all such lists in the `repeat` around them.
    All,
}

/// One comparison of a chain.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub(crate) left: Term,
    pub(crate) comparator: Comparator,
    pub(crate) right: Term,
}

impl Link {
    pub(crate) fn new(left: Term, comparator: Comparator, right: Term) -> Self {
        Self { left, comparator, right }
    }

    pub(crate) fn sides(&self) -> [&Term; 2] {
        [&self.left, &self.right]
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.sides().into_iter().flat_map(Term::names)
    }

    pub(crate) fn map(&self, change: impl Fn(&Term) -> Term) -> Self {
        Self::new(change(&self.left), self.comparator, change(&self.right))
    }

    pub(crate) fn flipped(&self) -> Self {
        Self::new(self.right.clone(), self.comparator.flipped(), self.left.clone())
    }

    pub(crate) fn both_ways(&self) -> [Self; 2] {
        [self.clone(), self.flipped()]
    }

    pub(crate) fn negated(&self) -> Self {
        Self { comparator: self.comparator.negated(), ..self.clone() }
    }
}

/// The terms of these links, and all that they are made of.
pub(crate) fn parts_of<'a>(links: impl IntoIterator<Item = &'a Link>) -> Vec<&'a Term> {
    links.into_iter().flat_map(Link::sides).flat_map(Term::parts).collect()
}

impl Term {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(crate) fn negated(self) -> Self {
        Self::binary(Operator::Subtract, Self::Number(0), self)
    }

    /// Itself, and all that it is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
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

    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Name(name) | Self::Known(Known { name, .. }) => Some(name),
            _ => None,
        })
    }

    pub(crate) fn is_a_total(&self) -> bool {
        matches!(self, Self::Sum(..) | Self::Count(..))
    }

    pub(crate) fn is_constant(&self) -> bool {
        let varies = |part: &&Self| matches!(part, Self::Position(_) | Self::Dots);
        self.names().next().is_none() && !self.parts().iter().any(varies)
    }

    /// Its value, if it is written as an integer.
    pub(crate) fn integer(&self) -> Option<Value> {
        match self.without_offset() {
            (None, value) => Some(value),
            _ => None,
        }
    }

    /// What it is without any integer that is added to it, and that integer.
    pub(crate) fn without_offset(&self) -> (Option<&Self>, Value) {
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

    /// In the simplest form.
    pub(crate) fn plus(&self, added: Value) -> Self {
        let (base, offset) = self.without_offset();
        match (base.cloned(), offset.saturating_add(added)) {
            (None, sum) => Self::Number(sum),
            (Some(base), 0) => base,
            (Some(base), sum @ 1..) => Self::binary(Operator::Add, base, Self::Number(sum)),
            (Some(base), sum) => {
                Self::binary(Operator::Subtract, base, Self::Number(sum.saturating_neg()))
            }
        }
    }

    /// The same arithmetic on other operands.
    pub(crate) fn try_map<E>(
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
            Self::Sum(scope, inner, limits, is_bare) => {
                Self::Sum(*scope, Box::new(change(inner)?), limits.clone(), *is_bare)
            }
            _ => self.clone(),
        })
    }

    pub(crate) fn map(&self, change: impl Fn(&Self) -> Self) -> Self {
        let Ok(changed) = self.try_map(|inner| Ok::<_, Infallible>(change(inner)));
        changed
    }

    pub(crate) fn renamed(&self, rename: &impl Fn(&Name) -> Name) -> Self {
        match self {
            Self::Name(name) => Self::Name(rename(name)),
            _ => self.map(|inner| inner.renamed(rename)),
        }
    }

    /// With each `/` as a fraction, except where only an integer can stand.
    pub(crate) fn exact(&self) -> Self {
        match (self, self.map(Self::exact)) {
            (Self::Binary(Operator::Remainder | Operator::Gcd, _), _) => self.clone(),
            (Self::Binary(Operator::Power, both), _) => {
                Self::binary(Operator::Power, both[0].exact(), both[1].clone())
            }
            (_, Self::Binary(Operator::Divide, both)) => Self::Fraction(both),
            (_, other) => other,
        }
    }

    /// With each fraction as a division, as suits a length.
    pub(crate) fn rounded(&self) -> Self {
        match self.map(Self::rounded) {
            Self::Fraction(both) => Self::Binary(Operator::Divide, both),
            other => other,
        }
    }
}

/// One term of a chain such as `1 <= u, v <= n`.
#[derive(Clone)]
pub(crate) struct Operand {
    pub(crate) term: Term,
    /// What stands before it, if not a comma. It means nothing for the first.
    pub(crate) comparator: Option<Comparator>,
    /// Where that comma is.
    pub(crate) at: usize,
}

pub(crate) struct Comment {
    /// With its `#`.
    pub(crate) text: String,
    /// The rest of its line, which may be empty.
    pub(crate) line: Span,
}

/// `repeat t: repeat n: x y` has two headers and two cells.
#[derive(Clone)]
pub(crate) struct LayoutLine {
    pub(crate) indent: usize,
    pub(crate) headers: Vec<(Header, Span)>,
    /// A quoted word or a number, before the cells. It is empty for an empty line.
    pub(crate) tag: Option<String>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) span: Span,
}

impl LayoutLine {
    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.cells.iter().filter_map(Cell::field)
    }
}

#[derive(Clone)]
pub(crate) enum Header {
    Times(Extent),
    Until(Vec<Closing>),
    UntilEof,
    OneOf,
}

/// The first and the last index of a list.
#[derive(Clone)]
pub(crate) struct Extent {
    pub(crate) first: Value,
    pub(crate) last: Term,
}

#[derive(Clone)]
pub(crate) enum Cell {
    Field(Field),
    Dots(Span),
}

impl Cell {
    pub(crate) fn field(&self) -> Option<&Field> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }
}

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) name: Name,
    /// An array has one, and a grid has more.
    pub(crate) extents: Vec<Extent>,
    /// No space follows it. If it has an extent, its values were written so, and are letters.
    pub(crate) is_glued: bool,
    /// How many of its subscripts were turned into lists.
    pub(crate) folded: usize,
}

#[derive(Clone)]
pub(crate) enum Clause {
    /// All the links of at least one of these hold. A single one holds link by link.
    Compare(Vec<Vec<Link>>),
    Some(Scope, Vec<Link>),
    /// How the right output compares with a constant.
    Answer(Comparator, Term),
    Rule(Keyword, Vec<Name>),
}

impl Clause {
    /// Whether it is comparisons that all hold.
    pub(crate) fn is_a_chain(&self) -> bool {
        matches!(self, Self::Compare(ways) if ways.len() == 1)
    }

    pub(crate) fn links(&self) -> Vec<&Link> {
        match self {
            Self::Compare(ways) => ways.iter().flatten().collect(),
            Self::Some(_, links) => links.iter().collect(),
            Self::Answer(..) | Self::Rule(..) => Vec::new(),
        }
    }

    /// Each link, both ways round.
    pub(crate) fn both_ways(&self) -> impl Iterator<Item = Link> {
        self.links().into_iter().flat_map(Link::both_ways)
    }

    pub(crate) fn map_links(&self, change: impl Fn(&Link) -> Link) -> Self {
        let all = |links: &Vec<Link>| links.iter().map(&change).collect();
        match self {
            Self::Compare(ways) => Self::Compare(ways.iter().map(all).collect()),
            Self::Some(scope, links) => Self::Some(*scope, all(links)),
            Self::Answer(..) | Self::Rule(..) => self.clone(),
        }
    }
}

/// What a line says of the names that it lists.
#[derive(Clone)]
pub(crate) enum Keyword {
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
pub(crate) struct Assertion {
    pub(crate) clause: Clause,
    /// These say which rows it is about, as `(1 <= i <= n)` does.
    pub(crate) ranges: Vec<Link>,
    /// These follow `if`, or come before `=>`.
    pub(crate) conditions: Vec<Link>,
    /// The chains that all those links were written as.
    pub(crate) chains: Vec<Vec<Operand>>,
    /// Where the comma is that joins it to the clause before.
    pub(crate) comma: Option<usize>,
    pub(crate) span: Span,
}

impl Assertion {
    pub(crate) fn new(clause: Clause, span: &Span) -> Self {
        let (ranges, conditions, chains) = Default::default();
        Self { clause, ranges, conditions, chains, comma: None, span: span.clone() }
    }

    /// Its own comparisons, and those of its ranges and conditions.
    pub(crate) fn links(&self) -> impl Iterator<Item = &Link> {
        self.clause.links().into_iter().chain(&self.ranges).chain(&self.conditions)
    }

    /// All the terms of its comparisons.
    pub(crate) fn parts(&self) -> Vec<&Term> {
        parts_of(self.links())
    }

    pub(crate) fn names(&self) -> Vec<&Name> {
        match &self.clause {
            Clause::Rule(_, names) => names.iter().collect(),
            _ => self.parts().into_iter().flat_map(Term::names).collect(),
        }
    }
}
