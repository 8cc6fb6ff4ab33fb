//! Builds Java.

use super::Build;
use super::cache::Compiled;
use super::compiler::{CompileError, Compiler, Made, words};
use crate::cache::files_within;
use crate::folder::Folder;
use crate::language::Language;
use crate::launch::Launch;
use crate::limits::{JAVA_STACK_MIB, Limits};
use crate::os;
use crate::source::{SourceFile, regex};
use anyhow::{Result, anyhow, ensure};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const SERVER: &[u8] = include_bytes!("../warm/servers/Server.java");
/// The JVM does not start with much less.
const LEAST_HEAP_MIB: u64 = 8;

pub(super) fn plain(
    source: &SourceFile,
    folder: &Folder,
    limits: Limits,
    warm: bool,
) -> Result<Build> {
    let (name, class) = java_names(source);
    let file_name = format!("{}.java", name.replace('/', ""));
    let compiler = Compiler::on_copy(source, folder, &format!("plain/{file_name}"))?;
    try_java(&compiler, limits, &format!("{name},{class}"))?;
    let compiled = Compiled { file_name, ..javac(&compiler, &source.path.with_file_name("."))? };
    let launch = Launch::new([java(limits), words!["-cp", compiler.built, class]].concat());
    let launch = Launch { has_capped_heap: true, ..launch };
    let may_be_warm = warm && !has_shutdown_hook(&compiler.built);
    let server = may_be_warm.then(|| server(folder, limits).ok()).flatten();
    let server = server.map(|words| Launch::new([words, words![compiler.built, class]].concat()));
    Ok(Build { launch, server, compiled, left_out: None })
}

/// Such a hook runs only when the JVM ends, so a warm run would miss what it prints.
fn has_shutdown_hook(classes: &Path) -> bool {
    let names_one = |class: Vec<u8>| String::from_utf8_lossy(&class).contains("addShutdownHook");
    files_within(classes).any(|file| fs::read(classes.join(file)).is_ok_and(names_one))
}

/// Finds what must not count as the program's crash: a 32-bit JVM refuses such a heap, and Java gets
/// its arguments in the system's encoding, which may lack the characters of `names`.
fn try_java(compiler: &Compiler, limits: Limits, names: &str) -> Result<()> {
    let flags = words![format!("-Dnames={names}"), "-XshowSettings:properties", "-version"];
    let (_, settings) = compiler.run(&[java(limits), flags].concat()).map_err(|error| {
        match error.downcast::<CompileError>() {
            Ok(refusal) => anyhow!("java does not start:\n{}", refusal.messages),
            Err(error) => error,
        }
    })?;
    ensure!(
        names.is_ascii() || settings.contains(names),
        "in this system's encoding, Java cannot name the main class or its package. Give them ASCII names"
    );
    Ok(())
}

/// Each run's classes are compiled anew, which is too soon to repay the optimising compiler.
fn server(folder: &Folder, limits: Limits) -> Result<Vec<OsString>> {
    let source = SourceFile::new(Path::new("Server.java"), Language::Java, SERVER);
    let compiler = Compiler::on_copy(&source, folder, "server/Server.java")?;
    javac(&compiler, &compiler.built)?;
    Ok([java(limits), words!["-XX:TieredStopAtLevel=1", "-cp", compiler.built, "bouton.Server"]]
        .concat())
}

fn javac(compiler: &Compiler, beside: &Path) -> Result<Compiled> {
    // Performance data would be left in /tmp by a JVM that is killed.
    let alone = [
        words!["javac", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-nowarn"],
        words!["-J-Duser.language=en", "-encoding", "UTF-8"],
        words!["-cp", compiler.built, "-d", compiler.built, compiler.file],
    ]
    .concat();
    let with_neighbours =
        [alone.clone(), words!["-sourcepath", os::name_for_flags(beside)]].concat();
    // Unlike `-version`, this flag starts no JVM.
    compiler.cached((&alone[..1], "-J-fullversion"), &with_neighbours, |_| {
        // The files beside it come second, since one of them may be an unrelated `Scanner.java`.
        let Err(error) = compiler.run(&alone) else { return Ok(Made::quietly_from(Vec::new())) };
        compiler.run(&with_neighbours).or(Err(error))?;
        Ok(Made::quietly_from(neighbours(compiler, beside)))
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
    let most = limits.memory_mib.max(LEAST_HEAP_MIB);
    let sizes = [
        ("-Xmx", most),
        ("-Xms", most.min(32)),
        ("-Xmn", (most / 8).min(16)),
        ("-Xss", JAVA_STACK_MIB),
    ];
    let memory = sizes.map(|(flag, mebibytes)| format!("{flag}{mebibytes}m").into());
    let rest =
        words!["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=."];
    let utf8 = ["file", "stdout", "stderr"].map(|it| format!("-D{it}.encoding=UTF-8").into());
    // In many locales, `Scanner` and `printf` would want a decimal comma.
    let locale = words!["-Duser.language=en", "-Duser.country=US"];
    let java = java_beside_javac().unwrap_or("java".into());
    [words![java], memory.into(), utf8.into(), locale, rest].concat()
}

/// The first on the `PATH` may be older than the compiler.
fn java_beside_javac() -> Option<PathBuf> {
    let javac = dunce::canonicalize(os::find_program("javac".as_ref())?).ok()?;
    // A link may lead to a version manager rather than into a JDK.
    let java = (javac.file_stem()? == "javac").then(|| javac.with_file_name("java"))?;
    os::find_program(java.as_os_str())
}

struct TopLevelType {
    name: String,
    is_public: bool,
    has_static_main: bool,
    /// Since Java 25, it may also be an instance's, or have no parameter.
    has_any_main: bool,
}

/// The name that `javac` demands of the file, and the class to run.
fn java_names(source: &SourceFile) -> (String, String) {
    let code = source.code_without_strings();
    let (mut depth, mut start, mut types) = (0, 0, Vec::new());
    let header =
        regex(r"(\bpublic\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([^\s<({]+)");
    let main = regex(r"\bstatic\b[\w\s]*\bvoid\s+main\s*\([\w\s.]*\bString\s*(?:\w+\s*)?[\[.]");
    let any_main = regex(r"\bvoid\s+main\s*\((?:\s*\)|[\w\s.]*\bString\s*(?:\w+\s*)?[\[.])");
    for (index, brace) in code.match_indices(['{', '}']) {
        depth += if brace == "{" { 1 } else { -1 };
        if depth == 0 {
            let text = &code[std::mem::replace(&mut start, index)..index];
            // A method outside any class makes the whole file a class, with the file's name.
            if text.split('{').next().is_some_and(|head| any_main.is_match(head)) {
                return ("Main".to_owned(), "Main".to_owned());
            }
            types.extend(header.captures(text).map(|found| TopLevelType {
                name: found[2].to_owned(),
                is_public: found.get(1).is_some(),
                has_static_main: main.is_match(text),
                has_any_main: any_main.is_match(text),
            }));
        }
    }
    let likeliest = types
        .iter()
        .min_by_key(|it| (!it.has_static_main, !it.has_any_main, it.name != "Main", !it.is_public));
    let class = likeliest.map_or("Main", |it| &it.name);
    let file = types.iter().find(|it| it.is_public).map_or(class, |it| &it.name);
    let package = regex(r"\bpackage\s+([^\s;]+)").captures(&code);
    (file.to_owned(), package.map_or(String::new(), |found| format!("{}.", &found[1])) + class)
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
            (
                "class A { static void main(String s) {} } class B { static void main(final String a[]) {} }",
                "B",
                "B",
            ),
            ("class Pair {} class Sol { void main() {} }", "Sol", "Sol"),
            (
                "class Pair { void main(int a) {} } class Sol { void main(String[] a) {} }",
                "Sol",
                "Sol",
            ),
            ("record Pair(int a) {} void main() { class Local {} }", "Main", "Main"),
            ("class Pair {} class Sol { public static void main(String[] a) {} }", "Sol", "Sol"),
            (
                "public class Io {} class Main {} enum Go { X; static public void main(String... a) {} }",
                "Io",
                "Go",
            ),
            (
                "record P(int x) { void main() {} } public interface I { static void main(String[] a) {} }",
                "I",
                "I",
            ),
        ] {
            let read = SourceFile::new(Path::new("a.java"), Language::Java, source.as_bytes());
            assert_eq!(java_names(&read), (file.to_owned(), class.to_owned()), "{source}");
        }
    }
}
