//! Runs a compiler on a source file.

use crate::program::folder::Folder;
use crate::program::limits::Limits;
use crate::program::run::run;
use crate::program::source::Source;
use crate::streams;
use anyhow::{Context, Result, bail, ensure};
use bouton::harness::{Verdict, escape};
use std::ffi::OsString;
use std::fs;
use std::path::{self, PathBuf};
use std::time::Duration;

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
pub(crate) struct CompileError {
    file: String,
    pub(in crate::program) messages: String,
}

/// What building gives.
#[derive(Default)]
pub(in crate::program) struct Build {
    /// The executable, then its arguments.
    pub(in crate::program) plain: Vec<OsString>,
    /// The same with checks at run time, or why that could not be built.
    pub(in crate::program) checked: Option<Result<Vec<OsString>>>,
    /// What the compiler and the running program call the source file.
    pub(in crate::program) file_name: String,
    /// What the compiler said, although it succeeded.
    pub(in crate::program) messages: String,
}

pub(super) struct Compiler<'a> {
    pub(super) source: &'a Source,
    pub(super) folder: &'a Folder,
    /// The file to compile.
    pub(super) file: PathBuf,
}

impl<'a> Compiler<'a> {
    pub(super) fn on_copy(source: &'a Source, folder: &'a Folder, name: &str) -> Result<Self> {
        let file = folder.path().join(name);
        fs::write(&file, &source.text).context("cannot write a temporary file")?;
        Ok(Self { source, folder, file })
    }

    /// Takes the user's own file if it can, so that the modules beside it are found.
    pub(super) fn in_place(source: &'a Source, folder: &'a Folder, name: &str) -> Result<Self> {
        if source.builds_as_it_is && source.path.is_file() {
            Ok(Self { source, folder, file: path::absolute(&source.path)? })
        } else {
            Self::on_copy(source, folder, name)
        }
    }

    pub(super) fn file_name(&self) -> String {
        self.file.display().to_string()
    }

    /// Returns the compiler's standard output, and its messages.
    pub(super) fn run(&self, words: &[OsString]) -> Result<(Vec<u8>, String)> {
        // The first message is the one that matters, so they go to a file rather than a pipe's tail.
        let log = tempfile::NamedTempFile::new_in(self.folder.path())?;
        let mut command = self.folder.command(words, "")?;
        command.stderr(log.reopen()?).env("LANGUAGE", "en");
        let outcome = run(&mut command, LIMITS, MAX_OUTPUT)?.outcome;
        let messages = String::from_utf8_lossy(&streams::read(log.path())?).into_owned();
        let Some(fault) = outcome.fault else { return Ok((outcome.stdout, messages)) };
        let compiler = words[0].display();
        if fault.verdict != Verdict::RuntimeError {
            bail!("{compiler} did not finish. {}", fault.cause);
        }
        // A compiler that blames the source says how.
        ensure!(!messages.is_empty(), "{compiler} failed with no message. {}", fault.cause);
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
        Err(CompileError { file: self.source.name(), messages }.into())
    }

    /// Runs both commands at once, since either may take seconds. Each writes its last word.
    pub(super) fn plain_and_checked(
        &self,
        plain: &[OsString],
        checked: Option<&[OsString]>,
    ) -> Result<Build> {
        let executable = |words: &[OsString]| words[words.len() - 1..].to_vec();
        let (built, checked) = std::thread::scope(|scope| {
            let checked = checked
                .map(|words| scope.spawn(move || self.run(words).map(|_| executable(words))));
            (self.run(plain), checked.and_then(|thread| thread.join().ok()))
        });
        Ok(Build {
            plain: executable(plain),
            checked,
            file_name: self.file_name(),
            messages: built?.1,
        })
    }
}
