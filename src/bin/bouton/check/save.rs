//! Keeps a failure, so that it can be read whole and replayed.

use super::Args;
use crate::problem::Name;
use anyhow::{Context, Result};
use bouton::harness::Failure;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Returns the files that were written, if any, and the command that replays the failure.
pub(super) fn keep(
    args: &Args,
    name: Name,
    failure: &Failure,
) -> Result<(Option<String>, Option<String>)> {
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
    let replay = match input {
        Some(path) => Some(args.replay(name, &path)),
        None if failure.input.len() > 2000 => None,
        None => {
            let text = failure.input.replace('\n', "\\n");
            Some(format!("printf '{text}' | {}", args.replay(name, Path::new("-"))))
        }
    };
    let saved: Vec<String> = saved.iter().map(|path| path.display().to_string()).collect();
    Ok(((!saved.is_empty()).then(|| saved.join(", ")), replay))
}

/// Writes into a folder made for the purpose, so that nothing is overwritten.
fn save_whole(parent: &Path, name: Name, failure: &Failure) -> io::Result<Vec<PathBuf>> {
    let mut number = 1;
    let folder = loop {
        let folder = parent.join(format!("bouton-{}-{number}", name.as_str()));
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
        .map(write)
        .collect::<io::Result<_>>()
        .inspect_err(|_| drop(fs::remove_dir_all(&folder)))
}
