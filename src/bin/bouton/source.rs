//! `bouton source`

use crate::problem::{Name, NameParser};
use std::fmt::Write;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem
    #[arg(value_parser = NameParser)]
    problem: Name,
    /// The language
    #[arg(long, value_enum, default_value_t = Language::Rust)]
    lang: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// The very code that is fuzzed, for Rust 1.63 or later
    Rust,
    /// A short C++98 program, for judges that have no Rust
    Cpp,
}

/// The name and text of a file in `src/solutions`.
macro_rules! module {
    ($name:literal) => {
        ($name, include_str!(concat!("../../solutions/", $name, ".rs")))
    };
}

const SHARED: [(&str, &str); 7] = [
    module!("judge"),
    module!("error"),
    module!("reader"),
    module!("decoder"),
    module!("scan"),
    module!("writer"),
    module!("avx2"),
];

pub(crate) fn run(args: &Args) -> String {
    let (game, program, cpp) = match args.problem {
        Name::Hdu2176 => (module!("nim"), module!("hdu2176"), include_str!("cpp/hdu2176.cpp")),
        Name::Hdu1850 => (module!("nim"), module!("hdu1850"), include_str!("cpp/hdu1850.cpp")),
        Name::Swust99 => (module!("euclid"), module!("swust99"), include_str!("cpp/swust99.cpp")),
    };
    match args.lang {
        Language::Cpp => cpp.to_owned(),
        Language::Rust => bundle(program.0, [game, program].into_iter().chain(SHARED)),
    }
}

/// Wraps each file in a `mod`. To stay under 32 KB, it indents with tabs and drops item docs.
fn bundle<'a>(name: &str, modules: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!(
        "// {name}, from bouton {version} (MIT licence). Build it with `rustc -O`.\n\n\
         #![allow(dead_code)]\n\n\
         fn main() -> std::process::ExitCode {{\n\tjudge::run(\"{name}\", {name}::solve)\n}}\n"
    );
    for (module, source) in modules {
        let _ = writeln!(text, "\nmod {module} {{");
        for line in source.lines().filter(|line| !line.trim_start().starts_with("///")) {
            let code = line.trim_start();
            let _ = writeln!(text, "{}{code}", "\t".repeat((line.len() - code.len()) / 4));
        }
        text.push_str("}\n");
    }
    text
}
