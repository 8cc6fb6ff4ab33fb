//! What is particular to a program that helps to judge: how it is run, and how its faults are told.

use crate::diagnose::hints::{self, Symptom};
use crate::diagnose::{exception, freopen};
use crate::limits::MAX_OUTPUT;
use crate::role::HelperKind;
use crate::run::Finished;
use crate::source::SourceFile;
use crate::{Language, Program, files_in};
use bouton_search::{Outcome, Verdict};
use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

const SEED: &str = "{seed}";

impl Program {
    /// Runs it with the paths of three files that hold these texts, as a checker is run. Also
    /// gives its exit code, unless it crashed: an interpreter then exits with 1 or 2 by itself.
    pub fn run_on_files(&self, texts: [&[u8]; 3]) -> io::Result<(Outcome, Option<i32>)> {
        let (files, mut launch) = (self.folder.workplace("")?, self.plain.wait().launch.clone());
        for (name, text) in ["input", "output", "answer"].into_iter().zip(texts) {
            fs::write(files.path().join(name), text)?;
            launch.words.push(files.path().join(name).into());
        }
        let mut finished = launch.run(&self.folder, "", self.limits, MAX_OUTPUT)?;
        self.folder.give_back(files);
        let has_crashed = exception::is_shown(&String::from_utf8_lossy(&finished.outcome.stderr));
        self.examine_as_helper(&mut finished)?;
        Ok((finished.outcome, finished.exit_code.filter(|_| !has_crashed)))
    }

    /// Runs it as a generator. The seed goes where its words say, or else after them.
    pub fn run_with_seed(&self, seed: u32) -> io::Result<Outcome> {
        let (mut launch, seed) = (self.plain.wait().launch.clone(), seed.to_string());
        let filled = |word: &OsString| match word.to_str() {
            Some(word) => word.replace(SEED, &seed).into(),
            None => word.clone(),
        };
        let mut words: Vec<OsString> = launch.words.iter().map(filled).collect();
        if words == launch.words {
            words.push(seed.into());
        }
        launch.words = words;
        let mut finished = launch.run(&self.folder, "", self.limits, MAX_OUTPUT)?;
        self.examine_as_helper(&mut finished)?;
        Ok(finished.outcome)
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
