//! Commands as a POSIX shell reads them.

use bouton_search::escape;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// As a shell does, but with no variables, patterns or redirections.
pub(crate) fn split(line: &OsStr) -> Option<Vec<OsString>> {
    Some(shlex::bytes::split(line.as_bytes())?.into_iter().map(OsString::from_vec).collect())
}

/// The line that runs `words`, with those variables as they are now.
pub fn join(variables: &[&str], words: &[OsString]) -> String {
    let setting = |name: &&str| Some(format!("{name}={}", quoted(&std::env::var_os(name)?)));
    let parts = variables.iter().filter_map(setting).chain(words.iter().map(|word| quoted(word)));
    Vec::from_iter(parts).join(" ")
}

/// The line with `text` as its standard input, from a file that holds it if there is one.
pub fn fed(line: &str, text: &str, file: Option<&PathBuf>) -> Option<String> {
    Some(match file {
        Some(file) => format!("{line} < {}", quoted(file.as_ref())),
        None => format!("{} | {line}", printf(text.as_bytes())),
    })
}

/// What a terminal would act on, or is not UTF-8, is spelled out for `printf`.
fn quoted(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let body = &bytes[..bytes.iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1)];
    match word.to_str().filter(|_| escape(body).as_bytes() == body) {
        // Quoting fails only on a NUL, which no argument can hold.
        Some(text) => shlex::try_quote(text).unwrap_or_default().into_owned(),
        // The shell drops the line breaks that end what a command prints.
        None => format!("\"$({}){}\"", printf(body), "\n".repeat(bytes.len() - body.len())),
    }
}

/// Prints the bytes, whatever they are.
fn printf(bytes: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b'\\' => r"\\".to_owned(),
        b'%' => "%%".to_owned(),
        b'\'' => r"'\''".to_owned(),
        b'\n' => r"\n".to_owned(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!(r"\{byte:03o}"),
    };
    let spelled: String = bytes.iter().map(spell).collect();
    format!("printf {}'{spelled}'", if bytes.starts_with(b"-") { "-- " } else { "" })
}
