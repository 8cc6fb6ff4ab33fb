//! Puts the report of a sanitizer, or of the standard library's checks, in plain words.

use super::finding::{Finding, lines_after};
use crate::source::regex;
use regex_lite::Regex;
use std::sync::LazyLock;

/// Options for both sanitizers. Handling `abort` gives a failed bounds check its stack trace.
/// The last one lets the server for warm runs be loaded first.
pub(crate) const OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:\
    handle_sigtrap=1:print_stacktrace=1:print_legend=0:color=never:allocator_may_return_null=1:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:\
    verify_asan_link_order=0";

/// The checked build takes far more stack, so this counts only if the plain build fails too.
pub(crate) const STACK_OVERFLOW: &str = "It overflows the stack, as endless recursion does";
/// Which check of libc++ it was shows only where lines are looked up.
pub(crate) const TRAPS: &str =
    "It fails a check of the standard library, as an index past the end of a container does";
const INVALID_ADDRESS: &str = "It uses an invalid address";
const ABORTS: &str = "It aborts";

/// What a report says, and what that means. The first row that matches is used.
const CAUSES: &[(&str, &str)] = &[
    (
        r"runtime error: index (\S+) out of bounds for type '(.*?) ?(\[.*?)'",
        "It uses index $1 of an array $2$3",
    ),
    (r"runtime error: division by zero|Sanitizer: FPE", "It divides by zero"),
    (
        r"runtime error: signed integer overflow: (.*) cannot be represented in type '(.*?)'",
        "$1 overflows the type $2",
    ),
    (
        r"runtime error: execution reached the end of a value-returning",
        "This function ends without returning a value",
    ),
    (r"runtime error: .*null pointer", "It uses a null pointer"),
    (r"[Ee]rror: attempt to subscript container", "It uses an index past the end of a container"),
    (r"\nError: (.+(?:\n.+)*)\.\n\nObjects involved", "It misuses the standard library ($1)"),
    (r"runtime error: (.*)", "Its behaviour is undefined ($1)"),
    (
        r"Assertion '[^\n]*(?:size\(\)|_Nm)[^\n]*' failed|index out of bounds",
        "It uses an index past the end of a container",
    ),
    (
        r"Assertion '[^\n]*(?:empty|nonempty)[^\n]*' failed|called on an empty|error: attempt to access an element",
        "It takes an element from an empty container",
    ),
    (r"Assertion [`'](.*)' failed", "The assertion $1 fails"),
    (r"Assertion failed!(?:\n.*){4}\nExpression: (.*)", "The assertion $1 fails"),
    (r"Assertion failed: (.*), file ", "The assertion $1 fails"),
    (r"throwing an instance of '(.*)'\s+what\(\): +(.*)", "It throws $1 ($2)"),
    (r"throwing an instance of '(.*)'", "It throws $1"),
    (r"Sanitizer: stack-overflow", STACK_OVERFLOW),
    (
        r"(?s)-buffer-(?:over|under)flow.*?WRITE.*?global variable '(\w+)'",
        "It writes outside the array $1",
    ),
    (
        r"(?s)-buffer-(?:over|under)flow.*?READ.*?global variable '(\w+)'",
        "It reads outside the array $1",
    ),
    (r"-buffer-(?:over|under)flow.*\s+WRITE", "It writes outside an array"),
    (r"-buffer-(?:over|under)flow|container-overflow", "It reads outside an array"),
    (
        r"Sanitizer: (?:heap-use-after-free|stack-use-after-)",
        "It uses memory that is no longer its own",
    ),
    (r"Sanitizer: attempting (?:double-)?free", "It frees memory that is not allocated"),
    (r"Sanitizer: (?:SEGV|BUS|unknown-crash)", INVALID_ADDRESS),
    (r"Sanitizer: negative-size-param", "It gives a negative size to a library function"),
    (r"Sanitizer: (\w+)-param-overlap", "It calls $1 on ranges that overlap"),
    (r"Sanitizer: (?:ILL|TRAP)", TRAPS),
    (r"Sanitizer: ABRT", ABORTS),
];

/// Whether a sanitizer that breaks by itself may seem to find this too.
pub(crate) fn is_vague(cause: &str) -> bool {
    [INVALID_ADDRESS, ABORTS].contains(&cause)
}

/// Whether a cause, of these or of a Rust panic, is that an array, a string or a mask of bits is too
/// small. Faulty arithmetic is not, since the answer may be right in spite of it.
pub(crate) fn is_overrun(cause: &str) -> bool {
    static OVERRUN: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            "index|outside|invalid address|insufficient space|out_of_range|assertion|shift (exponent|left)",
        )
    });
    OVERRUN.is_match(cause)
}

pub(crate) fn read(stderr: &str, file_name: &str, code: &str) -> Option<Finding> {
    static PATTERNS: LazyLock<Vec<Regex>> =
        LazyLock::new(|| CAUSES.iter().map(|(pattern, _)| regex(pattern)).collect());
    PATTERNS.iter().zip(CAUSES).find_map(|(pattern, (_, meaning))| {
        let (found, mut cause) = (pattern.captures(stderr)?, String::new());
        found.expand(meaning, &mut cause);
        // The first stack is that of the fault. Later ones say where the memory came from.
        let start = stderr[..found.get(0)?.start()].rfind('\n').unwrap_or(0);
        let report = &stderr[start..];
        let end = report.find("#0 ").and_then(|stack| Some(stack + report[stack..].find("\n\n")?));
        let stack = &report[..end.unwrap_or(report.len())];
        // On macOS and Windows, a frame has only the last part of the path.
        let names = [
            format!("{file_name}:"),
            format!(" {}:", file_name.rsplit(std::path::is_separator).next()?),
        ];
        let line = names.iter().find_map(|name| lines_after(stack, name).next());
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(Finding { cause: index_past_the_end(report, code).unwrap_or(cause), line })
    })
}

/// For an executable that the user built with a sanitizer: the first source file in its report.
pub(crate) fn source_named_in(stderr: &str) -> Option<&str> {
    let frame = regex(r"(?m)^ *#\d+ .*? (/.*\.(?:c|cc|cpp|cxx)):\d+");
    let mut files = frame.captures_iter(stderr).filter_map(|found| Some(found.get(1)?.as_str()));
    files.find(|file| std::path::Path::new(file).is_file())
}

/// `scanf("%d", &a[100])` shows only as bytes past the array, which its declaration makes an index.
fn index_past_the_end(report: &str, code: &str) -> Option<String> {
    let global = regex(
        r"(?<past>\d+) bytes (?:to the right of|after) global variable '(?<name>\w+)'.* of size (?<end>\d+)",
    );
    let local =
        regex(r"\[(?<start>\d+), (?<end>\d+)\) '(?<name>\w+)'.* at offset (?<at>\d+) overflows");
    let found = global.captures(report).or_else(|| local.captures(report))?;
    let number = |group| found.name(group).and_then(|digits| digits.as_str().parse::<usize>().ok());
    let (start, end) = (number("start").unwrap_or(0), number("end")?);
    let at = number("at").or(number("past").map(|past| end + past))?;
    let declaration = regex(&format!(
        r"\b(long long|int|short|char|double)\b[^;(){{}}*]*\b{}\s*\[[^\]]*\]\s*[,;=]",
        &found["name"]
    ));
    let element = declaration.captures(code)?.get(1)?.as_str();
    let size = [("char", 1), ("short", 2), ("int", 4)]
        .iter()
        .find(|(name, _)| *name == element)
        .map_or(8, |&(_, size)| size);
    let is_that_type = report.contains(&format!(" of size {size} at"));
    is_that_type.then(|| {
        format!(
            "It uses index {} of an array {element}[{}]",
            (at - start) / size,
            (end - start) / size
        )
    })
}

#[test]
fn only_the_stack_of_the_fault_gives_the_line() {
    let report = |frame: &str| {
        let text = format!(
            "==1==ERROR: AddressSanitizer: heap-buffer-overflow on 0x1\nWRITE of size 4\n    \
             #0 0x2 in scanf\n    #1 0x3 in main {frame}\n\nallocated here:\n    #0 0x4 in main /t/main.c:3\n"
        );
        read(&text, "/t/main.c", "").unwrap()
    };
    let cause = "It writes outside an array".to_owned();
    assert_eq!(report("/t/main.c:7"), Finding { cause, line: Some(7) });
    assert_eq!(report("main.c:8").line, Some(8));
    assert_eq!(report("(/t/checked+0x5)").line, None);
    assert_eq!(read("AddressSanitizer:DEADLYSIGNAL\n", "/t/main.c", ""), None);
}
