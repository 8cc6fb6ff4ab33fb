//! The kinds of case that a problem asks for.

use crate::generate::{Choices, Pattern, Series};
use bouton_format::Interval;

/// One question to a program: the piles of a Nim position, say.
pub type Case = Vec<u64>;

/// A kind of case, and how to make one. Cases that come out invalid are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// What such cases have in common, as the index of `bouton cases` shows it.
    pub name: &'static str,
    /// Makes one.
    pub make: fn(&mut Draw) -> Case,
}

macro_rules! shapes {
    ($($pattern:ident),*) => {
        &[$(Shape { name: Pattern::$pattern.name(), make: |draw| draw.series(Pattern::$pattern) }),*]
    };
}

impl Shape {
    /// Shapes that suit any list of numbers.
    pub const GENERAL: &[Shape] =
        shapes![Uniform, Least, Greatest, Edges, MixedLengths, FewValues, Ascending, Descending];
}

/// The size of case that a [`Shape`] is asked for, and its source of choices.
pub struct Draw<'a> {
    /// How many numbers to make. At least 1.
    pub count: usize,
    /// The least that a number may be.
    pub least: u64,
    /// The most that a number may be.
    pub most: u64,
    choices: Choices<'a>,
}

impl<'a> Draw<'a> {
    pub(super) fn new(
        count: usize,
        least: u64,
        most: u64,
        source: &'a mut dyn FnMut() -> u64,
    ) -> Self {
        Self { count, least, most, choices: Choices(source) }
    }

    /// A number from `least` to `most`, or `least` if there is none.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        self.choices.uniform(Interval::new(least.into(), most.into())) as u64
    }

    fn range(&self) -> Interval {
        Interval::new(self.least.into(), self.most.into())
    }

    fn series(&mut self, pattern: Pattern) -> Case {
        let range = self.range();
        let series = Series::new(pattern, range, &mut self.choices);
        (0..self.count)
            .map(|position| series.value(range, position, self.count, 0, &mut self.choices) as u64)
            .collect()
    }

    /// A case of `count` numbers, each from a call of `number`.
    pub fn each(&mut self, mut number: impl FnMut(&mut Self) -> u64) -> Case {
        (0..self.count).map(|_| number(self)).collect()
    }

    /// Any number from `least` to `most`.
    pub fn uniform(&mut self) -> u64 {
        self.between(self.least, self.most)
    }

    /// A number whose length in bits is uniform, so that short ones are common.
    pub fn any_length(&mut self) -> u64 {
        self.choices.any_length(self.range()) as u64
    }

    /// A power of 2 or 10, a limit, or a neighbour of one.
    pub fn edge(&mut self) -> u64 {
        self.choices.edge(self.range()) as u64
    }
}
