//! What kind of case to make.

use super::pattern::Pattern;
use crate::harness::format::{Value, VarId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    /// For the lists of the case, as far as the format allows.
    pub(crate) length: Length,
    /// How far from 0 its values may go.
    pub(crate) ceiling: Value,
    pub(crate) style: Style,
}

impl Recipe {
    /// A ceiling above any bound.
    pub(crate) const NO_CEILING: Value = 1 << 65;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    UpTo(usize),
    Exactly(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Any of the generator's styles, chosen anew for each case.
    Any,
    /// Each variable has a pattern of its own, and each list a length of its own.
    Mixed,
    All(Pattern),
    /// One of the shapes that the problem brings.
    Own(usize),
    /// One value stands out.
    Special {
        variable: VarId,
        value: Value,
        spot: Spot,
        others: Pattern,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    First,
    Middle,
    Last,
}
