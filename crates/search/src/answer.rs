//! What an oracle hands to the harness.

/// An oracle's answer, and how it was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    /// The answer itself.
    pub value: T,
    /// The method that gave it.
    pub method: Method,
}

impl<T> Answer<T> {
    /// Converts the value and keeps the method.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { value: convert(self.value), method: self.method }
    }
}

/// The name of a way to reach an answer, as reports show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Method(pub &'static str);

/// Why an oracle has no answer. Such a case never counts as a pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("beyond the oracle: {0}")]
pub struct Unjudged(pub &'static str);
