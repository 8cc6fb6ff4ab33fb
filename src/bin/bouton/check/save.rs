//! Keeps a failure, so that it can be read whole and replayed.

use super::args::Args;
use super::findings::Findings;
use super::replay_line;
use super::test_files::has_answer;
use crate::problem::Target;
use crate::streams;
use anyhow::{Context, Result};
use bouton::harness::escape;
use bouton::internal::is_long;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A longer input makes too long a command.
const LONGEST_TYPED: usize = 2000;

/// Saves the input that failed or gave trouble, if there is one, and makes the command to replay it.
pub(super) fn keep(args: &Args, target: &Target, findings: &mut Findings) -> Result<()> {
    let failure = findings.failure();
    let Some(text) = failure.map(|it| &it.input).or(findings.troubled_input.as_ref()) else {
        return Ok(());
    };
    let mut texts = vec![("input.txt", text.as_bytes())];
    if let Some(failure) = failure {
        texts.extend(
            failure.basis.has_answer().then_some(("expected.txt", failure.expected.as_bytes())),
        );
        texts.push(("yours.txt", &failure.actual));
    }
    let mut saved = Vec::new();
    if let Some(path) = &args.save {
        fs::write(path, text).with_context(|| format!("cannot save to {}", streams::name(path)))?;
        saved.push(path.clone());
    }
    // JSON holds everything whole.
    if !args.json && texts.iter().any(|(_, text)| is_long(text)) {
        let name = match target {
            Target::BuiltIn(name) => Some(name.as_str()),
            Target::File(path) | Target::FreeText(path) => {
                path.file_stem().and_then(|it| it.to_str())
            }
        };
        let name = name.unwrap_or("format");
        let files = save_whole(Path::new(""), name, &texts)
            .or_else(|_| save_whole(&env::temp_dir(), name, &texts));
        saved.extend(files.context("cannot save the whole input and output")?);
    }
    let input = findings.answered_file.as_ref().or(saved.first());
    let command = |input| replay_line::command(args, target, input, &findings.languages);
    findings.replay = match input {
        Some(file) if findings.answered_file.is_some() => Some(command(Some(file))),
        Some(file) if text.ends_with('\n') && !has_answer(file) => Some(command(Some(file))),
        // By its name, it would get a last line break, or an answer that is not its own.
        Some(file) => {
            Some(format!("{} < {}", command(None), replay_line::quoted_word(file.as_ref())))
        }
        None if text.len() > LONGEST_TYPED => None,
        None => Some(format!("{} | {}", replay_line::printf(text.as_bytes()), command(None))),
    };
    let saved =
        Vec::from_iter(saved.iter().map(|path| escape(path.as_os_str().as_encoded_bytes())));
    findings.saved = (!saved.is_empty()).then(|| saved.join(", "));
    Ok(())
}

/// Writes into a folder made for the purpose, so that nothing is overwritten.
fn save_whole(parent: &Path, name: &str, texts: &[(&str, &[u8])]) -> io::Result<Vec<PathBuf>> {
    let mut number = 1;
    let folder = loop {
        let folder = parent.join(format!("bouton-{name}-{number}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => break result.map(|()| folder)?,
        }
    };
    let write = |&(file, bytes)| fs::write(folder.join(file), bytes).map(|()| folder.join(file));
    let written = texts.iter().map(write).collect::<io::Result<_>>();
    written.inspect_err(|_| drop(fs::remove_dir_all(&folder)))
}
