//! Runs a compiler on a source file, unless the cache has the result.

use super::cache::{CachedBuild, Compiled};
use super::key::key;
use crate::folder::Folder;
use crate::launch::Launch;
use crate::limits::Limits;
use crate::run::run;
use crate::source::SourceFile;
use crate::{files, os};
use anyhow::{Context, Result, bail, ensure};
use bouton_search::{Verdict, escape};
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

const LIMITS: Limits = Limits { cpu: Duration::from_secs(60), memory_mib: 4096 };
const MAX_OUTPUT: usize = 1 << 20;
const LINES_SHOWN: usize = 30;
const CHARACTERS_SHOWN: usize = 300;

/// The words of a command, from strings and paths.
macro_rules! words {
    ($($word:expr),* $(,)?) => {
        vec![$(std::ffi::OsString::from(AsRef::<std::ffi::OsStr>::as_ref(&$word))),*]
    };
}
pub(super) use words;

#[derive(Debug, thiserror::Error)]
#[error("{file} does not compile:\n{messages}")]
pub struct CompileError {
    file: String,
    pub(crate) messages: String,
    /// The lines that tell of an error, unless the compiler did not get as far as the source.
    pub(super) errors: Option<Vec<String>>,
}

/// What came of compiling.
pub(super) struct Made {
    pub(super) messages: String,
    /// As in [`Compiled`].
    pub(super) dialect: Option<&'static str>,
    /// The other files that decide the build, if they are known.
    pub(super) sources: Option<Vec<PathBuf>>,
}

impl Made {
    pub(super) fn quietly_from(sources: Vec<PathBuf>) -> Self {
        Self { messages: String::new(), dialect: None, sources: Some(sources) }
    }
}

/// One build of a source, with a folder of its own.
pub(super) struct Compiler<'a> {
    source: &'a SourceFile,
    folder: &'a Folder,
    /// The file to compile.
    pub(super) file: PathBuf,
    /// The folder for what is built.
    pub(super) built: PathBuf,
}

impl<'a> Compiler<'a> {
    /// `path` is where the copy goes within `folder`, such as `plain/main.c`.
    pub(super) fn on_copy(source: &'a SourceFile, folder: &'a Folder, path: &str) -> Result<Self> {
        // Tools name it with the system's own separators.
        let file: PathBuf = folder.path().join(path).components().collect();
        let built = file.with_file_name("built");
        fs::create_dir_all(&built)
            .and_then(|()| fs::write(&file, &source.text))
            .context("cannot write a temporary file")?;
        Ok(Self { source, folder, file, built })
    }

    /// Takes the user's own file if it can, so that the modules beside it are found.
    pub(super) fn in_place(source: &'a SourceFile, folder: &'a Folder, path: &str) -> Result<Self> {
        let mut compiler = Self::on_copy(source, folder, path)?;
        if source.builds_as_it_is && source.path.is_file() {
            compiler.file = path::absolute(&source.path)?;
        }
        Ok(compiler)
    }

    /// Where the executable of that name is built.
    pub(super) fn executable(&self, name: &str) -> PathBuf {
        self.built.join(name).with_extension(EXE_EXTENSION)
    }

    fn file_name(&self) -> String {
        self.file.display().to_string()
    }

    /// The result of a build that is not cached, and whose messages are not kept.
    pub(super) fn without_messages(&self) -> Compiled {
        Compiled { file_name: self.file_name(), ..Compiled::default() }
    }

    /// Takes the build from the cache, or else calls `compile` to run `command`. That is told the
    /// compiler's version. `tool` is the compiler, with any wrapper and flags that the user gives it.
    pub(super) fn cached(
        &self,
        (tool, version_flag): (&[OsString], &str),
        command: &[OsString],
        compile: impl FnOnce(&str) -> Result<Made>,
    ) -> Result<Compiled> {
        let is_temporary = |path: &Path| path.starts_with(self.folder.path());
        // A wrapper such as rustup stays the same when the compiler behind it changes.
        let version = self.run(&[tool, &[version_flag.into()]].concat()).ok();
        let words: Vec<_> = command.iter().filter(|word| !is_temporary(word.as_ref())).collect();
        let entry = CachedBuild::new(key(tool, (&self.source.text, &version, words)));
        if let Some(compiled) = entry.as_ref().and_then(|entry| entry.restore(&self.built)) {
            return Ok(compiled);
        }
        let started = SystemTime::now();
        let version = version.map(|(printed, _)| printed).unwrap_or_default();
        let Made { messages, dialect, sources } = compile(&String::from_utf8_lossy(&version))?;
        let dialect = dialect.map(str::to_owned);
        let compiled = Compiled { file_name: self.file_name(), messages, dialect };
        if let Some((entry, mut sources)) = entry.zip(sources) {
            sources.retain(|source| !is_temporary(source));
            entry.store(&self.built, compiled.clone(), sources, started);
        }
        Ok(compiled)
    }

    /// Returns the compiler's standard output, and its messages.
    pub(super) fn run(&self, words: &[OsString]) -> Result<(Vec<u8>, String)> {
        // The first message is the one that matters, so they go to a file rather than a pipe's tail.
        let log = tempfile::NamedTempFile::new_in(self.folder.path())?;
        let launch = Launch::in_users_folder(words.to_vec()).with_variable("LANGUAGE", "en");
        let place = self.folder.workplace(b"")?;
        let mut command = launch.command(&place)?;
        let outcome = run(command.stderr(log.reopen()?), LIMITS, MAX_OUTPUT)?.outcome;
        let messages =
            String::from_utf8_lossy(&os::as_printed(files::read(log.path())?)).into_owned();
        let Some(fault) = outcome.fault else { return Ok((outcome.stdout, messages)) };
        let compiler = words[0].display();
        if fault.verdict != Verdict::RuntimeError {
            bail!("{compiler} did not finish. {}", fault.cause);
        }
        // A compiler that blames the source says how.
        ensure!(!messages.is_empty(), "{compiler} failed with no message. {}", fault.cause);
        let errors = messages.lines().filter(|line| line.contains("error")).map(str::to_owned);
        let errors = messages.contains(&self.file_name()).then(|| errors.collect());
        let messages = messages.replace(&self.file_name(), &self.source.path.to_string_lossy());
        let shorten = |line: &str| {
            escape(
                line.replace('\t', " ")
                    .chars()
                    .take(CHARACTERS_SHOWN)
                    .collect::<String>()
                    .as_bytes(),
            )
        };
        let messages =
            messages.lines().take(LINES_SHOWN).map(shorten).collect::<Vec<_>>().join("\n");
        Err(CompileError { file: self.source.name(), messages, errors }.into())
    }
}
