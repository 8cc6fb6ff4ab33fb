//! What a report says of a program, beside its verdict: notes, warnings, causes and advice.

use crate::diagnose::finding::Finding;
use crate::diagnose::freopen::FileUse;
use crate::diagnose::hints;
use crate::diagnose::{exception, sanitizer, warnings};
use crate::run::Finished;
use crate::source::SourceFile;
use crate::{Language, Program};
use bouton_search::{Conditions, Failure, Verdict, escape};
use std::io;
use std::sync::atomic::Ordering::Relaxed;

const NO_SANITIZERS: &str =
    "The compiler cannot build it with sanitizers, so undefined behaviour was not looked for.";
const NEVER_STARTED: &str = "It crashed before it read any input. One cause is static arrays that \
                             take more memory than the machine has.";

impl Program {
    /// On as much of the building as was done.
    pub fn notes(&self) -> Vec<String> {
        let Some((source, plain)) = self.source.as_ref().zip(self.plain.get()) else {
            return Vec::new();
        };
        let on_checks = self.checked.get().and_then(|checked| match checked.as_ref()? {
            Ok(checked) => checked.note(),
            Err(_) => Some(NO_SANITIZERS.to_owned()),
        });
        let on_dialect = (plain.compiled.dialect.as_ref()).map(|name| {
            format!("It was built as {name}, since it does not compile in the usual dialect.")
        });
        [
            source.note.map(str::to_owned),
            on_dialect,
            warnings::large_frame(&plain.compiled.messages),
            on_checks,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn note_on_warm_runs(&self) -> Option<String> {
        let name = self.name();
        self.servers.get().filter(|servers| servers.has_gone_cold()).map(|_| format!(
            "The {name} behaved otherwise when it was loaded once for many runs, so later runs were \
             started afresh. With --cold, all are."
        ))
    }

    pub fn note_on_missing_checks(&self) -> Option<String> {
        self.checked()?.left_out.map(str::to_owned)
    }

    fn file_use(&self) -> Option<&FileUse> {
        self.file_use.get()?.as_ref()
    }

    /// With its line, if it uses a file in place of its standard input or output.
    pub fn use_of_files(&self) -> Option<String> {
        Some(self.describe(&self.file_use()?.finding(true)))
    }

    pub fn note_on_output_file(&self) -> Option<String> {
        let files =
            self.settings.channel.files().filter(|_| self.lacks_output_file.load(Relaxed))?;
        Some(format!(
            "Your program made no {}, so its standard output was judged. A judge that wants the file would fail it.",
            files.output
        ))
    }

    /// What a failure's report must start with, since all else in it would mislead.
    pub fn note_on_unread_input(&self) -> Option<String> {
        let file_use = self.file_use().filter(|it| it.is_unread)?;
        let flag = file_use.flag();
        Some(match self.settings.channel.files() {
            Some(given) => format!(
                "Your program read no input. Its names are those of {flag}, but the check has --files {given}."
            ),
            None => format!("Your program read no input. If the problem has files, give {flag}."),
        })
    }

    fn warnings_of_bugs(&self) -> Vec<Finding> {
        let compiled = &self.plain.wait().compiled;
        warnings::bugs(&compiled.messages, &compiled.file_name)
    }

    /// Each warning that points at a bug, with its line.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings_of_bugs().iter().map(|warning| self.describe(warning)).collect()
    }

    /// Where those warnings are, such as `mine.cpp:12`.
    pub fn warned_places(&self) -> Vec<String> {
        let place =
            |warning: &Finding| Some(format!("{}:{}", self.source.as_ref()?.name(), warning.line?));
        self.warnings_of_bugs().iter().filter_map(place).collect()
    }

    /// The exception, panic or undefined behaviour on the failing input, with its line.
    pub fn cause(&self, failure: &Failure) -> io::Result<Option<String>> {
        let conditions = Conditions::cold_with(&failure.expected);
        let mut finding = match self.checked() {
            Some(checked) => checked.locate(&self.folder, &failure.input, conditions)?,
            None => None,
        };
        finding.take_if(|finding| {
            finding.cause == sanitizer::STACK_OVERFLOW && failure.verdict != Verdict::RuntimeError
        });
        // An exception on another thread leaves the exit code at 0, and so gives a wrong answer.
        let may_say_more = failure.verdict == Verdict::RuntimeError
            || failure.verdict == Verdict::WrongAnswer && !failure.stderr.is_empty();
        match finding {
            Some(finding) => Ok(Some(self.describe(&finding))),
            None if may_say_more => self.cause_in_a_rerun(&failure.input, conditions),
            None => Ok(None),
        }
    }

    /// A report keeps too little of standard error for this.
    fn cause_in_a_rerun(&self, input: &str, conditions: Conditions) -> io::Result<Option<String>> {
        let Finished { outcome, left_input_unread, .. } = self.execute(input, conditions)?;
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        if let Some(finding) = self.exception(&outcome.stderr) {
            return Ok(Some(self.describe(&finding)));
        } else if stderr.contains("Sanitizer: ") {
            return Ok(self.own_sanitizers_finding(&stderr));
        }
        let is_segfault = outcome.fault.is_some_and(|fault| fault.cause.contains("SIGSEGV"));
        let is_unread = left_input_unread && self.settings.channel.files().is_none();
        let never_started = is_segfault && is_unread && outcome.stdout.is_empty();
        Ok(never_started.then(|| NEVER_STARTED.to_owned()))
    }

    fn own_sanitizers_finding(&self, stderr: &str) -> Option<String> {
        let (file_name, read) = match (&self.source, sanitizer::source_named_in(stderr)) {
            (None, Some(file)) => (file, SourceFile::read(file.as_ref(), Language::Cpp).ok()),
            _ => (&*self.plain.wait().compiled.file_name, None),
        };
        let finding = sanitizer::read(stderr, file_name, &self.code())?;
        Some(read.map_or_else(|| self.describe(&finding), |source| finding.describe(&source)))
    }

    pub(crate) fn exception(&self, stderr: &[u8]) -> Option<Finding> {
        let read = match self.language()? {
            Language::Java => exception::java,
            Language::Python => exception::python,
            Language::Rust => exception::rust,
            Language::JavaScript => exception::javascript,
            Language::Go => exception::go,
            Language::C | Language::Cpp => return None,
        };
        read(&String::from_utf8_lossy(stderr), &self.plain.wait().compiled.file_name)
    }

    /// Empty for a program whose source we do not have.
    pub(crate) fn code(&self) -> String {
        self.source.as_ref().map(SourceFile::code).unwrap_or_default()
    }

    pub fn advice(&self, failure: &Failure) -> Vec<String> {
        let code = self.code();
        let mut advice = hints::advice(&hints::symptoms(failure), &failure.explanation, &code);
        if self.settings.channel.files().is_some() || self.file_use().is_some() {
            advice.retain(|finding| finding.cause != hints::USES_FILES);
        }
        advice.extend(hints::prompt(failure, &code));
        advice.iter().map(|finding| self.describe(finding)).collect()
    }

    pub(crate) fn describe(&self, finding: &Finding) -> String {
        match &self.source {
            Some(source) => finding.describe(source),
            None => format!("{}.", escape(finding.cause.as_bytes())),
        }
    }
}
