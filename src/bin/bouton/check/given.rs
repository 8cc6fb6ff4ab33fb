//! Judges the files of `--input`, each as a run of its own.

use super::findings::Findings;
use crate::streams;
use anyhow::{Context, Result, bail};
use bouton::harness::Report;
use bouton::internal::{Candidate, ReadError, Reading, Task, replay};
use std::path::PathBuf;

pub(super) fn read_all(task: &Task, paths: &[PathBuf]) -> Result<Vec<(String, Reading)>> {
    let read = |path: PathBuf| {
        let name = streams::name(&path);
        match task.read(streams::open(&path)?) {
            Ok(reading) => Ok((name, reading)),
            Err(ReadError::Io(error)) => Err(error).context(format!("cannot read {name}")),
            Err(invalid) => Err(invalid).context(name),
        }
    };
    streams::input_files(paths)?.into_iter().map(read).collect()
}

pub(super) fn replay_all(
    task: &Task,
    candidate: &Candidate,
    files: Vec<(String, Reading)>,
    shrink: bool,
    findings: &mut Findings,
) -> Result<Report> {
    let (mut total, are_several) = (Report::default(), files.len() > 1);
    for (name, reading) in files {
        findings.cautions.extend(reading.unread_line.map(|line| {
            format!("{name}: the numbers from line {line} on come after the closing line, and were not judged. Give each file its own --input.")
        }));
        if let Some(objection) = task.validators_objection(&reading.clean)? {
            bail!("{name}: the validator refuses it. {objection}");
        }
        let report = replay(task, candidate, reading.clean, shrink);
        let report = if are_several { report.context(name.clone())? } else { report? };
        (total.cases, total.runs) = (total.cases + report.cases, total.runs + report.runs);
        report
            .methods
            .into_iter()
            .for_each(|(method, cases)| *total.methods.entry(method).or_default() += cases);
        total.notes.retain(|note| !report.notes.contains(note));
        total.notes.extend(report.notes);
        if report.failure.is_some() {
            (total.failure, findings.failed_file) = (report.failure, Some((name, are_several)));
            break;
        }
    }
    Ok(total)
}
