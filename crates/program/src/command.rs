//! A program as it is typed for a flag: a file, or else a command.

use crate::{Language, files, os};
use anyhow::{Context, Result};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The file of that name, which may be typed without its `.exe`.
pub fn as_file(typed: &Path) -> Option<OsString> {
    let mut as_executable = typed.as_os_str().to_owned();
    as_executable.push(EXE_SUFFIX);
    [typed.into(), as_executable].into_iter().find(|file| Path::new(file).exists())
}

/// An existing file is one word, whatever its name holds.
pub(crate) fn words_of(typed: &Path) -> Result<Vec<OsString>> {
    if let Some(file) = as_file(typed) {
        return Ok(vec![file]);
    }
    let words = os::shell::split(typed.as_os_str()).filter(|words| !words.is_empty());
    words.with_context(|| {
        format!("cannot read {}: it is neither a file nor a command", files::name(typed))
    })
}

/// The files that a command names: as a word, within one as `sh -c './mine < x'` does, or on the
/// `PATH`.
pub fn files_in(words: &[OsString]) -> Vec<PathBuf> {
    let parts = words.iter().filter_map(|word| os::shell::split(word)).flatten();
    let on_the_path = words.first().and_then(|name| os::find_program(name));
    let named = words.iter().cloned().chain(parts).map(PathBuf::from).chain(on_the_path);
    named.filter(|file| file.is_file()).collect()
}

/// The same for a program as it is typed.
pub fn files_of(typed: &Path) -> Vec<PathBuf> {
    files_in(&words_of(typed).unwrap_or_default())
}

/// Whether a program, typed or as a command, is the very file that `other` names, run in the same way.
pub fn is_same_program(typed: Option<&Path>, command: &[OsString], other: &Path) -> bool {
    let ours = typed.map_or(command.to_vec(), |typed| words_of(typed).unwrap_or_default());
    // `python3 a.py` is `a.py`.
    let [ours, theirs] =
        [ours, words_of(other).unwrap_or_default()].map(|words| match &words[..] {
            [tool, source]
                if !Path::new(tool).exists() && Language::of(source.as_ref()).is_some() =>
            {
                vec![source.clone()]
            }
            _ => words,
        });
    let is_one_file = |(a, b): (&OsString, &OsString)| files::are_one(a.as_ref(), b.as_ref());
    let pairs = || ours.iter().zip(&theirs);
    ours.len() == theirs.len()
        && pairs().any(is_one_file)
        && pairs().all(|pair| pair.0 == pair.1 || is_one_file(pair))
}
