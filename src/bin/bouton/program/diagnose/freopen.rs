//! Tells whether a run used files in place of its standard input or output. A `freopen` may be
//! switched off, and an answer may be empty, so it takes both the source and the run to tell.

use super::finding::Finding;
use super::hints::USES_FILES;
use crate::program::run::Finished;
use crate::program::source::regex;

/// `code` is asked for only if the run gives cause.
pub(in crate::program) fn find(run: &Finished, code: impl Fn() -> String) -> Option<Finding> {
    let line_that_swaps = |stream: &str, also: &dyn Fn(&str) -> bool| {
        let swap = regex(&format!(r#"\bfreopen\b.*\b{stream}\b|sys\.{stream} *= *open\(["']"#));
        let swaps = |line: &str| swap.is_match(line) && !line.contains("/dev/std") && also(line);
        code().lines().position(swaps).map(|index| index + 1)
    };
    let files = &run.files_in_place_of_output;
    let mut line = None;
    // A mapped input seems unread too.
    if run.left_input_unread && !run.outcome.timed_out() && !code().contains("mmap") {
        line = line_that_swaps("stdin", &|_| true);
    }
    if line.is_none() && run.outcome.stdout.is_empty() && run.outcome.fault.is_none() {
        // A file in another folder is out of our sight.
        line = line_that_swaps("stdout", &|line| !files.is_empty() || line.contains('/'));
    }
    let is_output = |name: &String| name.starts_with("out") || name.ends_with(".out");
    (line.is_some() || files.iter().any(is_output))
        .then(|| Finding { cause: USES_FILES.to_owned(), line })
}
