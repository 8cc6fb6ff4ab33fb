//! Reads an uncaught exception or a panic from standard error.

use super::finding::{Finding, lines_after};
use crate::source::regex;
use regex_lite::Regex;
use std::sync::LazyLock;

pub(crate) fn java(stderr: &str, file_name: &str) -> Option<Finding> {
    // The last cause is the first thing that went wrong.
    let thrown = regex(r#"(?m)(?:Exception in thread ".*?"|^Caused by:) (?:java\.\w+\.)?(.*)"#);
    let found = thrown.captures_iter(stderr).last()?;
    let line = lines_after(&stderr[found.get(0)?.end()..], &format!("({file_name}:")).next();
    Some(Finding { cause: format!("It threw {}", &found[1]), line })
}

pub(crate) fn python(stderr: &str, file_name: &str) -> Option<Finding> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let raised = trace.lines().find(|line| !line.starts_with(' '))?;
    let line = lines_after(trace, &format!("File \"{file_name}\", line ")).last();
    Some(Finding { cause: format!("It raised {raised}"), line })
}

pub(crate) fn rust(stderr: &str, file_name: &str) -> Option<Finding> {
    // Before Rust 1.73, the message came first.
    let found = regex(r"panicked at (?:'(.*)', .*|.*:\n(.*))").captures(stderr)?;
    let message = found.get(1).or(found.get(2))?.as_str();
    let line = lines_after(&stderr[found.get(0)?.start()..], &format!("{file_name}:")).next();
    Some(Finding { cause: format!("It panicked with \"{message}\""), line })
}

pub(crate) fn javascript(stderr: &str, file_name: &str) -> Option<Finding> {
    let found = regex(r"(?m)^(\w*Error\b.*)(?:\n.*)*?\n    at ").captures(stderr)?;
    let line = lines_after(&stderr[found.get(0)?.end()..], &format!("{file_name}:")).next();
    Some(Finding { cause: format!("It threw {}", &found[1]), line })
}

pub(crate) fn go(stderr: &str, file_name: &str) -> Option<Finding> {
    let found = regex(r"(?m)^(?:panic|fatal error): (.*)").captures(stderr)?;
    let line = lines_after(&stderr[found.get(0)?.end()..], &format!("{file_name}:")).next();
    Some(Finding { cause: format!("It panicked with \"{}\"", &found[1]), line })
}

/// In any language, or because it could not even be loaded.
pub(crate) fn is_shown(stderr: &str) -> bool {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?m)^(?:Traceback \(|  File ".*", line |Exception in thread |Error: Could not find or load|Node\.js v|goroutine \d)|: can't open file "#,
        )
    });
    MARKS.is_match(stderr)
}

/// Python and Java say the same.
pub(crate) fn is_on_a_thread(stderr: &[u8]) -> bool {
    stderr.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"Exception in thread "))
}

/// Whether a thread of Java has died of it. With no room left, even the JVM's report may fail.
pub(crate) fn is_a_full_heap(stderr: &[u8]) -> bool {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?m)^(?:Exception|Caused by:).* java\.lang\.OutOfMemoryError(?:: Java heap| thrown from)",
        )
    });
    MARKS.is_match(&String::from_utf8_lossy(stderr))
}

/// In Python, Java, JavaScript, C, C++ or Rust.
pub(crate) fn is_a_failed_assertion(stderr: &str) -> bool {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?m)^(?:.* java\.lang\.)?AssertionError\b|\b[Aa]ssertion (?:[`'].*['`] )?failed")
    });
    MARKS.is_match(stderr)
}
