//! Says whether an output is right: by a checker, or else line by line.

use super::reference::Expected;
use super::task::{Error, Task};
use crate::report::{Basis, excerpt};

pub(super) enum Compared {
    Right,
    /// With the checker's remark, if there is a checker.
    Wrong(Option<String>),
}

impl Task<'_> {
    pub(super) fn compare(
        &self,
        input: &str,
        actual: &[u8],
        expected: &Expected,
    ) -> Result<Compared, Error> {
        let answer = expected.text.as_bytes();
        let no_verdict = |cause: &str, details: &str| Error::NoVerdict {
            input: input.to_owned(),
            message: format!(
                "{cause} on this input:\n{}Its answer:\n{}The output:\n{}{details}",
                excerpt(input.as_bytes(), 0),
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
                || self.leniency.first_difference(answer, actual).is_none();
            return Ok(if is_right { Compared::Right } else { Compared::Wrong(None) });
        };
        let ask = |output| match checker.check(input.as_bytes(), output, answer)? {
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

/// Judges an output where several are right.
pub trait Checker: Sync {
    /// # Errors
    /// It could not be run.
    fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> std::io::Result<Ruling>;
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
