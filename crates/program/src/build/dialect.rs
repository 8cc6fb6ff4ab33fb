//! Finds the dialect of its language in which a source was written.

use super::compiler::{CompileError, Compiler};
use crate::source::regex;
use anyhow::{Context, Result};
use std::ffi::OsString;

/// What GCC and Clang say first of a slip that no older dialect would take.
const TYPO: &str = "not declared|undeclared|expected|no member|not name a type|unknown type|stray|missing \
                    terminating|No such file|not found";
/// Names that C++11 and C++14 have taken, or taken away, give such errors too.
const OLD_NAME: &str =
    r"\b(?:gets|constexpr|nullptr|decltype|noexcept|align(?:as|of)|thread_local)\b";

pub(super) struct Dialect {
    /// For the note that says that it was needed.
    pub(super) name: &'static str,
    pub(super) flags: &'static [&'static str],
    /// It differs so much from the others that their errors say nothing of it.
    pub(super) is_ancient: bool,
}

impl Dialect {
    pub(super) const fn new(name: &'static str, flags: &'static [&'static str]) -> Self {
        Self { name, flags, is_ancient: false }
    }

    pub(super) const fn ancient(name: &'static str, flags: &'static [&'static str]) -> Self {
        Self { name, flags, is_ancient: true }
    }
}

/// Gives the compiler's messages in the first dialect that takes the source, and its name unless it
/// is the usual one. Of a long list, the first three must be the usual dialect, a newer and an older.
///
/// If none takes it, the one with the fewest errors is likely to be the author's, and `explain` may
/// compile it again without the warnings that hide them.
pub(super) fn compile_in_any(
    compiler: &Compiler,
    dialects: &[Dialect],
    command: impl Fn(&Dialect) -> Vec<OsString>,
    explain: impl FnOnce(&[OsString]) -> Result<()>,
) -> Result<(String, Option<&'static str>)> {
    let mut refusals = Vec::<(CompileError, &Dialect)>::new();
    for dialect in dialects {
        if !may_help(dialect, &refusals) {
            continue;
        }
        match compiler.run(&command(dialect)) {
            Ok((_, messages)) => return Ok((messages, refusals.first().map(|_| dialect.name))),
            Err(error) => refusals.push((error.downcast()?, dialect)),
        }
    }
    let count = |error: &CompileError| error.errors.as_ref().map_or(usize::MAX, Vec::len);
    let likeliest = refusals.into_iter().min_by_key(|(error, _)| count(error));
    let (error, dialect) = likeliest.context("there is no dialect to try")?;
    if error.messages.contains("warning") {
        explain(&command(dialect))?;
    }
    Err(error.into())
}

/// Each try makes the report of a mere slip come later.
fn may_help(dialect: &Dialect, refusals: &[(CompileError, &Dialect)]) -> bool {
    let [(usual, _), (newer, _), (older, _), ..] = refusals else { return true };
    if !dialect.is_ancient {
        return usual.errors != newer.errors || usual.errors != older.errors;
    }
    let first_error = older.errors.iter().flatten().next();
    let words = first_error.and_then(|error| error.split_once("error: ")).map(|(_, words)| words);
    words.is_some_and(|words| !regex(TYPO).is_match(words) || regex(OLD_NAME).is_match(words))
}
