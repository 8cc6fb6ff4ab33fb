//! Keeps a failure, so that it can be read whole and replayed.

use super::args::Args;
use super::replay_line;
use crate::problem::Target;
use crate::program::{Language, os};
use anyhow::{Context, Result, ensure};
use bouton::harness::{Failure, escape};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A longer input makes too long a command.
const LONGEST_TYPED: usize = 2000;

/// Refuses, before any search, a `--save` that would destroy a program or could not be written.
pub(super) fn refuse_unsafe_path(args: &Args) -> Result<()> {
    let Some(path) = &args.save else { return Ok(()) };
    let context = || format!("cannot save to {}", path.display());
    if !path.exists() {
        // Unlike a probe beside it, this also finds a name that is too long, or a broken link.
        fs::File::create(path).with_context(context)?;
        return fs::canonicalize(path).and_then(fs::remove_file).with_context(context);
    }
    ensure!(!path.is_dir(), "{}: it is a folder", context());
    let format = args
        .problem
        .iter()
        .filter_map(|target| if let Target::File(path) = target { Some(path) } else { None });
    let programs =
        [&args.file, &args.problem_args.against, &args.problem_args.valid, &args.checker]
            .into_iter()
            .flatten();
    let mut used: Vec<PathBuf> = format.chain(programs).cloned().collect();
    // A command may name a file within a word, as `sh -c './mine < x'` does, or on the PATH.
    for word in &args.command {
        let parts = word.to_str().and_then(shlex::split).unwrap_or_default();
        used.extend(parts.into_iter().map(PathBuf::from).chain([word.into()]));
    }
    let folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    used.extend(
        args.command
            .first()
            .into_iter()
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name))),
    );
    let is_used = path.is_file()
        && used
            .iter()
            .any(|file| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false));
    // A header or a module beside the program is as much the user's work.
    let is_source = Language::of(path).is_some()
        || path.extension().is_some_and(|extension| extension == "h" || extension == "hpp");
    ensure!(
        !is_used && !is_source,
        "{}: that would overwrite a program or a format; choose another name, such as failing.in",
        context()
    );
    os::may_write(path).with_context(context)
}

/// Returns the files that were written, if any, and the command that replays the failure.
pub(super) fn keep(
    args: &Args,
    target: &Target,
    failure: &Failure,
    languages: &[Language],
) -> Result<(Option<String>, Option<String>)> {
    let name = match target {
        Target::BuiltIn(name) => name.as_str(),
        Target::File(path) => path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("format"),
    };
    let (mut saved, mut input) = (Vec::new(), args.save.clone());
    if let Some(path) = &args.save {
        fs::write(path, &failure.input)
            .with_context(|| format!("cannot save to {}", path.display()))?;
        saved.push(path.clone());
    }
    // JSON holds everything whole.
    if failure.is_abridged() && !args.json {
        let files = save_whole(Path::new(""), name, failure)
            .or_else(|_| save_whole(&env::temp_dir(), name, failure))
            .context("cannot save the whole input and output")?;
        input.get_or_insert_with(|| files[0].clone());
        saved.extend(files);
    }
    let command = replay_line::command(args, target, input.as_deref(), languages);
    let replay = match input {
        Some(_) => Some(command),
        None if failure.input.len() > LONGEST_TYPED => None,
        None => Some(format!("{} | {command}", replay_line::printf(&failure.input))),
    };
    let saved: Vec<String> =
        saved.iter().map(|path| escape(path.as_os_str().as_encoded_bytes())).collect();
    Ok(((!saved.is_empty()).then(|| saved.join(", ")), replay))
}

/// Writes into a folder made for the purpose, so that nothing is overwritten.
fn save_whole(parent: &Path, name: &str, failure: &Failure) -> io::Result<Vec<PathBuf>> {
    let mut number = 1;
    let folder = loop {
        let folder = parent.join(format!("bouton-{name}-{number}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => break result.map(|()| folder)?,
        }
    };
    let files = [
        ("input.txt", failure.input.as_bytes()),
        ("expected.txt", failure.expected.as_bytes()),
        ("yours.txt", &failure.actual),
    ];
    let write = |(file, bytes)| fs::write(folder.join(file), bytes).map(|()| folder.join(file));
    files
        .into_iter()
        .filter(|(file, _)| failure.is_answered || *file != "expected.txt")
        .map(write)
        .collect::<io::Result<_>>()
        .inspect_err(|_| drop(fs::remove_dir_all(&folder)))
}
