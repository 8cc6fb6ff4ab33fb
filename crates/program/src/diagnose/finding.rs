//! A cause, and the line of the user's source at which it showed.

use crate::source::SourceFile;
use bouton_search::escape;

/// The most characters of a program's own message that a report repeats.
const MAX_CAUSE: usize = 300;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// A sentence, without its full stop.
    pub(crate) cause: String,
    pub(crate) line: Option<usize>,
}

impl Finding {
    pub(crate) fn describe(&self, source: &SourceFile) -> String {
        let cause: String = self.cause.trim_end_matches('.').chars().take(MAX_CAUSE).collect();
        let cause = escape(cause.as_bytes());
        match self.line {
            Some(line) => format!("{cause}:\n{}", source.quote(line)),
            None => format!("{cause}."),
        }
    }
}

/// The numbers that follow `prefix` in `text`, in order. A prefix is a file's name and a separator.
pub(super) fn lines_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = usize> {
    text.split(prefix)
        .skip(1)
        .filter_map(|rest| rest.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok())
}
