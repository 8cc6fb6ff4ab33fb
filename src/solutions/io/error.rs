//! Why a program stopped early.

use std::{error, fmt, io};

/// How many bytes of the offending text a message quotes.
pub(super) const QUOTED: usize = 32;

/// Why a program stopped before the end of its input.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input does not describe a game.
    Input(BadInput),
    /// Reading failed.
    Read(io::Error),
    /// Writing failed.
    Write(io::Error),
}

/// A fault in the input. It displays as one line with the place, the text and the cause.
#[derive(Debug)]
pub struct BadInput {
    pub(super) line: u64,
    pub(super) case: u64,
    pub(super) text: Vec<u8>,
    pub(super) cause: String,
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(QUOTED)]);
        let more = if self.text.len() > QUOTED { "..." } else { "" };
        write!(f, "line {}, case {}, at {text:?}{more}: {}", self.line, self.case, self.cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Input(fault) => fault.fmt(f),
            Error::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Error::Write(cause) => write!(f, "cannot write the output: {cause}"),
        }
    }
}

impl error::Error for Error {}
