//! The harness for a [`Problem`], as one type.

use crate::Unjudged;
use bouton_format::{FormatError, InvalidInput, ReadError};
use bouton_search::{
    Candidate, Case, Error, Layout, Options, Problem, Repeated, Report, Statement, Subject, Task,
    TestFile, problem_task, read_cases, replay_cases, search, test_data,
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
        search(
            &self.task(subject.is_strict(), &[]).map_err(|_| Error::NoCases)?,
            &Candidate::new(subject),
            options,
        )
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
        let task = self.task(subject.is_strict(), &[]).map_err(|_| Error::NoCases)?;
        replay_cases(&task, subject, cases, shrink)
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

    /// Checks a file against the statement's exact layout and its limits, and counts its cases.
    ///
    /// # Errors
    /// A rule that the file breaks, with the line.
    pub fn validate(&self, file: &[u8]) -> Result<usize, InvalidInput> {
        self.task_for_reading()?.validate(file).map_err(ReadError::into_invalid)
    }

    /// Up to 19 test files, which depend on the seed alone.
    ///
    /// # Errors
    /// The oracle cannot answer one of their cases.
    pub fn test_data(&self, seed: u64) -> Result<Vec<TestFile>, Unjudged> {
        match self.task(false, &[]).map(|task| test_data(&task, seed)) {
            Ok(Ok(files)) => Ok(files),
            Ok(Err(Error::Unjudged(unjudged))) => Err(unjudged),
            // The limits leave no valid case.
            _ => Ok(Vec::new()),
        }
    }

    /// A strict program gets many cases in a run, even where the statement has one.
    #[doc(hidden)]
    pub fn task<'t>(&self, is_strict: bool, constraints: &[String]) -> Result<Task<'t>, FormatError>
    where
        'a: 't,
    {
        problem_task(
            self.problem,
            &self.statement,
            if is_strict { Repeated::ToTheEnd } else { Repeated::No },
            constraints,
        )
    }

    fn task_for_reading(&self) -> Result<Task<'a>, InvalidInput> {
        self.task(false, &[])
            .map_err(|_| InvalidInput::new(1, "no case is valid within these limits"))
    }

    pub(super) fn allows(&self, case: &[u64]) -> bool {
        let Statement { count, values, .. } = &self.statement;
        count.contains(&case.len())
            && case.iter().all(|number| values.contains(number))
            && self.problem.broken_rule(case).is_none()
    }
}
