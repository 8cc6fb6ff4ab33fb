//! Inputs for fuzz targets.

use super::{Case, Error, Judge, Problem, Report, Subject};
use arbitrary::{Arbitrary, Unstructured};
use std::fmt;

const MOST_CASES: usize = 3;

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
}

impl<'a, P: Problem + Default, const FULL_SIZE: bool> Arbitrary<'a> for FuzzInput<P, FULL_SIZE> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let problem = P::default();
        let (judge, mut cases) = (Judge::new(&problem), Vec::new());
        for _ in 0..bytes.int_in_range(1..=MOST_CASES)? {
            cases.push(if FULL_SIZE {
                judge.any_case(&problem.shapes(), bytes)?
            } else {
                problem.small_case(bytes)?
            });
        }
        cases.retain(|case| judge.allows(case));
        if cases.is_empty() {
            return Err(arbitrary::Error::IncorrectFormat);
        }
        Ok(Self { problem, cases })
    }
}

impl<P: Problem, const FULL_SIZE: bool> fmt::Debug for FuzzInput<P, FULL_SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.problem.statement().layout.render(&self.cases))
    }
}
