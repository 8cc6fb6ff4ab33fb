//! Why a check has no verdict.

use crate::Unjudged;
use crate::report::excerpt;
use std::io;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The oracle cannot answer a case that had to be judged.
    #[error(transparent)]
    Unjudged(#[from] Unjudged),
    /// The program could not be run.
    #[error(transparent)]
    Run(#[from] io::Error),
    /// A given case is outside the limits, or breaks a rule.
    #[error("case {0} is not valid for this problem")]
    InvalidCase(usize),
    /// Nothing was compared, so nothing passed.
    #[error("there is no valid case to judge")]
    NoCases,
    /// A reference program failed on an input that it had to answer.
    #[error("the reference fails on this input:\n{}{cause}", excerpt(.input.as_bytes(), 0))]
    #[non_exhaustive]
    Reference {
        /// The input.
        input: String,
        /// What it did.
        cause: String,
    },
    /// A helper leaves this input without a verdict.
    #[doc(hidden)]
    #[error("{message}")]
    Helper { input: String, message: String },
    /// This input shows that a helper cannot be trusted on any input.
    #[doc(hidden)]
    #[error("{message}")]
    Unsound { input: String, message: String },
    /// A given input has an answer that the format rules out.
    #[doc(hidden)]
    #[error("this input does not count, since its answer breaks `{rule}`:\n{}", excerpt(.input.as_bytes(), 0).trim_end())]
    Excluded { input: String, rule: String },
    /// The format has a constraint on the answer, and nothing gives one.
    #[doc(hidden)]
    #[error("`{0}` can be checked only by the right answer. Give a reference with --against.")]
    NeedsAnswer(String),
}

impl Error {
    /// The input on which a helper is at fault, if one is.
    #[doc(hidden)]
    pub fn input(&self) -> Option<&str> {
        match self {
            Self::Reference { input, .. }
            | Self::Helper { input, .. }
            | Self::Unsound { input, .. } => Some(input),
            _ => None,
        }
    }

    /// `what` is a clause that the input follows.
    pub(super) fn helper(what: &str, input: &str, details: &str) -> Self {
        Self::Helper { input: input.to_owned(), message: with_input(what, input, details) }
    }

    pub(super) fn unsound(what: &str, input: &str, details: &str) -> Self {
        Self::Unsound { input: input.to_owned(), message: with_input(what, input, details) }
    }

    pub(super) fn other(message: impl ToString) -> Self {
        io::Error::other(message.to_string()).into()
    }
}

fn with_input(what: &str, input: &str, details: &str) -> String {
    format!("{what}:\n{}{details}", excerpt(input.as_bytes(), 0))
}
