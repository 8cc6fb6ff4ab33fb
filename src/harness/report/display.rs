//! Reports as text for people.

use super::data::{Failure, Report, Taken, Verdict};
use super::excerpt::{counted, excerpt, is_long};
use super::gap::Gap;
use super::lines::first_difference;
use crate::harness::shrink::Shrinking;
use anstyle::{AnsiColor, Style};
use std::fmt::{self, Display, Formatter};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(failure) = &self.failure {
            return failure.fmt(f);
        }
        let (cases, runs) = (counted(self.cases, "case"), counted(self.runs, "run"));
        heading(f, GOOD, &format!("No disagreement in {cases}, over {runs}. Judged by:"))?;
        for (method, count) in &self.methods {
            writeln!(f, "{count:>12}  {}", method.0)?;
        }
        if !self.coverage.is_empty() {
            writeln!(f, "Answers were compared for:")?;
        }
        let width = self.coverage.iter().map(|name| name.name.chars().count()).max().unwrap_or(0);
        for name in &self.coverage {
            let compared = name.compared.map_or("no value".to_owned(), |taken| taken.to_string());
            let further = name
                .run
                .filter(|_| name.run != name.compared)
                .map_or(String::new(), |run| format!(" (run for {run})"));
            writeln!(f, "    {:width$}  {compared}{further}", name.name)?;
        }
        if self.unjudged > 0 && self.coverage.is_empty() {
            writeln!(f, "Not run, being beyond the oracle: {}.", counted(self.unjudged, "case"))?;
        }
        for note in self.gaps.iter().map(ToString::to_string).chain(self.notes.iter().cloned()) {
            writeln!(f, "Note: {note}")?;
        }
        f.write_str(match self.is_exhaustive {
            true if self.gaps.iter().any(|gap| matches!(gap, Gap::Refused { .. })) => {
                "Every input that the validator accepts was tried.\n"
            }
            true => "Every valid input was tried.\n",
            false => "This is evidence, not proof: other inputs may still fail.\n",
        })
    }
}

impl Failure {
    /// Whether the display leaves out part of the input or of either output.
    pub fn is_abridged(&self) -> bool {
        [self.input.as_bytes(), self.expected.as_bytes(), &self.actual].into_iter().any(is_long)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::WrongAnswer => "Wrong answer",
            Verdict::TimeLimit => "Time limit exceeded",
            Verdict::MemoryLimit => "Memory limit exceeded",
            Verdict::OutputLimit => "Output limit exceeded",
            Verdict::RuntimeError => "Runtime error",
        };
        let focus = first_difference(self.expected.as_bytes(), &self.actual).unwrap_or(0);
        heading(f, BAD, &format!("{verdict} on this input:"))?;
        f.write_str(&excerpt(self.input.as_bytes(), 0))?;
        heading(f, GOOD, "Expected:")?;
        f.write_str(&match self.is_answered {
            true => excerpt(self.expected.as_bytes(), focus),
            false => "    (unknown: the input is beyond the reference)\n".to_owned(),
        })?;
        heading(f, BAD, "Yours:")?;
        f.write_str(&excerpt(&self.actual, focus))?;
        if !self.stderr.is_empty() {
            heading(f, Style::new().bold(), "Your standard error ends with:")?;
            f.write_str(&excerpt(&self.stderr, usize::MAX))?;
        }
        writeln!(f, "{}", self.explanation)?;
        f.write_str(match self.shrinking {
            Shrinking::NotAsked => "",
            Shrinking::Smallest => {
                "This is the smallest such input: every smaller one was tried.\n"
            }
            Shrinking::Settled => "The input was shrunk, though not every smaller one was tried.\n",
            Shrinking::CasesOnly => "For this verdict, shrinking only drops whole cases.\n",
            Shrinking::OutOfRuns => "Shrinking stopped at its budget of runs.\n",
            Shrinking::OutOfTime => "Shrinking stopped at its limit on time.\n",
        })
    }
}

fn heading(f: &mut Formatter, style: Style, text: &str) -> fmt::Result {
    let style = if f.alternate() { style } else { Style::new() };
    writeln!(f, "{style}{text}{style:#}")
}

impl Display for Taken {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.min == self.max {
            write!(f, "{}", self.min)
        } else {
            write!(f, "{} to {}", self.min, self.max)
        }
    }
}
