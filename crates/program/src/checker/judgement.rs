//! The conventions that checkers and interactors share: which files they get, and what their exit
//! codes mean in testlib, on Kattis and on HUSTOJ.

use crate::diagnose::exception;
use crate::folder::Workplace;
use crate::launch::Launch;
use crate::limits::MAX_OUTPUT;
use crate::run::{Finished, run};
use crate::{HelperKind, Program, cache, os};
use bouton_search::{Fault, Outcome, Ruling, Verdict, escape};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fs, io};

/// Where a judge's command may place its three files, and a folder for `judgemessage.txt`.
const PLACES: [&str; 4] = ["{input}", "{output}", "{answer}", "{folder}"];
/// The most characters of a judge's message that are kept.
const MAX_MESSAGE: usize = 300;
const ON_FAIL: &str = "In testlib that means that the answer is at fault. Check the reference, or give \
                       one with --against.";
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// A mistyped placeholder would reach the judge as the name of a file.
pub(crate) fn ensure_known_places(words: &[OsString]) -> anyhow::Result<()> {
    let is_a_place = |word: &&str| {
        let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        name.is_some_and(|name| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphabetic()))
    };
    let mut places = words.iter().filter_map(|word| word.to_str()).filter(is_a_place);
    match places.find(|place| !PLACES.contains(place)) {
        Some(unknown) => anyhow::bail!("{unknown} is none of {}", PLACES.join(", ")),
        None => Ok(()),
    }
}

/// A checker or an interactor.
pub(crate) struct Judge {
    pub(crate) program: Program,
    /// It has exited with 42 or 43, so any other exit code is a failure of its own.
    follows_kattis: AtomicBool,
}

/// The files of one run of a judge, and the command that names them.
pub(crate) struct Papers {
    place: Workplace,
    /// In the order of [`PLACES`].
    paths: [PathBuf; 4],
    launch: Launch,
    has_placeholders: bool,
}

/// What a judge did in one run.
pub(crate) struct Judgement {
    /// As far as its exit code tells.
    pub(crate) ruling: Ruling,
    /// There is none if it crashed, since an interpreter then exits with 1 or 2 by itself.
    pub(crate) exit_code: Option<i32>,
    /// It exits as one for Kattis does, but got its files in testlib's order.
    pub(crate) may_mistake_its_files: bool,
    pub(crate) has_read_stdin: bool,
    /// The first word of its standard output, of its standard error, and of a file that it left.
    pub(crate) first_words: [String; 3],
    /// Its message, as one line that is safe to print.
    pub(crate) message: String,
    /// What an interactor printed if it ran alone, and what it left in the file `{output}`.
    pub(crate) printed: Vec<u8>,
    pub(crate) written: Vec<u8>,
}

impl Papers {
    pub(crate) fn command(&self) -> io::Result<Command> {
        self.launch.command(&self.place)
    }

    /// `judgemessage.txt`, unless that is missing or empty.
    fn message(&self) -> Option<Vec<u8>> {
        cache::read(&self.paths[3].join("judgemessage.txt")).filter(|it| !it.is_empty())
    }

    /// The first file that the judge made by itself.
    fn file_left(&self) -> Option<Vec<u8>> {
        let folder = self.place.path();
        let all = cache::files_within(folder).map(|file| folder.join(file));
        cache::read(&all.filter(|file| !self.paths.contains(file)).min()?)
    }
}

impl Judge {
    pub(crate) fn new(program: Program) -> Self {
        Self { program, follows_kattis: AtomicBool::new(false) }
    }

    /// Runs it by itself. `texts` are the input, the output and the answer.
    pub(crate) fn run(
        &self,
        texts: [&[u8]; 3],
        stdin: &[u8],
        time_limit: Duration,
    ) -> io::Result<Judgement> {
        let papers = self.papers(texts, stdin)?;
        self.run_command(&mut papers.command()?, papers, time_limit)
    }

    /// The same for a `command` that was made from these papers.
    pub(crate) fn run_command(
        &self,
        command: &mut Command,
        papers: Papers,
        time_limit: Duration,
    ) -> io::Result<Judgement> {
        let finished = run(command, self.program.limits.with_time(time_limit), MAX_OUTPUT)?;
        self.judgement(papers, finished)
    }

    pub(crate) fn papers(&self, texts: [&[u8]; 3], stdin: &[u8]) -> io::Result<Papers> {
        let place = self.program.folder.workplace(stdin)?;
        // Kattis ends the folder with a separator, and its judges count on that.
        let paths = ["input", "output", "answer", "feedback/"].map(|name| place.path().join(name));
        paths.iter().zip(texts).try_for_each(|(path, text)| fs::write(path, text))?;
        let placed = self.program.launch_with(&PLACES, &paths);
        let has_placeholders = placed.is_some();
        let launch = match placed {
            Some(launch) => fs::create_dir(&paths[3]).map(|()| launch)?,
            None => self.program.launch_followed_by(&paths[..3]),
        };
        Ok(Papers { place, paths, launch, has_placeholders })
    }

    /// Reads what came of a run with these papers.
    pub(crate) fn judgement(&self, mut papers: Papers, mut run: Finished) -> io::Result<Judgement> {
        papers.launch.examine(&mut papers.place, &mut run)?;
        let stderr = String::from_utf8_lossy(&run.outcome.stderr);
        let has_crashed = run.outcome.fault.is_some() && exception::is_shown(&stderr);
        let exit_code = run.exit_code.filter(|_| !has_crashed);
        // In a judge for Kattis, `assert(0)` is how C++ says that the judge's own answer is wrong.
        let folder_is_given = papers.launch.words.iter().any(|word| *word == papers.paths[3]);
        let blames_the_judge = folder_is_given && !stderr.contains("AssertionError");
        let fails_an_assertion =
            exit_code != Some(0) && !blames_the_judge && exception::is_a_failed_assertion(&stderr);
        self.program.examine_as_helper(&mut run)?;

        let Outcome { mut stdout, stderr, fault, .. } = run.outcome;
        let (mut printed, mut written) = (Vec::new(), Vec::new());
        if self.is_an_interactor() {
            // Its output is its side of the dialogue, and no remark.
            printed = std::mem::take(&mut stdout);
            written = os::as_printed(cache::read(&papers.paths[1]).unwrap_or_default());
        }
        let first_words = [&stdout, &stderr, &papers.file_left().unwrap_or_default()].map(|text| {
            String::from_utf8_lossy(text).split_whitespace().next().unwrap_or_default().to_owned()
        });
        let said = papers.message().unwrap_or_else(|| [stderr, stdout].concat());
        let message = self.one_line(&String::from_utf8_lossy(&said), exit_code.is_none());
        let is_kattis = matches!(exit_code, Some(KATTIS_ACCEPTS | KATTIS_REJECTS));
        let may_mistake_its_files = is_kattis && !papers.has_placeholders;
        self.program.folder.give_back(papers.place);
        let ruling = self.ruling(exit_code, fault, fails_an_assertion, &message);
        self.follows_kattis.fetch_or(is_kattis, Relaxed);
        let has_read_stdin = !run.left_input_unread;
        Ok(Judgement {
            ruling,
            exit_code,
            may_mistake_its_files,
            has_read_stdin,
            first_words,
            message,
            printed,
            written,
        })
    }

    fn is_an_interactor(&self) -> bool {
        self.program.role == Some(HelperKind::Interactor)
    }

    fn ruling(
        &self,
        exit_code: Option<i32>,
        fault: Option<Fault>,
        fails_an_assertion: bool,
        message: &str,
    ) -> Ruling {
        let name = self.program.name();
        // With these, testlib gives a score in place of a verdict.
        let is_a_score = message.starts_with("partially correct")
            || message.starts_with("points") && exit_code == Some(7);
        let rejection = || match message {
            "" => Ruling::Wrong(format!("The {name} refuses it, with no message.")),
            _ => Ruling::Wrong(format!("The {name} says: {message}")),
        };
        let cause = fault.as_ref().map_or("It ended with exit code 0.", |fault| &fault.cause);
        let in_full = format!("{cause} {message}").trim_end().to_owned();
        match (exit_code, fault) {
            (_, Some(Fault { verdict: Verdict::TimeLimit, cause })) => Ruling::TooSlow(cause),
            (Some(KATTIS_ACCEPTS), _) => Ruling::Right,
            (Some(KATTIS_REJECTS), _) => rejection(),
            _ if fails_an_assertion => {
                Ruling::FailsAnAssertion(format!("The {name} fails an assertion. {in_full}"))
            }
            _ if self.follows_kattis.load(Relaxed) => Ruling::Trouble(in_full),
            (Some(_), _) if is_a_score => rejection(),
            (_, None) => Ruling::Right,
            (Some(1 | 2), _) => rejection(),
            (Some(7 | 8), _) if self.is_an_interactor() => rejection(),
            (Some(3), _) if message.starts_with("FAIL") => {
                Ruling::Trouble(format!("{in_full}\n{ON_FAIL}"))
            }
            _ => Ruling::Trouble(in_full),
        }
    }

    /// The start of a long message, or the end if it is the trace of a crash. An interactor often
    /// keeps a log, of which the last line is its reason.
    fn one_line(&self, said: &str, is_a_trace: bool) -> String {
        let last_line = said.trim_end().lines().next_back().filter(|_| self.is_an_interactor());
        let text = Vec::from_iter(last_line.unwrap_or(said).split_whitespace()).join(" ");
        let skipped = if is_a_trace { text.chars().count().saturating_sub(MAX_MESSAGE) } else { 0 };
        escape(text.chars().skip(skipped).take(MAX_MESSAGE).collect::<String>().as_bytes())
    }
}
