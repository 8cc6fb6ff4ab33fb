//! Turns a source file into a command.

mod c;
mod cache;
mod compiler;
mod dependencies;
mod java;
mod key;
mod python;
mod queue;
mod rust;

pub(crate) use compiler::CompileError;
pub(crate) use queue::while_building;

use super::folder::Folder;
use super::language::Language;
use super::launch::Launch;
use super::limits::Limits;
use super::source::Source;
use anyhow::Result;
use compiler::Compiled;

#[derive(Default)]
pub(super) struct Build {
    pub(super) launch: Launch,
    pub(super) compiled: Compiled,
}

/// The build that a judge would make.
pub(super) fn plain(source: &Source, folder: &Folder, limits: Limits) -> Result<Build> {
    match source.language {
        Language::C | Language::Cpp => c::plain(source, folder),
        Language::Rust => rust::plain(source, folder),
        Language::Python => python::plain(source, folder),
        Language::Java => java::plain(source, folder, limits),
    }
}

/// The build with checks at run time, if the language needs one.
pub(super) fn checked(source: &Source, folder: &Folder) -> Option<Result<Build>> {
    match source.language {
        Language::C | Language::Cpp => Some(c::checked(source, folder)),
        Language::Rust => Some(rust::checked(source, folder)),
        Language::Python | Language::Java => None,
    }
}
