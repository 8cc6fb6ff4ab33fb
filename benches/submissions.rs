//! How many wrong programs a default check finds, and how soon, in a folder of problems that are
//! laid out like `examples/formats`. `docs/verification.md` has the method.

use anyhow::{Context, Result};
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const SOON: f64 = 5.0;

/// The part of `bouton check --json` that is shown.
#[derive(Deserialize)]
struct Check {
    verdict: Option<String>,
    error: Option<String>,
    seconds: f64,
    found_after: Option<f64>,
    runs: u64,
    #[serde(default)]
    input: String,
}

impl Check {
    fn fails_the_program(&self) -> bool {
        self.error.is_none() && self.verdict.as_deref() != Some("AC")
    }
}

fn main() -> Result<ExitCode> {
    let mut arguments = env::args_os().skip(1).filter(|argument| argument != "--bench");
    let folder = PathBuf::from(arguments.next().unwrap_or("examples/formats".into()));
    let flags: Vec<OsString> = arguments.collect();
    let (mut wrong, mut right) = (Vec::new(), Vec::new());
    println!(
        "| Program | Verdict | Found after | Ended after | Runs | Bytes of input |\n|---|---|---|---|---|---|"
    );
    for problem in entries(&folder)?.iter().filter(|entry| entry.is_dir()) {
        for (role, checks) in [("wrong", &mut wrong), ("right", &mut right)] {
            for program in programs(problem, role)? {
                let check = check(problem, &program, &flags)?;
                let Check { verdict, error, seconds, found_after, runs, input } = &check;
                let verdict = error.iter().chain(verdict).flat_map(|text| text.lines()).next();
                println!(
                    "| {} | {} | {} | {seconds:.1} s | {runs} | {} |",
                    program.strip_prefix(&folder)?.display(),
                    verdict.unwrap_or_default(),
                    found_after.map_or(String::new(), |seconds| format!("{seconds:.1} s")),
                    input.len()
                );
                checks.push(check);
            }
        }
    }
    let found = || wrong.iter().filter(|check| check.fails_the_program());
    let accused = right.iter().filter(|check| check.fails_the_program()).count();
    let unjudged = wrong.iter().chain(&right).filter(|check| check.error.is_some()).count();
    println!(
        "\nFound {} of {} wrong programs, {} of them by a time-out.\n\
         Within {SOON} s, {} were found and {} were also shrunk.\n\
         Failed {accused} of {} right programs. Could not judge {unjudged}.",
        found().count(),
        wrong.len(),
        found().filter(|check| check.verdict.as_deref() == Some("TLE")).count(),
        found().filter(|check| check.found_after.is_some_and(|seconds| seconds <= SOON)).count(),
        found().filter(|check| check.seconds <= SOON).count(),
        right.len(),
    );
    Ok(if accused + unjudged == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(problem: &Path, program: &Path, flags: &[OsString]) -> Result<Check> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command.arg("check").arg(problem.join("format.txt")).arg(program);
    for (flag, role) in [("--against", "brute"), ("--checker", "checker"), ("--valid", "valid")] {
        if let Some(helper) = programs(problem, role)?.first() {
            command.arg(flag).arg(helper);
        }
    }
    // A seed keeps it from starting with the input that it found last time.
    if !flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"--seed")) {
        command.args(["--seed", "0"]);
    }
    let output = command.args(["--jobs", "1", "--json"]).args(flags).output()?;
    serde_json::from_slice(&output.stdout)
        .with_context(|| format!("no report on {}", program.display()))
}

/// The files whose names start with `role`, such as `wrong.cpp` and `wrong2.py`.
fn programs(problem: &Path, role: &str) -> Result<Vec<PathBuf>> {
    let has_role = |file: &PathBuf| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(role.as_bytes()))
    };
    Ok(entries(problem)?.into_iter().filter(has_role).collect())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()));
    let mut entries = listing?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}
