//! Builds Rust.

use super::Build;
use super::compiler::{Compiler, Made, words};
use super::dependencies::listed_in;
use super::dialect::{Dialect, compile_in_any};
use crate::folder::Folder;
use crate::launch::Launch;
use crate::os;
use crate::source::SourceFile;
use anyhow::Result;
use std::ffi::OsString;

/// The older comes first, since the newer takes `gen` as a keyword and forbids more.
const EDITIONS: &[Dialect] = &[
    Dialect::new("edition 2021", &["--edition=2021"]),
    Dialect::new("edition 2024", &["--edition=2024"]),
];

pub(super) fn plain(source: &SourceFile, folder: &Folder) -> Result<Build> {
    build(source, folder, "plain", words!["-O"])
}

/// Line tables place a panic that happens within the standard library.
pub(super) fn checked(source: &SourceFile, folder: &Folder) -> Result<Build> {
    build(
        source,
        folder,
        "checked",
        words!["-Copt-level=1", "-Coverflow-checks=on", "-Cdebuginfo=1"],
    )
}

fn build(source: &SourceFile, folder: &Folder, name: &str, flags: Vec<OsString>) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, &format!("{name}/main.rs"))?;
    let command = |edition: &Dialect| {
        [
            words![
                "rustc",
                "-Awarnings",
                edition.flags[0],
                "--cfg=ONLINE_JUDGE",
                "--crate-name=main"
            ],
            flags.clone(),
            words![compiler.file, "--emit=link,dep-info", "--out-dir", compiler.built],
        ]
        .concat()
    };
    let usual = command(&EDITIONS[0]);
    let compiled = compiler.cached((&usual[..1], "-vV"), &usual, |_| {
        let (messages, dialect) = compile_in_any(&compiler, EDITIONS, command, |_| Ok(()))?;
        Ok(Made { messages, dialect, sources: listed_in(&compiler.built.join("main.d")) })
    })?;
    let executable = os::with_roomy_stack(&compiler.executable("main"), &compiler.built)?;
    Ok(Build::new(Launch::new(words![executable]), compiled))
}
