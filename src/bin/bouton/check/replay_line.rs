//! Commands for the user to type.

use super::args::Args;
use crate::problem::Target;
use crate::program::Language;
use bouton::harness::escape;
use std::ffi::{OsStr, OsString};
use std::path::Path;

fn quoted(words: &[OsString]) -> String {
    words.iter().map(|word| quoted_word(word)).collect::<Vec<_>>().join(" ")
}

/// What a terminal would act on, or is not UTF-8, is spelled out for `printf`.
pub(super) fn quoted_word(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let body = &bytes[..bytes.iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1)];
    match word.to_str().filter(|_| escape(body).as_bytes() == body) {
        // Quoting fails only on a NUL, which no argument can hold.
        Some(text) => shlex::try_quote(text).unwrap_or_default().into_owned(),
        // The shell drops the line breaks that end what a command prints.
        None => format!("\"$({}){}\"", printf(body), "\n".repeat(bytes.len() - body.len())),
    }
}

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
    quoted(&["bouton".into(), "check".into(), plain(format), mine, "--against".into(), brute])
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
        Target::BuiltIn(name) => Some(name.as_str().into()),
        Target::File(path) => Some(plain(path)),
        Target::FreeText(_) => None,
    });
    words.extend(args.file.as_deref().map(plain));
    let number = |number: Option<u64>| number.map(|number| number.to_string().into());
    let flags = [
        ("--against", args.problem_args.against.as_deref().map(plain)),
        ("--tolerance", args.problem_args.tolerance.map(|error| format!("{error:e}").into())),
        ("--checker", args.problem_args.checker.as_deref().map(plain)),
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
    let setting = |(name, _): (&str, _)| {
        Some(format!("{name}={} ", quoted(&[std::env::var_os(OsStr::new(name))?])))
    };
    used.filter_map(setting).collect::<String>() + &quoted(&words)
}

/// Prints the bytes, whatever they are.
pub(super) fn printf(bytes: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b'\\' => r"\\".to_owned(),
        b'%' => "%%".to_owned(),
        b'\'' => r"'\''".to_owned(),
        b'\n' => r"\n".to_owned(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!(r"\{byte:03o}"),
    };
    let spelled: String = bytes.iter().map(spell).collect();
    format!("printf {}'{spelled}'", if bytes.starts_with(b"-") { "-- " } else { "" })
}
