//! Asks a checker about an output. A slow checker is spared as a slow reference is.

use super::checker_trial::{CONVENTIONS, Hearing, Ruling, Trial, is_blank, other_than};
use super::error::Error;
use super::question::{Budget, Compared, NoAnswer, Reply};
use super::reach::Reach;
use super::subject::Fault;
use crate::lock;
use crate::report::{Basis, Example, Verdict};
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// On less text than this, a time-out may be a hang on a malformed output.
const SHORT: usize = 1000;

/// Judges an output where several are right.
pub trait Checker: Sync {
    /// The CPU time that it usually has for a run.
    fn time_limit(&self) -> Duration;

    /// `texts` are the input, the output and the answer.
    fn check(&self, texts: [&[u8]; 3], time_limit: Duration) -> io::Result<Ruling>;
}

pub(super) struct TriedChecker<'a> {
    checker: &'a dyn Checker,
    pub(super) reach: Reach,
    trial: Mutex<Trial>,
}

impl<'a> TriedChecker<'a> {
    pub(super) fn new(checker: &'a dyn Checker) -> Self {
        let too_slow = |Example { input, cause }| {
            Error::helper("the checker is too slow for this input", &input, &cause)
        };
        Self { checker, reach: Reach::new(checker.time_limit(), too_slow), trial: Mutex::default() }
    }

    pub(super) fn judge(
        &self,
        hearing: Hearing,
        output: &[u8],
        basis: &Basis,
    ) -> Result<Reply<Compared>, Error> {
        let (answer, started) = (hearing.answer, Instant::now());
        let ruling = match self.ask(hearing, output)? {
            Ok(ruling) => ruling,
            Err(why) => return Ok(Err(why)),
        };
        let patience =
            self.checker.time_limit().min(4 * started.elapsed() + Duration::from_millis(300));
        let probe = |output: &[u8], answer: &[u8]| {
            let hearing = Hearing { answer, ..hearing };
            believed(hearing, output, self.checker.check(hearing.texts(output), patience)?)
        };
        // An empty answer file is no output, so the checker need not accept it.
        let has_answer = *basis == Basis::Reference || !is_blank(answer);
        let rejection = match &ruling {
            Ruling::Right => None,
            Ruling::Wrong(remark) => Some(remark),
            Ruling::FailsAnAssertion(remark)
                if has_answer || probe(other_than(output), answer)? != ruling =>
            {
                Some(remark)
            }
            other => return Err(self.failed("the checker failed", hearing, output, other)),
        };
        if rejection.is_some() && has_answer {
            match self.ask(hearing.with_ample_time(), answer)? {
                Ok(Ruling::Right) => {}
                Ok(own) => {
                    return Err(self.failed(
                        "the checker refuses the right answer itself",
                        hearing,
                        output,
                        &own,
                    ));
                }
                Err(why) => return Ok(Err(why)),
            }
        }
        lock(&self.trial).observe(
            hearing,
            output,
            rejection.map(String::as_str),
            has_answer,
            &probe,
        )?;
        Ok(Ok(rejection.map_or(Compared::Right, |remark| Compared::Wrong(Some(remark.clone())))))
    }

    pub(super) fn reads_the_output(&self) -> bool {
        lock(&self.trial).reads_the_output
    }

    /// Why no pass may rest on it, if it has not passed its trial.
    pub(super) fn fault(&self) -> Option<Error> {
        lock(&self.trial).fault()
    }

    fn ask(&self, hearing: Hearing, output: &[u8]) -> Result<Reply<Ruling>, Error> {
        let (question, mut time_out) = (hearing.question, String::new());
        let ruling = self.reach.ask(question, |time_limit| {
            let started = Instant::now();
            let ruling = match self.checker.check(hearing.texts(output), time_limit)? {
                Ruling::TooSlow(cause) => {
                    time_out.clone_from(&cause);
                    Err(Fault { verdict: Verdict::TimeLimit, cause })
                }
                ruling => Ok(ruling),
            };
            Ok((ruling, Some(started.elapsed())))
        })?;
        let is_short = question.text.len() + output.len() < SHORT;
        let may_hang = ruling.is_err()
            && is_short
            && (question.scale().is_tiny() || self.reach.covers(question));
        match ruling {
            Ok(ruling) => believed(hearing, output, ruling).map(Ok),
            Err(NoAnswer::Failed(_)) if may_hang && question.budget == Budget::Ample => {
                let cause = format!("{time_out} It may hang on such an output.");
                Err(hearing.no_verdict("the checker failed", output, &cause))
            }
            Err(NoAnswer::Failed(_)) if may_hang => self.ask(hearing.with_ample_time(), output),
            Err(why) => Ok(Err(why)),
        }
    }

    fn failed(&self, what: &str, hearing: Hearing, output: &[u8], ruling: &Ruling) -> Error {
        let advice = if lock(&self.trial).is_over() { "" } else { CONVENTIONS };
        hearing.no_verdict(what, output, format!("{}\n{advice}", ruling.text()).trim_end())
    }
}

fn believed(hearing: Hearing, output: &[u8], ruling: Ruling) -> Result<Ruling, Error> {
    match ruling {
        Ruling::Unsound(why) => {
            Err(hearing.unsound("the checker cannot be believed", output, &why))
        }
        ruling => Ok(ruling),
    }
}
