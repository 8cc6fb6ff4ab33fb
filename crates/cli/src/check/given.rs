//! Judges the files of `--input`, each as a run of its own.

use super::findings::Findings;
use super::test_files::GivenFile;
use crate::test_names::has_answer;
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
    findings.notes.extend(task.try_reference(samples)?);
    let (mut replay, are_several) = (Replay::new(task, candidate), files.len() > 1);
    for GivenFile { path, sample } in files {
        let judged = replay.judge(sample, shrink);
        if let Some(failure) =
            if are_several { judged.context(files::name(path))? } else { judged? }
        {
            findings.answered_file =
                (failure.input == *sample.input && has_answer(path)).then(|| path.clone());
            findings.failed_file = Some(files::name(path));
            findings.has_several_files = are_several;
            return Ok(replay.finish(Some(failure))?);
        }
    }
    let mut report = replay.finish(None).map_err(|error| {
        let input = error.input().unwrap_or_default();
        let file = files.iter().find(|file| *file.sample.input == input);
        findings.answered_file = file.map(|file| file.path.clone()).filter(|path| has_answer(path));
        match file.filter(|_| are_several) {
            Some(file) => anyhow::Error::from(error).context(files::name(&file.path)),
            None => error.into(),
        }
    })?;
    let unanswered =
        files.iter().find(|file| file.sample.answer.is_none() && file.path != Path::new("-"));
    report.notes.extend(unanswered.filter(|_| report.unjudged > 0).map(|file| {
        format!(
            "No answer was found for {}. It is looked for beside the input, as 1.ans or 1.out is beside 1.in.",
            files::name(&file.path)
        )
    }));
    Ok(report)
}
