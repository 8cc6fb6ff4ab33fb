//! Builds Go, which keeps a cache of its own.

use super::Build;
use super::compiler::{Compiler, words};
use crate::folder::Folder;
use crate::launch::Launch;
use crate::source::SourceFile;
use anyhow::Result;

pub(super) fn plain(source: &SourceFile, folder: &Folder) -> Result<Build> {
    // Go passes over files with such names.
    let name = source.path.file_name().unwrap_or_default().to_string_lossy();
    let is_hidden = name.starts_with(['_', '.']) || name.ends_with("_test.go");
    let start = if is_hidden { Compiler::on_copy } else { Compiler::in_place };
    let compiler = start(source, folder, "plain/main.go")?;
    let executable = compiler.executable("program");
    let command = words!["go", "build", "-o", executable, compiler.file];
    compiler.run(&command)?;
    Ok(Build::new(Launch::new(words![executable]), compiler.without_messages()))
}
