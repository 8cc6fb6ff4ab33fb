//! Text that no format describes: an answer, or the input of a problem with no format.

/// Lines end with LF, and what a browser or Windows adds is gone. Clean text is not copied.
pub fn plain_text(text: impl Into<String>) -> String {
    let mut text = text.into();
    text.truncate(text.trim_end_matches('\u{1A}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    for (foreign, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{A0}", " ")] {
        if text.contains(foreign) {
            text = text.replace(foreign, plain);
        }
    }
    text
}
