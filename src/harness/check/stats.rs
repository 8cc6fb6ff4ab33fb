//! Counts what was tried, for the report.

use super::runner::Runner;
use super::task::Error;
use crate::Method;
use crate::harness::format::{Format, Input, Kind};
use crate::harness::report::{Coverage, Failure, Report, Taken};

const BLANKS: &str = "Blanks at the end of a line or of the output were forgiven. HDU calls those Presentation Error.";

#[derive(Default)]
pub(super) struct Stats {
    pub(super) report: Report,
}

impl Stats {
    pub(super) fn compared(&mut self, methods: &[(Method, u64)]) {
        for &(method, cases) in methods {
            self.report.cases += cases;
            *self.report.methods.entry(method).or_default() += cases;
        }
    }

    /// Widens the range that each name has taken.
    pub(super) fn cover(&mut self, format: &Format, input: &Input, is_compared: bool) {
        let shown = |kind: &Kind| matches!(kind, Kind::Integer | Kind::Word { .. } | Kind::Repeats);
        let named = || {
            format
                .variables
                .iter()
                .zip(&input.columns)
                .filter(|(variable, _)| shown(&variable.kind))
        };
        let coverage = &mut self.report.coverage;
        if coverage.is_empty() {
            coverage.extend(named().map(|(variable, _)| Coverage {
                name: variable.name.clone(),
                compared: None,
                run: None,
            }));
        }
        for (coverage, (_, column)) in coverage.iter_mut().zip(named()) {
            let widen = |taken: Option<Taken>| {
                let values = column
                    .iter()
                    .copied()
                    .chain(taken.into_iter().flat_map(|taken| [taken.min, taken.max]));
                Some(Taken { min: values.clone().min()?, max: values.max()? })
            };
            coverage.run = widen(coverage.run);
            if is_compared {
                coverage.compared = widen(coverage.compared);
            }
        }
    }

    pub(super) fn finish(self, runner: &Runner, failure: Option<Failure>) -> Result<Report, Error> {
        let mut report = Report { runs: runner.runs(), failure, ..self.report };
        if report.failure.is_some() {
            report.notes.clear();
        } else if report.cases == 0 {
            return Err(Error::NoCases);
        } else {
            report.notes.extend(runner.forgave_blanks().then(|| BLANKS.to_owned()));
            report.notes.extend(
                runner.task.reference.program().into_iter().flat_map(|program| program.notes()),
            );
        }
        Ok(report)
    }
}
