//! Shrinks a disagreement between two functions of a case.
//!
//! The shrinker works on programs and their text. So the agreement itself becomes a problem, whose
//! answer is always the same word, and a program prints that word for each case where it holds.

use super::judge::Judge;
use bouton_search::{
    Answer, Case, Error, Failure, Problem, Shape, ShrinkCandidatesOf, Statement, Unjudged, Verdict,
};

const AGREE: &str = "agree";

type OfACase<'a, T> = &'a (dyn Fn(&[u64]) -> T + Sync);

/// An oracle and a function, on the cases of a problem.
pub(super) struct Agreement<'a> {
    pub(super) problem: &'a dyn Problem,
    pub(super) holds: OfACase<'a, bool>,
    /// What the oracle gives, and what the function gives, as a report shows it.
    pub(super) expected: OfACase<'a, Result<Answer<String>, Unjudged>>,
    pub(super) actual: OfACase<'a, String>,
}

impl Agreement<'_> {
    /// The shrunk input as judge text, and the failure in the functions' own terms.
    pub(super) fn shrunk_failure(
        &self,
        cases: &[Case],
    ) -> Result<Option<(String, Failure)>, Error> {
        let judge = Judge::new(self);
        let read = |text: &str| judge.read(text.as_bytes()).expect("the judge gives valid inputs");
        let program = |text: &str| {
            one_line_each(&read(text), |case| {
                if (self.holds)(case) { AGREE } else { "differ" }.to_owned()
            })
        };
        let Some(mut failure) = judge.replay(&program, cases, true)?.failure else {
            return Ok(None);
        };

        let cases = read(&failure.input);
        let text = std::mem::replace(
            &mut failure.input,
            one_line_each(&cases, |case| format!("{case:?}")),
        );
        let answers: Vec<_> =
            cases.iter().map(|case| (self.expected)(case)).collect::<Result<_, _>>()?;
        failure.expected = answers.iter().map(|answer| answer.value.clone() + "\n").collect();
        if let (Verdict::WrongAnswer, Some(answer)) = (failure.verdict, answers.last()) {
            failure.actual = one_line_each(&cases, self.actual).into_bytes();
            failure.explanation = format!("Judged by: {}.", answer.method.0);
            if failure.flaky {
                failure.explanation += " Given this input again, the function did something else.";
            }
        }
        Ok(Some((text, failure)))
    }
}

fn one_line_each(cases: &[Case], line: impl Fn(&[u64]) -> String) -> String {
    cases.iter().map(|case| line(case) + "\n").collect()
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
