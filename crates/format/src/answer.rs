//! Constraints on the right output, by which a statement promises that a solution exists.

use crate::expr::Comparator;
use crate::number::Number;
use std::cmp::Ordering;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct AnswerRule {
    /// How the answer compares with `other`.
    pub comparator: Comparator,
    pub other: Constant,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Constant {
    Number(Number),
    Text(String),
}

/// An answer may be too long to compare exactly, and is then far from any bound.
fn compare(printed: &str, other: Number) -> Option<Ordering> {
    let exact = Number::parse(printed).and_then(|printed| {
        let decimals = printed.decimals.max(other.decimals);
        Some(printed.units_of(decimals)?.cmp(&other.units_of(decimals)?))
    });
    exact.or_else(|| printed.parse::<f64>().ok()?.partial_cmp(&other.to_string().parse().ok()?))
}

impl AnswerRule {
    /// `=` and `!=` speak of whole lines, and the others of each number.
    pub(crate) fn holds(&self, output: &str) -> bool {
        let is_equal = |line: &str| match &self.other {
            Constant::Number(number) => compare(line.trim(), *number) == Some(Ordering::Equal),
            Constant::Text(text) => line.trim() == text,
        };
        match (self.comparator, &self.other) {
            (Comparator::Equal, _) => output.trim().split('\n').all(is_equal),
            (Comparator::Unequal, _) | (_, Constant::Text(_)) => !output.lines().any(is_equal),
            (comparator, &Constant::Number(bound)) => output
                .split_whitespace()
                .filter_map(|word| compare(word, bound))
                .all(|ordering| comparator.holds(ordering as i128, 0)),
        }
    }
}
