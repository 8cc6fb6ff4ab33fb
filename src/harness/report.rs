//! What the harness found.

use super::Verdict;
use super::judge::Question;
use crate::Method;
use std::collections::BTreeMap;

/// The result of judging a program. It displays as text for people; `{:#}` adds colour.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many cases were compared, not counting those tried while shrinking.
    pub cases: u64,
    /// How many of those each of the oracle's methods judged.
    pub methods: BTreeMap<Method, u64>,
    /// How many generated cases were beyond the oracle. They were not run, and are not in `cases`.
    pub unjudged: u64,
    /// How many times the program was run, in all.
    pub runs: u64,
    /// The failure, if there was one.
    pub failure: Option<Failure>,
}

impl Report {
    pub(super) fn count(&mut self, question: &Question) {
        for answer in &question.answers {
            self.cases += 1;
            *self.methods.entry(answer.method).or_default() += 1;
        }
    }
}

/// An input on which the program fails. It displays as [`Report`] does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How it fails.
    pub verdict: Verdict,
    /// The input, in the judge's format.
    pub input: String,
    /// The oracle's output.
    pub expected: String,
    /// The program's output.
    pub actual: Vec<u8>,
    /// The end of the program's standard error.
    pub stderr: Vec<u8>,
    /// What is wrong, a sentence or two to a line. It is safe to print on a terminal.
    pub explanation: String,
    /// How far the input was shrunk.
    pub shrinking: Shrinking,
    /// Whether the program did something else when it was given this input again.
    pub flaky: bool,
}

/// How far a failing input was shrunk. Smaller means fewer cases, then fewer numbers, then a
/// smaller sum, then earlier in lexicographic order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shrinking {
    /// The input is as it was given.
    NotAsked,
    /// Every smaller valid input was run, and none fails in this way.
    Smallest,
    /// No step that was tried makes it smaller.
    Settled,
    /// Only whole cases were dropped, as for TLE and MLE.
    CasesOnly,
    /// The budget of runs ended.
    OutOfRuns,
    /// The time backstop cut it short, so another run may report another input.
    OutOfTime,
}
