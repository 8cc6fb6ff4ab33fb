//! A brute force or an accepted program, as the source of right answers.

use super::reach::{ReferenceLimits, Scale};
use super::reference::{Expected, MAX_OUTPUT, Reply};
use super::subject::{Defect, Inspector, Outcome, Subject, TimeLimited};
use super::warm::Run;
use super::workers::lock;
use crate::Method;
use crate::generate::Role;
use crate::report::Example;
use bouton_format::{Format, Input};
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const PROGRAM: Method = Method("the reference program");
/// How long after the end of a search a run may go on.
const GRACE: Duration = Duration::from_millis(300);

/// A brute force, or an accepted program. It need not reach the format's limits.
pub struct ReferenceProgram<'a> {
    subject: &'a dyn Subject,
    inspector: Option<&'a dyn Inspector>,
    timing: Option<&'a dyn TimeLimited>,
    limits: Mutex<ReferenceLimits>,
    /// The shortest input that it crashed on, and the shortest that it was too slow for.
    failures: Mutex<[Option<Example>; 2]>,
}

impl<'a> ReferenceProgram<'a> {
    /// All three are one program: as it is, built with checks, and under other time limits.
    pub fn new(
        subject: &'a dyn Subject,
        inspector: Option<&'a dyn Inspector>,
        timing: Option<&'a dyn TimeLimited>,
    ) -> Self {
        Self { subject, inspector, timing, limits: Mutex::default(), failures: Mutex::default() }
    }

    pub(super) fn is_warm(&self) -> bool {
        self.subject.warm().is_some()
    }

    pub(super) fn answer(
        &self,
        format: &Format,
        input: &Input,
        text: &str,
        role: Role,
        deadline: Option<Instant>,
    ) -> io::Result<Reply> {
        let scales = Scale::of(format, input, role);
        let limits = || lock(&self.limits);
        let asked: Vec<bool> =
            scales.iter().map(|&scale| limits().is_worth_asking(scale, role)).collect();
        if asked.contains(&false) {
            return Ok(Reply::OnlyFor(asked, None));
        }
        let started = Instant::now();
        let limited = self.timing.map(|timing| {
            let time = limits().time_for(&scales, role, timing.time_limit());
            let left = deadline.map(|end| end.saturating_duration_since(started) + GRACE);
            timing.with_time_limit(left.map_or(time, |left| left.min(time)))
        });
        let subject = limited.as_deref().unwrap_or(self.subject);
        let mut run = match role {
            Role::Essential => Run::cold(subject, text, MAX_OUTPUT)?,
            _ => Run::quickest(subject, text, MAX_OUTPUT)?,
        };
        if run.outcome.fault.is_some() || str::from_utf8(&run.outcome.stdout).is_err() {
            run = run.confirmed(subject, text, MAX_OUTPUT)?;
        }
        // The end of the search has stopped it, which says nothing of the input.
        if run.outcome.timed_out() && deadline.is_some_and(|end| Instant::now() > end) {
            return Ok(Reply::OnlyFor(vec![false; scales.len()], None));
        }
        let (is_warm, time) = (run.is_warm(), run.cold_time.unwrap_or_else(|| started.elapsed()));
        Ok(match self.output(text, run.outcome) {
            Ok(answer) => {
                limits().answered(&scales, time, !is_warm);
                self.forget_failure(text);
                let methods = vec![(PROGRAM, input.counted_cases(format))];
                Reply::Answer(Expected { text: answer, methods, is_warm, ..Expected::default() })
            }
            Err(cause) => {
                limits().failed(&scales, time, role);
                Reply::Failed(cause)
            }
        })
    }

    /// What it printed, or else why that is no answer.
    fn output(&self, input: &str, mut outcome: Outcome) -> Result<String, String> {
        let stdout = std::mem::take(&mut outcome.stdout);
        let cause = match (outcome.complaint(), String::from_utf8(stdout)) {
            (None, Ok(text)) => return Ok(text),
            (None, Err(_)) => "Its output is not UTF-8.".to_owned(),
            (Some(complaint), _) => complaint,
        };
        self.note_failure(input, &cause, outcome.timed_out());
        Err(cause)
    }

    fn note_failure(&self, input: &str, cause: &str, is_slow: bool) {
        let shortest = &mut lock(&self.failures)[usize::from(is_slow)];
        if shortest.as_ref().is_none_or(|known| input.len() < known.input.len()) {
            *shortest = Some(Example { input: input.to_owned(), cause: cause.to_owned() });
        }
    }

    /// An input may be answered at a second try, which has more time.
    fn forget_failure(&self, input: &str) {
        for shortest in lock(&self.failures).iter_mut() {
            shortest.take_if(|known| known.input == input);
        }
    }

    pub(super) fn failures(&self) -> Vec<Example> {
        lock(&self.failures).iter().flatten().cloned().collect()
    }

    /// The answer that a cold run gives in place of a warm one, if it gives any.
    pub(super) fn confirmed(&self, text: &str, expected: Expected) -> io::Result<Option<Expected>> {
        let outcome = Outcome { stdout: expected.text.into_bytes(), ..Outcome::default() };
        let cold = Run { outcome, cold_time: None }.confirmed(self.subject, text, MAX_OUTPUT)?;
        let answer = self.output(text, cold.outcome).ok();
        Ok(answer.map(|text| Expected { text, is_warm: false, ..expected }))
    }

    /// Why its answer to this input is not to be trusted. A brute force that runs past its small
    /// arrays often does not crash, and prints nonsense.
    pub(super) fn defect(
        &self,
        format: &Format,
        input: &Input,
        text: &str,
    ) -> io::Result<Option<Defect>> {
        let defect = self.inspector.map(|inspector| inspector.inspect(text)).transpose()?.flatten();
        if let Some(Defect { cause, is_overrun: true }) = &defect {
            let scales = Scale::of(format, input, Role::Ordinary);
            lock(&self.limits).failed(&scales, Duration::ZERO, Role::Ordinary);
            self.note_failure(text, &format!("{cause}."), false);
        }
        Ok(defect)
    }

    /// The same with its line, as a sentence.
    pub(super) fn locate(&self, text: &str) -> io::Result<Option<String>> {
        self.inspector.map_or(Ok(None), |inspector| inspector.locate(text))
    }
}
