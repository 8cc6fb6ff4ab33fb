//! A program as the user named it: its source, its builds and its limits.

use crate::build::{self, Build, CompileError};
use crate::checked::Checked;
use crate::checker::judgement::ensure_known_places;
use crate::command::words_of;
use crate::diagnose::freopen::FileUse;
use crate::diagnose::hints::{self, Symptom};
use crate::folder::Folder;
use crate::language::Language;
use crate::launch::Launch;
use crate::limits::Limits;
use crate::role::HelperKind;
use crate::settings::Settings;
use crate::source::SourceFile;
use crate::warm::Servers;
use crate::{constants, files, interrupt, os};
use anyhow::{Context, Result, anyhow, bail, ensure};
use bouton_search::Usage;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

pub struct Program {
    /// What it does for the check, unless it is the program under test.
    pub(crate) role: Option<HelperKind>,
    pub(crate) settings: Settings,
    pub(crate) limits: Limits,
    pub(crate) source: Option<SourceFile>,
    /// What follows the source in a command such as `gen.cpp 10`.
    pub(crate) arguments: Vec<OsString>,
    /// The two builds come from other threads, and whoever needs one waits for it.
    pub(crate) plain: OnceLock<Build>,
    pub(crate) checked: OnceLock<Option<Result<Checked>>>,
    pub(crate) servers: OnceLock<Servers>,
    pub(crate) peak: Mutex<Usage>,
    /// What the first run of the program under test showed, if it used a file that it was not given.
    pub(crate) file_use: OnceLock<Option<FileUse>>,
    /// A cold run has made no output file, although the problem names one.
    pub(crate) lacks_output_file: AtomicBool,
    /// It stands last, so that it is removed after the servers are gone.
    pub(crate) folder: Folder,
}

impl Program {
    pub fn from_command(words: Vec<OsString>, settings: Settings) -> Result<Self> {
        Ok(Self::new(None, None, settings)?.started_by(Launch::in_users_folder(words)))
    }

    /// A file, or else a command. Source is only read, and can be run within [`while_building`](crate::while_building).
    pub fn typed(role: Option<HelperKind>, typed: &Path, settings: Settings) -> Result<Self> {
        Self::read(role, typed, settings).map_err(|error| in_role(role, error))
    }

    fn read(role: Option<HelperKind>, typed: &Path, settings: Settings) -> Result<Self> {
        let mut words = words_of(typed)?;
        if matches!(role, Some(HelperKind::Checker | HelperKind::Interactor)) {
            ensure_known_places(&words)?;
        }
        let (first, arguments) = (PathBuf::from(&words[0]), words[1..].to_vec());
        if let Some(language) = Language::of(&first) {
            let settings = Settings { warm: settings.warm && arguments.is_empty(), ..settings };
            let source = SourceFile::read(&first, language)?;
            return Ok(Self { arguments, ..Self::new(role, Some(source), settings)? });
        } else if arguments.is_empty() && (first.exists() || role.is_none()) {
            let (file, program) = (executable(&first)?, Self::new(role, None, settings)?);
            let file = os::with_roomy_stack(&file, program.folder.path())?;
            return Ok(program.started_by(Launch::new(vec![file.into()])));
        } else if first.is_file() && os::may_execute(&first) {
            words[0] = path::absolute(&first)?.into();
        } else if os::find_program(&words[0]).is_none() {
            let (typed, first) = (files::name(typed), files::name(&first));
            bail!("cannot read {typed}: there is no such file, and no command {first}");
        }
        Ok(Self::new(role, None, settings)?.started_by(Launch::in_users_folder(words)))
    }

    fn started_by(self, launch: Launch) -> Self {
        let mut build = Build { launch, ..Build::default() };
        self.adapt(&mut build);
        Self { plain: build.into(), ..self }
    }

    fn new(
        role: Option<HelperKind>,
        source: Option<SourceFile>,
        settings: Settings,
    ) -> Result<Self> {
        Ok(Self {
            role,
            limits: settings
                .limits(source.as_ref().is_some_and(|source| source.language.is_slow())),
            settings,
            source,
            arguments: Vec::new(),
            file_use: OnceLock::new(),
            lacks_output_file: AtomicBool::new(false),
            plain: OnceLock::new(),
            checked: OnceLock::new(),
            servers: OnceLock::new(),
            peak: Mutex::default(),
            folder: Folder::new()?,
        })
    }

    pub(crate) fn build_plain(&self) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        let mut build = build::plain(source, &self.folder, self.limits, self.settings.warm)
            .map_err(|error| in_role(self.role, with_advice(error, source)))?;
        self.adapt(&mut build);
        if let Some(server) = build.server.take() {
            self.servers.get_or_init(|| Servers::new(server, self.limits));
        }
        self.plain.get_or_init(|| build);
        Ok(())
    }

    pub(crate) fn build_checked(&self) {
        self.checked.get_or_init(|| {
            let source = self.source.as_ref().filter(|_| self.settings.sanitize)?;
            let build = build::checked(source, &self.folder, self.settings.warm)?;
            // A build that we stopped says nothing of the compiler.
            interrupt::check().ok()?;
            Some(build.map(|mut build| {
                self.adapt(&mut build);
                Checked::new(build, source, self.limits, self.role.is_none())
            }))
        });
    }

    /// With arguments, it is a command like any other.
    fn adapt(&self, build: &mut Build) {
        build.launch.words.extend_from_slice(&self.arguments);
        build.launch.in_users_folder |= !self.arguments.is_empty();
        if let Some(files) = self.settings.channel.files().filter(|_| build.launch.in_users_folder)
        {
            build.launch.leave_users_folder(files);
        }
        if matches!(self.language(), None | Some(Language::JavaScript)) {
            build
                .launch
                .variables
                .extend(build::node_options(&self.folder).map(|it| ("NODE_OPTIONS", it)));
        }
        for launch in build.server.iter_mut().chain([&mut build.launch]) {
            launch.thread_exception_fails = self.settings.thread_exception_fails;
            // A helper's assertions are part of its judgement, and Java ignores them unless asked.
            if self.role.is_some() && self.language() == Some(Language::Java) {
                launch.words.insert(1, "-ea".into());
            }
            launch.channel = self.settings.channel.clone();
            launch.other_success = self.role.and_then(HelperKind::other_success);
        }
    }

    pub(crate) fn checked(&self) -> Option<&Checked> {
        self.checked.wait().as_ref()?.as_ref().ok()
    }

    pub(crate) fn name(&self) -> &'static str {
        self.role.map_or("program", HelperKind::name)
    }

    pub fn language(&self) -> Option<Language> {
        self.source.as_ref().map(|source| source.language)
    }

    pub fn constants(&self) -> Vec<i128> {
        constants::constants(&self.code())
    }
}

/// As text, a helper's compile error cannot be taken for that of the program under test.
fn in_role(role: Option<HelperKind>, error: anyhow::Error) -> anyhow::Error {
    match role {
        Some(role) => anyhow!("the {}: {error:#}", role.name()),
        None => error,
    }
}

fn executable(file: &Path) -> Result<PathBuf> {
    let name = files::name(file);
    let metadata = fs::metadata(file).with_context(|| format!("cannot read {name}"))?;
    ensure!(
        metadata.is_file() && os::may_execute(file),
        "{name} is neither an executable nor a .c, .cpp, .rs, .py, .java, .js or .go file; for any \
         other language, give the command that runs it in quotes, as in 'ruby mine.rb'"
    );
    Ok(path::absolute(file)?)
}

fn with_advice(mut error: anyhow::Error, source: &SourceFile) -> anyhow::Error {
    if let Some(CompileError { messages, .. }) = error.downcast_mut() {
        let mut advice = hints::advice(&[Symptom::DoesNotCompile], messages, &source.code());
        advice.extend(hints::wide_characters(&source.code_without_strings()));
        for finding in advice {
            *messages += &format!("\n{}", finding.describe(source));
        }
    }
    error
}
