//! The command line of `bouton check`.

use crate::helpers::Typed;
use crate::problem::{LimitFlags, Target, TargetParser};
use crate::problem_args::{MORE_ON_THE_PROBLEM, ProblemArgs};
use bouton_program::os::{self, HAS_WARM_RUNS};
use bouton_program::{
    Language, Settings, as_file, default_jobs, files_in, files_of, is_same_program,
};
use clap::value_parser;
use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  bouton check hdu2176 mine.cpp                             # a built-in problem
  bouton check mine.cpp --against brute.cpp --gen gen.py    # with your generator
  bouton check format.txt mine.cpp --against brute.cpp      # with a format, which also shrinks
  bouton check mine.cpp --input test                        # on the judge's samples
  bouton check swust99 -- ruby mine.rb                      # any command
  bouton check                                              # our own solutions

A PROGRAM is a .c, .cpp, .rs, .py, .java, .js or .go file, an executable, or a command in quotes.
Exit codes: 0 no disagreement, 1 the program failed, 2 could not judge.";

const SEARCH: &str = "The search";
const RUNS: &str = "Building and running";
const BUILT_IN: &str = "For a built-in problem";
const REPORT: &str = "The report";

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or a format file. With --gen or --input, it can be left out
    #[arg(value_parser = TargetParser::default())]
    pub(super) problem: Option<Target>,
    /// Your program [default: our own solution]
    #[arg(value_name = "PROGRAM")]
    pub(super) file: Option<PathBuf>,
    /// A command to run instead, with no shell
    #[arg(last = true, conflicts_with = "file")]
    pub(super) command: Vec<OsString>,

    #[command(flatten)]
    pub(super) problem_args: ProblemArgs,
    /// Prints an input. It gets a new seed as its argument, or where {seed} stands in its command
    #[arg(long = "gen", value_name = "PROGRAM", conflicts_with = "input", display_order = 1)]
    pub(super) generator: Option<PathBuf>,
    /// Judge this file, - (standard input), a folder of tests with their answers, or a .prob file of cph; can be repeated
    #[arg(long, value_name = "PATH", display_order = 2)]
    pub(super) input: Vec<PathBuf>,
    /// For an interactive problem: talks to your program and judges it. It alone gets the input, and takes its files as a checker does
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "ignore_case", "files"], help_heading = MORE_ON_THE_PROBLEM)]
    pub(super) interactor: Option<PathBuf>,
    /// CPU time for one run [default: 2, or 6 for a .java, .py or .js file]
    #[arg(long, value_name = "SECS", value_parser = seconds, display_order = 4)]
    pub(super) time_limit: Option<Duration>,

    /// Fixes the random cases, and leaves out the input that failed last time [default: 0]
    #[arg(long, value_name = "N", help_heading = SEARCH)]
    pub(super) seed: Option<u64>,
    /// Search this long [default: 25, or a fixed number of runs for a built-in problem]
    #[arg(long, value_name = "SECS", value_parser = seconds, conflicts_with = "input", help_heading = SEARCH)]
    pub(super) duration: Option<Duration>,
    /// Shrink a failure on the cases of --input
    #[arg(long, requires = "input", help_heading = SEARCH)]
    pub(super) shrink: bool,

    /// Resident memory for one run [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=1 << 20), help_heading = RUNS)]
    pub(super) memory_limit: Option<u32>,
    /// How many runs, and how many compilers, at once [default: the processors, up to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256), help_heading = RUNS)]
    jobs: Option<u16>,
    /// Do not also build with sanitizers, or with Rust's overflow checks
    #[arg(long, help_heading = RUNS)]
    pub(super) no_sanitize: bool,
    /// Start every run afresh, instead of loading source once for many runs
    #[arg(long, help_heading = RUNS)]
    cold: bool,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE", help_heading = REPORT)]
    pub(super) save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, help_heading = REPORT)]
    pub(super) json: bool,

    /// Replaces the statement's least number of piles
    #[arg(long, value_name = "N", requires = "problem", value_parser = value_parser!(u32).range(1..=10_000_000), help_heading = BUILT_IN)]
    pub(super) min_count: Option<u32>,
    /// Replaces the statement's greatest number of piles
    #[arg(long, value_name = "N", requires = "problem", value_parser = value_parser!(u32).range(1..=10_000_000), help_heading = BUILT_IN)]
    pub(super) max_count: Option<u32>,
    /// Replaces the statement's greatest value
    #[arg(long, value_name = "N", requires = "problem", help_heading = BUILT_IN)]
    pub(super) max_value: Option<u64>,
}

/// Anything else is better told as a misspelt problem, or a format that lacks its program.
fn may_be_a_program(word: &Path) -> bool {
    match word.exists() {
        true => Language::of(word).is_some() || os::may_execute(word) || !Target::is_format(word),
        false => {
            let is_a_command_or_a_path = |it| it == ' ' || is_separator(it);
            Language::of(word).is_some()
                || word.to_string_lossy().contains(is_a_command_or_a_path)
                || as_file(word).is_some()
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000000")
}

impl Args {
    /// Where the inputs need no format and no other program follows, the first word is the program.
    pub(super) fn settled(mut self) -> Self {
        if self.generator.is_none() && self.input.is_empty() {
            return self;
        }
        match (&self.problem, &self.file, self.command.first()) {
            (Some(Target::File(first)), None, None) if may_be_a_program(first) => {
                self.file = Some(first.clone());
                self.problem = Some(Target::FreeText(first.clone()));
            }
            (None, _, Some(name)) => self.problem = Some(Target::FreeText(name.into())),
            _ => {}
        }
        self
    }

    pub(super) fn has_program(&self) -> bool {
        self.file.is_some() || !self.command.is_empty()
    }

    /// The files that the program is, or that its command names.
    pub(super) fn program_files(&self) -> Vec<PathBuf> {
        self.file.as_deref().map_or_else(|| files_in(&self.command), files_of)
    }

    /// Whether a flag or a command is given that means nothing without a problem.
    pub(super) fn needs_problem(&self) -> bool {
        self.has_program()
            || self.generator.is_some()
            || self.interactor.is_some()
            || !self.input.is_empty()
            || self.problem_args != ProblemArgs::default()
    }

    pub(super) fn limits(&self) -> LimitFlags {
        LimitFlags {
            min_count: self.min_count,
            max_count: self.max_count,
            max_value: self.max_value,
        }
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(default_jobs, usize::from)
    }

    /// A program that is its own reference would agree with itself, whatever it did. An interactive
    /// one prints no answer file.
    pub(super) fn is_own_reference(&self) -> bool {
        let ProblemArgs { against, checker, .. } = &self.problem_args;
        let is_same = |against| is_same_program(self.file.as_deref(), &self.command, against);
        let would_mislead = checker.is_none() || self.interactor.is_some();
        would_mislead && against.as_deref().is_some_and(is_same)
    }

    /// Whether a checker or an interactor gives the verdict, in place of a comparison.
    pub(super) fn has_a_judge(&self) -> bool {
        self.problem_args.checker.is_some() || self.interactor.is_some()
    }

    pub(super) fn helpers(&self) -> Typed<'_> {
        let (generator, interactor) = (self.generator.as_deref(), self.interactor.as_deref());
        Typed { reference: self.reference(), generator, interactor }
    }

    fn reference(&self) -> Option<&Path> {
        self.problem_args.against.as_deref().filter(|_| !self.is_own_reference())
    }

    /// `has_answer_files` says whether any file of `--input` has its answer beside it.
    pub(super) fn settings(&self, has_answer_files: bool) -> Settings {
        Settings {
            channel: self.problem_args.channel(),
            time_limit: self.time_limit,
            memory_mib: self.memory_limit,
            sanitize: !self.no_sanitize,
            // Given inputs are judged as a judge would, so only shrinking one gains from warm runs.
            warm: HAS_WARM_RUNS
                && !self.cold
                && self.interactor.is_none()
                && (self.input.is_empty() || self.shrink),
            thread_exception_fails: self.problem.as_ref().is_some_and(|it| it.built_in().is_none())
                && !has_answer_files
                && self.reference().is_none()
                && !self.has_a_judge(),
            ..Settings::default()
        }
    }
}
