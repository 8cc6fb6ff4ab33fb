//! Builds C and C++.

use super::Build;
use super::cache::Compiled;
use super::compiler::{Compiler, Made, words};
use super::dependencies::{listed_in, with_possible_headers};
use super::dialect::{Dialect, compile_in_any};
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
/// By the names that older compilers know too. Each standard adds names, such as `size` or `next`,
/// that older source may use for its own ends.
const CPP_STANDARDS: &[Dialect] = &[
    Dialect::new("the compiler's own C++", &[]),
    Dialect::new("C++23", &["-std=gnu++2b"]),
    Dialect::new("C++14", &["-std=gnu++1y"]),
    Dialect::new("C++20", &["-std=gnu++2a"]),
    Dialect::new("C++17", &["-std=gnu++1z"]),
    Dialect::ancient("C++98", &["-std=gnu++98"]),
    Dialect::ancient("C++11", &["-std=gnu++11"]),
];
/// An old compiler's own is C90, where a `main` with no `return` exits with any code.
const C_STANDARDS: &[Dialect] = &[
    Dialect::new("C11", &["-std=gnu11"]),
    Dialect::new("C11 with the laxer rules of older compilers", LAX_C),
    Dialect::new("the compiler's own C", &[]),
];
/// In C11, a plain `inline` function does not link unless each call is inlined, as none is with
/// checks. The rest allows what was only warned of before GCC 14 and Clang 16, such as `gets`.
const LAX_C: &[&str] = &[
    "-std=gnu11",
    "-fgnu89-inline",
    "-fpermissive",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
];
/// With these, Clang takes `int best = 1e18` and `vector<int>{v.size()}` as GCC does.
const LIKE_GCC: &[&str] = &["-fno-strict-float-cast-overflow", "-Wno-c++11-narrowing"];
/// GCC checks neither the first of those, nor a call through a pointer of another type.
const CHECKS_LIKE_GCC: &str = "-fno-sanitize=float-cast-overflow,function";
const OWN_ALLOCATOR: &str = "It has its own operator new or delete, which AddressSanitizer would mistake, so \
    overruns through a pointer and uses of freed memory were not looked for.";
const ALL_HEADERS: &str = include_str!("all_headers.hpp");
const SERVER: &[u8] = include_bytes!("../warm/servers/server.c");

pub(super) fn plain(source: &SourceFile, folder: &Folder, warm: bool) -> Result<Build> {
    let plain = build(source, folder, "plain", &to_words(&[&["-O2"], WARNINGS]), LIKE_GCC)?;
    let has_server = warm && build_server(source.language, folder).is_ok();
    Ok(Build { server: has_server.then(|| as_server(&plain.launch)), ..plain })
}

pub(super) fn checked(source: &SourceFile, folder: &Folder, warm: bool) -> Result<Build> {
    let with = |checks: &Checks| -> Result<Build> {
        let mut flags = to_words(&[WITH_CHECKS, checks.flags]);
        let mut left_out = checks.left_out;
        if let Some(runtime) = checks.runtime {
            flags.extend(write_runtime(runtime, source.language, folder)?);
        } else if has_own_allocator(source) {
            flags.push("-fno-sanitize=address".into());
            left_out = Some(OWN_ALLOCATOR);
        }
        let checked =
            build(source, folder, "checked", &flags, &[LIKE_GCC, &[CHECKS_LIKE_GCC]].concat())?;
        let server = warm.then(|| as_server(&checked.launch));
        Ok(Build { server, left_out, ..checked })
    };
    os::CHECKS.iter().find_map(|checks| with(checks).ok()).context("no build with checks works")
}

/// The library passes the forms of `new` and `delete` that a program lacks on to those that it has,
/// but AddressSanitizer takes them for itself. One within a class does no harm.
fn has_own_allocator(source: &SourceFile) -> bool {
    let code = source.code_without_strings();
    let is_global =
        |start: usize| code[..start].matches('{').count() == code[..start].matches('}').count();
    regex(r"\boperator\s+(?:new|delete)\b").find_iter(&code).any(|found| is_global(found.start()))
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
    compiler.cached((program, "--version"), &command, |_| {
        compiler.run(&command).map(|_| Made::quietly_from(Vec::new()))
    })
}

/// The path starts from the server's own folder, because the loader splits a path at each space.
/// Binding early saves each run from doing it.
fn as_server(launch: &Launch) -> Launch {
    let preloaded = launch.clone().with_variable("LD_PRELOAD", "../server/built/server.so");
    preloaded.with_variable("LD_BIND_NOW", "1")
}

fn build(
    source: &SourceFile,
    folder: &Folder,
    name: &str,
    flags: &[OsString],
    clangs_flags: &[&str],
) -> Result<Build> {
    let extension = extension(source.language);
    let tool = tool(source.language)?;
    let compiler = Compiler::on_copy(source, folder, &format!("{name}/main.{extension}"))?;
    let (executable, beside) = (compiler.executable("program"), source.path.with_file_name("."));
    let (program, users_flags) = split_at_flags(&tool);
    let own_headers = compiler.built.with_file_name("include");
    fs::create_dir_all(own_headers.join("bits"))?;
    fs::write(own_headers.join("bits/stdc++.h"), ALL_HEADERS)?;
    let mut rest = to_words(&[os::C_FLAGS, &["-DONLINE_JUDGE"]]);
    rest.extend(words!["-idirafter", os::name_for_flags(&beside), "-idirafter", own_headers]);
    if !regex(r"\btypedef\b[^;]*\b__int64\s*;|\busing\s+__int64\s*=").is_match(&source.text) {
        rest.push("-D__int64=long long".into());
    }
    rest.extend_from_slice(users_flags);
    // A warning that we asked for must not stop the build.
    rest.extend(words!["-Wno-error", compiler.file, "-lm", "-o", executable]);
    let rule = compiler.built.with_file_name("rule.d");
    rest.extend(words!["-MD", "-MF", rule]);

    let compiled =
        compiler.cached((&tool, "--version"), &[program, flags, &rest].concat(), |version| {
            let standards =
                if source.language == Language::Cpp { CPP_STANDARDS } else { C_STANDARDS };
            let like_gcc = if version.contains("clang") { clangs_flags } else { &[] };
            // Ours go before the user's flags, which therefore win, and after any wrapper such as ccache.
            let command = |standard: &Dialect| {
                [program, flags, &to_words(&[like_gcc, standard.flags]), &rest].concat()
            };
            // Without warnings, the errors come first.
            let errors_first = |command: &[OsString]| {
                compiler.run(&[command, &["-w".into(), "-fsyntax-only".into()]].concat()).map(drop)
            };
            let (messages, dialect) = compile_in_any(&compiler, standards, command, errors_first)?;
            let files = listed_in(&rule).filter(|_| !links_more(&tool[1..]));
            let folders = header_folders(beside, users_flags);
            let sources = files.map(|files| with_possible_headers(files, &folders));
            Ok(Made { messages, dialect, sources })
        })?;
    let executable = os::with_roomy_stack(&executable, &compiler.built)?;
    Ok(Build::new(Launch::new(words![executable]), compiled))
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
