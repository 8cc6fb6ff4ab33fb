//! Turns a source file into a command.

mod c;
mod compiler;
mod java;
mod python;
mod rust;

pub(super) use compiler::Build;
pub(crate) use compiler::CompileError;

use super::folder::Folder;
use super::language::Language;
use super::limits::Limits;
use super::source::Source;
use anyhow::Result;

pub(super) fn build(
    source: &Source,
    folder: &Folder,
    limits: Limits,
    sanitize: bool,
) -> Result<Build> {
    match source.language {
        Language::C | Language::Cpp => c::build(source, folder, sanitize),
        Language::Rust => rust::build(source, folder, sanitize),
        Language::Python => python::build(source, folder),
        Language::Java => java::build(source, folder, limits),
    }
}
