//! Inputs for fuzz targets.

use super::judge::Judge;
use arbitrary::{Arbitrary, Unstructured};
use bouton_search::{Case, Error, Problem, Report, Subject, full_size_case, render_cases};
use std::fmt;

/// Enough cases to span the vector scan's 64-byte chunks, even if each is only a pair.
const SMALL_CASES: usize = 32;
const FULL_SIZE_CASES: usize = 3;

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
            (render_cases(self.problem.statement().layout, &self.cases), String::new());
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
                cases.push(full_size_case(&statement, &shapes, bytes)?);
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

impl<P: Problem, const FULL_SIZE: bool> fmt::Debug for FuzzInput<P, FULL_SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&render_cases(self.problem.statement().layout, &self.cases))
    }
}
