//! Picks out the compiler's warnings that point at bugs.

use super::finding::Finding;
use crate::source::regex;

const MAX_WARNINGS: usize = 4;
/// The options that gcc and clang name after such a warning.
const BUGS: &str = "return-type|(?:maybe-|sometimes-)?uninitialized|format(?:-extra-args|-insufficient-args)?|\
    parentheses|shift-op-parentheses|logical-not-parentheses|array-bounds|aggressive-loop-optimizations|\
    overflow|integer-overflow|constant-conversion|div(?:ision)?-by-zero|shift-count-\\w+|sequence-point|\
    unsequenced|empty-body|return-local-addr|return-stack-address|memset-transposed-args|\
    sizeof-pointer-memaccess|infinite-recursion";
/// These come under the same options, but are matters of style.
const NOISE: &str =
    "&&.* within|around arithmetic|ambiguous .else|unnecessary parentheses|in an .else. statement";

pub(crate) fn bugs(messages: &str, file_name: &str) -> Vec<Finding> {
    let warning = regex(&format!(r"^(\d+):\d+: warning: (.*) \[-W(?:{BUGS})=?\d?\]$"));
    let (noise, prefix) = (regex(NOISE), format!("{file_name}:"));
    let mut findings: Vec<Finding> = Vec::new();
    for found in messages.lines().filter_map(|line| warning.captures(line.strip_prefix(&prefix)?)) {
        let line = found[1].parse().ok();
        if !noise.is_match(&found[2]) && findings.iter().all(|earlier| earlier.line != line) {
            let message = found[2].replace(['‘', '’'], "'");
            findings.push(Finding { cause: format!("The compiler warns, \"{message}\""), line });
        }
    }
    findings.truncate(MAX_WARNINGS);
    findings
}

/// A note on local variables that fit only because our stack is so large.
pub(crate) fn large_frame(messages: &str) -> Option<String> {
    let found = regex(r"frame size (?:of |\()(\d+)").captures(messages)?;
    let megabytes = found[1].parse::<f64>().ok()? / 1e6;
    Some(format!(
        "One function has {megabytes:.0} MB of local arrays, which can overflow a usual stack \
         (1 MB on Windows, 8 MB on Linux). Declare them outside the function."
    ))
}
