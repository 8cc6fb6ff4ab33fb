//! The build with checks at run time, as a program under test. Only its findings count: its
//! output, time and memory do not.

use crate::build::Build;
use crate::diagnose::finding::Finding;
use crate::diagnose::{exception, sanitizer};
use crate::folder::Folder;
use crate::language::Language;
use crate::launch::Launch;
use crate::limits::Limits;
use crate::run::Finished;
use crate::source::SourceFile;
use crate::warm::Servers;
use bouton_search::{Conditions, Defect, Inspection, Outcome, Run, Verdict};
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Checks make a program several times slower and larger.
const ALLOWANCE: u32 = 3;

pub(crate) struct Checked {
    launch: Launch,
    servers: Option<Servers>,
    language: Language,
    file_name: String,
    code: String,
    limits: Limits,
    /// A finding has been seen to repeat, and to be the program's own.
    trusted: AtomicBool,
    /// A reference may not, since it is asked only where a verdict depends on its answer.
    may_give_up: bool,
    /// The checks are given up for inputs of this many bytes or more.
    too_long: AtomicUsize,
    /// Why they were.
    trouble: OnceLock<&'static str>,
    pub(crate) left_out: Option<&'static str>,
}

impl Checked {
    pub(crate) fn new(build: Build, source: &SourceFile, plain: Limits, may_give_up: bool) -> Self {
        let limits = Limits {
            cpu: plain.cpu * ALLOWANCE,
            memory_mib: plain.memory_mib * u64::from(ALLOWANCE) + 512,
        };
        Self {
            launch: build.launch,
            servers: build.server.map(|server| Servers::new(with_options(server, false), limits)),
            language: source.language,
            code: source.code(),
            file_name: build.compiled.file_name,
            limits,
            trusted: AtomicBool::new(false),
            may_give_up,
            too_long: AtomicUsize::new(usize::MAX),
            trouble: OnceLock::new(),
            left_out: build.left_out,
        }
    }

    pub(crate) fn note(&self) -> Option<String> {
        self.trouble.get().map(|trouble| {
            format!("The build with run-time checks {trouble}. That is no verdict, and it was given no larger input.")
        })
    }

    /// What the checks find on this input. Where lines cannot be looked up, it has none.
    pub(crate) fn locate(
        &self,
        folder: &Folder,
        input: &str,
        conditions: Conditions,
    ) -> io::Result<Option<Finding>> {
        let outcome = self.run_cold(folder, input, conditions, true)?.outcome;
        Ok(self.finding(&outcome).filter(|it| it.line.is_some() || !sanitizer::is_vague(&it.cause)))
    }

    /// For an input that the plain build seems to survive.
    pub(crate) fn inspect(
        &self,
        folder: &Folder,
        input: &str,
        conditions: Conditions,
    ) -> io::Result<Inspection> {
        if input.len() >= self.too_long.load(Relaxed) {
            return Ok(Inspection::Unfinished);
        }
        let found = |cause: String| {
            Inspection::Found(Defect { is_overrun: sanitizer::is_overrun(&cause), cause })
        };
        // Looking up lines takes longer than the run, so that is left out.
        let run_cold = || self.run_cold(folder, input, conditions, false);
        let outcome = match self.servers.as_ref().filter(|_| conditions.may_be_warm) {
            None => run_cold()?.outcome,
            Some(servers) => match servers.run(folder, input, conditions, run_cold)? {
                Run { outcome, cold_time: None, .. } if outcome.fault.is_some() => {
                    return Ok(found(String::new()));
                }
                run => run.outcome,
            },
        };
        let trouble = match (self.finding(&outcome), outcome.verdict()) {
            // An interactor has ended the run, and only the plain build is held to its verdict.
            _ if outcome.is_cut_off() => return Ok(Inspection::Unfinished),
            (_, None) => return Ok(Inspection::Clean(outcome.stdout)),
            (Some(finding), _) if finding.cause == sanitizer::STACK_OVERFLOW => "ran out of stack",
            (Some(finding), _)
                if self.trusted.load(Relaxed)
                    || Self::repeats(&finding, self.locate(folder, input, conditions)?) =>
            {
                self.trusted.store(true, Relaxed);
                return Ok(found(finding.cause));
            }
            (_, Some(Verdict::RuntimeError)) => {
                "failed, with no report that points into the source"
            }
            _ => "ran out of time or memory",
        };
        if self.may_give_up && !self.trusted.load(Relaxed) {
            self.too_long.fetch_min(input.len(), Relaxed);
            let _ = self.trouble.set(trouble);
        }
        Ok(Inspection::Unfinished)
    }

    /// Some sanitizers crash at random as they start.
    fn repeats(first: &Finding, again: Option<Finding>) -> bool {
        // Addresses in the cause differ from run to run.
        let kind = |finding: &Finding| finding.cause.split("0x").next().map(str::to_owned);
        again.is_some_and(|again| kind(&again) == kind(first) || first.cause == sanitizer::TRAPS)
    }

    fn run_cold(
        &self,
        folder: &Folder,
        input: &str,
        conditions: Conditions,
        with_lines: bool,
    ) -> io::Result<Finished> {
        let launch = with_options(self.launch.clone(), with_lines);
        launch.run(folder, input.as_bytes(), self.limits, conditions)
    }

    fn finding(&self, outcome: &Outcome) -> Option<Finding> {
        outcome.fault.as_ref().filter(|fault| fault.verdict == Verdict::RuntimeError)?;
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        match self.language {
            Language::Rust => exception::rust(&stderr, &self.file_name),
            _ => sanitizer::read(&stderr, &self.file_name, &self.code),
        }
    }
}

fn with_options(launch: Launch, with_lines: bool) -> Launch {
    let with_lines = u8::from(with_lines).to_string();
    let options = format!("{}:symbolize={with_lines}", sanitizer::OPTIONS);
    launch
        .with_variable("RUST_BACKTRACE", with_lines)
        .with_variable("ASAN_OPTIONS", &options)
        .with_variable("UBSAN_OPTIONS", options)
}
