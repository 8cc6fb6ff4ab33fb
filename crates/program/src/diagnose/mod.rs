//! Finds the cause of a failure, and its line, in what compilers and programs say.

pub(super) mod exception;
pub(super) mod finding;
pub(super) mod freopen;
pub(super) mod hints;
pub(super) mod sanitizer;
pub(super) mod warnings;
