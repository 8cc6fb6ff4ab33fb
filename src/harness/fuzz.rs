//! Inputs for fuzz targets.

use super::disagreement::{fail, judged};
use super::function::{Agreement, Mismatch};
use super::judge::Judge;
use super::recorded::Recorded;
use arbitrary::{Arbitrary, Unstructured};
use bouton_search::{
    Answer, Case, Error, Problem, Report, Subject, Unjudged, abridge, catch_panic, full_size_case,
    render_cases,
};
use std::fmt::{self, Debug};
use std::sync::OnceLock;

/// Enough cases to span the vector scan's 64-byte chunks, even if each is only a pair.
const SMALL_CASES: usize = 32;
const FULL_SIZE_CASES: usize = 3;
/// The longest line that `cargo fuzz` is given whole. It prints the input after the report.
const LONGEST_LINE: usize = 1000;

/// A few cases that the exhaustive search can answer.
pub type Small<P> = FuzzInput<P, false>;

/// A few cases of any size that the statement allows.
pub type FullSize<P> = FuzzInput<P, true>;

/// Valid cases for the problem `P`, drawn from a fuzzer's bytes. Use [`Small`] or [`FullSize`].
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use bouton::{harness::Small, oracle, problems::Hdu2176};
///
/// // In a fuzz target, `fuzz_target!(|input: Small<Hdu2176>| ...)` does this.
/// let input = Small::<Hdu2176>::arbitrary(&mut Unstructured::new(b"any bytes will do"))?;
///
/// let xor_rule = |piles: &[u64]| piles.iter().fold(0, |sum, pile| sum ^ pile) != 0;
/// input.assert_agree("xor_rule", oracle::nim::first_player_wins, xor_rule);
/// for solution in Hdu2176::SOLUTIONS {
///     input.assert_solved_by(solution.name, &solution);
/// }
/// # Ok::<(), arbitrary::Error>(())
/// ```
///
/// Its `Debug` form is the judge's text, so that is what `cargo fuzz fmt` shows. That uses `{:#?}`,
/// which abridges a line of over 1,000 bytes.
pub struct FuzzInput<P, const FULL_SIZE: bool> {
    problem: P,
    cases: Vec<Case>,
    /// The input and its right output, which several programs may need.
    texts: OnceLock<(String, String)>,
}

impl<P: Problem, const FULL_SIZE: bool> FuzzInput<P, FULL_SIZE> {
    /// Compares the program with the oracle on these cases, and shrinks any failure.
    ///
    /// # Errors
    /// A case could not be judged, which a target must not take for a pass.
    pub fn compare(&self, subject: &dyn Subject) -> Result<Report, Error> {
        Judge::new(&self.problem).replay(subject, &self.cases, true)
    }

    /// Asserts that `function` gives the oracle's answer for each case.
    ///
    /// # Panics
    /// If it gives another answer or panics, after shrinking the case and printing a report that
    /// calls it `name`. Also if the oracle has no answer, since that is no pass.
    pub fn assert_agree<T: PartialEq + Debug>(
        &self,
        name: &str,
        oracle: impl Fn(&[u64]) -> Result<Answer<T>, Unjudged> + Sync,
        function: impl Fn(&[u64]) -> T + Sync,
    ) {
        let mismatch = |case: &[u64]| {
            let expected = judged(oracle(case)).value;
            match catch_panic(|| function(case)) {
                Ok(actual) if actual == expected => None,
                Ok(actual) => Some(Mismatch::Value(format!("{actual:?}"))),
                Err(cause) => Some(Mismatch::Panic(cause)),
            }
        };
        let Some((case, first)) = self.cases.iter().find_map(|case| Some((case, mismatch(case)?)))
        else {
            return;
        };
        eprintln!("Shrinking a disagreement in {name}");
        let expected = |case: &[u64]| Ok(oracle(case)?.map(|value| format!("{value:?}")));
        let agreement =
            Agreement { problem: &self.problem, expected: &expected, mismatch: &mismatch };
        let (text, failure) = judged(agreement.shrink(case, first));
        fail(self.problem.statement().name, &text, name, &failure)
    }

    /// Asserts that a program, such as a `Fn(&str) -> String`, prints the right output. As on a
    /// judge, blanks at the end of a line or of the output are forgiven, unless it is strict.
    ///
    /// # Panics
    /// As for [`assert_agree`](Self::assert_agree).
    pub fn assert_solved_by(&self, name: &str, subject: &dyn Subject) {
        let report = if subject.is_strict() {
            // Comparing bytes is much quicker than making a report.
            let (input, expected) = self.texts.get_or_init(|| (self.text(), self.right_output()));
            let outcome = judged(subject.run(input, usize::MAX));
            if outcome.fault.is_none() && outcome.stdout == expected.as_bytes() {
                return;
            }
            eprintln!("Shrinking a disagreement in {name}");
            self.compare(&Recorded::new(subject, outcome))
        } else {
            self.compare(subject)
        };
        if let Some(failure) = judged(report).failure {
            fail(self.problem.statement().name, &failure.input, name, &failure);
        }
    }

    fn text(&self) -> String {
        render_cases(self.problem.statement().layout, &self.cases)
    }

    fn right_output(&self) -> String {
        let lines = self.cases.iter().map(|case| judged(self.problem.answer(case)).value);
        lines.fold(String::new(), |output, line| output + &line + "\n")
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
                // Cases made of no bytes are all alike, and would only lengthen what is printed.
                if bytes.is_empty() {
                    break;
                }
            }
        }
        cases.retain(|case| judge.allows(case));
        if cases.is_empty() {
            return Err(arbitrary::Error::IncorrectFormat);
        }
        Ok(Self { problem, cases, texts: OnceLock::new() })
    }
}

impl<P: Problem, const FULL_SIZE: bool> Debug for FuzzInput<P, FULL_SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text().lines().try_for_each(|line| {
            if f.alternate() && line.len() > LONGEST_LINE {
                writeln!(f, "{}", abridge(line.as_bytes()))
            } else {
                writeln!(f, "{line}")
            }
        })
    }
}
