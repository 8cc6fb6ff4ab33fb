//! Asks the oracle and the program the same question, and compares their answers.

use super::compare::first_difference;
use super::{Case, Layout, Outcome, Problem, Report, Statement, Subject, Verdict};
use crate::{Answer, Unjudged};
use std::io;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The oracle cannot answer a case that had to be judged.
    #[error(transparent)]
    Unjudged(#[from] Unjudged),
    /// The program could not be run.
    #[error(transparent)]
    Run(#[from] io::Error),
    /// A given case is outside the limits, or breaks a rule.
    #[error("case {0} is not valid for this problem")]
    InvalidCase(usize),
    /// Nothing was compared, so nothing passed.
    #[error("there is no valid case to judge")]
    NoCases,
}

/// A problem, and the limits within which to judge programs for it.
#[derive(Clone)]
pub struct Judge<'a> {
    pub(super) problem: &'a dyn Problem,
    pub(super) statement: Statement,
}

impl<'a> Judge<'a> {
    /// Judges within the statement's limits.
    ///
    /// # Panics
    /// As for [`Judge::with_limits`], on the statement's own.
    pub fn new(problem: &'a dyn Problem) -> Self {
        let statement = problem.statement();
        let (count, values) = (statement.count.clone(), statement.values.clone());
        Self { problem, statement }.with_limits(count, values)
    }

    /// Replaces the statement's limits on the count and the values of a case.
    ///
    /// # Panics
    /// If a range is empty, or `count` includes 0, or is not `2..=2` for [`Layout::Pair`].
    #[must_use]
    pub fn with_limits(self, count: RangeInclusive<usize>, values: RangeInclusive<u64>) -> Self {
        let fits_layout = match self.statement.layout {
            Layout::Counted => !count.is_empty() && !count.contains(&0),
            Layout::Pair => count == (2..=2),
        };
        assert!(fits_layout && !values.is_empty(), "unusable limits: {count:?} of {values:?}");
        Self { statement: Statement { count, values, ..self.statement }, ..self }
    }

    /// Runs the program on these cases alone, and shrinks a failure only if asked to.
    ///
    /// # Errors
    /// There is no case, or one cannot be judged.
    pub fn replay(
        &self,
        subject: &dyn Subject,
        cases: &[Case],
        shrink: bool,
    ) -> Result<Report, Error> {
        if let Some(index) = cases.iter().position(|case| !self.allows(case)) {
            return Err(Error::InvalidCase(index + 1));
        }
        let (trials, mut report) = (Trials::new(self, subject), Report::default());
        for cases in cases.chunks(trials.cases_a_run()) {
            let question = self.question(cases.to_vec())?;
            report.count(&question);
            if let Some(failed) = trials.ask(question)? {
                report.failure = Some(trials.diagnose(failed, shrink)?);
                break;
            }
        }
        trials.finish(report)
    }

    pub(super) fn allows(&self, case: &[u64]) -> bool {
        let Statement { count, values, .. } = &self.statement;
        count.contains(&case.len())
            && case.iter().all(|number| values.contains(number))
            && self.problem.broken_rule(case).is_none()
    }

    pub(super) fn question(&self, cases: Vec<Case>) -> Result<Question, Unjudged> {
        let answers =
            cases.iter().map(|case| self.problem.answer(case)).collect::<Result<_, _>>()?;
        Ok(Question { cases, answers })
    }
}

/// The cases of one run, and the oracle's answer to each.
pub(super) struct Question {
    pub(super) cases: Vec<Case>,
    pub(super) answers: Vec<Answer<String>>,
}

impl Question {
    pub(super) fn expected(&self) -> String {
        self.answers.iter().flat_map(|answer| [answer.value.as_str(), "\n"]).collect()
    }
}

/// A run that failed.
pub(super) struct Failed {
    pub(super) question: Question,
    pub(super) outcome: Outcome,
    pub(super) verdict: Verdict,
}

/// The runs of one program before one judge.
pub(super) struct Trials<'a> {
    pub(super) judge: &'a Judge<'a>,
    subject: &'a dyn Subject,
    runs: AtomicU64,
}

impl<'a> Trials<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, subject: &'a dyn Subject) -> Self {
        Self { judge, subject, runs: AtomicU64::new(0) }
    }

    pub(super) fn cases_a_run(&self) -> usize {
        let one_only = self.judge.statement.layout == Layout::Pair && !self.subject.is_strict();
        if one_only { 1 } else { usize::MAX }
    }

    pub(super) fn run(&self, cases: &[Case]) -> Result<Option<Failed>, Error> {
        self.ask(self.judge.question(cases.to_vec())?)
    }

    /// The one comparison, which fuzzing, searching, replaying and shrinking all go through.
    pub(super) fn ask(&self, question: Question) -> Result<Option<Failed>, Error> {
        let input = self.judge.statement.layout.render(&question.cases);
        let expected = question.expected().into_bytes();
        // Roomy enough that a wrong list of moves is still a wrong answer.
        let output_cap = (1 << 20) + 3 * (expected.len() + input.len());
        let outcome = self.subject.run(&input, output_cap)?;
        self.runs.fetch_add(1, Ordering::Relaxed);
        let forgiven =
            || !self.subject.is_strict() && first_difference(&expected, &outcome.stdout).is_none();
        let verdict = match &outcome.fault {
            Some(fault) => fault.verdict,
            None if outcome.stdout == expected || forgiven() => return Ok(None),
            None => Verdict::WrongAnswer,
        };
        Ok(Some(Failed { question, outcome, verdict }))
    }

    pub(super) fn finish(&self, report: Report) -> Result<Report, Error> {
        match report.cases {
            0 => Err(Error::NoCases),
            _ => Ok(Report { runs: self.runs.load(Ordering::Relaxed), ..report }),
        }
    }
}
