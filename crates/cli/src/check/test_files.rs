//! Finds and reads the tests of `--input`, with their answers.

use super::args::Args;
use super::cph;
use super::findings::Findings;
use crate::cases;
use crate::test_names::{
    answer_files, has_answer, input_files, may_be_an_empty_answer, overlooked,
};
use anyhow::{Context, Result, bail};
use bouton_format::{GivenAnswer, ReadError, Sample, plain_text};
use bouton_program::files;
use bouton_search::Task;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The name of a saved input that must keep its lack of a last line break.
pub(super) const VERBATIM: &str = "input.verbatim";
const NOT_TEXT: &str = "has a NUL byte, so it is not text, or is UTF-16 with no byte-order mark";

pub(super) struct GivenTest {
    /// What names it after `--input`.
    pub(super) path: PathBuf,
    /// Or else why it cannot be used.
    pub(super) sample: Result<Sample, String>,
    /// Whether its path leads to an answer too.
    pub(super) has_answer: bool,
    pub(super) is_from_cph: bool,
}

impl GivenTest {
    pub(super) fn name(&self) -> String {
        files::name(&self.path)
    }

    pub(super) fn answered_file(&self) -> Option<PathBuf> {
        self.has_answer.then(|| self.path.clone())
    }
}

pub(super) fn read_all(
    task: &Task,
    args: &Args,
    findings: &mut Findings,
) -> Result<Vec<GivenTest>> {
    let mut tests = Vec::new();
    for given in &args.input {
        findings.cautions.extend(overlooked(given).map(|file| {
            format!(
                "{} was left out, since it is not named or placed as a test. Give it its own --input.",
                files::name(&file)
            )
        }));
        for path in files_of(given, args, findings)? {
            match cph::tests(&path, args.interactor.is_some())? {
                Some(typed) => {
                    tests.extend(typed.into_iter().map(|it| from_cph(task, it, findings)))
                }
                None => tests.push(from_file(task, path, findings)?),
            }
        }
    }
    // With no test to run, nothing is built.
    if let Some(Err(why)) = tests.first().map(|test| &test.sample)
        && tests.iter().all(|test| test.sample.is_err())
    {
        bail!("{why}");
    }
    Ok(tests)
}

/// A folder gives its inputs, and the file in which cph keeps this program's tests.
fn files_of(given: &PathBuf, args: &Args, findings: &mut Findings) -> Result<Vec<PathBuf>> {
    let of_cph = cph::files_in(given);
    let own = cph::file_for(&args.program_files(), &of_cph)?;
    let inputs = match (input_files([given]), of_cph.first()) {
        (Err(_), _) if own.is_some() => Vec::new(),
        (Err(_), Some(other)) => bail!(
            "no file of cph in {} is named after this program. Name one with --input, such as {}",
            files::name(given),
            files::name(other)
        ),
        (inputs, _) => for_the_program(args, inputs?, findings),
    };
    Ok(inputs.into_iter().chain(own).collect())
}

fn from_file(task: &Task, path: PathBuf, findings: &mut Findings) -> Result<GivenTest> {
    let mut sample = read_input(task, &path, None, findings);
    if let Ok(sample) = &mut sample {
        sample.answer = answer_beside(&path, findings)?.or(sample.answer.take());
    }
    let sample = sample.map_err(|error| format!("{error:#}"));
    Ok(GivenTest { has_answer: has_answer(&path), path, sample, is_from_cph: false })
}

fn from_cph(task: &Task, (path, test): (PathBuf, cph::Test), findings: &mut Findings) -> GivenTest {
    let has_answer = !test.output.trim().is_empty();
    let mut sample = read_input(task, &path, Some(test.input), findings);
    if has_answer && let Ok(sample) = &mut sample {
        sample.answer = as_answer(&path, test.output.into_bytes());
    }
    let sample = sample.map_err(|error| format!("{error:#}"));
    GivenTest { path, sample, has_answer, is_from_cph: true }
}

/// `typed` is the text of a test that is no file of its own.
fn read_input(
    task: &Task,
    path: &Path,
    typed: Option<String>,
    findings: &mut Findings,
) -> Result<Sample> {
    let name = files::name(path);
    if task.format().is_free_text() {
        let bytes = typed.map_or_else(|| files::read(path), |text| Ok(text.into_bytes()))?;
        let text = as_text(path, bytes).with_context(|| format!("{name} {NOT_TEXT}"))?;
        return Ok(as_sample(task, text, 1));
    }
    let reading = match typed {
        Some(text) => task.read(text.as_bytes()),
        None => task.read(files::open(path)?),
    };
    let reading = match reading {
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
    let caution = match as_answer(&path, files::read(&path)?) {
        Some(answer)
            if answer.text.trim().is_empty()
                && !may_be_an_empty_answer(&path)
                && !cases::has_written(&path) =>
        {
            "is empty, as if a program that failed had left it. An empty answer needs .ans in its name"
        }
        Some(answer) => return Ok(Some(answer)),
        None => NOT_TEXT,
    };
    findings.cautions.push(format!("{} was not used, since it {caution}.", files::name(&path)));
    Ok(None)
}

fn as_answer(path: &Path, bytes: Vec<u8>) -> Option<GivenAnswer> {
    let text = as_text(path, bytes.clone())?;
    let as_saved = (text.as_bytes().trim_ascii_end() != bytes.trim_ascii_end()).then_some(bytes);
    Some(GivenAnswer { text, as_saved, place: files::name(path) })
}
