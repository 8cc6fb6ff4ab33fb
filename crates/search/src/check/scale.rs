//! How large an input is, in the ways that make it hard for a brute force.

use bouton_format::{Format, Input, Value};

/// Any further variables share the last of these.
pub(super) type Magnitudes = [Value; 6];

pub(super) fn greater(a: Magnitudes, b: Magnitudes) -> Magnitudes {
    std::array::from_fn(|index| a[index].max(b[index]))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Scale {
    /// How many values it has, and how many of them its longest case has.
    pub(super) length: usize,
    pub(super) longest_case: usize,
    /// How far from 0 each of its numbers gets. A loop up to one says nothing of the others.
    pub(super) magnitudes: Magnitudes,
}

impl Scale {
    /// No program is too slow for such an input, and few have too small an array.
    pub(super) fn is_tiny(self) -> bool {
        Self { length: 12, longest_case: 12, magnitudes: [10; 6] }.covers(self)
    }

    /// Even the least of brute forces is meant for such an input.
    pub(super) fn is_trivial(self) -> bool {
        Self { length: 6, longest_case: 6, magnitudes: [4; 6] }.covers(self)
    }

    pub(super) fn of(format: &Format, input: &Input) -> Self {
        Self::of_each_case(format, input).into_iter().fold(Self::default(), Self::join)
    }

    pub(super) fn of_each_case(format: &Format, input: &Input) -> Vec<Self> {
        if let Some(verbatim) = &input.verbatim {
            let (mut length, mut farthest) = (0, 0);
            for word in verbatim.text.split_ascii_whitespace() {
                // A word counts by its letters, as in a format.
                let number = word.parse::<Value>().ok();
                length += number.map_or(word.len(), |_| 1);
                farthest = number.map_or(0, Value::saturating_abs).max(farthest);
            }
            let magnitudes = [farthest.min(1 << 64); 6];
            return vec![Self { length, longest_case: length, magnitudes }];
        }
        let mut scales = vec![Self::default(); input.cases(format)];
        let numbers: Vec<_> = format.numbers().collect();
        for id in format.contents() {
            for (case, scale) in scales.iter_mut().enumerate() {
                let values = input.in_case(format, id, case);
                scale.length += values.len();
                scale.longest_case = scale.length;
                if let Some(index) = numbers.iter().position(|&number| number == id) {
                    let last = scale.magnitudes.len() - 1;
                    let farthest = &mut scale.magnitudes[index.min(last)];
                    *farthest = values.iter().fold(*farthest, |max, value| max.max(value.abs()));
                }
            }
        }
        scales
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            length: self.length + other.length,
            longest_case: self.longest_case.max(other.longest_case),
            magnitudes: greater(self.magnitudes, other.magnitudes),
        }
    }

    pub(super) fn widest(self, other: Self) -> Self {
        Self { length: self.length.max(other.length), ..self.join(other) }
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.length >= other.length
            && self.longest_case >= other.longest_case
            && greater(self.magnitudes, other.magnitudes) == self.magnitudes
    }

    /// What was too much at one scale is likely to be so a little below it.
    pub(super) fn nearly_covers(self, other: Self) -> bool {
        let [length, longest_case] =
            [self.length, self.longest_case].map(|length| length + length / 4);
        Self { length, longest_case, magnitudes: self.magnitudes.map(|far| 2 * far) }.covers(other)
    }

    pub(super) fn farthest(self) -> Value {
        self.magnitudes.into_iter().fold(0, Value::max)
    }

    /// The same with only the numbers to blame: those beyond `reached`, or else the farthest.
    pub(super) fn suspects(self, reached: Magnitudes) -> Self {
        let is_all_reached = greater(self.magnitudes, reached) == reached;
        let magnitudes = std::array::from_fn(|index| match self.magnitudes[index] {
            far if far > reached[index] || is_all_reached && far == self.farthest() => far,
            _ => 0,
        });
        Self { magnitudes, ..self }
    }
}
