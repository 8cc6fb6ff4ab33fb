//! The variables of a format, and the lists that they belong to.

use crate::expr::VarId;
use crate::interval::{Interval, Value};
use crate::number::Number;
use std::ops::Range;

/// An index into a format's lists.
pub type ListId = usize;

/// The list that is the whole input. It has one row.
pub const ROOT: ListId = 0;

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// What a message on an input calls it, if not by its name.
    pub label: Option<&'static str>,
    pub span: Range<usize>,
    /// It has a value for each row of this list.
    pub list: ListId,
    pub kind: Kind,
    /// How many digits it is printed with after a point.
    pub decimals: u32,
    /// Its values in ascending order, if a set lists them.
    pub members: Vec<Value>,
    /// Its constant bounds, as they are written.
    pub stated: Interval,
    /// Its bounds, with all that the other constraints imply.
    pub range: Interval,
    /// The length of some list depends on it.
    pub is_size: bool,
    /// Choosing it can narrow another variable, or can fail within its domain.
    pub is_linked: bool,
}

impl Variable {
    /// Whether it is printed as the integer that it is.
    pub fn is_integer(&self) -> bool {
        self.kind == Kind::Integer && self.decimals == 0
    }

    /// Whether it is a number or a length of the input, and no index or copy of ours.
    pub fn is_a_quantity(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Word { .. } | Kind::Repeats)
    }

    pub fn printed(&self, units: Value) -> Number {
        Number { units, decimals: self.decimals }
    }

    pub fn is_tag(&self) -> bool {
        matches!(self.kind, Kind::Choice { is_tag: true, .. })
    }

    /// Whether it is a word that may have no letters. It is then alone on its line.
    pub(crate) fn may_be_empty(&self) -> bool {
        self.letters().is_some() && self.range.min == 0
    }

    /// The variable that spells it, if it is a word.
    pub fn letters(&self) -> Option<VarId> {
        if let Kind::Word { letters } = self.kind { Some(letters) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// The value is the word's length.
    Word {
        letters: VarId,
    },
    /// The value is an index into the alphabet.
    Letter {
        alphabet: Vec<u8>,
    },
    /// The value is an index into the words. A tag chooses a line of a `one of`.
    Choice {
        words: Vec<String>,
        is_tag: bool,
    },
    /// A copy of one element of a list, which is not printed.
    Element,
    /// How often a `repeat until` runs.
    Repeats,
    /// `i`, which is not stored.
    Position,
}

#[derive(Clone, Copy, Debug)]
pub enum Field {
    One(VarId),
    Array(VarId),
}

impl Field {
    pub fn variable(self) -> VarId {
        let (Self::One(variable) | Self::Array(variable)) = self;
        variable
    }
}
