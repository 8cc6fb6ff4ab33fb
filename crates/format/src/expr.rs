//! Arithmetic on the values of an input, both exact and on intervals.

use crate::interval::{Interval, Value};

/// An index into a format's variables.
pub type VarId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

impl Operator {
    /// Division rounds down. There is no result on overflow, or on dividing by 0.
    pub fn apply(self, a: Value, b: Value) -> Option<Value> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|_| num_integer::div_floor(a, b)),
            Self::Remainder => a.checked_rem(b).map(|_| num_integer::mod_floor(a, b)),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => Some(num_integer::gcd(a.checked_abs()?, b.checked_abs()?)),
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
            Self::Gcd if a.min > 0 && b.min > 0 => Interval::new(1, a.max.min(b.max)),
            Self::Divide | Self::Remainder | Self::Power | Self::Gcd => Interval::ALL,
        }
    }

    /// What each operand can be, given what the result must be.
    pub(crate) fn operands(self, result: Interval, a: Interval, b: Interval) -> [Interval; 2] {
        match self {
            Self::Add => [result.minus(b), result.minus(a)],
            Self::Subtract => [result.plus(b), a.minus(result)],
            Self::Multiply => [result.before_multiplying(b), result.before_multiplying(a)],
            Self::Divide if b.min > 0 => [result.times(b).plus(Interval::new(0, b.max - 1)), b],
            Self::Remainder => match (result.only_value(), b.only_value()) {
                (Some(remainder), Some(modulus @ 1..)) => [a.leaving(remainder, modulus), b],
                _ => [a, b],
            },
            Self::Gcd => match result.only_value() {
                Some(divisor @ 1..) => [a.leaving(0, divisor), b.leaving(0, divisor)],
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
pub enum Expr {
    Constant(Value),
    Variable(VarId),
    Absolute(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// 1 if they all hold, and otherwise 0.
    Holds(Vec<Comparison>),
}

impl Expr {
    pub fn constant(&self) -> Option<Value> {
        self.evaluate(&|_| None).filter(|_| self.variables().is_empty())
    }

    /// What it is without any constant that is added to it, and that constant.
    pub fn without_offset(&self) -> (&Self, Value) {
        match self {
            Self::Constant(value) => (&Self::Constant(0), *value),
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), operands) => {
                let ([_, Self::Constant(added)], (base, offset)) =
                    (&**operands, operands[0].without_offset())
                else {
                    return (self, 0);
                };
                operator.apply(offset, *added).map_or((self, 0), |offset| (base, offset))
            }
            _ => (self, 0),
        }
    }

    /// In the simplest form, so that equal lengths are seen to be equal.
    pub fn plus(&self, added: Value) -> Self {
        let (base, offset) = self.without_offset();
        let with =
            |operator, by| Self::Binary(operator, Box::new([base.clone(), Self::Constant(by)]));
        match offset.saturating_add(added) {
            sum if *base == Self::Constant(0) => Self::Constant(sum),
            0 => base.clone(),
            sum @ 1.. => with(Operator::Add, sum),
            sum => with(Operator::Subtract, sum.saturating_neg()),
        }
    }

    pub(crate) fn evaluate(&self, value_of: &dyn Fn(VarId) -> Option<Value>) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Variable(variable) => value_of(*variable),
            Self::Absolute(inner) => inner.evaluate(value_of)?.checked_abs(),
            Self::Binary(operator, operands) => {
                operator.apply(operands[0].evaluate(value_of)?, operands[1].evaluate(value_of)?)
            }
            Self::Holds(all) => Some(all.iter().all(|each| each.holds(value_of)).into()),
        }
    }

    /// Holds every value that it can take while each variable stays in its domain.
    pub(crate) fn bounds(&self, domains: &[Interval]) -> Interval {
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
            Self::Holds(all) => all.iter().fold(Interval::point(1), |so_far, each| {
                let own = each.settled(domains).map(Value::from);
                so_far.corners(own.map_or(Interval::new(0, 1), Interval::point), Value::min)
            }),
        }
    }

    pub fn variables(&self) -> Vec<VarId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Variable(variable) => vec![*variable],
            Self::Absolute(inner) => inner.variables(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::variables).collect(),
            Self::Holds(all) => all.iter().flat_map(Comparison::variables).collect(),
        }
    }

    /// The variables that it takes a remainder by.
    pub(crate) fn moduli(&self) -> Vec<VarId> {
        match self {
            Self::Binary(Operator::Remainder, operands) => operands[1].variables(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::moduli).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparator {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparator {
    pub(crate) fn holds(self, left: Value, right: Value) -> bool {
        match self {
            Self::Unequal => left != right,
            _ => self.left_side(Interval::point(right)).contains(left),
        }
    }

    /// The same comparison, with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// Whether the left side is the lower one, if it orders them.
    pub fn ascends(self) -> Option<bool> {
        match self {
            Self::Less | Self::AtMost => Some(true),
            Self::Greater | Self::AtLeast => Some(false),
            Self::Equal | Self::Unequal => None,
        }
    }

    /// The comparison that holds where this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    fn may_hold(self, left: Interval, right: Interval) -> bool {
        match self {
            Self::Unequal => left.only_value().is_none() || left != right,
            _ => !left.intersect(self.left_side(right)).is_empty(),
        }
    }

    /// What the left side can be, given the right.
    pub(crate) fn left_side(self, right: Interval) -> Interval {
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub left: Expr,
    pub comparator: Comparator,
    pub right: Expr,
}

impl Comparison {
    pub fn at_most(left: Expr, right: Expr) -> Self {
        Self { left, comparator: Comparator::AtMost, right }
    }

    /// False if a side has no value.
    pub fn holds(&self, value_of: &dyn Fn(VarId) -> Option<Value>) -> bool {
        let sides = self.left.evaluate(value_of).zip(self.right.evaluate(value_of));
        sides.is_some_and(|(left, right)| self.comparator.holds(left, right))
    }

    /// Whether it holds, if that is the same for all values of the domains.
    pub(crate) fn settled(&self, domains: &[Interval]) -> Option<bool> {
        let (left, right) = (self.left.bounds(domains), self.right.bounds(domains));
        let [may_hold, may_fail] =
            [self.comparator, self.comparator.negated()].map(|it| it.may_hold(left, right));
        (may_hold != may_fail).then_some(may_hold)
    }

    pub fn variables(&self) -> Vec<VarId> {
        [self.left.variables(), self.right.variables()].concat()
    }
}
