//! Reports as text for people.

use super::data::{Basis, Coverage, Failure, Report, Taken, Verdict};
use super::excerpt::{counted, excerpt, is_long};
use super::gap::Gap;
use crate::shrink::Shrinking;
use anstyle::{AnsiColor, Style};
use std::fmt::{self, Display, Formatter};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const WARY: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(failure) = &self.failure {
            return failure.fmt(f);
        }
        let (cases, runs) = (counted(self.cases, "case"), counted(self.runs, "run"));
        let is_unchecked = |gap: &&Gap| matches!(gap, Gap::NoReference { .. }) && self.cases == 0;
        if let Some(unchecked) = self.gaps.iter().find(is_unchecked) {
            heading(f, WARY, &unchecked.to_string())?;
        } else {
            heading(f, GOOD, &format!("No disagreement in {cases}, over {runs}. Judged by:"))?;
        }
        for (method, count) in &self.methods {
            writeln!(f, "{count:>12}  {}", method.0)?;
        }
        write_coverage(f, &self.coverage)?;
        let is_told = |gap: &Gap| matches!(gap, Gap::NoReference { .. } | Gap::Unanswered { .. });
        if self.unjudged > 0 && !self.gaps.iter().any(is_told) {
            writeln!(f, "Not run, being beyond the oracle: {}.", counted(self.unjudged, "case"))?;
        }
        let gaps = self.gaps.iter().filter(|gap| !is_unchecked(gap));
        for note in gaps.map(ToString::to_string).chain(self.notes.iter().cloned()) {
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

fn write_coverage(f: &mut Formatter, coverage: &[Coverage]) -> fmt::Result {
    let Some(width) = coverage.iter().map(|name| name.name.chars().count()).max() else {
        return Ok(());
    };
    let was_compared = coverage.iter().any(|name| name.compared.is_some());
    writeln!(f, "{} for:", if was_compared { "Answers were compared" } else { "It was run" })?;
    for Coverage { name, compared, run, .. } in coverage {
        let shown = if was_compared { compared } else { run };
        let further = run.filter(|_| run != shown).map(|run| format!(" (run for {run})"));
        let shown = shown.map_or("no value".to_owned(), |taken| taken.to_string());
        writeln!(f, "    {name:width$}  {shown}{}", further.unwrap_or_default())?;
    }
    Ok(())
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
        heading(f, BAD, &format!("{verdict} on this input:"))?;
        f.write_str(&excerpt(self.input.as_bytes(), 0))?;
        let shown = || excerpt(self.expected.as_bytes(), self.focus);
        let (title, expected) = match &self.basis {
            Basis::Given(place) => (format!("Expected, as given in {place}:"), shown()),
            basis => ("Expected:".to_owned(), stand_in(basis).map_or_else(shown, str::to_owned)),
        };
        heading(f, GOOD, &title)?;
        f.write_str(&expected)?;
        heading(f, BAD, "Yours:")?;
        f.write_str(&excerpt(&self.actual, self.focus))?;
        if !self.stderr.is_empty() {
            heading(f, Style::new().bold(), "Your standard error ends with:")?;
            f.write_str(&excerpt(&self.stderr, usize::MAX))?;
        }
        writeln!(f, "{}", self.explanation)?;
        if let Some(seed) = self.generator_seed {
            writeln!(f, "The generator printed this input for seed {seed}.")?;
        }
        f.write_str(match self.shrinking {
            Shrinking::NotAsked => "",
            Shrinking::Smallest => {
                "This is the smallest such input: every smaller one was tried.\n"
            }
            Shrinking::Settled => "The input was shrunk, though not every smaller one was tried.\n",
            Shrinking::CasesOnly => "For this verdict, shrinking only drops whole cases.\n",
            Shrinking::NoFormat => {
                "The input is unedited, since nothing says what is valid. A format would shrink it.\n"
            }
            Shrinking::OutOfRuns => "Shrinking stopped at its budget of runs.\n",
            Shrinking::OutOfTime => "Shrinking stopped at its limit on time.\n",
        })
    }
}

fn stand_in(basis: &Basis) -> Option<&'static str> {
    match basis {
        Basis::Reference | Basis::Given(_) => None,
        Basis::CheckerAlone => Some("    (whatever the checker accepts, given an empty answer)\n"),
        Basis::BeyondReference => Some("    (unknown: the input is beyond the reference)\n"),
        Basis::NoReference => Some("    (unknown: there is no reference)\n"),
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
