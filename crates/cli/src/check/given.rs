//! Judges the files of `--input`, each as a run of its own.

use super::findings::Findings;
use super::test_files::{GivenFile, has_answer};
use anyhow::{Context, Result, bail};
use bouton_format::Sample;
use bouton_program::files;
use bouton_search::{Candidate, Replay, Report, Task};
use std::path::Path;

pub(super) fn judge_all(
    task: &Task,
    candidate: &Candidate,
    files: &[GivenFile],
    shrink: bool,
    findings: &mut Findings,
) -> Result<Report> {
    let mut samples: Vec<&Sample> =
        task.format().samples().iter().chain(files.iter().map(|file| &file.sample)).collect();
    samples.sort_by_key(|sample| (sample.input.len(), &sample.input));
    samples.dedup();
    for GivenFile { path, sample } in files {
        if let Some(objection) = task.objection(&sample.input, false)? {
            bail!("{}: the validator refuses it. {objection}", files::name(path));
        }
    }
    findings.notes.extend(task.test_reference(samples)?);
    let (mut replay, are_several) = (Replay::new(task, candidate), files.len() > 1);
    for GivenFile { path, sample } in files {
        let judged = replay.judge(sample, shrink);
        let input = match &judged {
            Ok(failure) => failure.as_ref().map(|failure| &*failure.input),
            Err(error) => error.input(),
        };
        if input == Some(&sample.input) && has_answer(path) {
            findings.answered_file = Some(path.clone());
        }
        let failure = if are_several { judged.context(files::name(path))? } else { judged? };
        if failure.is_some() {
            findings.failed_file = Some(files::name(path));
            findings.has_several_files = are_several;
            return Ok(replay.finish(failure)?);
        }
    }
    let mut report = replay.finish(None)?;
    let unanswered =
        files.iter().find(|file| file.sample.answer.is_none() && file.path != Path::new("-"));
    report.notes.extend(unanswered.filter(|_| report.unjudged > 0).map(|file| {
        format!(
            "No answer was found for {}. It is looked for beside an .in file, as .ans or .out.",
            files::name(&file.path)
        )
    }));
    Ok(report)
}
