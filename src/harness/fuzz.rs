//! Inputs for fuzz targets.

use super::check::{Error, Subject};
use super::generate::seeded;
use super::judge::Judge;
use super::problem::{Problem, Statement};
use super::report::Report;
use super::shape::{Case, Draw, Shape};
use arbitrary::{Arbitrary, Unstructured};
use std::fmt;

/// Enough cases to span the vector scan's 64-byte chunks, even if each is only a pair.
const SMALL_CASES: usize = 32;
const FULL_SIZE_CASES: usize = 3;
/// A fuzzer's input is too short to spell out a longer case, which therefore grows from a seed.
const SPELLED_OUT: usize = 16;

/// A few cases that the exhaustive search can answer.
pub type Small<P> = FuzzInput<P, false>;

/// A few cases of any size that the statement allows.
pub type FullSize<P> = FuzzInput<P, true>;

/// Valid cases for the problem `P`, drawn from a fuzzer's bytes. Use [`Small`] or [`FullSize`].
///
/// Its `Debug` form is the judge's text, so that is what `cargo fuzz fmt` shows.
pub struct FuzzInput<P, const FULL_SIZE: bool> {
    problem: P,
    cases: Vec<Case>,
}

impl<P: Problem, const FULL_SIZE: bool> FuzzInput<P, FULL_SIZE> {
    /// Compares the program with the oracle on these cases, and shrinks any failure.
    ///
    /// # Errors
    /// A case could not be judged, which a target must not take for a pass.
    pub fn compare(&self, subject: &dyn Subject) -> Result<Report, Error> {
        Judge::new(&self.problem).replay(subject, &self.cases, true)
    }

    /// The first program that does not print the oracle's exact bytes. It makes no report, and
    /// asks the oracle only once, so it suits a fuzzer's inner loop.
    #[doc(hidden)]
    pub fn first_to_differ<'s, S: Subject>(
        &self,
        subjects: &'s [S],
    ) -> Result<Option<&'s S>, Error> {
        let (input, mut expected) =
            (self.problem.statement().layout.render(&self.cases), String::new());
        for case in &self.cases {
            expected += &self.problem.answer(case)?.value;
            expected.push('\n');
        }
        for subject in subjects {
            let outcome = subject.run(&input, usize::MAX)?;
            if outcome.fault.is_some() || outcome.stdout != expected.as_bytes() {
                return Ok(Some(subject));
            }
        }
        Ok(None)
    }
}

impl<'a, P: Problem + Default, const FULL_SIZE: bool> Arbitrary<'a> for FuzzInput<P, FULL_SIZE> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let problem = P::default();
        let (judge, mut cases) = (Judge::new(&problem), Vec::new());
        if FULL_SIZE {
            let (statement, shapes) = (problem.statement(), problem.shapes());
            while cases.len() < FULL_SIZE_CASES && (cases.is_empty() || !bytes.is_empty()) {
                cases.push(any_case(&statement, &shapes, bytes)?);
            }
        } else {
            for _ in 0..bytes.int_in_range(1..=SMALL_CASES)? {
                cases.push(problem.small_case(bytes)?);
            }
        }
        cases.retain(|case| judge.allows(case));
        if cases.is_empty() {
            return Err(arbitrary::Error::IncorrectFormat);
        }
        Ok(Self { problem, cases })
    }
}

/// A case of one of the shapes, with values up to the limit. It may be invalid.
///
/// The first byte alone says how long the case is, so a change to any later one keeps a long case
/// long.
fn any_case(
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

impl<P: Problem, const FULL_SIZE: bool> fmt::Debug for FuzzInput<P, FULL_SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.problem.statement().layout.render(&self.cases))
    }
}
