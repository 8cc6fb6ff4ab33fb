//! Reads a file that no format describes: an answer, or the input of a problem with no format.

use super::error::{InvalidInput, ReadError};
use encoding_rs::UTF_8;
use std::io::Read;

/// The file as a judge would have it, however it was saved.
///
/// # Errors
/// It cannot be read, or is not text.
pub fn read_plain_text(mut file: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    let is_bad = |letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER;
    match text.find(is_bad) {
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(InvalidInput::new(line, "this is not text in UTF-8; save the file as that").into())
        }
        None => Ok(tidy(&text)),
    }
}

/// Each line ends with LF, and what a browser or Windows adds is gone.
pub(super) fn tidy(text: &str) -> String {
    let mut text = text.trim_end_matches('\u{1A}').replace("\r\n", "\n");
    for (odd, plain) in [('\r', "\n"), ('\u{A0}', " "), ('\u{3000}', " ")] {
        text = text.replace(odd, plain);
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
