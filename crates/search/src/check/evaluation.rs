//! How an input is to be evaluated, and what can come of it.

use super::leniency::Margin;
use super::question::{Budget, Expected, NoAnswer, Question};
use super::subject::{Candidate, Inspector, Run};
use super::task::Task;
use crate::generate::Family;
use crate::report::Verdict;
use bouton_format::{GivenAnswer, Input};
use std::time::Instant;

/// How an input is to be evaluated.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) program: Program<'a>,
    pub(super) budget: Budget,
    pub(super) runs: Runs,
    /// The judge's own answer, which stands in for the reference's.
    pub(super) given: Option<&'a GivenAnswer>,
    pub(super) deadline: Option<Instant>,
    /// If false, the program is run without an answer too, since a crash shows all the same.
    pub(super) needs_answer: bool,
}

impl<'a> Terms<'a> {
    pub(super) fn new(program: Program<'a>, budget: Budget, runs: Runs) -> Self {
        Self { program, budget, runs, given: None, deadline: None, needs_answer: false }
    }
}

/// What is run on the input.
#[derive(Clone, Copy)]
pub(super) enum Program<'a> {
    /// Nothing, since only the answer is wanted.
    None,
    Plain(&'a Candidate<'a>),
    /// The build with run-time checks, whose output is not judged.
    Checked(&'a dyn Inspector),
}

/// A warm run is far quicker than a cold one, but is not quite what a judge does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runs {
    /// A failure is only a guess, on which no report may rest.
    Warm,
    /// An input that fails is evaluated again, cold.
    WarmThenCold,
    Cold,
}

pub(super) enum Evaluation {
    Invalid(Invalid),
    /// Nothing could judge the output. If the program was run, it survived this run.
    Unanswered(NoAnswer, Option<Run>),
    /// With the answer and the program's run.
    Passed(Expected, Run),
    /// The build with checks found nothing, which means little unless it got to the end.
    Inspected {
        is_finished: bool,
    },
    Failed(Box<Counterexample>),
}

pub(super) enum Invalid {
    /// One flag for each case: true if it keeps the problem's own rules.
    Cases(Vec<bool>),
    /// The validator refuses it, for this reason.
    Refused(String),
    /// Its answer breaks this constraint of the format.
    Excluded(String, Expected),
    /// The program and the reference both crash or hang on it, and no validator vouches for it.
    BothFail,
}

/// An input, and a run that failed on it.
pub(super) struct Counterexample {
    pub(super) input: Input,
    pub(super) text: String,
    pub(super) expected: Option<Expected>,
    pub(super) run: Run,
    pub(super) output_cap: usize,
    pub(super) verdict: Verdict,
    /// What a checker said.
    pub(super) remark: Option<String>,
    /// Only the build with run-time checks shows it.
    pub(super) needs_checks: bool,
    /// The reference's own build with checks did not get to the end of the input.
    pub(super) is_answer_unchecked: bool,
    pub(super) found_at: Instant,
    /// What can make the input again, at other sizes.
    pub(super) family: Option<Family>,
}

impl Counterexample {
    pub(super) fn question<'a>(&'a self, task: &'a Task) -> Question<'a> {
        Question::cold(&task.format, &self.input, &self.text)
    }

    /// The right output, or nothing.
    pub(super) fn answer(&self) -> &str {
        self.expected.as_ref().map_or("", |expected| &expected.text)
    }

    /// How far it is from the edge of the tolerance, where rounding decides.
    pub(super) fn margin(&self, task: &Task) -> Margin {
        match self.verdict {
            Verdict::WrongAnswer => {
                task.comparison.leniency.margin(self.answer().as_bytes(), &self.run.outcome.stdout)
            }
            _ => Margin::Clear,
        }
    }
}

impl Evaluation {
    /// If only some cases of the input can be judged, one flag for each case that says whether.
    pub(super) fn usable_cases(&self) -> Option<&[bool]> {
        match self {
            Self::Invalid(Invalid::Cases(flags))
            | Self::Unanswered(NoAnswer::OnlyFor(flags, _), _) => {
                flags.contains(&true).then_some(flags)
            }
            _ => None,
        }
    }

    /// The run of the plain build, if it got through the input.
    pub(super) fn survived_run(&self) -> Option<&Run> {
        match self {
            Self::Passed(_, run) | Self::Unanswered(_, Some(run)) => Some(run),
            _ => None,
        }
    }

    pub(super) fn failure(self) -> Option<Counterexample> {
        if let Self::Failed(found) = self { Some(*found) } else { None }
    }
}
