//! What a report says of a program, beside its verdict: notes, warnings, causes and advice.

use super::diagnose::finding::Finding;
use super::diagnose::hints::{self, Symptom};
use super::diagnose::{exception, sanitizer, warnings};
use super::source::Source;
use super::subject::MAX_RERUN_OUTPUT;
use super::{CompileError, Language, Program, Role};
use bouton::harness::{Failure, Verdict};
use std::io;

const NO_SANITIZERS: &str =
    "The compiler cannot build it with sanitizers, so undefined behaviour was not looked for.";

impl Program {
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
        let name = self.role.map_or("program", Role::name);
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
        if finding.is_none() && threw && self.source.is_some() {
            let outcome = self.execute(&failure.input, self.limits, MAX_RERUN_OUTPUT)?.outcome;
            finding = self.exception(&outcome.stderr);
        }
        Ok(finding.map(|finding| self.describe(&finding)))
    }

    pub(super) fn exception(&self, stderr: &[u8]) -> Option<Finding> {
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
    pub(super) fn code(&self) -> String {
        self.source.as_ref().map(Source::code).unwrap_or_default()
    }

    pub(crate) fn advice(&self, failure: &Failure) -> Vec<String> {
        let advice = hints::advice(&hints::symptoms(failure), &failure.explanation, &self.code());
        advice.iter().map(|finding| self.describe(finding)).collect()
    }

    pub(super) fn describe(&self, finding: &Finding) -> String {
        match &self.source {
            Some(source) => finding.describe(source),
            None => format!("{}.", finding.cause),
        }
    }
}

pub(super) fn with_advice(mut error: anyhow::Error, source: &Source) -> anyhow::Error {
    if let Some(CompileError { messages, .. }) = error.downcast_mut() {
        for finding in hints::advice(&[Symptom::DoesNotCompile], messages, &source.code()) {
            *messages += &format!("\n{}", finding.describe(source));
        }
    }
    error
}
