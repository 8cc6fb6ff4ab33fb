//! Windows.

pub(super) mod files;
pub mod shell;
pub(super) mod signals;
pub(super) mod tools;
pub(super) mod tree;

#[expect(unsafe_code, reason = "no crate that we use wraps these calls")]
mod kernel;
mod pipes;
