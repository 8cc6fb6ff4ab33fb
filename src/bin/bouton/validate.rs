//! `bouton validate`

use crate::problem::{Name, NameParser};
use crate::{Exit, streams};
use anyhow::Result;
use bouton::harness::Judge;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem
    #[arg(value_parser = NameParser)]
    problem: Name,
    /// The input to check, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (exit, finding) =
        match Judge::new(args.problem.problem()).validate(&streams::read(&args.file)?) {
            Ok(1) => (Exit::Fine, "valid, 1 case".to_owned()),
            Ok(cases) => (Exit::Fine, format!("valid, {cases} cases")),
            Err(fault) => (Exit::Found, fault.to_string()),
        };
    streams::print(&format!("{}: {finding}\n", streams::name(&args.file)))?;
    Ok(exit)
}
