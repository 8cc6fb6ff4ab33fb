//! Finds and reads the files of `--input`, with the answers beside them.

use super::args::Args;
use super::findings::Findings;
use crate::cases;
use crate::test_names::{answer_files, input_files, may_be_an_empty_answer, overlooked};
use anyhow::{Context, Result};
use bouton_format::{GivenAnswer, ReadError, Sample, plain_text};
use bouton_program::files;
use bouton_search::Task;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The name of a saved input that must keep its lack of a last line break.
pub(super) const VERBATIM: &str = "input.verbatim";
const NOT_TEXT: &str = "has a NUL byte, so it is not text, or is UTF-16 with no byte-order mark";

pub(super) struct GivenFile {
    pub(super) path: PathBuf,
    pub(super) sample: Sample,
}

pub(super) fn read_all(
    task: &Task,
    args: &Args,
    findings: &mut Findings,
) -> Result<Vec<GivenFile>> {
    let mut files = Vec::new();
    for given in &args.input {
        findings.cautions.extend(overlooked(given).map(|file| {
            format!(
                "{} was left out, since it is not named or placed as a test. Give it its own --input.",
                files::name(&file)
            )
        }));
        for path in for_the_program(args, input_files([given])?, findings) {
            let mut sample = read_input(task, &path, findings)?;
            sample.answer = answer_beside(&path, findings)?.or(sample.answer);
            files.push(GivenFile { path, sample });
        }
    }
    Ok(files)
}

fn read_input(task: &Task, path: &Path, findings: &mut Findings) -> Result<Sample> {
    let name = files::name(path);
    if task.format().is_free_text() {
        let text =
            as_text(path, files::read(path)?).with_context(|| format!("{name} {NOT_TEXT}"))?;
        return Ok(as_sample(task, text, 1));
    }
    let reading = match task.read(files::open(path)?) {
        Err(ReadError::Io(error)) => return Err(error).context(format!("cannot read {name}")),
        reading => reading.context(name.clone())?,
    };
    findings.cautions.extend(reading.unread_line.map(|line| {
        format!("{name}: the values from line {line} on come after the closing line, and were not judged. Give each file its own --input.")
    }));
    Ok(as_sample(task, reading.clean, reading.cases))
}

/// Editors drop the last line break. What a replay line may use is left without.
fn as_text(path: &Path, bytes: Vec<u8>) -> Option<String> {
    let mut text = plain_text(files::into_text(bytes));
    let is_verbatim = path == Path::new("-") || path.ends_with(VERBATIM);
    if !is_verbatim && !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    (!text.contains('\0')).then_some(text)
}

/// With the answer that the format gives for this input, if it gives one.
pub(super) fn as_sample(task: &Task, input: String, cases: usize) -> Sample {
    let same = task.format().samples().iter().filter(|sample| *sample.input == input);
    Sample {
        answer: same.filter_map(|sample| sample.answer.clone()).next(),
        input: input.into(),
        cases,
    }
}

/// CP Editor saves `a_1.in` beside `a.cpp`, in a folder that may hold a whole contest.
fn for_the_program(args: &Args, files: Vec<PathBuf>, findings: &mut Findings) -> Vec<PathBuf> {
    let owner = |file: &Path| {
        let (program, number) = file.file_stem()?.to_str()?.rsplit_once('_')?;
        let exists = |extension| file.with_file_name(format!("{program}.{extension}")).is_file();
        let is_owned = ["cpp", "cc", "c", "py", "java"].into_iter().any(exists);
        (is_owned && number.parse::<u32>().is_ok()).then(|| OsString::from(program))
    };
    let programs = args.program_files();
    let is_ours = |owner: OsString| programs.iter().any(|file| file.file_stem() == Some(&owner));
    if !files.iter().any(|file| owner(file).is_some_and(is_ours)) {
        return files;
    }
    let (own, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| owner(file).is_none_or(is_ours));
    findings.notes.extend(others.first().map(|other| {
        format!(
            "Files such as {} belong to other programs beside them, and were left out: {} in all.",
            files::name(other),
            others.len()
        )
    }));
    own
}

fn answer_beside(input: &Path, findings: &mut Findings) -> Result<Option<GivenAnswer>> {
    let Some(path) = answer_files(input).into_iter().find(|path| path.is_file()) else {
        return Ok(None);
    };
    let (place, bytes) = (files::name(&path), files::read(&path)?);
    let caution = match as_text(&path, bytes.clone()) {
        Some(text)
            if text.trim().is_empty()
                && !may_be_an_empty_answer(&path)
                && !cases::has_written(&path) =>
        {
            "is empty, as if a program that failed had left it. An empty answer needs .ans in its name"
        }
        Some(text) => {
            let as_saved =
                (text.as_bytes().trim_ascii_end() != bytes.trim_ascii_end()).then_some(bytes);
            return Ok(Some(GivenAnswer { text, as_saved, place }));
        }
        None => NOT_TEXT,
    };
    findings.cautions.push(format!("{place} was not used, since it {caution}."));
    Ok(None)
}
