//! Keeps a failure, so that it can be read whole and replayed.

use super::args::Args;
use super::findings::Findings;
use super::test_files::VERBATIM;
use super::{replay_line, save_path};
use crate::problem::Target;
use crate::test_names::has_answer;
use anyhow::{Context, Result};
use bouton_program::os::shell;
use bouton_program::{cache, files};
use bouton_search::{Basis, Failure, escape, is_long};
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
        texts.push(match &failure.transcript {
            Some(transcript) => ("dialogue.txt", transcript),
            None => ("yours.txt", &failure.actual),
        });
    }
    let mut saved = Vec::new();
    if let Some(path) = &args.save {
        fs::write(path, text).with_context(|| format!("cannot save to {}", files::name(path)))?;
        save_path::remember(path);
        saved.push(path.clone());
    }
    // JSON holds everything whole.
    if !args.json && texts.iter().any(|(_, text)| is_long(text)) {
        saved.extend(save_whole(target, &texts)?);
    }
    // A replay has few inputs by which to tell an empty answer from a reference that never prints.
    let is_empty = |it: &Failure| {
        it.verdict.rests_on_the_answer()
            && it.basis == Basis::Reference
            && it.expected.trim().is_empty()
    };
    let mut answered_file = findings.answered_file.clone();
    if failure.is_some_and(is_empty) && target.built_in().is_none() && !args.has_a_judge() {
        let test = save_whole(target, &[("1.in", text.as_bytes()), ("1.ans", b"")])?;
        answered_file = test.first().cloned();
        saved.extend(test);
    }
    let command =
        |input: Option<&Path>| replay_line::command(args, target, input, &findings.languages);
    // By its name, a file could get a last line break, or an answer that is not its own.
    let reads_back = |file: &&PathBuf| text.ends_with('\n') && !has_answer(file);
    findings.replay = match answered_file.as_ref().or(saved.first().filter(reads_back)) {
        Some(file) => Some(command(Some(file))),
        None if saved.is_empty() && text.len() > LONGEST_TYPED => None,
        None => match shell::fed(&command(None), text, saved.first()) {
            Some(line) => Some(line),
            None => {
                let name = if text.ends_with('\n') { "input.txt" } else { VERBATIM };
                saved.extend(save_whole(target, &[(name, text.as_bytes())])?);
                Some(command(saved.last().map(PathBuf::as_path)))
            }
        },
    };
    let saved =
        Vec::from_iter(saved.iter().map(|path| escape(path.as_os_str().as_encoded_bytes())));
    findings.saved = (!saved.is_empty()).then(|| saved.join(", "));
    Ok(())
}

/// Writes into a folder made for the purpose, here or else among the temporary files.
fn save_whole(target: &Target, texts: &[(&str, &[u8])]) -> Result<Vec<PathBuf>> {
    let name = match target {
        Target::BuiltIn(built_in) => Some(built_in.name()),
        Target::File(path) | Target::FreeText(path) => path.file_stem().and_then(|it| it.to_str()),
    };
    let within = |parent: &Path| save_within(parent, name.unwrap_or("format"), texts);
    let files = within(Path::new("")).or_else(|_| within(&env::temp_dir()));
    files.context("cannot save the whole input and output")
}

/// Nothing is overwritten, but a folder that holds the same texts serves again.
fn save_within(parent: &Path, name: &str, texts: &[(&str, &[u8])]) -> io::Result<Vec<PathBuf>> {
    let mut number = 1;
    loop {
        let folder = parent.join(format!("bouton-{name}-{number}"));
        let holds = |&(file, bytes): &_| cache::read(&folder.join(file)).as_deref() == Some(bytes);
        match fs::create_dir(&folder) {
            Ok(()) => texts
                .iter()
                .try_for_each(|(file, bytes)| fs::write(folder.join(file), bytes))
                .inspect_err(|_| drop(fs::remove_dir_all(&folder)))?,
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if texts.iter().all(holds) => {}
            Err(_) => {
                number += 1;
                continue;
            }
        }
        return Ok(texts.iter().map(|(file, _)| folder.join(file)).collect());
    }
}
