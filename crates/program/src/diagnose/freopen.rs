//! Tells whether a run used files in place of its standard input or output. A `freopen` may be
//! switched off, and an answer may be empty, so it takes both the source and the run to tell.

use super::finding::Finding;
use crate::NamedFiles;
use crate::run::Finished;
use crate::source::regex;

/// A line that opens a file by its name. It matters only if standard input was left unread.
const OPENS: &str = r#"\b(?:i?fstream\b.*|(?:f?open|Open|ReadFile|read_to_string|readFileSync|File|FileReader|FileInputStream|Paths?\.(?:get|of)|Path)\s*)[({]\s*(?:["']|[A-Za-z_])"#;
/// Such a line opens a file for writing, or opens standard input itself.
const HARMLESS: &str = r#",\s*["'][wa][bt+]*["']|stdin|FileDescriptor"#;
/// The names that an executable imports to open a file.
const IMPORTS: [&str; 4] = ["\0freopen", "freopen\0", "\0fopen", "basic_ifstream"];

/// A run that has used a file which the check did not give it.
pub(crate) struct FileUse {
    /// It read no input. Otherwise it printed no output.
    pub(crate) is_unread: bool,
    line: Option<usize>,
    /// What to type after `--files`.
    names: String,
}

impl FileUse {
    /// The flag that would give it those files.
    pub(crate) fn flag(&self) -> String {
        format!("--files {}", self.names)
    }

    /// A generator cannot have files.
    pub(crate) fn finding(&self, may_have_files: bool) -> Finding {
        let what = match self.is_unread {
            true => "read no input, since it opens a file",
            false => "printed nothing, since it writes to a file",
        };
        let remove = match may_have_files {
            true => {
                format!("If the problem names that file, give {}. Otherwise remove", self.flag())
            }
            false => "Remove".to_owned(),
        };
        let cause = format!(
            "It {what} instead. {remove} the freopen, the open or the stream, or skip it where \
             ONLINE_JUDGE is defined"
        );
        Finding { cause, line: self.line }
    }
}

/// `code` gives the source or the executable, and is called only if the run gives cause. `given` are
/// the files of `--files`.
pub(crate) fn find(
    run: &Finished,
    given: Option<&NamedFiles>,
    code: impl FnOnce() -> String,
) -> Option<FileUse> {
    let is_unread = run.left_input_unread;
    let is_silent = run.outcome.stdout.is_empty() && run.outcome.fault.is_none();
    let (code, files) = ((is_unread || is_silent).then(code)?, &run.files_in_place_of_output);
    let names = names_in(&code, files);
    if let Some(given) = given
        && (names.as_ref().is_none_or(|it| it.input == given.input) || is_named_in(&code, given))
    {
        return None;
    }
    // An input that is mapped, or opened anew, seems unread too.
    let is_unread =
        is_unread && !["mmap", "/dev/stdin", "/fd/0"].iter().any(|it| code.contains(it));
    let swaps = |stream: &str| format!(r#"\bfreopen\b.*\b{stream}\b|sys\.{stream} *= *open\(["']"#);
    let (swaps_input, swaps_output) = (regex(&swaps("stdin")), regex(&swaps("stdout")));
    let (opens, is_harmless) = (regex(OPENS), regex(HARMLESS));
    let reads_a_file =
        |line: &str| opens.find_iter(line).count() > is_harmless.find_iter(line).count();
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
    let names = names.map_or("NAME".to_owned(), |names| names.to_string());
    (line.is_some() || is_unread && imports_it || files.iter().any(is_output)).then_some(FileUse {
        is_unread,
        line,
        names,
    })
}

/// An executable may hold a short name in pieces, so it gets the benefit of the doubt.
fn is_named_in(code: &str, files: &NamedFiles) -> bool {
    let quoted = ['"', '\''].map(|quote| {
        [format!("{quote}{}{quote}", files.stem()), format!("{quote}{}", files.input)]
    });
    code.contains('\0') || quoted.as_flattened().iter().any(|name| code.contains(name))
}

/// A guess, from the names in the source or from an output file that was `left`.
fn names_in(code: &str, left: &[String]) -> Option<NamedFiles> {
    let find = |pattern: &str| Some(regex(pattern).captures(code)?.get(1)?.as_str());
    let input = find(r#"["']([\w-]+\.(?i:inp?)|(?i:in)\w*\.txt)["']"#);
    let output = find(r#"["']([\w-]+\.(?i:out|ans)|(?i:out)\w*\.txt)["']"#);
    let pair = input.zip(output).map(|(input, output)| format!("{input},{output}"));
    let stem = || {
        let of_a_file = left.iter().find_map(|name| name.strip_suffix(".out"));
        input.or_else(|| find(r#"(?i)\bset_?io\s*\(\s*"([\w-]+)""#)).or(of_a_file)
    };
    pair.as_deref().or_else(stem)?.parse().ok()
}
