//! Makes source that was written for these judges, often on Windows, build here.

use super::build::Language;
use regex_lite::Regex;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a valid constant")
}

/// The text of the temporary copy: UTF-8, with its lines where they were.
pub(super) fn source(bytes: &[u8], language: Language, notes: &mut Vec<&'static str>) -> String {
    // Left as it is, a GBK character that ends in the byte of `\` joins the next line to a comment.
    let encoding =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::GB18030 };
    let (text, _, _) = encoding.decode(bytes);
    match language {
        Language::C | Language::Cpp => {
            let copy = regex(r"%([-+ #0-9.*]*)I64([diouxX])").replace_all(&text, "%${1}ll$2");
            if copy != text {
                notes.push(
                    "%I64d was rewritten to %lld in a temporary copy, since glibc misreads it.",
                );
            }
            copy.into_owned()
        }
        // The copy's encoding is no longer the one that such a line declares.
        Language::Python => {
            regex(r"\A((?:#.*\n|\s*\n)?)[ \t]*#.*coding[:=].*").replace(&text, "$1").into_owned()
        }
        Language::Rust | Language::Java => text.into_owned(),
    }
}

/// Whether C source would clash with a macro for `__int64`.
pub(super) fn declares_int64(source: &str) -> bool {
    regex(r"\btypedef\b[^;]*\b__int64\s*;|\busing\s+__int64\s*=").is_match(source)
}

/// The name that `javac` demands of the file, and the class to run.
pub(super) fn java_names(source: &str) -> (String, String) {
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

    #[test]
    fn every_i64_conversion_is_rewritten() {
        let copy = source(b"%I64d %-5I64u %I64x I64d", Language::C, &mut Vec::new());
        assert_eq!(copy, "%lld %-5llu %llx I64d");
    }
}
