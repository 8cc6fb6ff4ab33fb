//! The build with checks at run time, as a program under test. Only its findings count: its
//! output, time and memory do not.

use super::build::Build;
use super::diagnose::finding::Finding;
use super::diagnose::{exception, sanitizer};
use super::folder::Folder;
use super::language::Language;
use super::launch::Launch;
use super::limits::Limits;
use super::source::Source;
use bouton::harness::Verdict;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Checks make a program several times slower and larger.
const ALLOWANCE: u32 = 3;
const MAX_OUTPUT: usize = 64 << 20;

pub(super) struct Checked {
    launch: Launch,
    language: Language,
    file_name: String,
    code: String,
    limits: Limits,
    /// A finding has been seen to repeat, and to point into the source.
    trusted: AtomicBool,
    /// The checks are given up for inputs of this many bytes or more.
    too_long: AtomicUsize,
    /// Why they were.
    trouble: OnceLock<&'static str>,
}

impl Checked {
    pub(super) fn new(build: Build, source: &Source, plain: Limits) -> Self {
        let limits = Limits {
            cpu: plain.cpu * ALLOWANCE,
            memory_mib: plain.memory_mib * u64::from(ALLOWANCE) + 512,
        };
        Self {
            launch: build.launch,
            language: source.language,
            code: source.code(),
            file_name: build.compiled.file_name,
            limits,
            trusted: AtomicBool::new(false),
            too_long: AtomicUsize::new(usize::MAX),
            trouble: OnceLock::new(),
        }
    }

    pub(super) fn note(&self) -> Option<String> {
        self.trouble.get().map(|trouble| {
            format!("The build with run-time checks {trouble}. That is no verdict, and it was given no larger input.")
        })
    }

    /// What the checks find on this input, with its line.
    pub(super) fn locate(&self, folder: &Folder, input: &str) -> io::Result<Option<Finding>> {
        Ok(self.run(folder, input, true)?.0.filter(|finding| finding.line.is_some()))
    }

    /// The fault, if any, on an input that the plain build seems to survive.
    pub(super) fn inspect(&self, folder: &Folder, input: &str) -> io::Result<Option<String>> {
        if input.len() >= self.too_long.load(Relaxed) {
            return Ok(None);
        }
        // Looking up lines takes longer than the run, so that is done only for the first finding.
        let trouble = match self.run(folder, input, false)? {
            (_, None) => return Ok(None),
            (Some(finding), _) if finding.cause == sanitizer::STACK_OVERFLOW => "ran out of stack",
            (Some(finding), _)
                if self.trusted.load(Relaxed) || self.repeats(folder, input, &finding)? =>
            {
                self.trusted.store(true, Relaxed);
                return Ok(Some(finding.cause));
            }
            (_, Some(Verdict::RuntimeError)) => {
                "failed, with no report that points into the source"
            }
            _ => "passed its limits",
        };
        if !self.trusted.load(Relaxed) {
            self.too_long.fetch_min(input.len(), Relaxed);
            let _ = self.trouble.set(trouble);
        }
        Ok(None)
    }

    /// Some sanitizers crash at random as they start.
    fn repeats(&self, folder: &Folder, input: &str, first: &Finding) -> io::Result<bool> {
        // Addresses in the cause differ from run to run.
        let kind = |finding: &Finding| finding.cause.split("0x").next().map(str::to_owned);
        Ok(self.locate(folder, input)?.is_some_and(|again| kind(&again) == kind(first)))
    }

    fn run(
        &self,
        folder: &Folder,
        input: &str,
        with_lines: bool,
    ) -> io::Result<(Option<Finding>, Option<Verdict>)> {
        let launch = with_options(self.launch.clone(), with_lines);
        let outcome = launch.run(folder, input, self.limits, MAX_OUTPUT)?.outcome;
        let verdict = outcome.fault.map(|fault| fault.verdict);
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let finding = match (verdict, self.language) {
            (Some(Verdict::RuntimeError), Language::Rust) => {
                exception::rust(&stderr, &self.file_name)
            }
            (Some(Verdict::RuntimeError), _) => {
                sanitizer::read(&stderr, &self.file_name, &self.code)
            }
            _ => None,
        };
        Ok((finding, verdict))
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
