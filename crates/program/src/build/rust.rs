//! Builds Rust.

use super::Build;
use super::compiler::{Compiler, words};
use super::dependencies::listed_in;
use crate::folder::Folder;
use crate::launch::Launch;
use crate::os;
use crate::source::SourceFile;
use anyhow::Result;
use std::ffi::OsString;

/// The older comes first, since the newer takes `gen` as a keyword and forbids more.
const EDITIONS: [&str; 2] = ["--edition=2021", "--edition=2024"];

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
    let commands = EDITIONS.map(|edition| {
        [
            words!["rustc", "-Awarnings", edition, "--cfg=ONLINE_JUDGE", "--crate-name=main"],
            flags.clone(),
            words![compiler.file, "--emit=link,dep-info", "--out-dir", compiler.built],
        ]
        .concat()
    });
    let compiled = compiler.cached((&commands[0][..1], "-vV"), &commands[0], || {
        let messages = compiler.run_in_any_dialect(&commands, |_| Ok(()))?;
        Ok((messages, listed_in(&compiler.built.join("main.d"))))
    })?;
    let executable = os::with_roomy_stack(&compiler.executable("main"), &compiler.built)?;
    Ok(Build { launch: Launch::new(words![executable]), compiled, ..Build::default() })
}
