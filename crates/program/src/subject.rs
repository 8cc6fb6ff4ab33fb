//! The ways in which the harness runs a program.

use crate::Program;
use crate::diagnose::sanitizer;
use crate::limits::{Limits, Usage};
use crate::run::Finished;
use bouton_search::{Defect, Inspector, Outcome, Run, Subject, TimeLimited, Warm, lock};
use std::io;
use std::time::Duration;

/// How much of the end of standard error a report keeps.
const STDERR_SHOWN: usize = 1000;

impl Program {
    /// The most that any cold run has used.
    pub fn peak(&self) -> Usage {
        *lock(&self.peak)
    }

    pub(crate) fn execute(
        &self,
        input: &str,
        limits: Limits,
        output_cap: usize,
    ) -> io::Result<Finished> {
        self.plain.wait().launch.run(&self.folder, input, limits, output_cap)
    }

    /// A cold run, as a report may show it.
    fn run_cold(&self, input: &str, limits: Limits, output_cap: usize) -> io::Result<Finished> {
        let mut finished = self.execute(input, limits, output_cap)?;
        self.examine_as_helper(&mut finished)?;
        if self.role.is_none() {
            self.freopen.get_or_init(|| self.freopen_in(&finished));
        }
        let Outcome { stderr, fault, .. } = &mut finished.outcome;
        stderr.drain(..stderr.len().saturating_sub(STDERR_SHOWN));
        if fault.is_none() {
            let mut peak = lock(&self.peak);
            *peak = peak.max(finished.usage);
        }
        Ok(finished)
    }
}

impl Subject for Program {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        Ok(self.run_cold(input, self.limits, output_cap)?.outcome)
    }

    fn warm(&self) -> Option<&dyn Warm> {
        self.servers.get().filter(|servers| !servers.has_gone_cold()).map(|_| self as &dyn Warm)
    }
}

impl Warm for Program {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Run> {
        Warm::run(&Limited { program: self, limits: self.limits }, input, output_cap)
    }

    fn go_cold(&self) {
        self.servers.wait().go_cold();
    }
}

impl TimeLimited for Program {
    fn time_limit(&self) -> Duration {
        self.limits.cpu
    }

    fn with_time_limit(&self, limit: Duration) -> Box<dyn Subject + '_> {
        // A round figure reads better in a report.
        let cpu = Duration::from_millis((limit.as_millis() as u64).next_multiple_of(100));
        Box::new(Limited { program: self, limits: Limits { cpu, ..self.limits } })
    }
}

struct Limited<'a> {
    program: &'a Program,
    limits: Limits,
}

impl Subject for Limited<'_> {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        Ok(self.program.run_cold(input, self.limits, output_cap)?.outcome)
    }

    fn warm(&self) -> Option<&dyn Warm> {
        self.program.warm().map(|_| self as &dyn Warm)
    }
}

impl Warm for Limited<'_> {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Run> {
        let run_cold = || self.program.run_cold(input, self.limits, output_cap);
        let servers = self.program.servers.wait();
        servers.run(&self.program.folder, input, output_cap, self.limits.cpu, run_cold)
    }

    fn go_cold(&self) {
        self.program.go_cold();
    }
}

impl Inspector for Program {
    fn wait_for_build(&self) -> bool {
        self.checked().is_some()
    }

    fn inspect(&self, input: &str) -> io::Result<Option<Defect>> {
        let cause =
            self.checked().map_or(Ok(None), |checked| checked.inspect(&self.folder, input))?;
        Ok(cause.map(|cause| Defect { is_overrun: sanitizer::is_overrun(&cause), cause }))
    }

    fn suspects(&self, input: &str) -> io::Result<bool> {
        self.checked().map_or(Ok(false), |checked| checked.suspects(&self.folder, input))
    }

    fn locate(&self, input: &str) -> io::Result<Option<String>> {
        let finding =
            self.checked().map(|checked| checked.locate(&self.folder, input)).transpose()?;
        Ok(finding.flatten().map(|finding| self.describe(&finding)))
    }
}
