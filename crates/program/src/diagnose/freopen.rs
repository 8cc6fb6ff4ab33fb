//! Tells whether a run used files in place of its standard input or output. A `freopen` may be
//! switched off, and an answer may be empty, so it takes both the source and the run to tell.

use super::finding::Finding;
use super::hints::USES_FILES;
use crate::run::Finished;
use crate::source::regex;
use bouton_search::Verdict;

/// A line that opens a file by its name. It matters only if standard input was left unread.
const OPENS: &str = r#"\b(?:i?fstream\b.*|(?:f?open|Open|ReadFile|read_to_string|readFileSync|File|FileReader|FileInputStream|Paths?\.(?:get|of)|Path)\s*)[({]\s*(?:["']|[A-Za-z_])"#;
/// Such a line opens a file for writing, or opens standard input itself.
const HARMLESS: &str = r#",\s*["'][wa][bt+]*["']|stdin|FileDescriptor"#;
/// The names that an executable imports to open a file.
const IMPORTS: [&str; 4] = ["\0freopen", "freopen\0", "\0fopen", "basic_ifstream"];

/// `code` gives the source or the executable, and is called only if the run gives cause.
pub(crate) fn find(run: &Finished, code: impl FnOnce() -> String) -> Option<Finding> {
    let is_unread = run.left_input_unread && run.outcome.verdict() != Some(Verdict::TimeLimit);
    let is_silent = run.outcome.stdout.is_empty() && run.outcome.fault.is_none();
    let (code, files) = ((is_unread || is_silent).then(code)?, &run.files_in_place_of_output);
    // An input that is mapped, or opened anew, seems unread too.
    let is_unread =
        is_unread && !["mmap", "/dev/stdin", "/fd/0"].iter().any(|it| code.contains(it));
    let swaps = |stream: &str| format!(r#"\bfreopen\b.*\b{stream}\b|sys\.{stream} *= *open\(["']"#);
    let (swaps_input, swaps_output) = (regex(&swaps("stdin")), regex(&swaps("stdout")));
    let (opens, is_harmless) = (regex(OPENS), regex(HARMLESS));
    let reads_a_file = |line: &str| opens.is_match(line) && !is_harmless.is_match(line);
    // A file in another folder is out of our sight.
    let may_have_left_a_file =
        |line: &str| !files.is_empty() || line.contains('/') && !line.contains("/dev/");
    let is_cause = |line: &str| {
        is_unread && (swaps_input.is_match(line) || reads_a_file(line))
            || is_silent && swaps_output.is_match(line) && may_have_left_a_file(line)
    };
    let (line, imports_it) = match code.contains('\0') {
        true => (None, IMPORTS.iter().any(|name| code.contains(name))),
        false => (code.lines().position(is_cause).map(|index| index + 1), false),
    };
    let is_output = |name: &String| name.starts_with("out") || name.ends_with(".out");
    (line.is_some() || is_unread && imports_it || files.iter().any(is_output))
        .then(|| Finding { cause: USES_FILES.to_owned(), line })
}
