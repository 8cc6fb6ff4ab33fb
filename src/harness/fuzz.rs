//! Inputs for fuzz targets.

use super::check::{Error, Subject};
use super::generate::seeded;
use super::judge::Judge;
use super::problem::{Problem, Statement};
use super::report::Report;
use super::shape::{Case, Draw, Shape};
use arbitrary::{Arbitrary, Unstructured};
use rustc_hash::FxBuildHasher;
use std::fmt;
use std::hash::BuildHasher;

/// Enough cases to span the vector scan's 64-byte chunks, even if each is only a pair.
const SMALL_CASES: usize = 32;
const FULL_SIZE_CASES: usize = 3;
/// A fuzzer's input is too short to spell out a longer case, which therefore grows from a seed.
const SPELLED_OUT: usize = 16;
/// A case at the greatest count costs as much as thousands of short ones.
const ONE_LONG_CASE_IN: u64 = 256;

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
            // A fuzzer favours what covers most, and would do little but mutate long cases. With
            // a hash, the mutant of a long case is a short one again.
            let hash = FxBuildHasher.hash_one(bytes.peek_bytes(bytes.len()));
            let shapes = problem.shapes();
            for index in 0..bytes.int_in_range(1..=FULL_SIZE_CASES)? {
                let long = index == 0 && hash.is_multiple_of(ONE_LONG_CASE_IN);
                cases.push(any_case(&problem.statement(), &shapes, long, bytes)?);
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
fn any_case(
    statement: &Statement,
    shapes: &[Shape],
    is_long: bool,
    bytes: &mut Unstructured,
) -> arbitrary::Result<Case> {
    let (shape, (min, max)) = (bytes.choose(shapes)?, statement.count.clone().into_inner());
    let count = match bytes.arbitrary::<u8>()? {
        0..128 if is_long => max,
        _ if is_long => min.max(max >> bytes.int_in_range(0..=max.ilog2())?),
        0..224 => bytes.int_in_range(min..=max.min(min.saturating_add(9)))?,
        _ => bytes.int_in_range(min..=max.min(min.saturating_add(127)))?,
    };
    // Half of all cases reach for the limit.
    let (least, limit) = statement.values.clone().into_inner();
    let bits = limit.max(1).ilog2();
    let most = (limit >> bytes.int_in_range(0..=2 * bits)?.saturating_sub(bits)).max(least);
    Ok(if count > SPELLED_OUT {
        (shape.make)(&mut Draw::new(count, least, most, &mut seeded(bytes.arbitrary()?, 0)))
    } else {
        (shape.make)(&mut Draw::new(count, least, most, &mut || bytes.arbitrary().unwrap_or(0)))
    })
}

impl<P: Problem, const FULL_SIZE: bool> fmt::Debug for FuzzInput<P, FULL_SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.problem.statement().layout.render(&self.cases))
    }
}
