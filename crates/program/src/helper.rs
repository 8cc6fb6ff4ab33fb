//! What is particular to a program that helps to judge: how it is run, and how its faults are told.

use crate::diagnose::freopen::{self, FileUse};
use crate::diagnose::hints::{self, Symptom, USES_FILES};
use crate::launch::Launch;
use crate::role::HelperKind;
use crate::run::Finished;
use crate::source::SourceFile;
use crate::{Language, Program, files_in};
use bouton_search::{Conditions, Outcome, Verdict};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

const SEED: &str = "{seed}";

impl Program {
    /// Runs it as a generator. The seed goes where its words say, or else after them.
    pub fn run_with_seed(&self, seed: u32) -> io::Result<Outcome> {
        let seed = [seed.to_string()];
        let launch =
            self.launch_with(&[SEED], &seed).unwrap_or_else(|| self.launch_followed_by(&seed));
        let mut finished = launch.run(&self.folder, b"", self.limits, Conditions::COLD)?;
        self.examine_as_helper(&mut finished)?;
        Ok(finished.outcome)
    }

    /// Whether its seed is added after a flag, which may take it for its value.
    pub fn has_seed_after_a_flag(&self) -> bool {
        let words = if self.source.is_some() {
            &self.arguments[..]
        } else {
            &self.plain.wait().launch.words[1..]
        };
        let has_a_flag = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"));
        has_a_flag && self.launch_with(&[SEED], &["0"]).is_none()
    }

    /// Its command with each of `places` replaced by its value, unless it has none of them.
    pub(crate) fn launch_with(
        &self,
        places: &[&str],
        values: &[impl AsRef<OsStr>],
    ) -> Option<Launch> {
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

    pub(crate) fn launch_followed_by(&self, arguments: &[impl AsRef<OsStr>]) -> Launch {
        let mut launch = self.plain.wait().launch.clone();
        launch.words.extend(arguments.iter().map(OsString::from));
        launch
    }

    pub fn runs_in_users_folder(&self) -> bool {
        self.plain.wait().launch.in_users_folder
    }

    /// Without its source, the script that a command names may show a `freopen`, and so may the
    /// functions that an executable imports.
    pub(crate) fn file_use_in(&self, run: &Finished) -> Option<FileUse> {
        freopen::find(run, self.settings.channel.files(), || {
            if self.source.is_some() {
                return self.code();
            }
            let launch = &self.plain.wait().launch;
            let code_of = |file: PathBuf| match Language::of(&file) {
                Some(language) => Some(SourceFile::read(&file, language).ok()?.code()),
                // An interpreter or a tool on the `PATH` imports such functions for its own ends.
                None if launch.words.len() > 1
                    || Path::new(&launch.words[0]).parent() == Some("".as_ref()) =>
                {
                    None
                }
                None => Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned()),
            };
            files_in(&launch.words).into_iter().find_map(code_of).unwrap_or_default()
        })
    }

    /// No report is made on a helper, so the cause of its fault takes in the exception and the line.
    ///
    /// # Errors
    /// Its output is needed, and it uses files in place of its standard input or output.
    pub(crate) fn examine_as_helper(&self, finished: &mut Finished) -> io::Result<()> {
        let Some(role) = self.role else { return Ok(()) };
        // A helper may be stopped before it has got as far as reading.
        if matches!(role, HelperKind::Reference | HelperKind::Generator)
            && finished.outcome.verdict() != Some(Verdict::TimeLimit)
            && let Some(file_use) = self.file_use_in(finished)
        {
            let advice = self.describe(&file_use.finding(role == HelperKind::Reference));
            return Err(io::Error::other(format!("the {}: {advice}", role.name())));
        }
        let Outcome { stderr, fault, .. } = &mut finished.outcome;
        if let Some(fault) = fault.as_mut().filter(|fault| fault.verdict == Verdict::RuntimeError)
            && let Some(exception) = self.exception(stderr)
        {
            let mut advice = hints::advice(&[Symptom::AnyFailure], &exception.cause, &self.code());
            advice.retain(|it| it.cause != USES_FILES || self.settings.channel.files().is_none());
            let findings = [exception].into_iter().chain(advice);
            fault.cause = Vec::from_iter(findings.map(|it| self.describe(&it))).join("\n");
            stderr.clear();
        }
        Ok(())
    }
}
