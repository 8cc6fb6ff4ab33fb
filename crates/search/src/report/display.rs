//! Reports as text for people.

use super::coverage::Coverage;
use super::data::{Basis, Failure, Report, Verdict};
use super::excerpt::{counted, excerpt, excerpt_around, is_long};
use super::gap::Gap;
use super::worth::Worth;
use crate::shrink::Shrinking;
use anstyle::{AnsiColor, Style};
use std::fmt::{self, Display, Formatter};

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const WARY: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(failure) = &self.failure {
            failure.fmt(f)?;
            return self.notes.iter().try_for_each(|note| writeln!(f, "Note: {note}"));
        }
        let (worth, mut line) = self.worth();
        if self.has_own_limits && self.is_search {
            line += " That is within the limits that your flags set.";
        }
        heading(
            f,
            if worth >= Worth::Strong || worth == Worth::Given { GOOD } else { WARY },
            &line,
        )?;
        let gaps = self.gaps.iter().skip(usize::from(worth == Worth::Unchecked));
        for note in gaps.map(ToString::to_string).chain(self.notes.iter().cloned()) {
            writeln!(f, "Note: {note}")?;
        }
        let is_told = |gap: &Gap| matches!(gap, Gap::NoReference { .. } | Gap::Unanswered { .. });
        if self.unjudged > 0 && !self.gaps.iter().any(is_told) {
            writeln!(f, "Not run, being beyond the oracle: {}.", counted(self.unjudged, "case"))?;
        }
        if !self.methods.is_empty() {
            let each = self.methods.iter().map(|(method, count)| format!("{} ({count})", method.0));
            let runs = counted(self.runs, "run");
            writeln!(f, "Judged over {runs} by: {}.", Vec::from_iter(each).join("; "))?;
        }
        write_coverage(f, &self.coverage)
    }
}

fn write_coverage(f: &mut Formatter, coverage: &[Coverage]) -> fmt::Result {
    let was_compared = coverage.iter().any(|name| name.compared.is_some());
    let each = coverage.iter().map(|Coverage { name, compared, run, .. }| {
        let shown = if was_compared { compared } else { run };
        let further = run.filter(|_| run != shown).map(|run| format!(" (run for {run})"));
        let shown = shown.map_or("with no value".to_owned(), |taken| format!("= {taken}"));
        format!("{name} {shown}{}", further.unwrap_or_default())
    });
    match Vec::from_iter(each).join("; ") {
        ranges if ranges.is_empty() => Ok(()),
        ranges if was_compared => writeln!(f, "Answers were compared for: {ranges}."),
        ranges => writeln!(f, "It was run for: {ranges}."),
    }
}

impl Failure {
    /// Whether the display leaves out part of the input or of either output.
    pub fn is_abridged(&self) -> bool {
        let output = self.transcript.as_ref().unwrap_or(&self.actual);
        [self.input.as_bytes(), self.expected.as_bytes(), output].into_iter().any(is_long)
    }

    fn write_outputs(&self, f: &mut Formatter) -> fmt::Result {
        let is_marked = f.alternate() && self.emphasis.is_marked;
        // Reversed colours show on a space too.
        let mark = |style: Style| if is_marked { style.invert() } else { Style::new() };
        let [in_expected, in_actual] = &self.emphasis.outputs;
        let shown = || excerpt_around(self.expected.as_bytes(), in_expected, mark(GOOD));
        let (title, expected) = match &self.basis {
            Basis::Given(place) => (format!("Expected, as given in {place}:"), shown()),
            basis => ("Expected:".to_owned(), stand_in(basis).map_or_else(shown, str::to_owned)),
        };
        heading(f, GOOD, &title)?;
        f.write_str(&expected)?;
        heading(f, BAD, "Yours:")?;
        f.write_str(&excerpt_around(&self.actual, in_actual, mark(BAD)))
    }

    fn write_dialogue(&self, f: &mut Formatter, transcript: &[u8]) -> fmt::Result {
        if !self.expected.trim().is_empty() {
            heading(f, GOOD, "The interactor's answer file:")?;
            f.write_str(&excerpt(self.expected.as_bytes(), 0))?;
        }
        heading(f, BAD, "The dialogue:")?;
        f.write_str(&excerpt(transcript, usize::MAX))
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
        f.write_str(&excerpt(self.input.as_bytes(), self.emphasis.input_line))?;
        match &self.transcript {
            Some(transcript) => self.write_dialogue(f, transcript)?,
            None => self.write_outputs(f)?,
        }
        if !self.stderr.is_empty() {
            heading(f, Style::new().bold(), "Your standard error ends with:")?;
            f.write_str(&excerpt(&self.stderr, usize::MAX))?;
        }
        let is_news = |line: &&str| Some(*line) != self.emphasis.repetition.as_deref();
        self.explanation.lines().filter(is_news).try_for_each(|line| writeln!(f, "{line}"))?;
        self.profile.fmt(f)?;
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
        Basis::JudgeAlone => Some(
            "    (whatever the checker accepts, given an empty answer for want of --against)\n",
        ),
        Basis::BeyondReference => Some("    (unknown: the input is beyond the reference)\n"),
        Basis::NoReference => Some("    (unknown: there is no reference)\n"),
    }
}

fn heading(f: &mut Formatter, style: Style, text: &str) -> fmt::Result {
    let style = if f.alternate() { style } else { Style::new() };
    writeln!(f, "{style}{text}{style:#}")
}
