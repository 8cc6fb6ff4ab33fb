//! `bouton check`

mod args;
mod cph;
mod findings;
mod generator_files;
mod given;
mod json;
mod last_failure;
mod progress;
mod replay_line;
mod save;
mod save_path;
mod test_files;

pub use args::{Args, EXAMPLES};
pub(crate) use json::report_usage_error;

use crate::built_in::BuiltIn;
use crate::helpers::Helpers;
use crate::problem::{LimitFlags, Target};
use crate::{Exit, streams};
use anyhow::{Context, Result, anyhow, bail, ensure};
use bouton_program::{Program, while_building};
use bouton_search::{
    Candidate, Difference, Error, Failure, Gap, Options, Report, Task, Verdict, search,
};
use findings::Findings;
use last_failure::LastFailure;
use progress::Bar;
use std::time::Instant;

const OWN_REFERENCE: &str =
    "--against names the program itself, and a constraint on `answer` needs another program";

const NOT_INTERACTIVE: &str = "a built-in problem is not interactive; for --interactor, describe the \
                               hidden data in a format file, or use --gen or --input";

/// With no problem named, it checks the solution of each of `built_ins`.
pub fn run(args: Args, built_ins: &'static [BuiltIn]) -> Result<Exit> {
    let args = &args.settled();
    let (started, mut findings) = (Instant::now(), Findings::default());
    let result = check(args, built_ins, &mut findings);
    if args.json {
        json::print(&findings, result.as_ref().err(), args.seed.unwrap_or(0), started)?;
        return result;
    }
    let (text, kept) = (findings.text(args.problem.is_none()), findings.where_kept());
    streams::print_in_colour(&if result.is_ok() { text + &kept } else { text })?;
    result.map_err(|error| anyhow!("{}", format!("{error:#}\n{kept}").trim_end()))
}

fn check(args: &Args, built_ins: &'static [BuiltIn], findings: &mut Findings) -> Result<Exit> {
    ensure!(
        args.problem.is_some() || !args.needs_problem(),
        "name the problem and your program, as in one of these:\n{}",
        args::EXAMPLES.lines().skip(1).take(5).collect::<Vec<_>>().join("\n")
    );
    let all = || built_ins.iter().map(Target::BuiltIn).collect();
    let targets: Vec<Target> = args.problem.clone().map_or_else(all, |target| vec![target]);
    save_path::refuse_unsafe_path(args, &targets)?;
    for target in &targets {
        let report = match judge(args, target, targets.len() as u32, findings) {
            Ok(report) => report,
            Err(error) => {
                let input = error.downcast_ref().and_then(Error::input);
                findings.troubled_input = input.map(str::to_owned);
                save::keep(args, target, findings)?;
                return Err(error);
            }
        };
        findings.reports.push((target.name(), report));
        if findings.failure().is_some() {
            save::keep(args, target, findings)?;
            return Ok(Exit::Found);
        }
    }
    Ok(Exit::Fine)
}

/// Judges one of the `problems` that share the duration.
fn judge(args: &Args, target: &Target, problems: u32, findings: &mut Findings) -> Result<Report> {
    let problem = target.load(args.limits(), &args.problem_args.constraints)?;
    if let Target::File(path) = target
        && !args.has_program()
    {
        bail!("a format needs your program:\n    {}", replay_line::usage(args, path));
    }
    ensure!(target.built_in().is_none() || args.interactor.is_none(), "{NOT_INTERACTIVE}");
    let tests = test_files::read_all(&problem.task(None, false)?, args, findings)?;

    let settings = args.settings(tests.iter().any(|test| test.has_answer));
    if args.is_own_reference() {
        ensure!(!problem.task(None, false)?.format().constrains_the_answer(), "{OWN_REFERENCE}");
    }

    let bar = Bar::new(target.name())?;
    let helpers = Helpers::read(&args.problem_args, args.helpers(), &settings)?;
    let settings = helpers.connected(settings);
    let program = match (&args.file, &args.command[..]) {
        (Some(typed), _) => Some(Program::typed(None, typed, settings)?),
        (None, []) => None,
        (None, command) => Some(Program::from_command(command.to_vec(), settings)?),
    };
    let programs: Vec<&Program> = program.iter().chain(helpers.programs()).collect();
    findings.languages = programs.iter().filter_map(|program| program.language()).collect();
    let candidate = match &program {
        Some(program) => Candidate {
            inspector: Some(program),
            constants: program.constants(),
            ..Candidate::new(program)
        },
        None => Candidate::new(target.built_in().context("there is no program to check")?.solution),
    };
    let last_failure = LastFailure::of(args, target);
    let report = while_building(&programs, args.jobs(), || {
        helpers.with_task(&problem, program.is_none(), |task| {
            if !tests.is_empty() {
                return given::judge_all(task, &candidate, tests, args, &bar, findings);
            }
            findings.notes.extend(task.try_reference(task.format().samples())?);
            let retry = |last: &LastFailure| last.retry(task, &candidate, &helpers, findings);
            match last_failure.as_ref().map_or(Ok(None), retry)? {
                Some(report) => Ok(report),
                None => search_with_bar(args, task, &candidate, problems, &bar),
            }
        })
    });
    findings.notes.extend(program.iter().flat_map(Program::notes));
    let mut report = report?;
    if let Some(last) = &last_failure {
        last.update(report.failure.as_ref(), findings.retried);
    }
    if report.failure.is_none() {
        report.has_own_limits =
            args.limits() != LimitFlags::default() || !args.problem_args.constraints.is_empty();
        for gap in &mut report.gaps {
            if let Gap::NoReference { is_own_reference, .. } = gap {
                *is_own_reference = args.is_own_reference();
            }
        }
        report.notes.extend(programs.iter().filter_map(|program| program.note_on_warm_runs()));
    }
    if let Some(program) = &program {
        findings.warnings.extend(program.warnings());
        match &mut report.failure {
            Some(failure) => {
                name_the_flag(args, target, failure);
                findings.notes.splice(..0, program.note_on_unread_input());
                add_causes(program, failure, args.json)?;
            }
            None => findings.note_pass(target, program, &mut report),
        }
    }
    Ok(report)
}

fn search_with_bar(
    args: &Args,
    task: &Task,
    candidate: &Candidate,
    problems: u32,
    bar: &Bar,
) -> Result<Report> {
    let show = |progress| bar.show(progress);
    let mut options = Options::default();
    options.seed = args.seed.unwrap_or(0);
    options.jobs = args.jobs();
    options.duration = args.duration.map(|duration| duration / problems);
    options.progress = Some(&show);
    Ok(search(task, candidate, &options)?)
}

fn name_the_flag(args: &Args, target: &Target, failure: &mut Failure) {
    if failure.verdict == Verdict::WrongAnswer
        && !args.has_a_judge()
        && let Some(difference) =
            args.problem_args.leniency().difference(failure.expected.as_bytes(), &failure.actual)
        // A built-in problem has one right answer, in the order that its statement asks for.
        && (!matches!(difference, Difference::Order | Difference::Values) || target.built_in().is_none())
    {
        failure.explanation += &format!("\n{difference}");
    }
}

fn add_causes(program: &Program, failure: &mut Failure, keep_stderr: bool) -> Result<()> {
    if let Some(use_of_files) = program.use_of_files() {
        // A time-out may have come before the program got as far as reading.
        failure.explanation = match failure.verdict {
            Verdict::TimeLimit => format!("{use_of_files}\n{}", failure.explanation),
            _ => use_of_files,
        };
    } else if !failure.needs_checks
        && let Some(cause) = program.cause(failure)?
    {
        failure.explanation += &format!("\n{cause}");
        // It would only say the same again, as a raw dump.
        if !keep_stderr {
            failure.stderr.clear();
        }
    }
    let is_mute = failure.verdict == Verdict::WrongAnswer && failure.actual.is_empty();
    let on_its_file = program.note_on_output_file().filter(|_| is_mute);
    for line in on_its_file.into_iter().chain(program.advice(failure)).chain(program.warnings()) {
        failure.explanation += &format!("\n{line}");
    }
    Ok(())
}
