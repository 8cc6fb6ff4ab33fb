//! Builds C and C++.

use super::Build;
use super::cache::Compiled;
use super::compiler::{Compiler, words};
use super::dependencies::{listed_in, with_possible_headers};
use super::key::HEADER_PATHS;
use crate::cache::digest;
use crate::folder::Folder;
use crate::language::Language;
use crate::launch::Launch;
use crate::os::{self, Checks};
use crate::source::{SourceFile, regex};
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

const WARNINGS: &[&str] = &["-Wall", "-Wempty-body", "-Wno-unused", "-Wframe-larger-than=1048576"];
/// With no optimising, it builds soonest and its lines are exact.
const WITH_CHECKS: &[&str] = &[
    "-O0",
    "-g1",
    "-w",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];
/// Before GCC 6, only the slow debug mode checks an index into a container.
const OLD_LIBRARY_CHECKS: &str =
    "#if __GNUC__ < 6 && !defined __clang__\n#define _GLIBCXX_DEBUG\n#endif\n";
/// The compiler's own, then C++23, 14, 20 and 17, by the names that older compilers know too. Each
/// standard adds names, such as `size`, that older source may use for its own ends.
const CPP_STANDARDS: &[&[&str]] =
    &[&[], &["-std=gnu++2b"], &["-std=gnu++1y"], &["-std=gnu++2a"], &["-std=gnu++1z"]];
/// An old compiler's own is C90, where a `main` with no `return` exits with any code. In C11, a
/// plain `inline` function does not link unless each call is inlined, as none is with checks.
const C_STANDARDS: &[&[&str]] = &[&["-std=gnu11"], &["-std=gnu11", "-fgnu89-inline"], &[]];
const SERVER: &[u8] = include_bytes!("../warm/servers/server.c");

pub(super) fn plain(source: &SourceFile, folder: &Folder, warm: bool) -> Result<Build> {
    let plain = build(source, folder, "plain", &to_words(&[&["-O2"], WARNINGS]))?;
    let has_server = warm && build_server(source.language, folder).is_ok();
    Ok(Build { server: has_server.then(|| as_server(&plain.launch)), ..plain })
}

pub(super) fn checked(source: &SourceFile, folder: &Folder, warm: bool) -> Result<Build> {
    let with = |checks: &Checks| -> Result<Build> {
        let mut flags = to_words(&[WITH_CHECKS, checks.flags]);
        if let Some(runtime) = checks.runtime {
            flags.extend(write_runtime(runtime, source.language, folder)?);
        }
        let checked = build(source, folder, "checked", &flags)?;
        let server = warm.then(|| as_server(&checked.launch));
        Ok(Build { server, left_out: checks.left_out, ..checked })
    };
    os::CHECKS.iter().find_map(|checks| with(checks).ok()).context("no build with checks works")
}

/// Gives the flags that put it in the place of the library that the compiler would link.
fn write_runtime(runtime: &str, language: Language, folder: &Folder) -> Result<Vec<OsString>> {
    let (here, name) = (folder.path(), format!("checks.{}", extension(language)));
    let library = [("libubsan.a", "!<arch>\n"), ("libsanitizer.spec", "")];
    for (name, text) in [[(&*name, runtime), ("checks.h", OLD_LIBRARY_CHECKS)], library].concat() {
        fs::write(here.join(name), text)?;
    }
    // The cache leaves temporary files out of its key.
    let version = format!("-DBOUTON_CHECKS={}", digest((runtime, OLD_LIBRARY_CHECKS)));
    Ok(words![here.join(name), "-include", here.join("checks.h"), "-B", here, version])
}

fn to_words(lists: &[&[&str]]) -> Vec<OsString> {
    lists.concat().iter().map(OsString::from).collect()
}

fn extension(language: Language) -> &'static str {
    if language == Language::C { "c" } else { "cpp" }
}

/// It is a library of its own, so that cold runs have nothing of ours in them.
fn build_server(language: Language, folder: &Folder) -> Result<Compiled> {
    let (source, tool) =
        (SourceFile::new(Path::new("server.c"), Language::C, SERVER), tool(language)?);
    let compiler = Compiler::on_copy(&source, folder, "server/server.c")?;
    let (program, _) = split_at_flags(&tool);
    let flags =
        words!["-shared", "-fPIC", "-xc", compiler.file, "-o", compiler.built.join("server.so")];
    let command = [program, &flags].concat();
    compiler.cached((program, "--version"), &command, || {
        Ok((compiler.run(&command)?.1, Some(Vec::new())))
    })
}

/// The path starts from the server's own folder, because the loader splits a path at each space.
/// Binding early saves each run from doing it.
fn as_server(launch: &Launch) -> Launch {
    let preloaded = launch.clone().with_variable("LD_PRELOAD", "../server/built/server.so");
    preloaded.with_variable("LD_BIND_NOW", "1")
}

fn build(source: &SourceFile, folder: &Folder, name: &str, flags: &[OsString]) -> Result<Build> {
    let extension = extension(source.language);
    let tool = tool(source.language)?;
    let compiler = Compiler::on_copy(source, folder, &format!("{name}/main.{extension}"))?;
    let (executable, beside) = (compiler.executable("program"), source.path.with_file_name("."));
    // Ours go before the user's flags, which therefore win, and after any wrapper such as ccache.
    let (program, users_flags) = split_at_flags(&tool);
    let mut command = [program, flags, &to_words(&[os::C_FLAGS])].concat();
    command.extend(words!["-DONLINE_JUDGE", "-idirafter", os::name_for_flags(&beside)]);
    if !regex(r"\btypedef\b[^;]*\b__int64\s*;|\busing\s+__int64\s*=").is_match(&source.text) {
        command.push("-D__int64=long long".into());
    }
    command.extend_from_slice(users_flags);
    // A warning that we asked for must not stop the build.
    command.extend(words!["-Wno-error", compiler.file, "-lm", "-o", executable]);
    let rule = compiler.built.with_file_name("rule.d");
    command.extend(words!["-MD", "-MF", rule]);

    let compiled = compiler.cached((&tool, "--version"), &command, || {
        let standards = if source.language == Language::Cpp { CPP_STANDARDS } else { C_STANDARDS };
        let with = |standard| [program, &to_words(&[standard]), &command[program.len()..]].concat();
        let commands: Vec<_> = standards.iter().copied().map(with).collect();
        // Without warnings, the errors come first.
        let errors_first = |command: &[OsString]| {
            compiler.run(&[command, &["-w".into(), "-fsyntax-only".into()]].concat()).map(drop)
        };
        let messages = compiler.run_in_any_dialect(&commands, errors_first)?;
        let files = listed_in(&rule).filter(|_| !links_more(&tool[1..]));
        let folders = header_folders(beside, users_flags);
        Ok((messages, files.map(|files| with_possible_headers(files, &folders))))
    })?;
    let executable = os::with_roomy_stack(&executable, &compiler.built)?;
    Ok(Build { launch: Launch::new(words![executable]), compiled, ..Build::default() })
}

/// The compiler lists neither the libraries that it links nor the headers of a second source.
fn links_more(arguments: &[OsString]) -> bool {
    let pattern = regex(r"^(?:-Wl,(?:.*,)?)?-L|\.(?i:c|cc|cpp|cxx|c\+\+|s)$");
    let has_own_libraries = env::var_os("LIBRARY_PATH").is_some();
    arguments.iter().any(|word| {
        pattern.is_match(&word.to_string_lossy()) || has_own_libraries && starts_with(word, "-l")
    })
}

fn split_at_flags(tool: &[OsString]) -> (&[OsString], &[OsString]) {
    tool.split_at(tool.iter().position(|word| starts_with(word, "-")).unwrap_or(tool.len()).max(1))
}

fn starts_with(word: &OsStr, start: &str) -> bool {
    word.as_encoded_bytes().starts_with(start.as_bytes())
}

/// Where the user may put a header. A flag that names no folder does no harm here.
fn header_folders(beside: PathBuf, users_flags: &[OsString]) -> Vec<PathBuf> {
    let option = regex("^-(?:I|iquote|isystem|idirafter)");
    let named =
        users_flags.iter().map(|flag| option.replace(&flag.to_string_lossy(), "").into_owned());
    let mut folders = vec![beside];
    folders
        .extend(named.filter(|name| !name.is_empty() && !name.starts_with('-')).map(PathBuf::from));
    for list in HEADER_PATHS.into_iter().filter_map(env::var_os) {
        folders.extend(env::split_paths(&list));
    }
    folders
}

/// The compiler that `CC` or `CXX` names, with any flags that it holds, as in `make`.
fn tool(language: Language) -> Result<Vec<OsString>> {
    let (variable, default) =
        if language == Language::C { ("CC", os::C_COMPILER) } else { ("CXX", os::CPP_COMPILER) };
    let value = env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return Ok(vec![value]);
    }
    let words = os::shell::split(&value).with_context(|| format!("{variable} is not a command"))?;
    Ok(if words.is_empty() { words![default] } else { words })
}
