//! Builds Java.

use super::compiler::{Build, Compiler, words};
use crate::program::folder::Folder;
use crate::program::limits::Limits;
use crate::program::source::{Source, regex};
use anyhow::Result;

pub(super) fn build(source: &Source, folder: &Folder, limits: Limits) -> Result<Build> {
    let (name, class) = java_names(&source.text);
    let file_name = format!("{}.java", name.replace('/', ""));
    let compiler = Compiler::on_copy(source, folder, &file_name)?;
    // Performance data would be left in /tmp by a JVM that is killed.
    let javac = words![
        "javac",
        "-J-XX:-UsePerfData",
        "-J-XX:TieredStopAtLevel=1",
        "-nowarn",
        "-encoding",
        "UTF-8",
        "-cp",
        folder.path(),
        "-d",
        folder.path(),
        compiler.file
    ];
    // The files beside it come second, since one of them may be an unrelated `Scanner.java`.
    let with_neighbours = [javac.clone(), words!["-sourcepath", source.path.with_file_name(".")]];
    compiler.run(&javac).or_else(|error| compiler.run(&with_neighbours.concat()).or(Err(error)))?;

    // With room to spare in the heap, runaway memory is MLE rather than an exception.
    let heap = format!("-Xmx{}m", 4 * limits.memory_mib + 256);
    let memory = words!["-XX:+UseSerialGC", "-Xms32m", "-Xmn16m", heap, "-Xss256m"];
    // Runs are too short to repay the optimising compiler.
    let speed = words!["-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
    let rest = words!["-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp", ".", class];
    Ok(Build {
        plain: [words!["java"], memory, speed, rest].concat(),
        file_name,
        ..Build::default()
    })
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
