//! The `bouton` command. The games' own subcommands are here, and the others in `crates/cli`.

mod explain;
mod list;
mod name;
mod source;
mod table;

use anyhow::Result;
use bouton_cli::{Exit, cases, check, draft, preview, validate};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use name::BUILT_INS;
use std::process::ExitCode;

/// Finds the smallest input that breaks a program for Nim, for Euclid's difference game, or for
/// any problem whose input you describe or generate.
#[derive(Parser)]
#[command(name = "bouton", version, after_help = "Example:\n  bouton check hdu2176 mine.cpp")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare a program with the oracle or a brute force, and shrink and explain any failure
    #[command(after_help = check::EXAMPLES)]
    Check(Box<check::Args>),
    /// Draft a format file from a problem's statement
    #[command(after_help = draft::EXAMPLES)]
    Draft(draft::Args),
    /// Show who wins a position, and why
    #[command(
        after_help = "Examples:\n  bouton explain hdu2176 5,7,8,9,10\n  bouton explain swust99 10 4"
    )]
    Explain(explain::Args),
    /// Draw a game's wins and losses, as the exhaustive search finds them
    #[command(
        after_help = "Examples:\n  bouton table swust99\n  bouton table hdu2176 --max 7 --with 3"
    )]
    Table(table::Args),
    /// Write test data for a judge: 1.in, 1.out, 2.in and so on
    #[command(after_help = "Example:\n  bouton cases hdu1850 data --seed 7")]
    Cases(cases::Args),
    /// Check inputs against the statement's layout and limits
    #[command(after_help = "Example:\n  bouton validate hdu1850 data/1.in")]
    Validate(validate::Args),
    /// Print a solution as one self-contained file
    #[command(
        after_help = "Examples:\n  bouton source hdu2176 > main.rs\n  bouton source hdu2176 --lang cpp"
    )]
    Source(source::Args),
    /// List the problems and their limits, or show how a format file is read
    #[command(
        after_help = "Example:\n  bouton list\n  bouton list hdu2176\n  bouton list format.txt"
    )]
    List(list::Args),
    /// Show a few inputs that a format allows
    #[command(after_help = "Example:\n  bouton preview format.txt")]
    Preview(preview::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(bouton completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    bouton_cli::main(command(), run)
}

fn command() -> clap::Command {
    bouton_cli::with_built_ins(Cli::command(), &BUILT_INS)
}

fn run(matches: &ArgMatches) -> Result<Exit> {
    let text = match Cli::from_arg_matches(matches)?.command {
        Command::Check(args) => return check::run(*args, &BUILT_INS),
        Command::Validate(args) => return validate::run(&args),
        Command::Draft(args) => draft::run(&args)?,
        Command::Explain(args) => explain::run(&args)?,
        Command::Table(args) => table::run(&args)?,
        Command::Cases(args) => cases::run(&args)?,
        Command::Source(args) => source::run(&args),
        Command::List(args) => list::run(&args)?,
        Command::Preview(args) => preview::run(&args)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "bouton", &mut script);
            String::from_utf8(script)?
        }
    };
    bouton_cli::print(&text)?;
    Ok(Exit::Fine)
}
