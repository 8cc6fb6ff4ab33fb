//! Somebody else's program: built in a temporary folder, and run under limits. This is no sandbox.

mod build;
mod checked;
mod constants;
mod diagnose;
mod folder;
mod language;
mod launch;
mod limits;
pub(crate) mod os;
mod run;
mod settings;
mod source;
mod warm;

pub(crate) use build::{CompileError, while_building};
pub(crate) use language::Language;
pub(crate) use limits::Usage;
pub(crate) use settings::{Settings, default_jobs};

use anyhow::{Context, Result, anyhow, ensure};
use bouton::harness::{Failure, Outcome, Subject, Verdict};
use bouton::internal::{Inspector, Run, Warm, lock};
use build::Build;
use checked::Checked;
use diagnose::finding::Finding;
use diagnose::hints::{self, Symptom};
use diagnose::{exception, sanitizer, warnings};
use folder::Folder;
use launch::Launch;
use limits::Limits;
use run::Finished;
use source::Source;
use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::{Mutex, OnceLock};
use std::{fs, io};
use warm::Servers;

/// How much of the end of standard error a report keeps.
const STDERR_SHOWN: usize = 1000;
const MAX_RERUN_OUTPUT: usize = 64 << 20;
const NO_SANITIZERS: &str =
    "The compiler cannot build it with sanitizers, so undefined behaviour was not looked for.";

pub(crate) struct Program {
    /// What it does for the check, unless it is the program under test.
    role: Option<&'static str>,
    settings: Settings,
    limits: Limits,
    source: Option<Source>,
    /// The two builds come from other threads, and whoever needs one waits for it.
    plain: OnceLock<Build>,
    checked: OnceLock<Option<Result<Checked>>>,
    servers: OnceLock<Servers>,
    peak: Mutex<Usage>,
    /// It stands last, so that it is removed after the servers are gone.
    folder: Folder,
}

impl Program {
    pub(crate) fn from_command(words: Vec<OsString>, settings: Settings) -> Result<Self> {
        Self::from_launch(Launch::in_users_folder(words), settings)
    }

    /// Source is only read. It can be run within [`while_building`].
    pub(crate) fn from_file(file: &Path, settings: Settings) -> Result<Self> {
        match Language::of(file) {
            Some(language) => Self::new(Some(Source::read(file, language)?), settings),
            None => Self::from_launch(Launch::new(vec![executable(file)?]), settings),
        }
    }

    /// The same for a program that helps to judge, whose errors name its role.
    pub(crate) fn helper(role: &'static str, file: &Path, settings: Settings) -> Result<Self> {
        let program = Self::from_file(file, settings).map_err(|error| in_role(role, &error))?;
        Ok(Self { role: Some(role), ..program })
    }

    fn from_launch(launch: Launch, settings: Settings) -> Result<Self> {
        Ok(Self {
            plain: Build { launch, ..Build::default() }.into(),
            ..Self::new(None, settings)?
        })
    }

    fn new(source: Option<Source>, settings: Settings) -> Result<Self> {
        Ok(Self {
            role: None,
            settings,
            limits: settings
                .limits(source.as_ref().is_some_and(|source| source.language.is_slow())),
            source,
            plain: OnceLock::new(),
            checked: OnceLock::new(),
            servers: OnceLock::new(),
            peak: Mutex::default(),
            folder: Folder::new()?,
        })
    }

    fn build_plain(&self) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        let mut build = build::plain(source, &self.folder, self.limits, self.settings.warm)
            .map_err(|error| {
                let error = with_advice(error, source);
                if let Some(role) = self.role { in_role(role, &error) } else { error }
            })?;
        if let Some(server) = build.server.take() {
            self.servers.get_or_init(|| Servers::new(server, self.limits));
        }
        self.plain.get_or_init(|| build);
        Ok(())
    }

    fn build_checked(&self) {
        self.checked.get_or_init(|| {
            let source = self.source.as_ref().filter(|_| self.settings.sanitize)?;
            let build = build::checked(source, &self.folder, self.settings.warm)?;
            Some(build.map(|build| Checked::new(build, source, self.limits)))
        });
    }

    fn checked(&self) -> Option<&Checked> {
        self.checked.wait().as_ref()?.as_ref().ok()
    }

    pub(crate) fn language(&self) -> Option<Language> {
        self.source.as_ref().map(|source| source.language)
    }

    pub(crate) fn constants(&self) -> Vec<i128> {
        self.source.as_ref().map_or(Vec::new(), |source| constants::constants(&source.code()))
    }

    /// The most that any cold run has used.
    pub(crate) fn peak(&self) -> Usage {
        *lock(&self.peak)
    }

    /// On as much of the building as was done.
    pub(crate) fn notes(&self) -> Vec<String> {
        let Some((source, plain)) = self.source.as_ref().zip(self.plain.get()) else {
            return Vec::new();
        };
        let on_checks = self.checked.get().and_then(|checked| match checked.as_ref()? {
            Ok(checked) => checked.note(),
            Err(_) => Some(NO_SANITIZERS.to_owned()),
        });
        [source.note.map(str::to_owned), warnings::large_frame(&plain.compiled.messages), on_checks]
            .into_iter()
            .flatten()
            .collect()
    }

    pub(crate) fn note_on_warm_runs(&self) -> Option<String> {
        let name = self.role.unwrap_or("program");
        self.servers.get().filter(|servers| servers.has_gone_cold()).map(|_| format!(
            "The {name} behaved otherwise when it was loaded once for many runs, so later runs were \
             started afresh. With --cold, all are."
        ))
    }

    fn warnings_of_bugs(&self) -> Vec<Finding> {
        let compiled = &self.plain.wait().compiled;
        warnings::bugs(&compiled.messages, &compiled.file_name)
    }

    /// Each warning that points at a bug, with its line.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings_of_bugs().iter().map(|warning| self.describe(warning)).collect()
    }

    /// Where those warnings are, such as `mine.cpp:12`.
    pub(crate) fn warned_places(&self) -> Vec<String> {
        let place =
            |warning: &Finding| Some(format!("{}:{}", self.source.as_ref()?.name(), warning.line?));
        self.warnings_of_bugs().iter().filter_map(place).collect()
    }

    /// The exception, panic or undefined behaviour on the failing input, with its line.
    pub(crate) fn cause(&self, failure: &Failure) -> io::Result<Option<String>> {
        let read = match self.language() {
            Some(Language::Java) => Some(exception::java as fn(&str, &str) -> _),
            Some(Language::Python) => Some(exception::python as _),
            Some(Language::Rust) => Some(exception::rust as _),
            _ => None,
        };
        let mut finding = match self.checked() {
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
            let outcome = self.execute(&failure.input, self.limits, MAX_RERUN_OUTPUT)?.outcome;
            finding = read(
                &String::from_utf8_lossy(&outcome.stderr),
                &self.plain.wait().compiled.file_name,
            );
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
        let (files, mut launch) = (self.folder.subfolder()?, self.plain.wait().launch.clone());
        for (name, text) in ["input", "output", "answer"].into_iter().zip(texts) {
            fs::write(files.path().join(name), text)?;
            launch.words.push(files.path().join(name).into());
        }
        let finished = launch.run(&self.folder, "", self.limits, MAX_RERUN_OUTPUT)?;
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

    fn execute(&self, input: &str, limits: Limits, output_cap: usize) -> io::Result<Finished> {
        self.plain.wait().launch.run(&self.folder, input, limits, output_cap)
    }

    /// A cold run, as a report may show it.
    fn run_cold(&self, input: &str, limits: Limits, output_cap: usize) -> io::Result<Finished> {
        let mut finished = self.execute(input, limits, output_cap)?;
        let Outcome { stderr, fault, .. } = &mut finished.outcome;
        stderr.drain(..stderr.len().saturating_sub(STDERR_SHOWN));
        if fault.is_none() {
            let mut peak = lock(&self.peak);
            *peak = peak.max(finished.usage);
        }
        Ok(finished)
    }
}

impl Subject for Program {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        Ok(self.run_cold(input, self.limits, output_cap)?.outcome)
    }

    fn warm(&self) -> Option<&dyn Warm> {
        self.servers.get().filter(|servers| !servers.has_gone_cold()).map(|_| self as &dyn Warm)
    }
}

impl Warm for Program {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Run> {
        let run_cold = || self.run_cold(input, self.limits, output_cap);
        self.servers.wait().run(&self.folder, input, output_cap, run_cold)
    }

    fn go_cold(&self) {
        self.servers.wait().go_cold();
    }
}

struct Limited<'a> {
    program: &'a Program,
    limits: Limits,
}

impl Subject for Limited<'_> {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        Ok(self.program.run_cold(input, self.limits, output_cap)?.outcome)
    }
}

impl Inspector for Program {
    fn wait_for_build(&self) -> bool {
        self.checked().is_some()
    }

    fn inspect(&self, input: &str) -> io::Result<Option<String>> {
        self.checked().map_or(Ok(None), |checked| checked.inspect(&self.folder, input))
    }

    fn locate(&self, input: &str) -> io::Result<Option<String>> {
        let finding =
            self.checked().map(|checked| checked.locate(&self.folder, input)).transpose()?;
        Ok(finding.flatten().map(|finding| self.describe(&finding)))
    }
}

/// As text, a helper's compile error cannot be taken for that of the program under test.
fn in_role(role: &str, error: &anyhow::Error) -> anyhow::Error {
    anyhow!("the {role}: {error:#}")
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
