//! How a program is started.

use crate::diagnose::exception;
use crate::folder::{Folder, Workplace};
use crate::limits::Limits;
use crate::run::{Finished, run};
use crate::settings::Channel;
use crate::{NamedFiles, os};
use bouton_search::{Conditions, Fault, Verdict};
use std::env;
use std::ffi::OsString;
use std::io::{self, Seek};
use std::path::{self, Path};
use std::process::{Command, Stdio};

#[derive(Clone, Default)]
pub(crate) struct Launch {
    /// The executable, then its arguments.
    pub(crate) words: Vec<OsString>,
    pub(crate) variables: Vec<(&'static str, OsString)>,
    /// Those of the user's variables that it does not get, unless `variables` sets them.
    pub(crate) hidden_variables: Vec<OsString>,
    /// A command may name files relative to the user's folder, so it is not moved to ours.
    pub(crate) in_users_folder: bool,
    pub(crate) channel: Channel,
    /// It is a JVM, which holds its heap to the limit on memory by itself.
    pub(crate) has_capped_heap: bool,
    /// An exit code that is as good as 0.
    pub(crate) other_success: Option<i32>,
    /// As in the settings.
    pub(crate) thread_exception_fails: bool,
}

impl Launch {
    pub(crate) fn new(words: Vec<OsString>) -> Self {
        Self { words, ..Self::default() }
    }

    pub(crate) fn in_users_folder(words: Vec<OsString>) -> Self {
        Self { in_users_folder: true, ..Self::new(words) }
    }

    pub(crate) fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Lets a command run in a folder of ours, by naming the user's files in full. `files` are to be
    /// found in ours.
    pub(crate) fn leave_users_folder(&mut self, files: &NamedFiles) {
        let is_ours = |word: &OsString| {
            [&files.input, &files.output].iter().any(|name| word == name.as_str())
        };
        // A bare first word is looked for on the `PATH`.
        let skipped = usize::from(Path::new(&self.words[0]).components().count() == 1);
        for word in self.words.iter_mut().skip(skipped) {
            if !is_ours(word)
                && Path::new(word).exists()
                && let Ok(whole) = path::absolute(&word)
            {
                *word = whole.into();
            }
        }
        // Java looks for its classes in the folder that it starts in.
        if let (None, Ok(here)) = (env::var_os("CLASSPATH"), env::current_dir()) {
            self.variables.push(("CLASSPATH", here.into()));
        }
        self.in_users_folder = false;
    }

    /// Starts it afresh, where it sees no other run's files.
    pub(crate) fn run(
        &self,
        folder: &Folder,
        input: &[u8],
        limits: Limits,
        Conditions { output_cap, answer, .. }: Conditions,
    ) -> io::Result<Finished> {
        let heap_mib = limits.memory_mib;
        let limits = if self.has_capped_heap { limits.around_a_heap() } else { limits };
        let is_hidden = matches!(self.channel, Channel::Interactor(_));
        let mut place = folder.workplace(if is_hidden { b"" } else { input })?;
        let mut command = self.command(&place)?;
        let mut finished = match &self.channel {
            Channel::Streams => run(&mut command, limits, output_cap)?,
            Channel::Files(it) => it.run(&mut command, place.path(), input, limits, output_cap)?,
            Channel::Interactor(it) => it.converse(command, limits, input, answer.as_bytes())?,
        };
        self.examine(&mut place, &mut finished)?;
        if self.has_capped_heap && exception::is_a_full_heap(&finished.outcome.stderr) {
            let cause = format!("It needed a heap of more than {heap_mib} MiB.");
            finished.outcome.fault = Some(Fault { verdict: Verdict::MemoryLimit, cause });
        }
        folder.give_back(place);
        Ok(finished)
    }

    /// Adds what the exit status alone does not tell of a run in `place`.
    pub(crate) fn examine(&self, place: &mut Workplace, finished: &mut Finished) -> io::Result<()> {
        if self.other_success.is_some_and(|code| finished.exit_code == Some(code)) {
            finished.outcome.fault.take_if(|fault| fault.verdict == Verdict::RuntimeError);
        }
        if self.thread_exception_fails && exception::is_on_a_thread(&finished.outcome.stderr) {
            let cause = "One of its threads ended with an exception.".to_owned();
            finished.outcome.fault.get_or_insert(Fault { verdict: Verdict::RuntimeError, cause });
        }
        finished.left_input_unread =
            place.input.stream_position()? == 0 && place.input.metadata()?.len() > 0;
        if finished.outcome.stdout.is_empty() {
            finished.files_in_place_of_output = place.file_names();
        }
        Ok(())
    }

    /// Whatever temporary files the command makes go with `place`, even if it is killed.
    pub(crate) fn command(&self, place: &Workplace) -> io::Result<Command> {
        let mut command = os::command(&self.words[0]);
        command.args(&self.words[1..]).stdin(place.input.try_clone()?);
        command.stderr(Stdio::piped());
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, place.path())));
        command.env("ONLINE_JUDGE", "1");
        // The user's own flags may add a sanitizer, and a leak is no fault on a judge.
        command.env("ASAN_OPTIONS", "detect_leaks=0:print_legend=0");
        command.env("LSAN_OPTIONS", "detect_leaks=0");
        // Python would colour its errors, and Node.js even the numbers of an answer.
        command.env_remove("FORCE_COLOR").env_remove("CLICOLOR_FORCE").env_remove("PYTHON_COLORS");
        for name in &self.hidden_variables {
            command.env_remove(name);
        }
        command.envs(self.variables.iter().cloned());
        if !self.in_users_folder {
            command.current_dir(place.path());
        }
        Ok(command)
    }
}
