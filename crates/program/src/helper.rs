//! What is particular to a program that helps to judge: how it is run, and how its faults are told.

use crate::diagnose::hints::{self, Symptom};
use crate::diagnose::{exception, freopen};
use crate::launch::Launch;
use crate::limits::MAX_OUTPUT;
use crate::role::HelperKind;
use crate::run::Finished;
use crate::source::SourceFile;
use crate::{Language, Program, cache, files_in, os};
use bouton_search::{Fault, Outcome, Verdict};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

const SEED: &str = "{seed}";
/// Where a checker's command may place its three files, and a folder for `judgemessage.txt`.
const CHECKERS_PLACES: [&str; 4] = ["{input}", "{output}", "{answer}", "{folder}"];

/// What a checker did.
pub(crate) struct CheckerRun {
    pub(crate) fault: Option<Fault>,
    /// There is none if it crashed, since an interpreter then exits with 1 or 2 by itself.
    pub(crate) exit_code: Option<i32>,
    pub(crate) fails_an_assertion: bool,
    /// It read standard input, although its command places no file, so it got the output twice.
    pub(crate) reads_stdin_unasked: bool,
    /// Its `judgemessage.txt`, or else all that it printed.
    pub(crate) said: Vec<u8>,
    /// The first word of its standard output, of its standard error, and of a file that it left.
    pub(crate) first_words: [String; 3],
}

/// A mistyped placeholder would reach the checker as the name of a file.
pub(crate) fn ensure_known_places(words: &[OsString]) -> anyhow::Result<()> {
    let is_a_place = |word: &&str| {
        let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        name.is_some_and(|name| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphabetic()))
    };
    let mut places = words.iter().filter_map(|word| word.to_str()).filter(is_a_place);
    match places.find(|place| !CHECKERS_PLACES.contains(place)) {
        Some(unknown) => anyhow::bail!("{unknown} is none of {}", CHECKERS_PLACES.join(", ")),
        None => Ok(()),
    }
}

impl Program {
    /// `texts` are the input, the output and the answer.
    pub(crate) fn run_as_checker(
        &self,
        texts: [&[u8]; 3],
        stdin: &[u8],
        time_limit: Duration,
    ) -> io::Result<CheckerRun> {
        let mut place = self.folder.workplace(stdin)?;
        // Kattis ends the folder with a separator, and its checkers count on that.
        let paths = ["input", "output", "answer", "feedback/"].map(|name| place.path().join(name));
        let (folder, limits) = (&paths[3], self.limits.with_time(time_limit));
        paths.iter().zip(texts).try_for_each(|(path, text)| fs::write(path, text))?;
        let placed = self.launch_with(&CHECKERS_PLACES, &paths);
        let is_placed = placed.is_some();
        let launch = match placed {
            Some(launch) => fs::create_dir(folder).map(|()| launch)?,
            None => self.launch_followed_by(&paths[..3]),
        };
        let folder_is_given = launch.words.iter().any(|word| word == folder);
        let mut finished = launch.run_in(&mut place, limits, MAX_OUTPUT)?;
        let judge_message =
            cache::read(&folder.join("judgemessage.txt")).filter(|it| !it.is_empty());
        let left = cache::files_within(place.path()).map(|file| place.path().join(file));
        let written =
            left.filter(|file| !paths.contains(file)).min().and_then(|it| cache::read(&it));
        if !os::has_strays() {
            self.folder.give_back(place);
        }
        let stderr = String::from_utf8_lossy(&finished.outcome.stderr);
        let has_crashed = finished.outcome.fault.is_some() && exception::is_shown(&stderr);
        let exit_code = finished.exit_code.filter(|_| !has_crashed);
        // In a checker for Kattis, `assert(0)` is how C++ says that the judge's own answer is wrong.
        let blames_the_judge = folder_is_given && !stderr.contains("AssertionError");
        let fails_an_assertion =
            exit_code != Some(0) && !blames_the_judge && exception::is_a_failed_assertion(&stderr);
        let reads_stdin_unasked = !is_placed && !stdin.is_empty() && !finished.left_input_unread;
        self.examine_as_helper(&mut finished)?;
        let Outcome { stdout, stderr, fault, .. } = finished.outcome;
        let first_words = [&stdout, &stderr, &written.unwrap_or_default()].map(|text| {
            String::from_utf8_lossy(text).split_whitespace().next().unwrap_or_default().to_owned()
        });
        let said = judge_message.unwrap_or_else(|| [stderr, stdout].concat());
        Ok(CheckerRun {
            fault,
            exit_code,
            fails_an_assertion,
            reads_stdin_unasked,
            said,
            first_words,
        })
    }

    /// Runs it as a generator. The seed goes where its words say, or else after them.
    pub fn run_with_seed(&self, seed: u32) -> io::Result<Outcome> {
        let seed = [seed.to_string()];
        let launch =
            self.launch_with(&[SEED], &seed).unwrap_or_else(|| self.launch_followed_by(&seed));
        let mut finished = launch.run(&self.folder, b"", self.limits, MAX_OUTPUT)?;
        self.examine_as_helper(&mut finished)?;
        Ok(finished.outcome)
    }

    /// Its command with each of `places` replaced by its value, unless it has none of them.
    fn launch_with(&self, places: &[&str], values: &[impl AsRef<OsStr>]) -> Option<Launch> {
        let launch = &self.plain.wait().launch;
        let filled = |word: &OsString| {
            let Some(word) = word.to_str() else { return word.clone() };
            let mut filled = OsString::new();
            for piece in word.split_inclusive('}') {
                let mut pairs = places.iter().zip(values);
                match pairs.find_map(|(place, value)| Some((piece.strip_suffix(place)?, value))) {
                    Some((before, value)) => filled.extend([before.as_ref(), value.as_ref()]),
                    None => filled.push(piece),
                }
            }
            filled
        };
        let words: Vec<OsString> = launch.words.iter().map(filled).collect();
        (words != launch.words).then(|| Launch { words, ..launch.clone() })
    }

    fn launch_followed_by(&self, arguments: &[impl AsRef<OsStr>]) -> Launch {
        let mut launch = self.plain.wait().launch.clone();
        launch.words.extend(arguments.iter().map(OsString::from));
        launch
    }

    pub fn runs_in_users_folder(&self) -> bool {
        self.plain.wait().launch.in_users_folder
    }

    /// Without its source, the script that a command names may show a `freopen`, and so may the
    /// functions that an executable imports.
    pub(crate) fn freopen_in(&self, run: &Finished) -> Option<String> {
        let finding = freopen::find(run, || {
            if self.source.is_some() {
                return self.code();
            }
            let launch = &self.plain.wait().launch;
            let code_of = |file: PathBuf| match Language::of(&file) {
                Some(language) => Some(SourceFile::read(&file, language).ok()?.code()),
                None if launch.in_users_folder => None,
                None => Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned()),
            };
            files_in(&launch.words).into_iter().find_map(code_of).unwrap_or_default()
        });
        finding.map(|finding| self.describe(&finding))
    }

    /// No report is made on a helper, so the cause of its fault takes in the exception and the line.
    ///
    /// # Errors
    /// Its output is needed, and it uses files in place of its standard input or output.
    pub(crate) fn examine_as_helper(&self, finished: &mut Finished) -> io::Result<()> {
        let Some(role) = self.role else { return Ok(()) };
        if matches!(role, HelperKind::Reference | HelperKind::Generator)
            && let Some(advice) = self.freopen_in(finished)
        {
            return Err(io::Error::other(format!("the {}: {advice}", role.name())));
        }
        let Outcome { stderr, fault, .. } = &mut finished.outcome;
        if let Some(fault) = fault.as_mut().filter(|fault| fault.verdict == Verdict::RuntimeError)
            && let Some(exception) = self.exception(stderr)
        {
            let advice = hints::advice(&[Symptom::AnyFailure], &exception.cause, &self.code());
            let findings = [exception].into_iter().chain(advice);
            fault.cause = Vec::from_iter(findings.map(|it| self.describe(&it))).join("\n");
            stderr.clear();
        }
        Ok(())
    }
}
