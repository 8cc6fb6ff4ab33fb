//! `bouton cases`

use crate::helpers::{Helpers, Typed};
use crate::problem::{LimitFlags, Target, TargetParser};
use crate::problem_args::ProblemArgs;
use crate::streams;
use anyhow::{Context, Result, ensure};
use bouton_program::{Settings, cache, default_jobs, interrupt, while_building};
use bouton_search::test_data;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// It has no extension, because `oj test -d` gives up on any but `.in` and `.out`.
const INDEX: &str = "INDEX";
const INDEX_HEADING: &str = " File   Cases  What it probes";

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or a format file
    #[arg(value_parser = TargetParser::default())]
    problem: Target,
    /// Where to write: a new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    problem_args: ProblemArgs,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<String> {
    let (dir, name) = (args.dir.display(), args.problem.name());
    let existed = args.dir.exists();
    if existed {
        let mut entries = fs::read_dir(&args.dir).with_context(|| format!("cannot use {dir}"))?;
        ensure!(entries.next().is_none(), "{dir} is not empty");
    }
    let problem = args.problem.load(LimitFlags::default(), &args.problem_args.constraints)?;
    ensure!(
        args.problem.built_in().is_some() || args.problem_args.against.is_some(),
        "a format needs a program to give the answers:\n    bouton cases {name} {dir} --against brute.cpp"
    );
    let typed = Typed { reference: args.problem_args.against.as_deref(), ..Typed::default() };
    let helpers = Helpers::read(&args.problem_args, typed, &Settings::default())?;
    let (tests, notes) =
        while_building(&Vec::from_iter(helpers.programs()), default_jobs(), || {
            helpers.with_task(&problem, false, |task| {
                task.try_reference(task.format().samples())?.iter().for_each(streams::complain);
                Ok(test_data(task, args.seed)?)
            })
        })?;
    let count = tests.len();
    let mut index = format!("{name}, seed {}\n\n{INDEX_HEADING}\n", args.seed);
    let mut files = Vec::new();
    for (test, number) in tests.into_iter().zip(1..) {
        writeln!(index, "{number:>2}.in  {:>6}  {}", test.cases, test.purpose)?;
        files
            .extend([(format!("{number}.in"), test.input), (format!("{number}.out"), test.output)]);
    }
    files.push((INDEX.to_owned(), index));

    interrupt::hold()?;
    if let Err(error) = write_all_or_none(&args.dir, &files) {
        if !existed {
            let _ = fs::remove_dir(&args.dir);
        }
        return Err(error).with_context(|| format!("cannot write to {dir}"));
    }
    let notes: String = notes.iter().map(|note| format!("Note: {note}\n")).collect();
    Ok(format!("Wrote {count} tests for {name} to {dir}. {INDEX} says what each probes.\n{notes}"))
}

/// Whether this command wrote the folder that a file stands in.
pub(crate) fn has_written(file: &Path) -> bool {
    let index = cache::read(&file.with_file_name(INDEX)).unwrap_or_default();
    String::from_utf8_lossy(&index).contains(INDEX_HEADING)
}

/// The files get their names only once all are whole.
fn write_all_or_none(dir: &Path, files: &[(String, String)]) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    let staging = tempfile::tempdir_in(dir)?;
    for (name, text) in files {
        fs::write(staging.path().join(name), text)?;
    }
    interrupt::check()?;
    for (index, (name, _)) in files.iter().enumerate() {
        fs::rename(staging.path().join(name), dir.join(name)).inspect_err(|_| {
            files[..index].iter().for_each(|(moved, _)| drop(fs::remove_file(dir.join(moved))));
        })?;
    }
    Ok(())
}
