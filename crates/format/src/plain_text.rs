//! Text that no format describes: an answer, or the input of a problem with no format.

/// Lines end with LF, and what a browser or Windows adds is gone.
pub fn plain_text(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ")
}
