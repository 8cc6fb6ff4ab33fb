//! Finds and reads the files of `--input`, with the answers beside them.

use super::args::Args;
use super::findings::Findings;
use crate::streams;
use anyhow::{Context, Result};
use bouton_format::{GivenAnswer, ReadError, Sample, plain_text};
use bouton_program::files;
use bouton_search::Task;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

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
                "{} was left out, since only the .in files of the folder itself are judged.",
                files::name(&file)
            )
        }));
        for path in for_the_program(args, streams::input_files([given])?, findings) {
            let mut sample = read_input(task, &path, findings)?;
            sample.answer = answer_beside(&path, findings)?.or(sample.answer);
            files.push(GivenFile { path, sample });
        }
    }
    Ok(files)
}

/// The first file that looks like an input, such as `2.in.txt` or `secret/1.in`, and is not taken.
fn overlooked(folder: &Path) -> Option<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(2).sort_by_file_name();
    let is_overlooked = |entry: &DirEntry| match entry.depth() {
        1 => entry.path().file_stem().is_some_and(|stem| streams::is_input_file(stem.as_ref())),
        _ => streams::is_input_file(entry.path()),
    };
    entries.into_iter().flatten().find(is_overlooked).map(DirEntry::into_path)
}

fn read_input(task: &Task, path: &Path, findings: &mut Findings) -> Result<Sample> {
    let name = files::name(path);
    if task.format().is_free_text() {
        let text = read_text(path)?.with_context(|| format!("{name} {NOT_TEXT}"))?;
        return Ok(as_sample(task, text, 1));
    }
    let reading = match task.read(files::open(path)?) {
        Err(ReadError::Io(error)) => return Err(error).context(format!("cannot read {name}")),
        reading => reading.context(name.clone())?,
    };
    findings.cautions.extend(reading.unread_line.map(|line| {
        format!("{name}: the numbers from line {line} on come after the closing line, and were not judged. Give each file its own --input.")
    }));
    Ok(as_sample(task, reading.clean, reading.cases))
}

/// Editors drop the last line break. What a replay line may use is left without.
fn read_text(path: &Path) -> Result<Option<String>> {
    let mut text = plain_text(&files::decode(&files::read(path)?));
    let is_verbatim = path == Path::new("-") || path.ends_with(VERBATIM);
    if !is_verbatim && !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    Ok((!text.contains('\0')).then_some(text))
}

/// With the answer that the format gives for this input, if it gives one.
pub(super) fn as_sample(task: &Task, input: String, cases: usize) -> Sample {
    let same = task.format().samples().iter().filter(|sample| sample.input == input);
    Sample { answer: same.filter_map(|sample| sample.answer.clone()).next(), input, cases }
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

/// Where the answer to an input may stand, in the order of preference.
pub(super) fn answer_files(input: &Path) -> Vec<PathBuf> {
    let extensions = ["ans", "ANS", "out", "OUT"].map(|extension| input.with_extension(extension));
    if streams::is_input_file(input) { extensions.into() } else { Vec::new() }
}

pub(super) fn has_answer(input: &Path) -> bool {
    answer_files(input).iter().any(|answer| answer.is_file())
}

fn answer_beside(input: &Path, findings: &mut Findings) -> Result<Option<GivenAnswer>> {
    for path in answer_files(input).into_iter().filter(|path| path.is_file()) {
        let is_out =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out"));
        let place = files::name(&path);
        match read_text(&path)? {
            // A program that failed leaves such a file.
            Some(text) if is_out && text.trim().is_empty() => {}
            Some(text) => return Ok(Some(GivenAnswer { text, place })),
            None => findings.cautions.push(format!("{place} {NOT_TEXT}. It was not used.")),
        }
    }
    Ok(None)
}
