//! Judges a program on inputs that are given.

use super::answers::TestCase;
use super::diagnose::diagnose;
use super::reference::{Expected, Reference};
use super::runner::{Counterexample, Runner};
use super::stats::Stats;
use super::subject::Candidate;
use super::task::{Error, Task};
use crate::harness::format::{Input, Keep, read_whole};
use crate::harness::report::Report;
use std::io;

/// As columns, an input takes many times the room of its text, so a longer one stays text.
const LONGEST_PARSED: usize = 1 << 20;

/// Runs the program on the clean text of a file, and shrinks a failure only if asked to.
pub fn replay(
    task: &Task,
    candidate: &Candidate,
    clean: String,
    may_shrink: bool,
) -> Result<Report, Error> {
    let parse = |text: &str| {
        read_whole(&task.format, text).map_err(|fault| Error::Run(io::Error::other(fault)))
    };
    match &task.reference {
        _ if task.file_format.is_some() => {
            replay_inputs(task, candidate, clean.split_inclusive('\n').map(parse), may_shrink)
        }
        Reference::Oracle(oracle) if clean.len() > LONGEST_PARSED && !may_shrink => {
            let (mut expected, mut answered) = (Expected::default(), Ok(()));
            let mut answer = |case: &Input| {
                answered = answered
                    .clone()
                    .and_then(|()| oracle.answer(case, 0).map(|answer| expected.add(answer)))
            };
            task.read_cases(clean.as_bytes(), Keep::Nothing, &mut answer)
                .map_err(io::Error::other)?;
            answered?;
            let (runner, mut stats) = (Runner::new(task, candidate), Stats::default());
            let found =
                judge(&runner, &mut stats, TestCase { text: clean, expected: Some(expected) })?;
            let failure = found.map(|found| diagnose(&runner, None, found, false)).transpose()?;
            stats.finish(&runner, failure)
        }
        _ => replay_inputs(task, candidate, [parse(&clean)], may_shrink),
    }
}

/// Each input is a run of its own.
pub(crate) fn replay_inputs(
    task: &Task,
    candidate: &Candidate,
    inputs: impl IntoIterator<Item = Result<Input, Error>>,
    may_shrink: bool,
) -> Result<Report, Error> {
    let (runner, mut stats) = (Runner::new(task, candidate), Stats::default());
    for input in inputs {
        let input = input?;
        // A crash or a time-out shows without an answer, so a slow reference need not hide it.
        let found = match task.answered(&input) {
            Ok(test) => judge(&runner, &mut stats, test)?,
            Err(error @ Error::Reference { .. }) => {
                Some(judge(&runner, &mut stats, task.unanswered(&input))?.ok_or(error)?)
            }
            Err(error) => return Err(error),
        };
        if let Some(found) = found {
            if let Some(defect) = runner.reference_fault(&input, &found)? {
                return Err(task.no_verdict(&found.test, &found.miss.outcome.stdout, defect));
            }
            let failure = diagnose(&runner, Some(input), found, may_shrink)?;
            return stats.finish(&runner, Some(failure));
        }
    }
    stats.finish(&runner, None)
}

fn judge(
    runner: &Runner,
    stats: &mut Stats,
    test: TestCase,
) -> Result<Option<Counterexample>, Error> {
    test.expected.iter().for_each(|expected| stats.compared(expected));
    match runner.try_on(&test)? {
        Some(miss) => Ok(Some(Counterexample { test, miss })),
        None => runner.inspect(test),
    }
}
