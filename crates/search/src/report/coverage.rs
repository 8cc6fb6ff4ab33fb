//! The values that the names of a format took in a check.

use bouton_format::Number;
use std::fmt::{self, Display, Formatter};

/// The values that one name of a format took. A misread format shows here.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The name.
    pub name: String,
    /// Where answers were compared.
    pub compared: Option<Taken>,
    /// In any run.
    pub run: Option<Taken>,
    /// In the build with checks.
    pub inspected: Option<Taken>,
    /// Where there was no answer.
    pub(crate) unanswered: Option<Taken>,
    /// Where the validator refused the input.
    pub(crate) refused: Option<Taken>,
}

/// The least and the greatest of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Taken {
    /// The least.
    pub min: Number,
    /// The greatest.
    pub max: Number,
}

impl Taken {
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

impl Display for Taken {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.min == self.max {
            write!(f, "{}", self.min)
        } else {
            write!(f, "{} to {}", self.min, self.max)
        }
    }
}
