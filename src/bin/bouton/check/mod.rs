//! `bouton check`

mod args;
mod findings;
mod given;
mod json;
mod progress;
mod replay_line;
mod save;

pub(crate) use args::{Args, EXAMPLES};
pub(crate) use json::report_usage_error;

use crate::helpers::Helpers;
use crate::name::Name;
use crate::problem::Target;
use crate::program::{Language, Program, while_building};
use crate::{Exit, streams};
use anyhow::{Context, Result, bail};
use bouton::harness::{Failure, Options, Progress, Report, Subject};
use bouton::internal::{Candidate, Task, search};
use clap::ValueEnum;
use findings::Findings;
use progress::Bar;
use std::time::Instant;

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (started, mut findings) = (Instant::now(), Findings::default());
    let result = check(args, &mut findings);
    if args.json {
        json::print(&findings, result.as_ref().err(), args.seed, started)?;
    } else {
        streams::print(&findings.text(args.problem.is_none()))?;
    }
    result
}

fn check(args: &Args, findings: &mut Findings) -> Result<Exit> {
    let all = || Name::value_variants().iter().map(|&name| Target::BuiltIn(name)).collect();
    let targets: Vec<Target> = args.problem.clone().map_or_else(all, |target| vec![target]);
    save::refuse_unsafe_path(args)?;
    for target in &targets {
        let (report, languages) = judge(args, target, targets.len() as u32, findings)?;
        findings.reports.push((target.name(), report));
        if let Some(failure) = findings.failure() {
            (findings.saved, findings.replay) = save::keep(args, target, failure, &languages)?;
            return Ok(Exit::Found);
        }
    }
    Ok(Exit::Fine)
}

/// Judges one of the `problems` that share the duration. Also tells which languages were built.
fn judge(
    args: &Args,
    target: &Target,
    problems: u32,
    findings: &mut Findings,
) -> Result<(Report, Vec<Language>)> {
    let has_program = args.file.is_some() || !args.command.is_empty();
    let problem = target.load(args.limits(), &args.problem_args.constraints)?;
    if let Target::File(path) = target
        && (args.problem_args.against.is_none() || !has_program)
    {
        bail!(
            "a format needs your program, and a brute force or an accepted one to compare it with:\n    {}",
            replay_line::usage(args, path)
        );
    }
    // A bad file is refused before anything is built.
    let inputs = given::read_all(&problem.task(None, false)?, &args.input)?;

    let bar = Bar::new(target.name())?;
    let program = match (&args.file, &args.command[..]) {
        (Some(file), _) => Some(Program::from_file(file, args.settings())?),
        (None, []) => None,
        (None, command) => Some(Program::from_command(command.to_vec(), args.settings())?),
    };
    let helpers = Helpers::read(&args.problem_args, args.checker.as_deref(), args.settings())?;
    let programs: Vec<&Program> = program.iter().chain(helpers.programs()).collect();
    let shipped = target.built_in().map(Name::shipped);
    let candidate = match &program {
        Some(program) => {
            Candidate { subject: program, inspector: Some(program), constants: program.constants() }
        }
        None => {
            Candidate::new(shipped.as_ref().context("there is no program to check")? as &dyn Subject)
        }
    };
    let report = while_building(&programs, args.jobs(), || {
        helpers.with_task(&problem, !has_program, |task| {
            if inputs.is_empty() {
                search_with_bar(args, task, &candidate, problems, &bar, findings)
            } else {
                given::replay_all(task, &candidate, inputs, args.shrink, findings)
            }
        })
    });
    findings.notes.extend(program.iter().flat_map(Program::notes));
    let mut report = report?;
    if report.failure.is_none() {
        report.notes.extend(programs.iter().filter_map(|program| program.note_on_warm_runs()));
    }
    if let Some(program) = &program {
        findings.warnings = program.warnings();
        match &mut report.failure {
            Some(failure) => add_causes(program, failure, args.json)?,
            None => findings.note_pass(target, program, &mut report),
        }
    }
    Ok((report, programs.into_iter().filter_map(Program::language).collect()))
}

fn search_with_bar(
    args: &Args,
    task: &Task,
    candidate: &Candidate,
    problems: u32,
    bar: &Bar,
    findings: &Findings,
) -> Result<Report> {
    let show = |progress: Progress| {
        if progress.shrinking {
            findings.found_at.get_or_init(Instant::now);
        }
        bar.show(progress);
    };
    let mut options = Options::default();
    options.seed = args.seed;
    options.jobs = args.jobs();
    options.duration = args.duration.map(|duration| duration / problems);
    options.progress = Some(&show);
    Ok(search(task, candidate, &options)?)
}

fn add_causes(program: &Program, failure: &mut Failure, keep_stderr: bool) -> Result<()> {
    if !failure.is_silent
        && let Some(cause) = program.cause(failure)?
    {
        failure.explanation += &format!("\n{cause}");
        // It would only say the same again, as a raw dump.
        if !keep_stderr {
            failure.stderr.clear();
        }
    }
    for line in program.advice(failure).into_iter().chain(program.warnings()) {
        failure.explanation += &format!("\n{line}");
    }
    Ok(())
}
