//! A user's source file, made fit to build here although it was written for a judge on Windows.

use crate::language::Language;
use crate::{files, os};
use anyhow::Result;
use bouton_search::escape;
use regex_lite::{Captures, Regex};
use std::path::{self, Path, PathBuf};

/// The most characters of a line that a report quotes.
const QUOTED: usize = 160;

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a valid constant")
}

pub(crate) struct SourceFile {
    /// As the user wrote it.
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    /// The text to build, with its lines where they were.
    pub(crate) text: String,
    /// Whether the user's own file can be built in place of `text`.
    pub(crate) builds_as_it_is: bool,
    pub(crate) note: Option<&'static str>,
    original: String,
}

impl SourceFile {
    pub(crate) fn read(path: &Path, language: Language) -> Result<Self> {
        Ok(Self::new(path, language, &files::read(path)?))
    }

    pub(crate) fn new(path: &Path, language: Language, bytes: &[u8]) -> Self {
        // Left as it is, a GBK character that ends in the byte of `\` joins the next line to a comment.
        let original = files::decode(bytes);
        let (mut text, mut note) = (original.clone(), None);
        if matches!(language, Language::C | Language::Cpp) {
            text = regex(r"%([-+ #0-9.*]*)I64([diouxX])").replace_all(&text, "%${1}ll$2").into();
            note = os::I64_NOTE.filter(|_| text != original);
            text = with_headers_beside(path, &text);
        }
        let unmarked = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        if language == Language::Rust && text.as_bytes() != unmarked {
            text = with_modules_beside(path, &text);
        }
        let builds_as_it_is = text.as_bytes() == unmarked
            || (language == Language::Python && declares_encoding(&text));
        Self { path: path.to_owned(), language, text, builds_as_it_is, note, original }
    }

    pub(crate) fn name(&self) -> String {
        files::name(&self.path)
    }

    /// A line as reports show it, such as `mine.cpp:12: a[i] = 0;`, indented.
    pub(crate) fn quote(&self, line: usize) -> String {
        let text = self.original.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let text = text.trim().replace('\t', " ");
        let more = if text.chars().count() > QUOTED { " ..." } else { "" };
        let text: String = text.chars().take(QUOTED).collect();
        format!("    {}:{line}: {}{more}", self.name(), escape(text.as_bytes()))
    }

    /// The text without its comments, or what a judge's compiler is told to skip. Lines stay put.
    pub(crate) fn code(&self) -> String {
        const LOCAL_ONLY: &str = r"#\s*(?:if\s+0|ifndef\s+ONLINE_JUDGE|ifdef\s+_*(?:LOCAL|DEBUG)\w*)\b.*?#\s*(?:else|endif)";
        let skipped = match self.language {
            Language::Python => r"#[^\n]*".to_owned(),
            _ => format!(r"(?://|#\s*pragma)[^\n]*|/\*.*?\*/|{LOCAL_ONLY}"),
        };
        let unless_string = |found: &Captures| match found.get(1) {
            Some(string) => string.as_str().to_owned(),
            None => blank(found),
        };
        let pattern = format!("(?s)({})|{skipped}", string_pattern(self.language));
        regex(&pattern).replace_all(&self.text, unless_string).into_owned()
    }

    pub(crate) fn code_without_strings(&self) -> String {
        regex(&string_pattern(self.language)).replace_all(&self.code(), blank).into_owned()
    }
}

fn string_pattern(language: Language) -> String {
    const ON_ONE_LINE: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let on_many_lines = match language {
        Language::C | Language::Cpp => r#"\bR"\(.*?\)""#,
        Language::Python | Language::Java => r#"""".*?"""|'''.*?'''"#,
        Language::JavaScript | Language::Go => "`[^`]*`",
        Language::Rust => r#""(?:\\.|[^"\\])*""#,
    };
    format!("(?s:{on_many_lines}|{ON_ONE_LINE})")
}

fn blank(found: &Captures) -> String {
    found[0].replace(|character| character != '\n', " ")
}

/// Gives each quoted header beside `path` its whole path, so that it still comes first when a copy
/// is compiled elsewhere. GCC would ignore `-iquote` for a folder that `-idirafter` also names.
fn with_headers_beside(path: &Path, text: &str) -> String {
    let whole_path = |name: &str| {
        let header = path::absolute(path.with_file_name(name)).ok().filter(|file| file.is_file());
        os::name_for_source(&header?).filter(|header| !header.contains(['"', '\n']))
    };
    let rewrite = |found: &Captures| {
        format!("{}\"{}\"", &found[1], whole_path(&found[2]).as_deref().unwrap_or(&found[2]))
    };
    regex(r#"(?m)^([ \t]*#[ \t]*include[ \t]*)"([^"\n]+)""#).replace_all(text, rewrite).into_owned()
}

/// The same for the modules of Rust.
fn with_modules_beside(path: &Path, text: &str) -> String {
    let rewrite = |found: &Captures| {
        let files =
            [".rs", "/mod.rs"].map(|end| path.with_file_name(format!("{}{end}", &found[1])));
        let file =
            files.iter().find(|file| file.is_file()).and_then(|file| path::absolute(file).ok());
        file.map_or(String::new(), |file| format!("#[path = {file:?}] ")) + &found[0]
    };
    regex(r"(?m)^(?:pub )?mod (\w+);").replace_all(text, rewrite).into_owned()
}

/// Whether a script names an encoding other than UTF-8, which Python then honours by itself.
fn declares_encoding(script: &str) -> bool {
    let declaration = regex(r"\A(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)");
    declaration.captures(script).is_some_and(|found| !found[1].to_lowercase().starts_with("utf"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn c(text: &str) -> SourceFile {
        SourceFile::new(Path::new("a.c"), Language::C, text.as_bytes())
    }

    #[test]
    fn every_i64_conversion_is_rewritten_but_quoted_as_it_was() {
        let source = c("%I64d %-5I64u %I64x I64d");
        assert_eq!(source.text, "%lld %-5llu %llx I64d");
        assert_eq!(source.quote(1), "    a.c:1: %I64d %-5I64u %I64x I64d");
    }

    #[test]
    fn code_keeps_strings_and_lines() {
        let code = c("a \"//\" // b\n/* c\n*/ d\n#ifndef ONLINE_JUDGE\ne\n#endif\nf").code();
        let lines: Vec<_> = code.lines().map(str::trim).collect();
        assert_eq!(lines, ["a \"//\"", "", "d", "", "", "", "f"]);
    }
}
