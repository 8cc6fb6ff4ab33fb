//! Somebody else's program: built in a temporary folder, and run under limits. This is no sandbox.

mod build;
mod checked;
mod constants;
mod diagnose;
mod folder;
mod language;
mod limits;
pub(crate) mod os;
mod run;
mod source;

pub(crate) use build::CompileError;
pub(crate) use language::Language;
pub(crate) use limits::Usage;

use anyhow::{Context, Result, ensure};
use bouton::harness::{Failure, Outcome, Subject, Verdict};
use bouton::internal::Inspector;
use checked::Checked;
use diagnose::finding::Finding;
use diagnose::hints::{self, Symptom};
use diagnose::{exception, sanitizer, warnings};
use folder::Folder;
use limits::Limits;
use source::Source;
use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

const DEFAULT_MEMORY_MIB: u32 = 1024;
/// How many times longer the default time limit is for Java and Python.
const SLOW_LANGUAGE: u32 = 3;
/// How much of the end of standard error a report keeps.
const STDERR_SHOWN: usize = 1000;
const MAX_RERUN_OUTPUT: usize = 64 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) time_limit: Option<Duration>,
    /// For a compiled language, if the user gave no limit.
    pub(crate) default_time_limit: Duration,
    pub(crate) memory_mib: Option<u32>,
    pub(crate) sanitize: bool,
}

impl Settings {
    fn limits(self, is_slow: bool) -> Limits {
        let default = self.default_time_limit * if is_slow { SLOW_LANGUAGE } else { 1 };
        let memory_mib = self.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB).into();
        Limits { cpu: self.time_limit.unwrap_or(default), memory_mib }
    }
}

pub(crate) struct Program {
    /// The executable, then its arguments.
    words: Vec<OsString>,
    limits: Limits,
    folder: Folder,
    /// A command may name files relative to the user's folder, so it is not moved to ours.
    runs_in_folder: bool,
    source: Option<Source>,
    /// What the running program calls its source file.
    file_name: String,
    checked: Option<Checked>,
    warnings: Vec<Finding>,
    notes: Vec<String>,
    peak: Mutex<Usage>,
}

impl Program {
    pub(crate) fn from_command(words: Vec<OsString>, settings: Settings) -> Result<Self> {
        Ok(Self {
            words,
            limits: settings.limits(false),
            folder: Folder::new()?,
            runs_in_folder: false,
            source: None,
            file_name: String::new(),
            checked: None,
            warnings: Vec::new(),
            notes: Vec::new(),
            peak: Mutex::default(),
        })
    }

    pub(crate) fn from_file(file: &Path, settings: Settings) -> Result<Self> {
        let Some(language) = Language::of(file) else {
            let program = Self::from_command(vec![executable(file)?], settings)?;
            return Ok(Self { runs_in_folder: true, ..program });
        };
        let source = Source::read(file, language)?;
        let (program, limits) =
            (Self::from_command(Vec::new(), settings)?, settings.limits(language.is_slow()));
        let build = build::build(&source, &program.folder, limits, settings.sanitize)
            .map_err(|error| with_advice(error, &source))?;

        let mut notes: Vec<String> = source.note.map(str::to_owned).into_iter().collect();
        notes.extend(warnings::large_frame(&build.messages));
        if let Some(Err(_)) = build.checked {
            notes.push("The compiler cannot build it with sanitizers, so undefined behaviour was not looked for.".to_owned());
        }
        let checked = |words| Checked::new(words, &source, build.file_name.clone(), limits);
        Ok(Self {
            words: build.plain,
            limits,
            runs_in_folder: true,
            checked: build.checked.and_then(Result::ok).map(checked),
            warnings: warnings::bugs(&build.messages, &build.file_name),
            file_name: build.file_name,
            source: Some(source),
            notes,
            ..program
        })
    }

    pub(crate) fn language(&self) -> Option<Language> {
        self.source.as_ref().map(|source| source.language)
    }

    pub(crate) fn constants(&self) -> Vec<i128> {
        self.source.as_ref().map_or(Vec::new(), |source| constants::constants(&source.code()))
    }

    pub(crate) fn inspector(&self) -> Option<&dyn Inspector> {
        self.checked.as_ref().map(|_| self as &dyn Inspector)
    }

    /// The most that any run has used.
    pub(crate) fn peak(&self) -> Usage {
        *self.peak.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let trouble = self.checked.as_ref().and_then(|checked| checked.trouble.get());
        let trouble = trouble.map(|trouble| {
            format!("The build with run-time checks {trouble}. That is no verdict, and it was given no larger input.")
        });
        self.notes.iter().cloned().chain(trouble).collect()
    }

    /// Each warning that points at a bug, with its line.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|warning| self.describe(warning)).collect()
    }

    /// Where those warnings are, such as `mine.cpp:12`.
    pub(crate) fn warned_places(&self) -> Vec<String> {
        let place =
            |warning: &Finding| Some(format!("{}:{}", self.source.as_ref()?.name(), warning.line?));
        self.warnings.iter().filter_map(place).collect()
    }

    /// The exception, panic or undefined behaviour on the failing input, with its line.
    pub(crate) fn cause(&self, failure: &Failure) -> io::Result<Option<String>> {
        let read = match self.language() {
            Some(Language::Java) => Some(exception::java as fn(&str, &str) -> _),
            Some(Language::Python) => Some(exception::python as _),
            Some(Language::Rust) => Some(exception::rust as _),
            _ => None,
        };
        let mut finding = match &self.checked {
            Some(checked) => checked.locate(&self.folder, &failure.input)?,
            None => None,
        };
        finding.take_if(|finding| {
            finding.cause == sanitizer::STACK_OVERFLOW && failure.verdict != Verdict::RuntimeError
        });
        // An exception on another thread leaves the exit code at 0, and so gives a wrong answer.
        let threw = matches!(failure.verdict, Verdict::RuntimeError | Verdict::WrongAnswer)
            && !failure.stderr.is_empty();
        if let (None, Some(read), true) = (&finding, read, threw) {
            let outcome = self.execute(&[], &failure.input, self.limits, MAX_RERUN_OUTPUT)?.outcome;
            finding = read(&String::from_utf8_lossy(&outcome.stderr), &self.file_name);
        }
        Ok(finding.map(|finding| self.describe(&finding)))
    }

    pub(crate) fn advice(&self, failure: &Failure) -> Vec<String> {
        let code = self.source.as_ref().map(Source::code).unwrap_or_default();
        let advice = hints::advice(&hints::symptoms(failure), &failure.explanation, &code);
        advice.iter().map(|finding| self.describe(finding)).collect()
    }

    /// Runs it with the paths of three files that hold these texts, as a checker is run. Also
    /// gives its exit code.
    pub(crate) fn run_on_files(&self, texts: [&[u8]; 3]) -> io::Result<(Outcome, Option<i32>)> {
        let files = tempfile::tempdir_in(self.folder.path())?;
        let paths =
            ["input", "output", "answer"].map(|name| files.path().join(name).into_os_string());
        for (path, text) in paths.iter().zip(texts) {
            fs::write(path, text)?;
        }
        let finished = self.execute(&paths, "", self.limits, MAX_RERUN_OUTPUT)?;
        Ok((finished.outcome, finished.exit_code))
    }

    pub(crate) fn with_more_time(&self, factor: u32) -> impl Subject {
        Limited { program: self, limits: Limits { cpu: self.limits.cpu * factor, ..self.limits } }
    }

    fn describe(&self, finding: &Finding) -> String {
        match &self.source {
            Some(source) => finding.describe(source),
            None => format!("{}.", finding.cause),
        }
    }

    fn execute(
        &self,
        arguments: &[OsString],
        input: &str,
        limits: Limits,
        output_cap: usize,
    ) -> io::Result<run::Finished> {
        let mut command = self.folder.command(&self.words, input)?;
        command.args(arguments);
        if self.runs_in_folder {
            command.current_dir(self.folder.path());
        }
        run::run(&mut command, limits, output_cap)
    }
}

impl Subject for Program {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        Limited { program: self, limits: self.limits }.run(input, output_cap)
    }
}

struct Limited<'a> {
    program: &'a Program,
    limits: Limits,
}

impl Subject for Limited<'_> {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        let run::Finished { mut outcome, usage, .. } =
            self.program.execute(&[], input, self.limits, output_cap)?;
        outcome.stderr.drain(..outcome.stderr.len().saturating_sub(STDERR_SHOWN));
        if outcome.fault.is_none() {
            let mut peak = self.program.peak.lock().unwrap_or_else(PoisonError::into_inner);
            *peak = peak.max(usage);
        }
        Ok(outcome)
    }
}

impl Inspector for Program {
    fn inspect(&self, input: &str) -> io::Result<Option<String>> {
        self.checked.as_ref().map_or(Ok(None), |checked| checked.inspect(&self.folder, input))
    }

    fn locate(&self, input: &str) -> io::Result<Option<String>> {
        let finding =
            self.checked.as_ref().map(|checked| checked.locate(&self.folder, input)).transpose()?;
        Ok(finding.flatten().map(|finding| self.describe(&finding)))
    }
}

fn executable(file: &Path) -> Result<OsString> {
    let metadata = fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(
        metadata.is_file() && os::may_execute(file),
        "{} is neither an executable nor a .c, .cpp, .rs, .py or .java file; to run anything \
         else, put its command after --",
        file.display()
    );
    Ok(path::absolute(file)?.into())
}

fn with_advice(mut error: anyhow::Error, source: &Source) -> anyhow::Error {
    if let Some(CompileError { messages, .. }) = error.downcast_mut() {
        for finding in hints::advice(&[Symptom::DoesNotCompile], messages, &source.code()) {
            *messages += &format!("\n{}", finding.describe(source));
        }
    }
    error
}
