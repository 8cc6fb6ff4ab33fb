//! `bouton check`

mod args;
mod json;
mod save;

pub(crate) use args::{Args, EXAMPLES};
pub(crate) use json::report_usage_error;

use crate::problem::Name;
use crate::program::Program;
use crate::{Exit, streams};
use anyhow::{Context, Result};
use bouton::harness::{Options, Progress, Report, Subject};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fmt::Write;
use std::time::{Duration, Instant};

/// All that a check learned, even if it then ended in trouble.
#[derive(Default)]
struct Findings {
    /// What was changed in the temporary copy of the source.
    notes: Vec<&'static str>,
    /// One for each problem checked. Only the last can hold a failure.
    reports: Vec<(Name, Report)>,
    saved: Option<String>,
    replay: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (started, mut findings) = (Instant::now(), Findings::default());
    let result = check(args, &mut findings);
    streams::print(&match args.json {
        true => json::object(&findings, result.as_ref().err(), args.seed, started.elapsed()),
        false => text(&findings, args.problem.is_none())?,
    })?;
    result
}

fn check(args: &Args, findings: &mut Findings) -> Result<Exit> {
    let names =
        if args.problem.is_some() { args.problem.as_slice() } else { Name::value_variants() };
    for &name in names {
        let report = judge(args, name, names.len() as u32, findings)?;
        let failure = report.failure.clone();
        findings.reports.push((name, report));
        if let Some(failure) = failure {
            (findings.saved, findings.replay) = save::keep(args, name, &failure)?;
            return Ok(Exit::Found);
        }
    }
    Ok(Exit::Fine)
}

/// Judges one of the `problems` that share the duration.
fn judge(args: &Args, name: Name, problems: u32, findings: &mut Findings) -> Result<Report> {
    let judge = args.judge(name)?;
    let read = |path| judge.read(&streams::read(path)?).with_context(|| streams::name(path));
    let given = args.input.as_deref().map(read).transpose()?;

    let bar = ProgressBar::new(100).with_finish(ProgressFinish::AndClear).with_message("building");
    bar.set_style(
        ProgressStyle::with_template("{elapsed:>3} [{bar:30}] {msg}")?.progress_chars("=> "),
    );
    bar.enable_steady_tick(Duration::from_millis(200));

    let (time, memory) = (args.time_limit, args.memory_limit);
    let subject: Box<dyn Subject> = match (&args.file, &args.command[..]) {
        (Some(file), _) => Box::new(Program::from_file(file, time, memory, &mut findings.notes)?),
        (None, []) => Box::new(name.shipped()),
        (None, command) => Box::new(Program::from_command(command.to_vec(), time, memory)?),
    };
    bar.set_message(name.as_str());
    if let Some(cases) = given {
        return Ok(judge.replay(&*subject, &cases, args.shrink)?);
    }

    let show = |progress: Progress| {
        bar.set_position((100.0 * progress.done) as u64);
        let stage = if progress.shrinking { ", shrinking a failure" } else { "" };
        bar.set_message(format!("{}: {} cases{stage}", name.as_str(), progress.cases));
    };
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let mut options = Options::default();
    options.seed = args.seed;
    options.jobs = args.jobs.map_or(processors.min(8), usize::from);
    options.duration = args.duration.map(|duration| duration / problems);
    options.progress = Some(&show);
    Ok(judge.search(&*subject, &options)?)
}

fn text(findings: &Findings, with_names: bool) -> Result<String> {
    let mut text: String = findings.notes.iter().map(|note| format!("Note: {note}\n")).collect();
    for (name, report) in &findings.reports {
        if with_names {
            write!(text, "{}: ", name.as_str())?;
        }
        write!(text, "{report:#}")?;
    }
    text.extend(findings.saved.iter().map(|files| format!("Saved: {files}\n")));
    text.extend(findings.replay.iter().map(|command| format!("Replay: {command}\n")));
    Ok(text)
}
