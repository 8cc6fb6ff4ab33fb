//! What gives the right output: an oracle, or a program that the user trusts.

use super::reference_limits::{ReferenceLimits, Scale};
use super::subject::{Fault, Inspector, Outcome, Subject};
use super::warm::Run;
use super::workers::lock;
use crate::harness::format::{Format, Input};
use crate::harness::report::Verdict;
use crate::{Answer, Method, Unjudged};
use std::io;
use std::sync::{Mutex, MutexGuard, OnceLock};

const PROGRAM: Method = Method("the reference program");
/// For a run whose right output is not known.
pub(super) const MAX_OUTPUT: usize = 64 << 20;

/// Answers case by case, from the rules of a problem.
pub(crate) trait Oracle: Sync {
    /// The right output for one case of the input, without its last newline.
    fn answer(&self, input: &Input, case: usize) -> Result<Answer<String>, Unjudged>;

    /// Why these lines are a wrong answer to that case.
    fn explain(&self, input: &Input, case: usize, printed: &[&str]) -> Option<String>;
}

pub(crate) enum Reference<'a> {
    Oracle(Box<dyn Oracle + 'a>),
    Program(Box<ReferenceProgram<'a>>),
    /// For a task whose inputs are only read or shown.
    Absent,
}

/// The right output for an input.
#[derive(Clone, Default)]
pub(super) struct Expected {
    pub(super) text: String,
    /// How many cases each method judged.
    pub(super) methods: Vec<(Method, u64)>,
    /// It comes from a warm run, so no failure may rest on it.
    pub(super) is_warm: bool,
}

impl Expected {
    pub(super) fn add(&mut self, answer: Answer<String>) {
        self.text.push_str(&answer.value);
        self.text.push('\n');
        match self.methods.iter_mut().find(|(method, _)| *method == answer.method) {
            Some((_, count)) => *count += 1,
            None => self.methods.push((answer.method, 1)),
        }
    }
}

pub(super) enum Reply {
    Answer(Expected),
    /// It may answer the cases that are marked, if any are.
    OnlyFor(Vec<bool>, Option<Unjudged>),
    /// A program ran, and did this.
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The input may be left out, so a program gets little time.
    Optional,
    Essential,
}

impl Reference<'_> {
    pub(super) fn answer(
        &self,
        format: &Format,
        input: &Input,
        text: &str,
        need: Need,
    ) -> io::Result<Reply> {
        match self {
            Self::Oracle(oracle) => {
                let (mut expected, mut reached, mut first_refusal) =
                    (Expected::default(), Vec::new(), None);
                for case in 0..input.cases(format) {
                    let refusal =
                        oracle.answer(input, case).map(|answer| expected.add(answer)).err();
                    reached.push(refusal.is_none());
                    first_refusal = first_refusal.or(refusal);
                }
                Ok(if first_refusal.is_some() {
                    Reply::OnlyFor(reached, first_refusal)
                } else {
                    Reply::Answer(expected)
                })
            }
            Self::Program(program) => {
                program.answer(&Scale::of_each_case(format, input), text, need)
            }
            Self::Absent => Err(io::Error::other("there is no reference to give the answers")),
        }
    }

    pub(super) fn program(&self) -> Option<&ReferenceProgram<'_>> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

/// A brute force, or an accepted program. It need not reach the format's limits.
pub struct ReferenceProgram<'a> {
    quick: &'a dyn Subject,
    patient: &'a dyn Subject,
    inspector: Option<&'a dyn Inspector>,
    limits: Mutex<ReferenceLimits>,
    first_timeout: OnceLock<String>,
    first_crash: OnceLock<String>,
}

impl<'a> ReferenceProgram<'a> {
    /// The two subjects are one program, under a short and a long time limit.
    pub fn new(
        quick: &'a dyn Subject,
        patient: &'a dyn Subject,
        inspector: Option<&'a dyn Inspector>,
    ) -> Self {
        Self {
            quick,
            patient,
            inspector,
            limits: Mutex::default(),
            first_timeout: OnceLock::new(),
            first_crash: OnceLock::new(),
        }
    }

    pub(super) fn is_warm(&self) -> bool {
        self.quick.warm().is_some()
    }

    fn limits(&self) -> MutexGuard<'_, ReferenceLimits> {
        lock(&self.limits)
    }

    fn answer(&self, scales: &[Scale], text: &str, need: Need) -> io::Result<Reply> {
        let chosen = self.limits().choose(scales);
        if need == Need::Optional && chosen.contains(&false) {
            return Ok(Reply::OnlyFor(chosen, None));
        }
        let run = if need == Need::Essential || self.limits().is_slow_to_start() {
            Run::cold(self.patient, text, MAX_OUTPUT)?
        } else {
            Run::quickest(self.quick, text, MAX_OUTPUT)?
        };
        let is_answer = run.outcome.fault.is_none() && str::from_utf8(&run.outcome.stdout).is_ok();
        let run = if is_answer { run } else { run.confirmed(self.quick, text, MAX_OUTPUT)? };
        let is_warm = run.is_warm();
        let Some(fault) = run.outcome.fault else {
            self.limits().answered(scales, run.cold_time);
            let methods = vec![(PROGRAM, scales.len() as u64)];
            return Ok(match String::from_utf8(run.outcome.stdout) {
                Ok(text) => Reply::Answer(Expected { text, methods, is_warm }),
                Err(_) => Reply::Failed("Its output is not UTF-8.".to_owned()),
            });
        };
        self.limits().failed(scales, run.cold_time.unwrap_or_default());
        self.note(&fault);
        Ok(Reply::Failed(fault.cause))
    }

    fn note(&self, fault: &Fault) {
        let first = match fault.verdict {
            Verdict::TimeLimit => &self.first_timeout,
            _ => &self.first_crash,
        };
        let _ = first.set(fault.cause.clone());
    }

    /// The answer that a cold run gives in place of a warm one, if it gives any.
    pub(super) fn confirmed(&self, text: &str, expected: Expected) -> io::Result<Option<Expected>> {
        let outcome = Outcome { stdout: expected.text.into_bytes(), ..Outcome::default() };
        let cold =
            Run { outcome, cold_time: None }.confirmed(self.quick, text, MAX_OUTPUT)?.outcome;
        if let Some(fault) = &cold.fault {
            self.note(fault);
            return Ok(None);
        }
        let answer = String::from_utf8(cold.stdout).ok();
        Ok(answer.map(|text| Expected { text, is_warm: false, ..expected }))
    }

    /// Why its answer to this input is not to be trusted. A brute force that runs past its small
    /// arrays often does not crash, and prints nonsense.
    pub(super) fn reference_fault(
        &self,
        format: &Format,
        input: &Input,
        text: &str,
    ) -> io::Result<Option<String>> {
        let Some(cause) =
            self.inspector.map(|inspector| inspector.inspect(text)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        self.limits().retract(&Scale::of_each_case(format, input));
        let _ = self.first_crash.set(format!("{cause}."));
        Ok(Some(format!("{cause}.")))
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let slow = self
            .first_timeout
            .get()
            .map(|_| "The reference is too slow for some larger inputs.".to_owned());
        let crash = self
            .first_crash
            .get()
            .map(|cause| format!("The reference reached its limit on some larger inputs. {cause}"));
        slow.into_iter().chain(crash)
    }
}
