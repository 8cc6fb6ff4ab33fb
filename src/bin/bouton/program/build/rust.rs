//! Builds Rust.

use super::compiler::{Build, Compiler, words};
use crate::program::folder::Folder;
use crate::program::source::Source;
use anyhow::Result;

pub(super) fn build(source: &Source, folder: &Folder, sanitize: bool) -> Result<Build> {
    let compiler = Compiler::in_place(source, folder, "main.rs")?;
    let rustc = words![
        "rustc",
        "-Awarnings",
        "--edition=2021",
        "--cfg=ONLINE_JUDGE",
        "--crate-name=main",
        compiler.file
    ];
    let plain = words!["-O", "-o", folder.path().join("program")];
    // Line tables place a panic that happens within the standard library.
    let checked = words![
        "-Copt-level=1",
        "-Coverflow-checks=on",
        "-Cdebuginfo=1",
        "-o",
        folder.path().join("checked")
    ];
    let checked = sanitize.then(|| [rustc.clone(), checked].concat());
    compiler.plain_and_checked(&[rustc, plain].concat(), checked.as_deref())
}
