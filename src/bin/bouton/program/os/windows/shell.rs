//! Commands that PowerShell and cmd read alike.

use bouton::harness::escape;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// After this word PowerShell reads a line as cmd does. cmd passes it on, and we skip it.
const AS_IN_CMD: &str = "--%";

pub(crate) fn arguments() -> impl Iterator<Item = OsString> {
    let words = std::env::args_os().enumerate();
    words.filter(|(index, word)| *index != 1 || word != AS_IN_CMD).map(|(_, word)| word)
}

/// Quotes of either kind hold a word together. A backslash is part of a path, so it is hidden
/// meanwhile as a NUL, which no argument can hold.
pub(crate) fn split(line: &OsStr) -> Option<Vec<OsString>> {
    let words = shlex::split(&line.to_str()?.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\").into()).collect())
}

/// The line that runs `words`, unless one holds a control character. A variable cannot be set for
/// one command alone, so it is still set when the line is typed.
pub(crate) fn join(_variables: &[&str], words: &[OsString]) -> Option<String> {
    let words: Vec<&str> = words.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    let is_shown = |word: &&str| {
        let word = word.replace(['\u{A0}', '\u{3000}'], " ");
        escape(word.as_bytes()) == word
    };
    let mut line: Vec<String> = words.iter().map(|word| quoted(word)).collect();
    if words.iter().any(|word| misleads_powershell(word)) {
        line.insert(1, AS_IN_CMD.to_owned());
    }
    words.iter().all(is_shown).then(|| line.join(" "))
}

/// The two shells share no way to print a text, and PowerShell has no `<`.
pub(crate) fn fed(_line: &str, _text: &str, _file: Option<&PathBuf>) -> Option<String> {
    None
}

fn quoted(word: &str) -> String {
    // PowerShell splits a word such as `-Da.b` in two.
    let marks = if word.starts_with('-') { "-_" } else { r"-_./\:+" };
    if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || marks.contains(it)) {
        word.to_owned()
    } else if may_name_a_variable(word) {
        // Quotes do not stop `%PATH%`, but no variable has a quote in its name.
        Vec::from_iter(word.split('%').map(in_quotes)).join("%")
    } else {
        in_quotes(word)
    }
}

/// Quotes are doubled, and so are the backslashes before one.
fn in_quotes(text: &str) -> String {
    let pieces = text.split('"').map(|piece| {
        let backslashes = &piece[piece.trim_end_matches('\\').len()..];
        format!("\"{piece}{backslashes}\"")
    });
    pieces.collect()
}

fn may_name_a_variable(word: &str) -> bool {
    word.split('%').skip(1).any(|name| name.starts_with(|it: char| it.is_alphabetic() || it == '_'))
}

/// Even in quotes, it expands these characters, and its older versions lose or garble such words.
fn misleads_powershell(word: &str) -> bool {
    word.is_empty()
        || word.contains(['$', '`', '"', '“', '”', '„'])
        || word.ends_with('\\')
        || may_name_a_variable(word)
}
