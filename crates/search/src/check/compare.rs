//! Says whether an output is right: by a checker, or else line by line.

use super::checker::TriedChecker;
use super::checker_trial::Hearing;
use super::error::Error;
use super::leniency::Leniency;
use super::question::{Compared, Expected, Question, Reply};

/// How an output is held against the right one.
#[derive(Default)]
pub(crate) struct Comparison<'a> {
    pub(super) leniency: Leniency,
    pub(super) checker: Option<TriedChecker<'a>>,
}

impl Comparison<'_> {
    /// False while a checker has rejected every output in the same words, as it would if it had
    /// been given the wrong arguments.
    pub(super) fn reads_the_output(&self) -> bool {
        self.checker.as_ref().is_none_or(TriedChecker::reads_the_output)
    }

    /// With no checker, a strict comparison forgives nothing.
    pub(super) fn judge(
        &self,
        question: Question,
        actual: &[u8],
        expected: &Expected,
        is_strict: bool,
    ) -> Result<Reply<Compared>, Error> {
        // An answer file is read as clean text, but a program may print its very bytes.
        let is_alike = |saved: &&[u8]| self.leniency.first_difference(saved, actual).is_none();
        let answer =
            expected.as_saved.as_deref().filter(is_alike).unwrap_or(expected.text.as_bytes());
        let hearing = Hearing { question, answer };
        if let Some(checker) = &self.checker {
            return checker.judge(hearing, actual, &expected.basis);
        }
        let has_nan = self.leniency.sees_nan(answer);
        if has_nan && !self.leniency.sees_nan(actual) {
            return Err(hearing.no_verdict(
                "NaN is expected",
                actual,
                "No number is close to that.",
            ));
        }
        let is_right = actual == answer && !has_nan
            || !is_strict && self.leniency.first_difference(answer, actual).is_none();
        Ok(Ok(if is_right { Compared::Right } else { Compared::Wrong(None) }))
    }
}
