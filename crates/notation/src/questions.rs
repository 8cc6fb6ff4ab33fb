//! The questions that `bouton draft` leaves. A format with an open question judges nothing.

use crate::lines::lines;
use bouton_format::FormatError;

/// Only the questions are reported, since most other faults would follow from them.
pub(crate) fn refuse_open_questions(notation: &str) -> Result<(), FormatError> {
    let is_a_question = |line: &str| line.trim_start_matches('\u{FEFF}').starts_with(['?', '？']);
    let fix = "answer it with a constraint, such as any suggested below it, and delete this line";
    // More than this would not be shown, and each is compared with all before it.
    let mut open = lines(notation, 0)
        .filter(|line| is_a_question(&notation[line.clone()]))
        .map(|line| FormatError::new(line, "this question is still open", fix))
        .take(1000);
    open.next().map_or(Ok(()), |first| Err(first.and(open)))
}
