//! Arithmetic on the values of an input, both exact and on intervals.

use super::interval::{Interval, Value};

/// An index into a format's variables.
pub(crate) type VarId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Division rounds down. There is no result on overflow, or on dividing by 0.
    pub(super) fn apply(self, a: Value, b: Value) -> Option<Value> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|_| num_integer::div_floor(a, b)),
            Self::Remainder => a.checked_rem(b).map(|_| num_integer::mod_floor(a, b)),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    fn bounds(self, a: Interval, b: Interval) -> Interval {
        if let Some(exact) = a.only_value().zip(b.only_value()).and_then(|(a, b)| self.apply(a, b))
        {
            return Interval::point(exact);
        }
        match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.minus(b),
            Self::Multiply => a.times(b),
            Self::Divide if b.min > 0 => a.corners(b, Value::div_euclid),
            Self::Remainder if b.min >= 0 && b.max > 0 => Interval::new(0, b.max - 1),
            Self::Power if a.min >= 0 && b.min >= 0 => {
                a.corners(b, |a, b| self.apply(a, b).unwrap_or(Value::MAX))
            }
            Self::Min => a.corners(b, Value::min),
            Self::Max => a.corners(b, Value::max),
            Self::Divide | Self::Remainder | Self::Power => Interval::ALL,
        }
    }

    /// What each operand can be, given what the result must be.
    pub(super) fn operands(self, result: Interval, a: Interval, b: Interval) -> [Interval; 2] {
        match self {
            Self::Add => [result.minus(b), result.minus(a)],
            Self::Subtract => [result.plus(b), a.minus(result)],
            Self::Multiply => [result.before_multiplying(b), result.before_multiplying(a)],
            Self::Divide if b.min > 0 => [result.times(b).plus(Interval::new(0, b.max - 1)), b],
            Self::Remainder => match (result.only_value(), b.only_value()) {
                (Some(remainder), Some(modulus @ 1..)) => {
                    let up = remainder.saturating_sub(a.min).rem_euclid(modulus);
                    let down = a.max.saturating_sub(remainder).rem_euclid(modulus);
                    [Interval::new(a.min.saturating_add(up), a.max.saturating_sub(down)), b]
                }
                _ => [a, b],
            },
            Self::Power if a.min >= 0 && b.min > 0 && result.max >= 0 => {
                let root = num_integer::Roots::nth_root(&result.max, b.min.min(127) as u32);
                [Interval::at_most(root), b]
            }
            Self::Min => [Interval::at_least(result.min); 2],
            Self::Max => [Interval::at_most(result.max); 2],
            Self::Divide | Self::Power => [a, b],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Constant(Value),
    Variable(VarId),
    Absolute(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

impl Expr {
    pub(super) fn evaluate(&self, value_of: &impl Fn(VarId) -> Option<Value>) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Variable(variable) => value_of(*variable),
            Self::Absolute(inner) => inner.evaluate(value_of)?.checked_abs(),
            Self::Binary(operator, operands) => {
                operator.apply(operands[0].evaluate(value_of)?, operands[1].evaluate(value_of)?)
            }
        }
    }

    /// Holds every value that it can take while each variable stays in its domain.
    pub(super) fn bounds(&self, domains: &[Interval]) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Variable(variable) => domains[*variable],
            Self::Absolute(inner) => {
                let inner = inner.bounds(domains);
                let farthest = inner.min.saturating_abs().max(inner.max.saturating_abs());
                Interval::new(inner.simplest().saturating_abs(), farthest)
            }
            Self::Binary(operator, operands) => {
                operator.bounds(operands[0].bounds(domains), operands[1].bounds(domains))
            }
        }
    }

    pub(crate) fn variables(&self) -> Vec<VarId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Variable(variable) => vec![*variable],
            Self::Absolute(inner) => inner.variables(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::variables).collect(),
        }
    }

    /// The variables that it takes a remainder by.
    pub(super) fn moduli(&self) -> Vec<VarId> {
        match self {
            Self::Binary(Operator::Remainder, operands) => operands[1].variables(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::moduli).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparator {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparator {
    pub(super) fn holds(self, left: Value, right: Value) -> bool {
        match self {
            Self::Unequal => left != right,
            _ => self.left_side(Interval::point(right)).contains(left),
        }
    }

    /// The same comparison, with its sides swapped.
    pub(super) fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// What the left side can be, given the right.
    pub(super) fn left_side(self, right: Interval) -> Interval {
        match self {
            Self::Less => Interval::at_most(right.max.saturating_sub(1)),
            Self::AtMost => Interval::at_most(right.max),
            Self::Equal => right,
            Self::Unequal => Interval::ALL,
            Self::AtLeast => Interval::at_least(right.min),
            Self::Greater => Interval::at_least(right.min.saturating_add(1)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub(crate) left: Expr,
    pub(crate) comparator: Comparator,
    pub(crate) right: Expr,
}

impl Comparison {
    /// `None` if a side has no value.
    pub(super) fn holds(&self, value_of: &impl Fn(VarId) -> Option<Value>) -> Option<bool> {
        Some(self.comparator.holds(self.left.evaluate(value_of)?, self.right.evaluate(value_of)?))
    }

    pub(crate) fn variables(&self) -> Vec<VarId> {
        [self.left.variables(), self.right.variables()].concat()
    }
}
