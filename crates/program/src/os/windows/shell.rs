//! Commands that PowerShell and cmd read alike.

use bouton_search::escape;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// The two shells share no way to quote some characters. After this first argument, such a
/// character is written as its code between tildes: `~24~` for `$`.
const ESCAPED: &str = "--escaped";

pub fn arguments() -> Vec<OsString> {
    let mut words = Vec::from_iter(std::env::args_os());
    if words.get(1).is_some_and(|word| word == ESCAPED) {
        words.remove(1);
        words[1..].iter_mut().for_each(|word| *word = unescaped(&word.to_string_lossy()).into());
    }
    words
}

/// Quotes of either kind hold a word together. A backslash is part of a path, so it is hidden
/// meanwhile as a NUL, which no argument can hold.
pub(crate) fn split(line: &OsStr) -> Option<Vec<OsString>> {
    let words = shlex::split(&line.to_str()?.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\").into()).collect())
}

/// The line that runs `words`. A variable cannot be set for one command alone, so it is still set
/// when the line is typed.
pub fn join(_variables: &[&str], words: &[OsString]) -> String {
    let mut words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy().into_owned()));
    if !words.iter().all(|word| can_be_quoted(word)) {
        words = words.iter().map(|word| escaped(word)).collect();
        words.insert(1, ESCAPED.to_owned());
    }
    Vec::from_iter(words.iter().map(|word| quoted(word))).join(" ")
}

/// The two shells share no way to print a text, and PowerShell has no `<`.
pub fn fed(_line: &str, _text: &str, _file: Option<&PathBuf>) -> Option<String> {
    None
}

fn quoted(word: &str) -> String {
    // PowerShell splits a word such as `-Da.b` in two.
    let marks = if word.starts_with('-') { "-_" } else { r"-_./\:+" };
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || marks.contains(it));
    if is_plain { word.to_owned() } else { format!("\"{word}\"") }
}

fn can_be_quoted(word: &str) -> bool {
    let names_a_variable = |rest: &str| rest.starts_with(char::is_alphabetic);
    !word.is_empty()
        && !word.ends_with('\\')
        && !word.split('%').skip(1).any(names_a_variable)
        && !word.contains(acts_within_quotes)
}

/// For PowerShell, or for the terminal.
fn acts_within_quotes(character: char) -> bool {
    let text = character.to_string();
    "$`\"“”„".contains(character) || escape(text.as_bytes()) != text
}

fn escaped(word: &str) -> String {
    let spell = |it: char| match acts_within_quotes(it) || matches!(it, '%' | '~') {
        true => format!("~{:X}~", u32::from(it)),
        false => it.to_string(),
    };
    // A pair of tildes stands for nothing.
    let end = if word.is_empty() || word.ends_with('\\') { "~~" } else { "" };
    word.chars().map(spell).collect::<String>() + end
}

fn unescaped(word: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ => String::from_iter(u32::from_str_radix(piece, 16).ok().and_then(char::from_u32)),
    };
    word.split('~').enumerate().map(piece).collect()
}
