//! Kinds of case worth trying, and the one generator that draws them.

use super::{Case, Judge};
use arbitrary::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A kind of case, and how to make one. Cases that come out invalid are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// What such cases have in common, as the index of `bouton cases` shows it.
    pub name: &'static str,
    /// Makes one.
    pub make: fn(&mut Draw) -> Case,
}

impl Shape {
    /// Shapes that suit any list of numbers.
    pub const GENERAL: &[Shape] = &[
        Shape { name: "uniform values", make: |draw| draw.each(Draw::uniform) },
        Shape { name: "all values least", make: |draw| vec![draw.least; draw.count] },
        Shape { name: "all values greatest", make: |draw| vec![draw.most; draw.count] },
        Shape { name: "values beside powers of 2 and 10", make: |draw| draw.each(Draw::edge) },
        Shape { name: "values of mixed lengths", make: |draw| draw.each(Draw::any_length) },
        Shape {
            name: "three values, repeated",
            make: |draw| {
                let pool = [draw.uniform(), draw.any_length(), draw.edge()];
                draw.each(|draw| pool[draw.between(0, 2) as usize])
            },
        },
        Shape { name: "ascending values", make: ascending },
        Shape {
            name: "descending values",
            make: |draw| ascending(draw).into_iter().rev().collect(),
        },
    ];
}

fn ascending(draw: &mut Draw) -> Case {
    let mut case = draw.each(Draw::uniform);
    case.sort_unstable();
    case
}

/// The size of case that a [`Shape`] is asked for, and its source of choices.
pub struct Draw<'a> {
    /// How many numbers to make. At least 1.
    pub count: usize,
    /// The least that a number may be.
    pub least: u64,
    /// The most that a number may be.
    pub most: u64,
    choices: &'a mut dyn FnMut() -> u64,
}

impl Draw<'_> {
    /// A number from `least` to `most`, or `least` if there is none.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        let choice = (self.choices)();
        least + most.saturating_sub(least).checked_add(1).map_or(choice, |span| choice % span)
    }

    pub(crate) fn each(&mut self, mut number: impl FnMut(&mut Self) -> u64) -> Case {
        (0..self.count).map(|_| number(self)).collect()
    }

    pub(crate) fn uniform(&mut self) -> u64 {
        self.between(self.least, self.most)
    }

    /// A number whose length in bits is uniform, so that short ones are common.
    pub(crate) fn any_length(&mut self) -> u64 {
        let shift = self.between(0, self.most.max(1).ilog2().into());
        self.between(self.least, self.most >> shift)
    }

    /// A power of 2 or 10, a limit, or a neighbour of one.
    pub(crate) fn edge(&mut self) -> u64 {
        let base = if self.between(0, 3) == 0 { 10 } else { 2 };
        let exponent = self.between(0, u64::from(self.most.max(1).ilog(base)) + 1) as u32;
        let power = base.saturating_pow(exponent).min(self.most).max(1);
        (power - 1).saturating_add(self.between(0, 2)).clamp(self.least, self.most)
    }
}

impl Judge<'_> {
    /// A case of this shape and count, with values up to `most`. It may be invalid.
    pub(super) fn expand(
        &self,
        shape: Shape,
        count: usize,
        most: u64,
        rng: &mut ChaCha8Rng,
    ) -> Case {
        let least = *self.statement.values.start();
        (shape.make)(&mut Draw { count, least, most, choices: &mut || rng.next_u64() })
    }

    /// Any case up to the limits, of one of `shapes`. It may be invalid.
    pub(super) fn any_case(
        &self,
        shapes: &[Shape],
        long: bool,
        bytes: &mut Unstructured,
    ) -> arbitrary::Result<Case> {
        let shape = *bytes.choose(shapes)?;
        let (fewest, most_numbers) = self.statement.count.clone().into_inner();
        let count = match bytes.arbitrary::<u8>()? {
            0..128 if long => most_numbers,
            _ if long => fewest.max(most_numbers >> bytes.int_in_range(0..=most_numbers.ilog2())?),
            0..224 => bytes.int_in_range(fewest..=most_numbers.min(fewest.saturating_add(9)))?,
            _ => bytes.int_in_range(fewest..=most_numbers.min(fewest.saturating_add(127)))?,
        };
        let (least, limit) = self.statement.values.clone().into_inner();
        // Half of all cases reach for the limit.
        let length = limit.max(1).ilog2();
        let most = (limit >> bytes.int_in_range(0..=2 * length)?.saturating_sub(length)).max(least);
        if count > 16 {
            // A fuzzer's input is too short to spell such a case out.
            let mut rng = ChaCha8Rng::seed_from_u64(bytes.arbitrary()?);
            return Ok(self.expand(shape, count, most, &mut rng));
        }
        let choices = &mut || bytes.arbitrary().unwrap_or(0);
        Ok((shape.make)(&mut Draw { count, least, most, choices }))
    }
}
