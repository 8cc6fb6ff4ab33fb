//! Commands for the user to type.

use super::args::Args;
use crate::problem::Target;
use bouton_program::Language;
use bouton_program::os::shell;
use std::ffi::OsString;
use std::path::Path;

/// A path that cannot be taken for a flag, or for standard input.
fn plain(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    }
    .into()
}

pub(super) fn usage(args: &Args, format: &Path) -> String {
    let [mine, brute] = [(&args.file, "mine.cpp"), (&args.problem_args.against, "brute.cpp")]
        .map(|(given, example)| plain(given.as_deref().unwrap_or(Path::new(example))));
    let words = ["bouton".into(), "check".into(), plain(format), mine, "--against".into(), brute];
    shell::join(&[], &words)
}

/// Judges the same program, built the same way, on a saved input or else on standard input.
pub(super) fn command(
    args: &Args,
    target: &Target,
    input: Option<&Path>,
    languages: &[Language],
) -> String {
    let mut words: Vec<OsString> = vec!["bouton".into(), "check".into()];
    words.extend(match target {
        Target::BuiltIn(built_in) => Some(built_in.name().into()),
        Target::File(path) => Some(plain(path)),
        Target::FreeText(_) => None,
    });
    words.extend(args.file.as_deref().map(plain));
    let number = |number: Option<u64>| number.map(|number| number.to_string().into());
    let flags = [
        ("--against", args.problem_args.against.as_deref().map(plain)),
        ("--tolerance", args.problem_args.tolerance.map(|error| format!("{error:e}").into())),
        ("--checker", args.problem_args.checker.as_deref().map(plain)),
        ("--interactor", args.interactor.as_deref().map(plain)),
        ("--files", args.problem_args.files.as_ref().map(|files| files.to_string().into())),
        ("--valid", args.problem_args.valid.as_deref().map(plain)),
        ("--time-limit", args.time_limit.map(|limit| limit.as_secs_f64().to_string().into())),
        ("--memory-limit", number(args.memory_limit.map(u64::from))),
        ("--min-count", number(args.min_count.map(u64::from))),
        ("--max-count", number(args.max_count.map(u64::from))),
        ("--max-value", number(args.max_value)),
    ];
    let constraints =
        args.problem_args.constraints.iter().map(|constraint| ("--where", Some(constraint.into())));
    for (flag, value) in flags.into_iter().chain(constraints) {
        words.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
    }
    words.extend(args.problem_args.ignore_case.then(|| "--ignore-case".into()));
    words.extend(args.no_sanitize.then(|| "--no-sanitize".into()));
    words.extend(["--input".into(), input.map_or("-".into(), plain)]);
    if !args.command.is_empty() {
        words.push("--".into());
        words.extend_from_slice(&args.command);
    }
    let used = [("CC", Language::C), ("CXX", Language::Cpp)]
        .into_iter()
        .filter(|(_, language)| languages.contains(language));
    shell::join(&Vec::from_iter(used.map(|(name, _)| name)), &words)
}
