//! Ranges of integers, and arithmetic on them.

/// Wide enough for any `i64` or `u64`, and for a product of two values up to 10^19.
pub type Value = i128;

/// The integers from `min` to `max`. Arithmetic saturates, so the extremes stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub min: Value,
    pub max: Value,
}

impl Interval {
    pub const ALL: Self = Self::new(-Value::MAX, Value::MAX);

    pub const fn new(min: Value, max: Value) -> Self {
        Self { min, max }
    }

    pub const fn point(value: Value) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(min: Value) -> Self {
        Self::new(min, Self::ALL.max)
    }

    pub(crate) const fn at_most(max: Value) -> Self {
        Self::new(Self::ALL.min, max)
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn contains(self, value: Value) -> bool {
        self.min <= value && value <= self.max
    }

    pub fn only_value(self) -> Option<Value> {
        (self.min == self.max).then_some(self.min)
    }

    /// How many integers it holds.
    pub fn count(self) -> Value {
        self.max.saturating_sub(self.min).saturating_add(1).max(0)
    }

    pub fn nearest(self, value: Value) -> Value {
        value.min(self.max).max(self.min)
    }

    /// The value that makes an input smallest.
    pub fn simplest(self) -> Value {
        self.nearest(0)
    }

    /// How far from 0 its values get.
    pub fn farthest(self) -> Value {
        self.max.max(-self.min)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.min.saturating_add(other.min), self.max.saturating_add(other.max))
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self::new(self.min.saturating_sub(other.max), self.max.saturating_sub(other.min))
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.corners(other, Value::saturating_mul)
    }

    /// The results of an operation that is monotone in each argument.
    pub(crate) fn corners(self, other: Self, operation: impl Fn(Value, Value) -> Value) -> Self {
        let from = |own| {
            Self::point(operation(own, other.min)).hull(Self::point(operation(own, other.max)))
        };
        from(self.min).hull(from(self.max))
    }

    /// From its first to its last value that leaves this remainder.
    pub(crate) fn leaving(self, remainder: Value, modulus: Value) -> Self {
        let up = remainder.saturating_sub(self.min).rem_euclid(modulus);
        let down = self.max.saturating_sub(remainder).rem_euclid(modulus);
        Self::new(self.min.saturating_add(up), self.max.saturating_sub(down))
    }

    /// Holds every `x` for which `x * factor` can lie in `self`.
    pub(crate) fn before_multiplying(self, factor: Self) -> Self {
        // A factor of 0 cannot give a product other than 0.
        let factor =
            if factor.min == 0 && !self.contains(0) { Self::new(1, factor.max) } else { factor };
        if factor.min <= 0 || factor.is_empty() {
            return Self::ALL;
        }
        let rounded_up = |value: Value, by| value.saturating_neg().div_euclid(by).saturating_neg();
        Self::new(self.corners(factor, rounded_up).min, self.corners(factor, Value::div_euclid).max)
    }
}
