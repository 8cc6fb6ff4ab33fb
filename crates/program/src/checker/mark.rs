//! Reads a verdict from what a checker says, for one that exits with 0 whatever it finds.
//!
//! A mark is the first word that it prints or writes, which may be empty.

const WRONG: [&str; 3] = ["wa", "wrong", "incorrect"];
/// A word that starts with one of these accepts.
const RIGHT: [&str; 12] = [
    "ok", "ac", "correct", "right", "valid", "good", "yes", "true", "pass", "success", "正确",
    "通过",
];
const FULL_SCORES: [f64; 3] = [1.0, 10.0, 100.0];

pub(crate) fn says_wrong(mark: &str) -> bool {
    WRONG.contains(&&*letters(mark))
}

/// The same for a whole sentence.
pub(crate) fn calls_it_wrong(remark: &str) -> bool {
    says_wrong(remark) || remark.to_lowercase().contains("wrong answer")
}

pub(crate) fn says_right(mark: &str) -> bool {
    RIGHT.iter().any(|word| letters(mark).starts_with(word))
}

/// Whether the `mark` for `output` is worse than the one for a `right` answer. A sound checker may
/// well print a cost, an error or a part of the output, so those do not count.
pub(crate) fn is_below(mark: &str, right: &str, output: &[u8]) -> bool {
    if let (Ok(score), Ok(full)) = (mark.parse::<f64>(), right.parse()) {
        return score == 0.0 && FULL_SCORES.contains(&full);
    }
    let mut words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    letters(mark) != letters(right) && !words.any(|word| word == mark.as_bytes())
}

/// `wrong` of `Wrong:`, and `cost` of `cost=5`.
fn letters(mark: &str) -> String {
    let mut runs = mark.split(|it: char| !it.is_alphabetic());
    runs.find(|run| !run.is_empty()).unwrap_or_default().to_lowercase()
}
