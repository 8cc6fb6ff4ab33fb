//! Keeps `--save` from destroying the user's work.

use super::args::Args;
use crate::problem::{LimitFlags, Target};
use crate::problem_args::ProblemArgs;
use crate::test_names::{
    answer_files, has_answer, has_input_extension, input_files, is_named_as_answer,
};
use anyhow::{Context, Result, bail, ensure};
use bouton_program::cache::{Entry, checksum, digest};
use bouton_program::{Language, files, files_of, os};
use bouton_search::escape;
use std::fs;
use std::path::{Path, PathBuf};

/// Refuses, before any search, a `--save` that would destroy the user's work or could not be written.
pub(super) fn refuse_unsafe_path(args: &Args, targets: &[Target]) -> Result<()> {
    let Some(path) = &args.save else { return Ok(()) };
    let context = || format!("cannot save to {}", escape(path.as_os_str().as_encoded_bytes()));
    ensure!(!path.is_dir(), "{}: it is a folder", context());
    let (in_use, is_new) = (files_in_use(args), !path.exists());
    if is_new {
        // Unlike a probe beside it, this also finds a name that is too long, or a broken link.
        fs::File::create(path).with_context(context)?;
    }
    let real = path.canonicalize().unwrap_or(path.clone());
    let is_it = |file: &PathBuf| files::are_one(file, path);
    // Under any other name beside it, the file is likely to be something else.
    let neighbours = fs::read_dir(real.with_file_name(".")).into_iter().flatten().flatten();
    let neighbours = neighbours.filter(|it| it.file_type().is_ok_and(|it| it.is_file()));
    let neighbours = Vec::from_iter(neighbours.map(|it| it.path()));
    let is_linked = || neighbours.iter().filter(|it| is_it(it)).count() > 1;
    let is_ours = || {
        record_of(&real).and_then(|it| it.read()).is_some_and(|it| Some(it) == fingerprint(&real))
    };
    // An answer may have a name that we do not know, such as `1.res` beside `1.in`.
    let may_be_its_answer = |other: &PathBuf| {
        let is_a_program = || Language::of(other).is_some() || os::may_execute(other);
        let is_a_twin = other.file_stem() == real.file_stem() && !is_it(other);
        is_a_twin && !is_a_program() && !in_use.iter().any(|it| files::are_one(it, other))
            || real.ends_with("input.txt") && other.ends_with("output.txt")
    };
    let objection = match path.metadata().with_context(context)? {
        file if !file.is_file() => None,
        _ if in_use.iter().any(is_it) => Some("that this check uses"),
        file if file.len() == 0 => None,
        _ if has_answer(path) || !is_ours() && neighbours.iter().any(may_be_its_answer) => {
            Some("that has an answer beside it")
        }
        _ if is_linked() => Some("that has another name too"),
        _ if is_ours() || is_plainly_an_input(&real, targets) => None,
        _ => Some("that is not plainly an input"),
    };
    if is_new {
        fs::remove_file(&real).with_context(context)?;
    } else {
        os::may_write(path).with_context(context)?;
    }
    match objection {
        Some(why) => bail!(
            "{}: that would overwrite a file {why}; choose another name, such as failing.in",
            context()
        ),
        None => Ok(()),
    }
}

/// Notes what a check has saved, so that the next may replace it whatever its name.
pub(super) fn remember(saved: &Path) -> Option<()> {
    record_of(&saved.canonicalize().ok()?)?.write(&fingerprint(saved)?)
}

fn record_of(real: &Path) -> Option<Entry> {
    Entry::new("saved", digest(real))
}

fn fingerprint(file: &Path) -> Option<Vec<u8>> {
    checksum(file).map(|sum| sum.to_le_bytes().to_vec())
}

/// By its extension, or else by what it holds.
fn is_plainly_an_input(path: &Path, targets: &[Target]) -> bool {
    let is_valid = |target: &Target| -> Result<bool> {
        let task = target.load(LimitFlags::default(), &[])?.task(None, false)?;
        Ok(match task.format().is_free_text() {
            true => files::read(path)?
                .iter()
                .all(|it| it.is_ascii_whitespace() || b"-.0123456789".contains(it)),
            false => task.read(files::open(path)?).is_ok(),
        })
    };
    let is_plain_text = path.extension().is_none_or(|it| it == "txt") && !is_named_as_answer(path);
    match has_input_extension(path) {
        true => !Target::is_format(path),
        false => is_plain_text && targets.iter().any(|it| is_valid(it).unwrap_or(false)),
    }
}

fn files_in_use(args: &Args) -> Vec<PathBuf> {
    let ProblemArgs { against, valid, checker, .. } = &args.problem_args;
    let helpers =
        [&args.generator, &args.interactor, against, valid, checker].into_iter().flatten();
    let mut files = args.program_files();
    files.extend(helpers.flat_map(|typed| files_of(typed)));
    if let Some(Target::File(format)) = &args.problem {
        files.push(format.clone());
    }
    let inputs = input_files(args.input.iter().filter(|path| *path != Path::new("-")));
    for input in inputs.unwrap_or_default() {
        files.extend(answer_files(&input).into_iter().chain([input]));
    }
    files
}
