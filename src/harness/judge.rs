//! The harness for a [`Problem`], as one type.

use bouton_format::InvalidInput;
use bouton_search::{
    Candidate, Case, Error, Layout, Options, Problem, Repeated, Report, Statement, Subject, Task,
    problem_task, read_cases, replay_cases, search,
};
use std::ops::RangeInclusive;

/// A problem, and the limits within which to judge programs for it.
#[derive(Clone)]
pub struct Judge<'a> {
    problem: &'a dyn Problem,
    statement: Statement,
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
    /// If a range is empty, or `count` includes 0, or is not `2..=2` for
    /// [`Layout::Pair`].
    #[must_use]
    pub fn with_limits(self, count: RangeInclusive<usize>, values: RangeInclusive<u64>) -> Self {
        let is_usable = match self.statement.layout {
            Layout::Pair => count == (2..=2),
            _ => !count.is_empty() && !count.contains(&0),
        };
        assert!(is_usable && !values.is_empty(), "unusable limits: {count:?} of {values:?}");
        Self { statement: Statement { count, values, ..self.statement }, ..self }
    }

    /// Looks for an input on which the program fails, and shrinks it. It tries the sample, small
    /// cases in ascending order, thresholds, hard shapes up to the limits, and mutants of those.
    ///
    /// # Errors
    /// The program could not be run, or no case could be judged.
    pub fn search(&self, subject: &dyn Subject, options: &Options) -> Result<Report, Error> {
        search(&self.task(subject)?, &Candidate::new(subject), options)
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
        replay_cases(&self.task(subject)?, subject, cases, shrink)
    }

    /// Reads the cases of a file, in any form that the judge binaries accept.
    ///
    /// # Errors
    /// The file is malformed, holds no case, or holds one outside the limits.
    pub fn read(&self, file: &[u8]) -> Result<Vec<Case>, InvalidInput> {
        let mut cases = Vec::new();
        read_cases(&self.statement, file, &mut |case| {
            self.problem.broken_rule(&case).map_or(Ok(()), Err).map(|()| cases.push(case))
        })?;
        Ok(cases)
    }

    /// A strict program gets many cases in a run, even where the statement has one.
    fn task(&self, subject: &dyn Subject) -> Result<Task<'a>, Error> {
        let repeated = if subject.is_strict() { Repeated::ToTheEnd } else { Repeated::No };
        problem_task(self.problem, &self.statement, repeated, &[]).map_err(|_| Error::NoCases)
    }

    pub(super) fn allows(&self, case: &[u64]) -> bool {
        let Statement { count, values, .. } = &self.statement;
        count.contains(&case.len())
            && case.iter().all(|number| values.contains(number))
            && self.problem.broken_rule(case).is_none()
    }
}
