//! `bouton source`

use crate::name::{Name, NameParser};
use std::fmt::Write;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem
    #[arg(value_parser = NameParser)]
    problem: Name,
    /// The language
    #[arg(long, value_enum, default_value_t = Language::Rust)]
    lang: Language,
    /// Plain Rust to learn from, instead of the optimized solution
    #[arg(long)]
    short: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// The fuzzed code, for Rust 1.63 or later
    Rust,
    /// A short C++98 program, for judges that have no Rust
    Cpp,
}

/// The path of a module within `src/solutions`, and its text.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!("../../solutions/", $path, ".rs")))),*]
    };
}

const READER: &[Module] = modules![
    "io/mod",
    "io/backend",
    "io/batch",
    "io/decoder",
    "io/error",
    "io/entry",
    "io/reader",
    "io/scan",
    "io/writer",
    "io/avx2/mod",
    "io/avx2/lanes",
    "io/avx2/read"
];
const NIM_PRINTER: &[Module] = modules!["io/moves", "io/digits", "io/avx2/print"];

const SHORT_MAIN: &str = r#"
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut input, mut output) = (String::new(), String::new());
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut input)?;
    let result = solve(input.trim_start_matches('\u{FEFF}'), &mut output);
    print!("{output}");
    Ok(result?)
}
"#;

pub(crate) fn run(args: &Args) -> String {
    let (own, printer, short, cpp): (&[Module], _, _, _) = match args.problem {
        Name::Hdu2176 => (
            modules!["nim", "hdu2176"],
            NIM_PRINTER,
            include_str!("../../solutions/short/hdu2176.rs"),
            include_str!("cpp/hdu2176.cpp"),
        ),
        Name::Hdu1850 => (
            modules!["nim", "hdu1850"],
            NIM_PRINTER,
            include_str!("../../solutions/short/hdu1850.rs"),
            include_str!("cpp/hdu1850.cpp"),
        ),
        Name::Swust99 => (
            modules!["euclid", "swust99"],
            &[],
            include_str!("../../solutions/short/swust99.rs"),
            include_str!("cpp/swust99.cpp"),
        ),
    };
    match args.lang {
        Language::Cpp => cpp.to_owned(),
        Language::Rust if args.short => short.replace("pub(crate) ", "") + SHORT_MAIN,
        Language::Rust => bundle(args.problem.built_in().name(), own, &[READER, printer].concat()),
    }
}

fn bundle(name: &str, own: &[Module], io: &[Module]) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!(
        "// {name}, from bouton {version} (MIT licence). Build it with `rustc -O`.\n\n\
         #![allow(dead_code)]\n\n\
         fn main() -> std::process::ExitCode {{\n\tio::entry::run(\"{name}\", {name}::solve)\n}}\n"
    );
    for &module in own.iter().chain(&io[..1]) {
        text += &inline(module, io);
    }
    text
}

/// Wraps a file in a `mod`, with those of its submodules that are `wanted`. To stay under 32 KB,
/// it indents with tabs and drops item docs and tests.
fn inline((path, source): Module, wanted: &[Module]) -> String {
    let folder = path.trim_end_matches("/mod");
    let name = folder.rsplit('/').next().unwrap_or(folder);
    let mut text = format!("pub(crate) mod {name} {{\n");
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        if code == "#[cfg(test)]" {
            lines.next();
        } else if let Some(child) = code.trim_start_matches("pub(crate) ").strip_prefix("mod ") {
            let child = format!("{folder}/{}", child.trim_end_matches(';'));
            let module = wanted.iter().find(|(path, _)| path.trim_end_matches("/mod") == child);
            text.extend(module.map(|&module| inline(module, wanted)));
        } else if !code.starts_with("///") {
            let _ = writeln!(text, "{}{code}", "\t".repeat((line.len() - code.len()) / 4));
        }
    }
    text + "}\n"
}
