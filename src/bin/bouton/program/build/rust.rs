//! Builds Rust.

use super::Build;
use super::compiler::{Compiler, words};
use super::dependencies::listed_in;
use crate::program::folder::Folder;
use crate::program::launch::Launch;
use crate::program::source::Source;
use anyhow::Result;
use std::ffi::OsString;

pub(super) fn plain(source: &Source, folder: &Folder) -> Result<Build> {
    build(source, folder, "plain", words!["-O"])
}

/// Line tables place a panic that happens within the standard library.
pub(super) fn checked(source: &Source, folder: &Folder) -> Result<Build> {
    build(
        source,
        folder,
        "checked",
        words!["-Copt-level=1", "-Coverflow-checks=on", "-Cdebuginfo=1"],
    )
}

fn build(source: &Source, folder: &Folder, name: &str, flags: Vec<OsString>) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, &format!("{name}/main.rs"))?;
    let command = [
        words!["rustc", "-Awarnings", "--edition=2021", "--cfg=ONLINE_JUDGE", "--crate-name=main"],
        flags,
        words![compiler.file, "--emit=link,dep-info", "--out-dir", compiler.built],
    ]
    .concat();
    let compiled = compiler.cached((&command[..1], "-vV"), &command, || {
        Ok((compiler.run(&command)?.1, listed_in(&compiler.built.join("main.d"))))
    })?;
    Ok(Build { launch: Launch::new(words![compiler.built.join("main")]), server: None, compiled })
}
