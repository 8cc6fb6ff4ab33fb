//! Numbers with a fixed count of decimals, as text.

use crate::interval::Value;
use std::fmt::{self, Display, Formatter};

/// A value of a variable, as it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    /// The number without its point.
    pub units: i128,
    /// How many digits follow the point.
    pub decimals: u32,
}

impl Number {
    /// Reads such as `12`, `-0.50` or `+3.1`, with as many decimals as are written.
    pub fn parse(text: &str) -> Option<Self> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let is_plain = whole.ends_with(|last: char| last.is_ascii_digit()) && !text.ends_with('.');
        let units = format!("{whole}{decimals}").parse().ok().filter(|_| is_plain)?;
        Some(Self { units, decimals: decimals.len() as u32 })
    }

    /// Its units if it had this many decimals, which must not be fewer.
    pub(crate) fn units_of(self, decimals: u32) -> Option<Value> {
        self.units.checked_mul(Value::checked_pow(10, decimals.checked_sub(self.decimals)?)?)
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (sign, decimals) = (if self.units < 0 { "-" } else { "" }, self.decimals as usize);
        let digits = format!("{:01$}", self.units.unsigned_abs(), decimals + 1);
        let (whole, rest) = digits.split_at(digits.len() - decimals);
        write!(f, "{sign}{whole}{}{rest}", if decimals > 0 { "." } else { "" })
    }
}
