//! Keeps `--save` from destroying the user's work.

use super::args::Args;
use super::test_files::{answer_files, has_answer};
use crate::problem::Target;
use crate::problem_args::ProblemArgs;
use crate::streams;
use anyhow::{Context, Result, ensure};
use bouton_program::{Language, files_of, os};
use bouton_search::escape;
use std::fs;
use std::path::{Path, PathBuf};

/// Refuses, before any search, a `--save` that would destroy the user's work or could not be written.
pub(super) fn refuse_unsafe_path(args: &Args) -> Result<()> {
    let Some(path) = &args.save else { return Ok(()) };
    let context = || format!("cannot save to {}", escape(path.as_os_str().as_encoded_bytes()));
    ensure!(!path.is_dir(), "{}: it is a folder", context());
    let (in_use, is_new) = (files_in_use(args), !path.exists());
    if is_new {
        // Unlike a probe beside it, this also finds a name that is too long, or a broken link.
        fs::File::create(path).with_context(context)?;
    }
    // A header or a module beside the program is as much the user's work, under any name.
    let beside = path.canonicalize().and_then(|real| fs::read_dir(real.with_file_name(".")));
    let names = beside.into_iter().flatten().flatten().map(|entry| entry.path());
    let sources = names.chain([path.clone()]).filter(|name| !is_new && is_source(name));
    let is_work = !is_new && path.is_file() && (has_answer(path) || Target::is_format(path));
    let is_taken = is_work
        || sources.chain(in_use).any(|file| {
            path.is_file() && file.is_file() && same_file::is_same_file(file, path).unwrap_or(false)
        });
    if is_new {
        fs::canonicalize(path).and_then(fs::remove_file).with_context(context)?;
    } else {
        os::may_write(path).with_context(context)?;
    }
    ensure!(
        !is_taken,
        "{}: that would overwrite a program, a format or a test; choose another name, such as failing.in",
        context()
    );
    Ok(())
}

fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
        || path.extension().is_some_and(|extension| extension == "h" || extension == "hpp")
}

fn files_in_use(args: &Args) -> Vec<PathBuf> {
    let ProblemArgs { against, valid, checker, .. } = &args.problem_args;
    let helpers = [&args.generator, against, valid, checker].into_iter().flatten();
    let mut files = args.program_files();
    files.extend(helpers.flat_map(|typed| files_of(typed)));
    if let Some(Target::File(format)) = &args.problem {
        files.push(format.clone());
    }
    let inputs = streams::input_files(args.input.iter().filter(|path| *path != Path::new("-")));
    for input in inputs.unwrap_or_default() {
        files.extend(answer_files(&input).into_iter().chain([input]));
    }
    files
}
