//! How the values of one variable run through a case.

use super::choices::Choices;
use bouton_format::{Interval, Value};

const MAX_BASE: Value = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Uniform,
    Least,
    Greatest,
    Edges,
    MixedLengths,
    FewValues,
    Ascending,
    Descending,
    Counting,
    Constant,
    Alternating,
    Sparse,
    Extremes,
    PowersOfTwo,
    Powers,
    Squares,
    Related,
    CountingDown,
    NearGreatest,
    /// As the parents of a tree, that is two long branches.
    SecondGreatest,
    Zigzag,
    Successor,
    /// One value, so many eighths of the way through the range.
    Eighths(u8),
    Fixed(Value),
}

impl Pattern {
    pub(super) const ALL: [Self; 17] = [
        Self::Uniform,
        Self::Greatest,
        Self::Ascending,
        Self::Least,
        Self::Counting,
        Self::Descending,
        Self::FewValues,
        Self::Extremes,
        Self::Edges,
        Self::MixedLengths,
        Self::Constant,
        Self::Alternating,
        Self::Sparse,
        Self::PowersOfTwo,
        Self::Related,
        Self::Powers,
        Self::Squares,
    ];

    /// Those that a setter would write by hand, each as often as it is to come. They mean the same at
    /// any length.
    pub(super) const PLAIN: [Self; 18] = [
        Self::Uniform,
        Self::Uniform,
        Self::Uniform,
        Self::Least,
        Self::Least,
        Self::Greatest,
        Self::Greatest,
        Self::Eighths(4),
        Self::Ascending,
        Self::Ascending,
        Self::Descending,
        Self::Counting,
        Self::Counting,
        Self::CountingDown,
        Self::NearGreatest,
        Self::SecondGreatest,
        Self::Zigzag,
        Self::Successor,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform values",
            Self::Least => "all values least",
            Self::Greatest => "all values greatest",
            Self::Edges => "values beside powers of 2 and 10",
            Self::MixedLengths => "values of mixed lengths",
            Self::FewValues => "three values, repeated",
            Self::Ascending => "ascending values",
            Self::Descending => "descending values",
            Self::Counting | Self::CountingDown | Self::Successor => "consecutive values",
            Self::Constant | Self::Eighths(_) | Self::Fixed(_) => "one value, repeated",
            Self::NearGreatest | Self::SecondGreatest => "values near the greatest",
            Self::Alternating | Self::Zigzag => "two values in turn",
            Self::Sparse => "one value, with a few others",
            Self::Extremes => "values at both ends of their range",
            Self::PowersOfTwo => "powers of 2",
            Self::Powers => "powers of one small number",
            Self::Squares => "squares and their neighbours",
            Self::Related => "neighbours and multiples of each other",
        }
    }
}

/// A pattern, with the values that it keeps coming back to.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    pattern: Pattern,
    favourites: [Value; 3],
}

impl Series {
    pub(crate) fn new(pattern: Pattern, range: Interval, choices: &mut Choices) -> Self {
        let favourites = match pattern {
            Pattern::FewValues | Pattern::Constant | Pattern::Alternating | Pattern::Sparse => {
                [choices.uniform(range), choices.any_length(range), choices.edge(range)]
            }
            _ => [0; 3],
        };
        Self { pattern, favourites }
    }

    /// The value at `position` in a list of `rows`. `previous` is the value chosen just before.
    pub(crate) fn value(
        &self,
        range: Interval,
        position: usize,
        rows: usize,
        previous: Value,
        choices: &mut Choices,
    ) -> Value {
        // Each row draws from its own slice of the range, so that no sorting is needed.
        let slice = |index: usize| {
            let border = |index: usize| range.min + range.count() * index as Value / rows as Value;
            Interval::new(border(index), border(index + 1) - 1)
        };
        range.nearest(match self.pattern {
            Pattern::Uniform => choices.uniform(range),
            Pattern::Least => range.min,
            Pattern::Greatest => range.max,
            Pattern::Edges => choices.edge(range),
            Pattern::MixedLengths => choices.any_length(range),
            Pattern::FewValues => choices.pick(&self.favourites),
            Pattern::Ascending => choices.uniform(slice(position)),
            Pattern::Descending => choices.uniform(slice(rows - 1 - position)),
            Pattern::Counting => range.min + position as Value % range.count().max(1),
            Pattern::Constant => self.favourites[0],
            Pattern::Alternating => self.favourites[position % 2],
            Pattern::Sparse if choices.one_in(rows.isqrt() + 3) => choices.uniform(range),
            Pattern::Sparse => self.favourites[0],
            Pattern::Extremes => {
                let (simplest, top_bit) = (range.simplest(), 1 << range.max.max(1).ilog2());
                choices.pick(&[
                    range.min,
                    simplest,
                    simplest + 1,
                    simplest + 2,
                    range.max,
                    range.max - 1,
                    range.max / 2,
                    top_bit,
                ])
            }
            Pattern::PowersOfTwo => choices.power(2, range),
            // These two are where logarithms and roots in floating point go wrong.
            Pattern::Powers if (2..=MAX_BASE).contains(&previous) => choices.power(previous, range),
            Pattern::Powers => {
                let base = choices.uniform(Interval::new(2, MAX_BASE));
                if choices.one_in(2) { base } else { choices.power(base, range) }
            }
            Pattern::Squares => {
                let root = choices.any_length(Interval::new(0, range.max.max(0).isqrt()));
                root * root + choices.pick(&[-1, 0, 1])
            }
            Pattern::Related if previous == 0 => choices.any_length(range),
            Pattern::Related => {
                let factor = 2 + choices.below(6) as Value;
                choices.pick(&[
                    previous,
                    previous + 1,
                    previous - 1,
                    previous * factor,
                    previous / factor,
                    previous / 2,
                    -previous,
                ])
            }
            Pattern::CountingDown => range.max - position as Value % range.count().max(1),
            Pattern::NearGreatest => range.max - choices.below(3) as Value,
            Pattern::SecondGreatest => range.max - 1,
            Pattern::Zigzag => [range.min, range.max][position % 2],
            Pattern::Successor => previous + 1,
            Pattern::Eighths(eighths) => range.min + range.count() * Value::from(eighths) / 8,
            Pattern::Fixed(value) => value,
        })
    }
}
