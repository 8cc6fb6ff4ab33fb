//! Turns a source file into a command.

mod c;
mod cache;
mod compiler;
mod dependencies;
mod dialect;
mod go;
mod java;
mod javascript;
mod key;
mod python;
mod queue;
mod rust;

pub use compiler::CompileError;
pub(crate) use javascript::node_options;
pub use queue::while_building;

use super::folder::Folder;
use super::language::Language;
use super::launch::Launch;
use super::limits::Limits;
use super::source::SourceFile;
use anyhow::Result;
use cache::Compiled;

#[derive(Default)]
pub(super) struct Build {
    pub(super) launch: Launch,
    /// Starts a server for its warm runs.
    pub(super) server: Option<Launch>,
    pub(super) compiled: Compiled,
    /// The checks that it lacks, as a note.
    pub(super) left_out: Option<&'static str>,
}

impl Build {
    /// With no server for warm runs, and no note on missing checks.
    fn new(launch: Launch, compiled: Compiled) -> Self {
        Self { launch, server: None, compiled, left_out: None }
    }
}

/// The build that a judge would make. A server that cannot be built only leaves the runs cold.
pub(super) fn plain(
    source: &SourceFile,
    folder: &Folder,
    limits: Limits,
    warm: bool,
) -> Result<Build> {
    match source.language {
        Language::C | Language::Cpp => c::plain(source, folder, warm),
        Language::Rust => rust::plain(source, folder),
        Language::Python => python::plain(source, folder, warm),
        Language::Java => java::plain(source, folder, limits, warm),
        Language::JavaScript => javascript::plain(source, folder),
        Language::Go => go::plain(source, folder),
    }
}

/// The build with checks at run time, if the language needs one.
pub(super) fn checked(source: &SourceFile, folder: &Folder, warm: bool) -> Option<Result<Build>> {
    match source.language {
        Language::C | Language::Cpp => Some(c::checked(source, folder, warm)),
        Language::Rust => Some(rust::checked(source, folder)),
        Language::Python | Language::Java | Language::JavaScript | Language::Go => None,
    }
}
