//! What the harness found.

use super::coverage::Coverage;
use super::excerpt::Focus;
use super::gap::Gap;
use super::profile::Profile;
use crate::Method;
use crate::shrink::Shrinking;
use std::collections::BTreeMap;
use std::time::Instant;

/// The result of judging a program. It displays as text for people; `{:#}` adds colour.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many cases were compared, not counting those tried while shrinking.
    pub cases: u64,
    /// How many of those each of the oracle's methods judged.
    pub methods: BTreeMap<Method, u64>,
    /// How many cases had no answer, such as those beyond the oracle. They are not in `cases`.
    pub unjudged: u64,
    /// How many times the program was run, in all.
    pub runs: u64,
    /// The failure, if there was one.
    pub failure: Option<Failure>,
    /// What else a reader of a pass should know, a sentence or two each.
    #[doc(hidden)]
    pub notes: Vec<String>,
    /// For a user's format, what each name of the format took.
    #[doc(hidden)]
    pub coverage: Vec<Coverage>,
    /// What a pass did not cover.
    #[doc(hidden)]
    pub gaps: Vec<Gap>,
    /// Whether it compared the answers for every valid input.
    #[doc(hidden)]
    pub is_exhaustive: bool,
    /// Whether flags have replaced the limits of the problem.
    #[doc(hidden)]
    pub has_own_limits: bool,
    /// For a search that passed, the input that took most time, in words.
    #[doc(hidden)]
    pub slowest_input: Option<String>,
    /// False if the inputs were given.
    pub(crate) is_search: bool,
    /// Whether the limits of the problem are unknown, since it has no format.
    pub(crate) is_unbounded: bool,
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
    /// Where `expected` comes from, if it is known.
    #[doc(hidden)]
    pub basis: Basis,
    /// For an interactive problem, the dialogue, with the mark of its side on each line.
    #[doc(hidden)]
    pub transcript: Option<Vec<u8>>,
    /// What the input is like, if it is too long to read.
    #[doc(hidden)]
    pub profile: Profile,
    pub(crate) emphasis: Emphasis,
    /// The seed for which the user's generator printed this very input.
    #[doc(hidden)]
    pub generator_seed: Option<u32>,
    /// Whether only the build with run-time checks shows it.
    #[doc(hidden)]
    pub needs_checks: bool,
    /// When the failure was first seen, before any shrinking.
    #[doc(hidden)]
    pub found_at: Instant,
}

/// What the text of a failure must show, and what it need not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Emphasis {
    /// The index of a line near the start of the case that fails, or 0 if that is not known.
    pub(crate) input_line: usize,
    /// Where the expected output and the program's first differ.
    pub(crate) outputs: [Focus; 2],
    /// Whether that difference is a mistake, which a checker may deny.
    pub(crate) is_marked: bool,
    /// A line of the explanation that only repeats both outputs.
    pub(crate) repetition: Option<String>,
}

/// What an output was judged by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    /// The answer of the oracle or of the reference program.
    #[default]
    Reference,
    /// The answer that stands in this place.
    Given(String),
    /// A checker or an interactor, with an empty answer.
    JudgeAlone,
    /// Nothing, since the reference program gave no answer.
    BeyondReference,
    /// Nothing, since there is no reference.
    NoReference,
}

impl Basis {
    /// Whether there is a right output to show.
    pub fn has_answer(&self) -> bool {
        matches!(self, Self::Reference | Self::Given(_))
    }
}

/// A way to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// WA: the output differs from the oracle's.
    WrongAnswer,
    /// TLE: it ran too long.
    TimeLimit,
    /// MLE: it used too much memory.
    MemoryLimit,
    /// OLE: it printed too much.
    OutputLimit,
    /// RE: it crashed, or gave an exit code other than 0.
    RuntimeError,
}

impl Verdict {
    /// The abbreviation that judges use, such as `WA`.
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
        }
    }

    /// Whether each such run is costly, and its verdict depends on the size of the input.
    pub(crate) fn is_costly(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Whether it can be given only if the right output is known.
    #[doc(hidden)]
    pub fn rests_on_the_answer(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::OutputLimit)
    }
}
