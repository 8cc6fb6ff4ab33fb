//! The ways in which the harness runs a program.

use crate::Program;
use crate::run::Finished;
use bouton_search::{Conditions, Inspection, Inspector, Outcome, Run, Subject, Usage, lock};
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// How much of the end of standard error a report keeps.
const STDERR_SHOWN: usize = 1000;

impl Program {
    /// The most that any cold run has used.
    pub fn peak(&self) -> Usage {
        *lock(&self.peak)
    }

    /// The CPU time that it has for a run.
    pub fn time_limit(&self) -> Duration {
        self.limits.cpu
    }

    pub(crate) fn execute(&self, input: &str, conditions: Conditions) -> io::Result<Finished> {
        let limits = conditions.time_limit.map_or(self.limits, |time| self.limits.with_time(time));
        self.plain.wait().launch.run(&self.folder, input.as_bytes(), limits, conditions)
    }

    /// A cold run, as a report may show it.
    fn run_cold(&self, input: &str, conditions: Conditions) -> io::Result<Finished> {
        let mut finished = self.execute(input, conditions)?;
        self.examine_as_helper(&mut finished)?;
        if self.role.is_none() {
            self.file_use.get_or_init(|| self.file_use_in(&finished));
            self.lacks_output_file.fetch_or(finished.lacks_output_file, Relaxed);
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
        Ok(self.run_cold(input, Conditions { output_cap, ..Conditions::COLD })?.outcome)
    }

    fn run_on(&self, input: &str, conditions: Conditions) -> io::Result<Run> {
        let run_cold = || self.run_cold(input, conditions);
        match self.servers.get() {
            Some(servers) => servers.run(&self.folder, input, conditions, run_cold),
            None => {
                let (started, Finished { outcome, usage, .. }) = (Instant::now(), run_cold()?);
                Ok(Run { outcome, cold_time: Some(started.elapsed()), usage })
            }
        }
    }
}

impl Inspector for Program {
    fn wait_for_build(&self) -> bool {
        self.checked().is_some()
    }

    fn inspect(&self, input: &str, conditions: Conditions) -> io::Result<Inspection> {
        let Some(checked) = self.checked() else { return Ok(Inspection::Unfinished) };
        checked.inspect(&self.folder, input, conditions)
    }

    fn locate(&self, input: &str, conditions: Conditions) -> io::Result<Option<String>> {
        let Some(checked) = self.checked() else { return Ok(None) };
        let finding = checked.locate(&self.folder, input, conditions)?;
        Ok(finding.map(|finding| self.describe(&finding)))
    }
}
