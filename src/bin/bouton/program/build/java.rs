//! Builds Java.

use super::Build;
use super::cache::files_within;
use super::compiler::{Compiled, Compiler, words};
use crate::program::folder::Folder;
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::limits::Limits;
use crate::program::source::{Source, regex};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const SERVER: &[u8] = include_bytes!("../warm/servers/Server.java");

pub(super) fn plain(source: &Source, folder: &Folder, limits: Limits, warm: bool) -> Result<Build> {
    let (name, class) = java_names(&source.text);
    let file_name = format!("{}.java", name.replace('/', ""));
    let compiler = Compiler::on_copy(source, folder, &format!("plain/{file_name}"))?;
    let compiled = Compiled { file_name, ..javac(&compiler, &source.path.with_file_name("."))? };
    let launch = Launch::new([java(limits), words!["-cp", compiler.built, class]].concat());
    let server = warm.then(|| server(folder, limits).ok()).flatten();
    let server = server.map(|words| Launch::new([words, words![compiler.built, class]].concat()));
    Ok(Build { launch, server, compiled })
}

/// Each run's classes are compiled anew, which is too soon to repay the optimising compiler.
fn server(folder: &Folder, limits: Limits) -> Result<Vec<OsString>> {
    let source = Source::new(Path::new("Server.java"), Language::Java, SERVER);
    let compiler = Compiler::on_copy(&source, folder, "server/Server.java")?;
    javac(&compiler, &compiler.built)?;
    Ok([java(limits), words!["-XX:TieredStopAtLevel=1", "-cp", compiler.built, "bouton.Server"]]
        .concat())
}

fn javac(compiler: &Compiler, beside: &Path) -> Result<Compiled> {
    // Performance data would be left in /tmp by a JVM that is killed.
    let alone = [
        words!["javac", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-nowarn"],
        words!["-encoding", "UTF-8", "-cp", compiler.built, "-d", compiler.built, compiler.file],
    ]
    .concat();
    let with_neighbours = [alone.clone(), words!["-sourcepath", beside]].concat();
    // Unlike `-version`, this flag starts no JVM.
    compiler.cached((&alone[..1], "-J-fullversion"), &with_neighbours, || {
        // The files beside it come second, since one of them may be an unrelated `Scanner.java`.
        let Err(error) = compiler.run(&alone) else { return Ok((String::new(), Some(Vec::new()))) };
        compiler.run(&with_neighbours).or(Err(error))?;
        Ok((String::new(), Some(neighbours(compiler, beside))))
    })
}

/// Each neighbour that was read has left a class of its name. Any other class that the code names
/// would be hidden by a new neighbour.
fn neighbours(compiler: &Compiler, beside: &Path) -> Vec<PathBuf> {
    let file_of = |class: &Path| beside.join(class).with_extension("java");
    let mut all: BTreeSet<_> = files_within(&compiler.built).map(|class| file_of(&class)).collect();
    let sources = all.iter().chain([&compiler.file]);
    let code: Vec<u8> = sources.flat_map(|file| fs::read(file).unwrap_or_default()).collect();
    let (code, class) = (String::from_utf8_lossy(&code), regex(r"\b[A-Z]\w*"));
    all.extend(class.find_iter(&code).map(|name| file_of(name.as_str().as_ref())));
    all.into_iter().collect()
}

fn java(limits: Limits) -> Vec<OsString> {
    // With room to spare in the heap, runaway memory is MLE rather than an exception.
    let heap = format!("-Xmx{}m", 4 * limits.memory_mib + 256);
    let memory = words!["-XX:+UseSerialGC", "-Xms32m", "-Xmn16m", heap, "-Xss256m"];
    let rest = words!["-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=."];
    [words!["java"], memory, rest].concat()
}

/// The name that `javac` demands of the file, and the class to run.
fn java_names(source: &str) -> (String, String) {
    let code = regex(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#)
        .replace_all(source, " ");
    let mut depth = 0;
    let outside_braces: String = code
        .chars()
        .filter(|&character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        })
        .collect();
    let find = |pattern| regex(pattern).captures(&outside_braces).map(|found| found[1].to_owned());
    let public = find(r"\bpublic\s+(?:\w+\s+)*?class\s+([^\s<}]+)");
    let class = find(r"\bclass\s+(Main)\b")
        .or_else(|| public.clone())
        .or_else(|| find(r"\bclass\s+([^\s<}]+)"))
        .unwrap_or_else(|| "Main".to_owned());
    let package = find(r"\bpackage\s+([^\s;]+)").map_or(String::new(), |package| package + ".");
    (public.unwrap_or_else(|| class.clone()), package + &class)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_ignore_comments_strings_and_nested_classes() {
        for (source, file, class) in [
            ("public class Main {}", "Main", "Main"),
            ("class Main{ public static class Io {} }", "Main", "Main"),
            ("// class Main\nclass Io { char c = '{'; } public final class Sol{}", "Sol", "Sol"),
            ("package a.b; public class Io {} class Main {}", "Io", "a.b.Main"),
        ] {
            assert_eq!(java_names(source), (file.to_owned(), class.to_owned()), "{source}");
        }
    }
}
