//! An input that the user gives, with its answer if that is given too.

use std::sync::Arc;

/// An input that the user gives: in a format, or in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// As clean text. It may be very long, so it is shared rather than copied.
    pub input: Arc<String>,
    /// How many cases it holds.
    pub cases: usize,
    /// The judge's answer to it.
    pub answer: Option<GivenAnswer>,
}

/// An output that the user says is right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenAnswer {
    /// As clean text.
    pub text: String,
    /// The bytes of its file, if they are not those of `text`.
    pub as_saved: Option<Vec<u8>>,
    /// Where it stands, such as `1.ans` or `format.txt:9`.
    pub place: String,
}
