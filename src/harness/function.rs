//! Shrinks a disagreement between two functions of a case.
//!
//! The shrinker works on programs and their text. So the agreement itself becomes a problem, whose
//! answer is always the same word, and a program prints that word for each case where it holds.

use super::judge::Judge;
use super::recorded::Recorded;
use bouton_search::{
    Answer, Case, Error, Failure, Fault, Outcome, Problem, Shape, ShrinkCandidatesOf, Statement,
    Subject, Unjudged, Verdict,
};
use std::io;
use std::mem::{replace, take};

const AGREE: &str = "agree";

/// How a function fails on a case.
pub(super) enum Mismatch {
    /// It gives this other value.
    Value(String),
    Panic(String),
}

type OfACase<'a, T> = &'a (dyn Fn(&[u64]) -> T + Sync);

/// An oracle and a function, on the cases of a problem.
pub(super) struct Agreement<'a> {
    pub(super) problem: &'a dyn Problem,
    /// The oracle's value, as a report shows it.
    pub(super) expected: OfACase<'a, Result<Answer<String>, Unjudged>>,
    pub(super) mismatch: OfACase<'a, Option<Mismatch>>,
}

impl Agreement<'_> {
    /// The shrunk case as judge text, and the failure in the functions' own terms.
    pub(super) fn shrink(
        &self,
        case: &Case,
        mismatch: Mismatch,
    ) -> Result<(String, Failure), Error> {
        let subject = Recorded::new(self, outcome([Some(mismatch)]));
        let report = Judge::new(self).replay(&subject, std::slice::from_ref(case), true)?;
        let mut failure = report.failure.expect("the recorded run fails");

        let case = &self.cases_of(&failure.input)[0];
        let expected = (self.expected)(case)?;
        let text = replace(&mut failure.input, format!("{case:?}"));
        (failure.expected, failure.actual) = (expected.value, take(&mut failure.stderr));
        if failure.verdict == Verdict::WrongAnswer {
            failure.explanation = format!("Judged by: {}.", expected.method.0);
            if failure.flaky {
                failure.explanation += "\nGiven this input again, it did something else. Look for state that outlives a call.";
            }
        }
        Ok((text, failure))
    }

    fn cases_of(&self, input: &str) -> Vec<Case> {
        Judge::new(self).read(input.as_bytes()).expect("the judge gives only valid inputs")
    }
}

/// A wrong value goes to standard error, which is never compared. Equal values may print unlike, as
/// two `HashSet`s do.
fn outcome(mismatches: impl IntoIterator<Item = Option<Mismatch>>) -> Outcome {
    let mut outcome = Outcome::default();
    for mismatch in mismatches {
        match mismatch {
            None => outcome.stdout.extend(AGREE.bytes()),
            Some(Mismatch::Value(value)) => outcome.stderr = value.into_bytes(),
            Some(Mismatch::Panic(cause)) => {
                outcome.fault.get_or_insert(Fault { verdict: Verdict::RuntimeError, cause });
            }
        }
        outcome.stdout.push(b'\n');
    }
    outcome
}

impl Subject for Agreement<'_> {
    fn run(&self, input: &str, _output_cap: usize) -> io::Result<Outcome> {
        Ok(outcome(self.cases_of(input).iter().map(|case| (self.mismatch)(case))))
    }
}

impl Problem for Agreement<'_> {
    fn answer(&self, case: &[u64]) -> Result<Answer<String>, Unjudged> {
        Ok((self.expected)(case)?.map(|_| AGREE.to_owned()))
    }

    fn statement(&self) -> Statement {
        self.problem.statement()
    }

    fn broken_rule(&self, case: &[u64]) -> Option<&'static str> {
        self.problem.broken_rule(case)
    }

    fn shapes(&self) -> Vec<Shape> {
        self.problem.shapes()
    }

    fn constraints(&self) -> &'static str {
        self.problem.constraints()
    }

    fn shrink_candidates(&self) -> &'static [ShrinkCandidatesOf] {
        self.problem.shrink_candidates()
    }
}
