//! All that a check learned, even if it then ended in trouble.

use crate::problem::Target;
use bouton_program::{Language, Program};
use bouton_search::{Failure, Report, TestResult, Usage};
use serde::Serialize;
use std::path::PathBuf;

/// What came of trying again the input that failed last time. It displays as a note.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub(super) enum Retried {
    #[error("The input that failed last time was tried first, and still fails.")]
    StillFails,
    #[error("The input that failed last time was tried first, and now passes.")]
    NowPasses,
    #[error("The input that failed last time got no answer to compare with, so it may still fail.")]
    Unanswered,
    #[error("The input that failed last time was not tried, since it may no longer be valid.")]
    NotValid,
}

/// What came of a test of `--input`.
pub(super) struct TestLine {
    pub(super) name: String,
    pub(super) result: TestResult,
    /// Why the test cannot be used, if it cannot.
    pub(super) error: Option<String>,
}

#[derive(Default)]
pub(super) struct Findings {
    /// On how the programs were built, and on what was tried before the search.
    pub(super) notes: Vec<String>,
    /// On the files that were given.
    pub(super) cautions: Vec<String>,
    /// On the format, and the compiler's.
    pub(super) warnings: Vec<String>,
    /// One for each problem checked. Only the last can hold a failure.
    pub(super) reports: Vec<(String, Report)>,
    /// The most that a run used, if all passed.
    pub(super) peak: Option<Usage>,
    pub(super) tests: Vec<TestLine>,
    /// The smallest given test that failed.
    pub(super) failed_file: Option<String>,
    /// The same, if it is to be replayed by its name, so that its answer is found.
    pub(super) answered_file: Option<PathBuf>,
    /// The input on which the check ended in trouble.
    pub(super) troubled_input: Option<String>,
    /// What came of the input that failed last time.
    pub(super) retried: Option<Retried>,
    /// Those that were built.
    pub(super) languages: Vec<Language>,
    pub(super) saved: Option<String>,
    pub(super) replay: Option<String>,
}

impl Findings {
    pub(super) fn failure(&self) -> Option<&Failure> {
        self.reports.last()?.1.failure.as_ref()
    }

    /// For a pass, in words.
    pub(super) fn slowest_input(&self) -> Option<&str> {
        self.peak.and(self.reports.last())?.1.slowest_input.as_deref()
    }

    pub(super) fn note_pass(&mut self, target: &Target, program: &Program, report: &mut Report) {
        let peak = *self.peak.insert(program.peak());
        if let Some((cpu, memory_mib)) =
            target.built_in().and_then(|built_in| built_in.judges_limits)
        {
            if peak.cpu > cpu {
                report.notes.push(format!("The slowest run is above the judge's limit of {} s, though its tests may be smaller.", cpu.as_secs()));
            }
            if peak.memory_mib() > memory_mib {
                report.notes.push(format!(
                    "The peak memory is above the judge's limit of {memory_mib} MiB."
                ));
            }
        }
        report.notes.extend(program.use_of_files().or_else(|| program.note_on_output_file()));
        report.notes.extend(program.note_on_missing_checks());
        if let places @ [_, ..] = &program.warned_places()[..] {
            report
                .notes
                .push(format!("The compiler warns of a possible bug at {}.", places.join(", ")));
        }
    }

    pub(super) fn text(&self, with_names: bool) -> String {
        let notes: String = self.notes.iter().map(|note| format!("Note: {note}\n")).collect();
        // A pass begins with what it is worth.
        let (mut text, late_notes) =
            if self.failure().is_some() { (notes, String::new()) } else { (String::new(), notes) };
        if let all @ 2.. = self.tests.len() {
            text.insert(0, '\n');
            if let Some(file) = &self.failed_file {
                let failed = self.tests.iter().filter(|test| test.result.failure.is_some()).count();
                let which = if failed > 1 { " This is the smallest." } else { "" };
                text += &format!("{failed} of {all} tests failed.{which}\n{file}: ");
            }
        }
        for (name, report) in &self.reports {
            text += &if with_names { format!("{name}: {report:#}") } else { format!("{report:#}") };
        }
        text += &late_notes;
        text.extend(self.cautions.iter().map(|caution| format!("Warning: {caution}\n")));
        text.extend(self.peak.map(describe_peak));
        text.extend(self.slowest_input().map(|words| format!("In the slowest input, {words}.\n")));
        text
    }

    /// The lines that end a failure's report, or an error about an input.
    pub(super) fn where_kept(&self) -> String {
        let saved = self.saved.iter().map(|files| format!("Saved: {files}\n"));
        saved.chain(self.replay.iter().map(|command| format!("Replay: {command}\n"))).collect()
    }
}

fn describe_peak(peak: Usage) -> String {
    let memory = match peak.memory_mib() {
        ..0.05 => "not seen, since each run ended at once".to_owned(),
        mib => format!("{mib:.1} MiB"),
    };
    format!("Slowest run: {:.2} s of CPU time. Peak memory: {memory}.\n", peak.cpu.as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_no_glance_saw_gets_no_figure() {
        let line = |memory_bytes| describe_peak(Usage { memory_bytes, ..Usage::default() });
        assert!(line(4096).contains("memory: not seen"));
        assert!(line(3 << 19).ends_with("memory: 1.5 MiB.\n"));
    }
}
