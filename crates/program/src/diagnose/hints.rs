//! Advice on beginners' mistakes. It is only ever added to a report, and changes no verdict.

use super::finding::Finding;
use crate::source::regex;
use bouton_search::{Failure, Verdict};
use std::ffi::c_long;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symptom {
    DoesNotCompile,
    AnyFailure,
    RightOutput,
    EndlessOutput,
    JoinedLines,
}

struct Hint {
    symptom: Symptom,
    /// A pattern for what the compiler or the report says.
    said: &'static str,
    /// A pattern for the line to show. If there is one, the source must have it.
    line: Option<&'static str>,
    advice: &'static str,
}

pub(crate) const USES_FILES: &str = "This puts a file in the place of standard input or output. Remove it, or skip it where \
     ONLINE_JUDGE is defined";
/// Where `long` has 64 bits, this matches nothing.
const NARROW_LONG: &str = if size_of::<c_long>() == 4 { "the type long int" } else { r"\z." };

/// Of the rows for one symptom that quote no line, none is used if an earlier row was.
#[rustfmt::skip]
const HINTS: &[Hint] = &[
    Hint { symptom: Symptom::DoesNotCompile, said: r"(conio|windows|process)\.h", line: Some(r"#\s*include.*(conio|windows|process)\.h"),
        advice: "Only Windows has this header. Remove it, and any call such as getch()" },
    Hint { symptom: Symptom::DoesNotCompile, said: r"(stdafx|pch)\.h", line: Some(r"#\s*include.*(stdafx|pch)\.h"),
        advice: "This header belongs to a Visual Studio project. Include the standard headers instead" },
    Hint { symptom: Symptom::DoesNotCompile, said: r"\b\w*(scanf|printf|gets|cpy|cat)_s\b", line: Some(r"\b\w*(scanf|printf|gets|cpy|cat)_s\b"),
        advice: "Only Visual Studio has the functions that end in _s. Use scanf, printf and so on" },
    Hint { symptom: Symptom::DoesNotCompile, said: r"\bgets\b", line: Some(r"\bgets\s*\("),
        advice: "gets is no longer in C or C++. Use fgets(line, sizeof line, stdin), or getline" },
    Hint { symptom: Symptom::DoesNotCompile, said: r"main.* must return", line: Some(r"\bvoid\s+main\b"),
        advice: "Declare int main(), and end it with return 0" },
    Hint { symptom: Symptom::DoesNotCompile, said: r"\b[yj][01n]\b.* as different kind", line: Some(r"\b[yj][01n]\b"),
        advice: "math.h has functions named y0, y1, yn, j0, j1 and jn. Give the global another name" },
    Hint { symptom: Symptom::DoesNotCompile, said: "relocation truncated", line: None,
        advice: "Its static arrays take over 2 GiB of memory. Make them smaller" },
    Hint { symptom: Symptom::DoesNotCompile, said: r"SyntaxError", line: Some(r"\bprint\s+[^\s(=]"),
        advice: "This is Python 2, and the check runs Python 3. Write print(...)" },
    Hint { symptom: Symptom::AnyFailure, said: r"NameError: name '(raw_input|xrange|long)'", line: Some(r"\b(raw_input|xrange|long)\b"),
        advice: "This is Python 2, and the check runs Python 3. Use input, range and int" },
    Hint { symptom: Symptom::AnyFailure, said: "", line: Some(r#"(^|[;{])\s*((std::)?freopen\s*\(\s*".*std(in|out)|sys\.std(in|out)\s*=\s*open\s*\(\s*["'])"#),
        advice: USES_FILES },
    Hint { symptom: Symptom::AnyFailure, said: r"\. ?\. ?\.", line: Some(r#"(?i)\bsystem\s*\(\s*"pause"#),
        advice: "On Windows, system(\"pause\") prints a prompt, which becomes part of the answer. Remove it" },
    Hint { symptom: Symptom::AnyFailure, said: r"No such file.*dev.stdin|ENOENT.*dev.stdin", line: Some("/dev/stdin"),
        advice: "Windows has no /dev/stdin. Write 0 in its place, which works on a judge too" },
    Hint { symptom: Symptom::AnyFailure, said: NARROW_LONG, line: None,
        advice: "Here long has 32 bits, although it has 64 on most judges. Write long long" },
    Hint { symptom: Symptom::RightOutput, said: "exit code", line: Some(r"\bvoid\s+main\b"),
        advice: "The output is right, but main must return 0. Declare it as int main()" },
    Hint { symptom: Symptom::RightOutput, said: "exit code", line: None,
        advice: "The output is right, but main must return 0" },
    Hint { symptom: Symptom::EndlessOutput, said: "", line: Some(r"while\s*\(\s*(std::)?scanf\s*\([^()]*\)\s*\)"),
        advice: "It goes on printing after the input ends. There scanf returns EOF, which counts as true" },
    Hint { symptom: Symptom::EndlessOutput, said: "", line: None,
        advice: "It goes on printing after the input ends. Stop when a read fails" },
    Hint { symptom: Symptom::JoinedLines, said: "", line: None,
        advice: "A line break is missing. End each line of the answer with one" },
];

pub(crate) fn symptoms(failure: &Failure) -> Vec<Symptom> {
    let (expected, actual) =
        (failure.expected.trim_end().as_bytes(), failure.actual.trim_ascii_end());
    let ink = |text: &[u8]| {
        text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>()
    };
    let breaks = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
    let wrong = failure.verdict == Verdict::WrongAnswer;
    let tests = [
        (Symptom::AnyFailure, true),
        (Symptom::RightOutput, !expected.is_empty() && actual == expected),
        (
            Symptom::EndlessOutput,
            failure.verdict == Verdict::OutputLimit && actual.starts_with(expected),
        ),
        (
            Symptom::JoinedLines,
            wrong
                && breaks(actual) < breaks(expected.trim_ascii_start())
                && ink(actual) == ink(expected),
        ),
    ];
    tests.into_iter().filter_map(|(symptom, shows)| shows.then_some(symptom)).collect()
}

/// A line that prints a request for input, if that text is in the output and not in the answer.
pub(crate) fn prompt(failure: &Failure, code: &str) -> Option<Finding> {
    let request = regex(
        r#"(?i)(?:print\w*!?|puts|cout|input)[\s(<]+f?["']([^"'\\%{]*(?:please|enter|input|请|输入)[^"'\\%{]*)"#,
    );
    let actual = String::from_utf8_lossy(&failure.actual);
    let is_extra = |text: &str| actual.contains(text) && !failure.expected.contains(text);
    let prompts = |line: &str| request.captures_iter(line).any(|found| is_extra(found[1].trim()));
    let is_wrong = failure.verdict == Verdict::WrongAnswer;
    let index = code.lines().position(prompts).filter(|_| is_wrong)?;
    let cause = "A judge takes a prompt as part of the answer. Remove it".to_owned();
    Some(Finding { cause, line: Some(index + 1) })
}

/// Characters that no program has outside its strings. The compiler's message is no guide to them,
/// since it varies by locale, and GCC reads `n；` as a name and complains of a later line.
pub(crate) fn wide_characters(code_without_strings: &str) -> Vec<Finding> {
    const SPACE: &str = "This line has a no-break or full-width space, as pasted code often does. \
                         Replace each with a plain space";
    const SIGN: &str =
        "This line has a full-width sign. Type it again with the keyboard set to English";
    let find = |(characters, advice): (&str, &str)| {
        let line = Some(first_line(characters, code_without_strings)?);
        Some(Finding { cause: advice.to_owned(), line })
    };
    [("[\u{A0}\u{3000}\u{200B}]", SPACE), ("[、。《-】！-～“”‘’]", SIGN)]
        .into_iter()
        .filter_map(find)
        .collect()
}

/// `code` is empty for a program whose source we do not have.
pub(crate) fn advice(symptoms: &[Symptom], said: &str, code: &str) -> Vec<Finding> {
    let (mut findings, mut advised) = (Vec::new(), Vec::new());
    for hint in HINTS
        .iter()
        .filter(|hint| symptoms.contains(&hint.symptom) && regex(hint.said).is_match(said))
    {
        let line = hint.line.and_then(|pattern| first_line(pattern, code));
        if line.is_some() || (hint.line.is_none() && !advised.contains(&hint.symptom)) {
            findings.push(Finding { cause: hint.advice.to_owned(), line });
            advised.push(hint.symptom);
        }
    }
    findings
}

fn first_line(pattern: &str, code: &str) -> Option<usize> {
    let pattern = regex(pattern);
    code.lines().position(|line| pattern.is_match(line)).map(|index| index + 1)
}
