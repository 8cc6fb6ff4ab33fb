//! `bouton validate`

use crate::problem::{LimitFlags, Target, TargetParser};
use crate::test_names::input_files;
use crate::{Exit, streams};
use anyhow::{Context, Result};
use bouton_format::ReadError;
use bouton_program::files;
use bouton_search::Task;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or a format file
    #[arg(value_parser = TargetParser::default())]
    problem: Target,
    /// The inputs to check: files, folders of .in files, or - for standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let task = args.problem.load(LimitFlags::default(), &[])?.task(None, false)?;
    if task.format().constrains_the_answer() {
        streams::complain(
            "validate runs no reference, so it cannot check constraints on `answer`.",
        );
    }
    let mut worst = Exit::Fine;
    for file in input_files(&args.files)? {
        // One file that cannot be read does not hide what is wrong with the others.
        worst = worst.max(validate(&task, &file).unwrap_or_else(|error| {
            streams::complain(format_args!("{error:#}"));
            Exit::Trouble
        }));
    }
    Ok(worst)
}

fn validate(task: &Task, file: &Path) -> Result<Exit> {
    let name = files::name(file);
    let (exit, finding) = match task.validate(files::open(file)?) {
        Ok(1) => (Exit::Fine, "valid, 1 case".to_owned()),
        Ok(cases) => (Exit::Fine, format!("valid, {cases} cases")),
        Err(ReadError::Invalid(fault)) => (Exit::Found, fault.to_string()),
        Err(ReadError::Io(error)) => return Err(error).context(format!("cannot read {name}")),
    };
    streams::print(&format!("{name}: {finding}\n"))?;
    Ok(exit)
}
