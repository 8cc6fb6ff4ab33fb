//! Builds C and C++.

use super::compiler::{Build, Compiler, words};
use crate::program::folder::Folder;
use crate::program::language::Language;
use crate::program::source::{Source, regex};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::Path;

const WARNINGS: &[&str] = &["-Wall", "-Wempty-body", "-Wno-unused", "-Wframe-larger-than=1048576"];
/// With no optimising, it builds soonest and its lines are exact. The checks that are left out
/// fire on programs that every judge accepts: `1 << 31`, `memset(NULL, 0, 0)`, `int a[n]` at 0.
const CHECKS: &[&str] = &[
    "-O0",
    "-g1",
    "-w",
    "-fsanitize=address,undefined",
    "-fno-sanitize=shift-base,alignment,nonnull-attribute,vla-bound,vptr,pointer-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];

pub(super) fn build(source: &Source, folder: &Folder, sanitize: bool) -> Result<Build> {
    let (name, named) = match source.language {
        Language::C => ("main.c", named_compiler("CC", "cc")?),
        _ => ("main.cpp", named_compiler("CXX", "c++")?),
    };
    let compiler = Compiler::on_copy(source, folder, name)?;
    // Ours go before the user's flags, which therefore win, and after any wrapper such as ccache.
    let first_flag = named.iter().position(|word| word.as_encoded_bytes().starts_with(b"-"));
    let (program, users_flags) = named.split_at(first_flag.unwrap_or(named.len()).max(1));
    let beside = source.path.with_file_name(".");
    let mut common = words!["-DONLINE_JUDGE", "-iquote", beside, "-idirafter", beside];
    if !regex(r"\btypedef\b[^;]*\b__int64\s*;|\busing\s+__int64\s*=").is_match(&source.text) {
        common.push("-D__int64=long long".into());
    }
    let command = |flags: &[&str], output: &str| {
        let flags: Vec<OsString> = flags.iter().map(OsString::from).collect();
        // A warning that we asked for must not stop the build.
        let last = words!["-Wno-error", compiler.file, "-lm", "-o", folder.path().join(output)];
        [program, &flags, &common, users_flags, &last].concat()
    };
    let plain = command(&[&["-O2"], WARNINGS].concat(), "program");
    let checked = sanitize.then(|| command(CHECKS, "checked"));
    compiler.plain_and_checked(&plain, checked.as_deref()).or_else(|error| {
        // Without warnings, the errors come first.
        compiler.run(&command(&["-O2", "-w", "-fsyntax-only"], "program")).and(Err(error))
    })
}

/// The compiler that `variable` names, with any flags that it holds, as in `make`.
fn named_compiler(variable: &str, default: &str) -> Result<Vec<OsString>> {
    let value = std::env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return Ok(vec![value]);
    }
    let words = value
        .to_str()
        .and_then(shlex::split)
        .with_context(|| format!("{variable} is not a command"))?;
    Ok(if words.is_empty() {
        words![default]
    } else {
        words.into_iter().map(OsString::from).collect()
    })
}
