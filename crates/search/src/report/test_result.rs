//! What came of one given test.

use super::data::Verdict;
use super::display::{BAD, GOOD, WARY};
use anstyle::Style;
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

/// What came of one given test. It displays as aligned columns; `{:#}` adds colour.
#[derive(Clone, Copy, Default)]
pub struct TestResult {
    /// How the program fails, if it does.
    pub failure: Option<Verdict>,
    /// Whether all of its output was judged, and is right.
    pub has_passed: bool,
    /// The CPU time of its slowest run, if any is known.
    pub cpu: Option<Duration>,
}

impl TestResult {
    /// `AC`, `WA` and so on, if there is a verdict.
    pub fn code(&self) -> Option<&'static str> {
        self.failure.map(Verdict::code).or(self.has_passed.then_some("AC"))
    }
}

impl Display for TestResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let style = match self.failure {
            _ if !f.alternate() => Style::new(),
            Some(_) => BAD,
            None if self.has_passed => GOOD,
            None => WARY,
        };
        let time = self.cpu.map_or("-".to_owned(), |cpu| format!("{} ms", cpu.as_millis()));
        write!(f, "{style}{:<10}{style:#} {time:>8}", self.code().unwrap_or("no verdict"))
    }
}
