//! Runs every test of `--input`, and diagnoses the smallest that fails.

use super::args::Args;
use super::findings::{Findings, TestLine};
use super::progress::Bar;
use super::test_files::GivenTest;
use crate::streams;
use anyhow::{Result, anyhow};
use bouton_format::Sample;
use bouton_search::{Candidate, Error, Replay, Report, Task, TestResult};
use std::path::Path;
use unicode_width::UnicodeWidthStr;

pub(super) fn judge_all(
    task: &Task,
    candidate: &Candidate,
    tests: Vec<GivenTest>,
    args: &Args,
    bar: &Bar,
    findings: &mut Findings,
) -> Result<Report> {
    let tests = validated(task, tests)?;
    let valid = || tests.iter().filter_map(|test| Some((test, test.sample.as_ref().ok()?)));
    let mut samples: Vec<&Sample> =
        task.format().samples().iter().chain(valid().map(|(_, sample)| sample)).collect();
    samples.sort_by_key(|sample| (sample.input.len(), &sample.input));
    samples.dedup();
    findings.notes.extend(task.try_reference(samples)?);

    let named = |error: Error, test: &GivenTest| match tests.len() {
        1 => anyhow::Error::from(error),
        _ => anyhow::Error::from(error).context(test.name()),
    };
    let widest = tests.iter().map(|test| test.name().width()).max().unwrap_or(0);
    let (mut replay, mut failed) = (Replay::new(task, candidate), Vec::new());
    for (index, test) in tests.iter().enumerate() {
        bar.show_test(index, tests.len());
        let tried = test.sample.as_ref().map(|sample| (sample, replay.run(sample, args.shrink)));
        let (result, error) = match tried {
            Ok((sample, Ok(result))) => {
                failed.extend(result.failure.map(|_| (index, sample)));
                (result, None)
            }
            // Ctrl-C, or a program that cannot be started, says nothing of this test.
            Ok((_, Err(error @ Error::Run(_)))) => return Err(named(error, test)),
            Ok((_, Err(error))) => {
                (TestResult::default(), Some(format!("{:#}", named(error, test))))
            }
            Err(why) => (TestResult::default(), Some(why.clone())),
        };
        let name = test.name();
        // One test gets no line, so that a replay prints the same text each time.
        if tests.len() > 1 && !args.json {
            let line = format!("{name}{}  {result:#}\n", " ".repeat(widest - name.width()));
            bar.hidden(|| streams::print_in_colour(&line))?;
        }
        findings.tests.push(TestLine { name, result, error });
    }

    let first_error = findings.tests.iter().find_map(|test| test.error.clone());
    failed.sort_by_key(|(_, sample)| sample.input.len());
    for (rank, (index, sample)) in failed.into_iter().enumerate() {
        let test = &tests[index];
        // Only the smallest failure was kept, and a helper's fault may have withdrawn it.
        if rank > 0 {
            findings.tests[index].result = replay.run(sample, args.shrink)?;
        }
        if let Some(failure) = replay.diagnose(args.shrink).map_err(|error| named(error, test))? {
            findings.answered_file =
                test.answered_file().filter(|_| failure.input == *sample.input);
            findings.failed_file = Some(test.name());
            findings.cautions.extend(first_error);
            return Ok(replay.finish(Some(failure))?);
        }
        findings.tests[index].result.failure = None;
    }
    if let Some(error) = first_error {
        return Err(anyhow!(error));
    }
    let mut report = replay.finish(None).map_err(|error| {
        let input = error.input().unwrap_or_default();
        let Some((test, _)) = valid().find(|(_, sample)| *sample.input == input) else {
            return error.into();
        };
        findings.answered_file = test.answered_file();
        named(error, test)
    })?;
    let unanswered =
        valid().find(|(test, sample)| sample.answer.is_none() && test.path != Path::new("-"));
    report.notes.extend(unanswered.filter(|_| report.unjudged > 0).map(|(test, _)| {
        let advice = match test.is_from_cph {
            true => "Type it as the expected output in cph.",
            false => "It is looked for beside the input, as 1.ans or 1.out is beside 1.in.",
        };
        format!("No answer was found for {}. {advice}", test.name())
    }));
    Ok(report)
}

fn validated(task: &Task, mut tests: Vec<GivenTest>) -> Result<Vec<GivenTest>> {
    for test in &mut tests {
        if let Ok(sample) = &test.sample
            && let Some(objection) = task.objection(&sample.input, false)?
        {
            test.sample = Err(format!("{}: the validator refuses it. {objection}", test.name()));
        }
    }
    Ok(tests)
}
