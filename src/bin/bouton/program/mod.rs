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
mod remarks;
mod run;
mod settings;
mod source;
mod subject;
mod warm;

pub(crate) use build::{CompileError, while_building};
pub(crate) use language::Language;
pub(crate) use limits::Usage;
pub(crate) use settings::{Settings, default_jobs};

use crate::interrupt;
use anyhow::{Context, Result, anyhow, ensure};
use build::Build;
use checked::Checked;
use folder::Folder;
use launch::Launch;
use limits::Limits;
use remarks::with_advice;
use source::Source;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path};
use std::sync::{Mutex, OnceLock};
use warm::Servers;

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
            // A build that we stopped says nothing of the compiler.
            interrupt::check().ok()?;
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
