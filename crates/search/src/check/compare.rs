//! Says whether an output is right: by a checker, or else line by line.

use super::error::Error;
use super::leniency::Leniency;
use super::question::{Expected, Question};
use crate::report::{Basis, excerpt};
use std::io;

/// Judges an output where several are right.
pub trait Checker: Sync {
    /// # Errors
    /// It could not be run.
    fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> io::Result<Ruling>;
}

/// What a checker made of an output.
pub enum Ruling {
    /// It accepts it.
    Right,
    /// It refuses it, for this reason.
    Wrong(String),
    /// It did neither, but this.
    Trouble(String),
}

/// How an output is held against the right one.
#[derive(Default)]
pub(crate) struct Comparison<'a> {
    pub(super) leniency: Leniency,
    pub(super) checker: Option<&'a dyn Checker>,
}

pub(super) enum Compared {
    Right,
    /// With the checker's remark, if there is a checker.
    Wrong(Option<String>),
}

impl Comparison<'_> {
    /// With no checker, a strict comparison forgives nothing.
    pub(super) fn judge(
        &self,
        question: Question,
        actual: &[u8],
        expected: &Expected,
        is_strict: bool,
    ) -> Result<Compared, Error> {
        let (input, answer) = (question.text.as_bytes(), expected.text.as_bytes());
        let no_verdict = |cause: &str, details: &str| Error::NoVerdict {
            input: question.text.to_owned(),
            message: format!(
                "{cause} on this input:\n{}Its answer:\n{}The output:\n{}{details}",
                excerpt(input, 0),
                excerpt(answer, 0),
                excerpt(actual, 0)
            ),
        };
        let Some(checker) = self.checker else {
            let has_nan = self.leniency.sees_nan(answer);
            if has_nan && !self.leniency.sees_nan(actual) {
                return Err(no_verdict("NaN is expected", "No number is close to that."));
            }
            let is_right = actual == answer && !has_nan
                || !is_strict && self.leniency.first_difference(answer, actual).is_none();
            return Ok(if is_right { Compared::Right } else { Compared::Wrong(None) });
        };
        let ask = |output| match checker.check(input, output, answer)? {
            Ruling::Right => Ok(None),
            Ruling::Wrong(remark) => Ok(Some(remark)),
            Ruling::Trouble(cause) => Err(no_verdict("the checker failed", &cause)),
        };
        let Some(remark) = ask(actual)? else { return Ok(Compared::Right) };
        // An empty answer file is no output, so the checker need not accept it.
        let is_an_output = expected.basis == Basis::Reference || !answer.trim_ascii().is_empty();
        match is_an_output.then(|| ask(answer)).transpose()?.flatten() {
            Some(own) => Err(no_verdict("the checker refuses the right answer itself", &own)),
            None => Ok(Compared::Wrong(Some(remark))),
        }
    }
}
