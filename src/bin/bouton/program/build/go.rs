//! Builds Go, which keeps a cache of its own.

use super::Build;
use super::compiler::{Compiled, Compiler, words};
use crate::program::folder::Folder;
use crate::program::launch::Launch;
use crate::program::source::Source;
use anyhow::Result;

pub(super) fn plain(source: &Source, folder: &Folder) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, "plain/main.go")?;
    let executable = compiler.built.join("program");
    let command = words!["go", "build", "-o", executable, compiler.file];
    compiler.run(&command)?;
    let compiled = Compiled { file_name: compiler.file_name(), ..Compiled::default() };
    Ok(Build { launch: Launch::new(words![executable]), server: None, compiled })
}
