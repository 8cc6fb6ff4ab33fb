//! Draws a case of any size from a fuzzer's bytes.

use super::Statement;
use super::shape::{Case, Draw, Shape};
use crate::generate::seeded;
use arbitrary::Unstructured;

/// A fuzzer's input is too short to spell out a longer case, which therefore grows from a seed.
const SPELLED_OUT: usize = 16;

/// A case of one of the shapes, with values up to the limit. It may be invalid.
///
/// The first byte alone says how long the case is, so a change to any later one keeps a long case
/// long.
pub fn full_size_case(
    statement: &Statement,
    shapes: &[Shape],
    bytes: &mut Unstructured,
) -> arbitrary::Result<Case> {
    let (length, shape) = (bytes.arbitrary::<u8>()?, bytes.choose(shapes)?);
    let seed = bytes.arbitrary::<u32>()?.into();
    let (mut sizes, mut numbers) = (seeded(seed, 0), seeded(seed, 1));
    let mut between = |least: u64, most: u64| least + sizes() % (most - least + 1);

    let (shortest, longest) = counts(statement, length);
    let count = between(shortest as u64, longest as u64) as usize;

    let (least, limit) = statement.values.clone().into_inner();
    let bits = u64::from(limit.max(1).ilog2());
    let mut draw = |halvings: u64| {
        // Zeros after the last byte would make every number the least.
        let mut choice = || {
            let is_spelled_out = count <= SPELLED_OUT && bytes.len() >= size_of::<u64>();
            if is_spelled_out { bytes.arbitrary().unwrap_or(0) } else { numbers() }
        };
        (shape.make)(&mut Draw::new(count, least, (limit >> halvings).max(least), &mut choice))
    };
    if statement.count.start() < statement.count.end() {
        // Half of all lists reach for the limit.
        return Ok(draw(between(0, 2 * bits).saturating_sub(bits)));
    }
    // With a fixed count, as in Euclid's game, it is large values that make a case long. A multiple
    // of a short game has them too, and is still short.
    if length >= 248 {
        return Ok(draw(0));
    }
    let case = draw(between(bits / 4, bits));
    let greatest = (limit / case.iter().copied().fold(1, u64::max)).max(1);
    let factors = [1, between(1, greatest), 1 << greatest.ilog2(), greatest];
    let factor = factors[between(0, 3) as usize];
    Ok(case.into_iter().map(|number| number * factor).collect())
}

/// The least and the greatest count of numbers that a first byte asks for. Few of its values ask
/// for many, since one long case costs as much as thousands of others.
fn counts(statement: &Statement, length: u8) -> (usize, usize) {
    let (min, max) = statement.count.clone().into_inner();
    let (shortest, longest) = match length {
        0..176 => (min, min.saturating_add(9)),
        176..240 => (min, min.saturating_add(127)),
        240..255 => (max >> (255 - length), max >> (254 - length)),
        255 => (max, max),
    };
    (shortest.clamp(min, max), longest.clamp(min, max))
}
