//! Asks whether a failure is the fault of a helper or of the input, before it is held against the
//! program.

use super::difference::excerpts;
use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Invalid};
use super::question::{Budget, Compared, Expected, NoAnswer, Question};
use super::reference::ReferenceProgram;
use super::subject::{Conditions, Inspection, Outcome};
use super::task::Task;
use crate::lock;
use crate::report::{Basis, Example, Verdict};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

pub(super) const IF_RIGHT: &str =
    "If the reference is right all the same, --no-sanitize trusts its answers.";
const GIVES_UP: &str = "It prints nothing for this input, or for any as large, as if it had given up. If \
                        the right output is empty, give it as an empty .ans file.";
const VARIES: &str = "Look for an uninitialised variable, or for the clock or chance in it. If several \
                      answers are right, give a --checker.";

/// The reference is run again up to this often, for as long as that takes little time.
const MOST_RERUNS: usize = 12;
const TIME_FOR_RERUNS: Duration = Duration::from_millis(100);

/// What came of checking an answer of the reference.
pub(super) enum Verification {
    Verified,
    /// The reference's build with checks did not get to the end.
    ChecksUnfinished,
    /// The input turns out to be beyond the reference.
    Withdrawn(NoAnswer),
}

impl Task<'_> {
    /// The last step, for a failure that cold runs have confirmed.
    pub(super) fn blame(&self, mut found: Box<Counterexample>) -> Result<Evaluation, Error> {
        if let Some(interactor) = &self.interactor {
            interactor.vouch_for(&found)?;
        }
        let is_given =
            found.expected.as_ref().is_some_and(|it| matches!(it.basis, Basis::Given(_)));
        let Some(reference) = self.reference.program().filter(|_| !is_given) else {
            return Ok(Evaluation::Failed(found));
        };
        let (question, yours) = (found.question(self), &found.run.outcome);
        match found.expected.as_ref().filter(|_| found.verdict.rests_on_the_answer()) {
            None if self.fails_too(question, yours)? => {
                return Ok(Evaluation::Invalid(Invalid::BothFail));
            }
            None => {}
            Some(expected) => {
                match self.verify_answer(reference, question, expected, Some(&yours.stdout))? {
                    Verification::Verified => {}
                    Verification::ChecksUnfinished => found.is_answer_unchecked = true,
                    Verification::Withdrawn(why) => {
                        return Ok(Evaluation::Unanswered(why, Some(found.run)));
                    }
                }
            }
        }
        Ok(Evaluation::Failed(found))
    }

    /// Whether a failure must be taken back, since both programs have failed on a smaller input too.
    pub(super) fn is_now_shared(&self, found: &Counterexample) -> Result<bool, Error> {
        let may_be = found.expected.is_none() && lock(&self.shared_failure).is_some();
        Ok(may_be && self.fails_too(found.question(self), &found.run.outcome)?)
    }

    /// Checks an answer before anything rests on it. A brute force that runs past its small arrays
    /// often does not crash, and prints nonsense or nothing. `yours` is an output that disagrees with it.
    ///
    /// # Errors
    /// The reference has any other defect on this input, or differs from itself.
    pub(super) fn verify_answer(
        &self,
        reference: &ReferenceProgram,
        question: Question,
        expected: &Expected,
        yours: Option<&[u8]>,
    ) -> Result<Verification, Error> {
        if expected.text.trim().is_empty() {
            self.ensure_reference_prints(question.text)?;
            if !self.learn_of(reference, || !lock(&reference.silence).is_suspect)? {
                let why = reference.reach.outgrown(question, GIVES_UP.to_owned());
                return Ok(Verification::Withdrawn(why));
            }
        }
        let question = Question { budget: Budget::Ample, ..question };
        let input = question.text;
        let beside = |other| excerpts(self.comparison.leniency, expected.text.as_bytes(), other);
        let (mut outputs, mut result) = (Vec::new(), Verification::Verified);
        if let Some(inspector) = reference.inspector() {
            match inspector.inspect(input, Conditions::COLD)? {
                Inspection::Clean(printed) => outputs.push(("With run-time checks", printed)),
                Inspection::Unfinished => result = Verification::ChecksUnfinished,
                Inspection::Found(defect) if defect.is_overrun => {
                    let cause = defect.cause + ".";
                    Example::keep_shortest(&mut lock(&reference.overrun), input, cause.clone());
                    return Ok(Verification::Withdrawn(reference.reach.outgrown(question, cause)));
                }
                Inspection::Found(defect) => {
                    let mut cause =
                        inspector.locate(input, Conditions::COLD)?.unwrap_or(defect.cause + ".");
                    cause.extend(yours.map(beside).map(|[answer, yours]| format!(
                        "\nIt prints:\n{answer}Yours:\n{yours}So there is no verdict on this disagreement. {IF_RIGHT}"
                    )));
                    return Err(Error::Reference { input: input.to_owned(), cause });
                }
            }
        }
        // Warm runs are quick enough to catch a rare difference, and cold runs must then show one.
        let (started, mut has_differed) = (Instant::now(), false);
        for rerun in 0..MOST_RERUNS {
            let may_be_warm = rerun > 0 && !has_differed;
            if may_be_warm && started.elapsed() > TIME_FOR_RERUNS {
                break;
            }
            match reference.answer(Question { may_be_warm, ..question })? {
                Ok(again) if may_be_warm => has_differed = again.text != expected.text,
                Ok(again) => outputs.insert(0, ("In another run", again.text.into_bytes())),
                Err(why) => return Ok(Verification::Withdrawn(why)),
            }
        }
        for (when, other) in outputs.iter().filter(|(_, it)| it != expected.text.as_bytes()) {
            if let Ok(Compared::Wrong(_)) =
                self.comparison.judge(question, other, expected, false)?
            {
                let [answer, other] = beside(other);
                let details = format!("It prints:\n{answer}{when} it prints:\n{other}{VARIES}");
                return Err(Error::unsound(
                    "the reference differs from itself on this input",
                    input,
                    &details,
                ));
            }
        }
        Ok(result)
    }

    /// Whether the reference crashes or hangs where the program does, on an input that is too small
    /// to excuse it. Then the input may break a promise of the statement, so it is kept as the
    /// shared failure, which rules out a pass.
    fn fails_too(&self, question: Question, yours: &Outcome) -> Result<bool, Error> {
        let (Some(reference), None) = (self.reference.program(), self.validator) else {
            return Ok(false);
        };
        let is_crash = yours.verdict() == Some(Verdict::RuntimeError);
        let is_tiny = question.scale().is_tiny();
        // Once some inputs may be invalid, a long one is likely to be among them.
        let is_any_shared = lock(&self.shared_failure).is_some();
        let is_within_reach = || self.learn_of(reference, || reference.reach.covers(question));
        if !(is_any_shared || is_tiny || is_crash && is_within_reach()?) {
            return Ok(false);
        }
        let its_cause = match (reference.run(question.text, false, None)?.0, reference.inspector())
        {
            // A brute force may be slow on any input but a tiny one.
            (Err(fault), _) if fault.verdict.is_costly() && is_crash && !is_tiny => None,
            (Err(fault), _) => Some(fault.cause),
            (Ok(_), Some(inspector)) => match inspector.inspect(question.text, Conditions::COLD)? {
                Inspection::Found(defect) if defect.is_overrun => Some(defect.cause + "."),
                _ => None,
            },
            (Ok(_), None) => None,
        };
        let Some(its_cause) = its_cause else { return Ok(false) };
        let yours = yours.complaint().unwrap_or_default();
        let cause = format!("Yours: {yours}\nThe reference: {its_cause}");
        Example::keep_shortest(&mut lock(&self.shared_failure), question.text, cause);
        Ok(true)
    }

    /// Whether `is_shown` holds of the reference. Given inputs, unlike a search, do not show how far
    /// it gets, so it is probed.
    fn learn_of(
        &self,
        reference: &ReferenceProgram,
        is_shown: impl Fn() -> bool,
    ) -> Result<bool, Error> {
        if !is_shown() && !reference.was_probed.load(Relaxed) {
            self.probe_reference(|| !is_shown())?;
            reference.was_probed.store(!is_shown(), Relaxed);
        }
        Ok(is_shown())
    }
}
