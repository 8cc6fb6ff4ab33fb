//! Asks whether a failure is the fault of the reference or of the input, before it is held against
//! the program.

use super::compare::Compared;
use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Invalid};
use super::question::{Budget, Expected, Question, Reply};
use super::reference::ReferenceProgram;
use super::scale::is_tiny;
use super::subject::{Inspection, Outcome};
use super::task::Task;
use super::workers::lock;
use crate::report::{Basis, Example, Verdict, excerpt};
use std::time::{Duration, Instant};

const IF_RIGHT: &str = "If the reference is right all the same, --no-sanitize trusts its answers.";
const VARIES: &str = "Look for an uninitialised variable, or for the clock or chance in it. If several \
                      answers are right, give a --checker.";

/// The reference is run again up to this often, for as long as that takes little time.
const MOST_RERUNS: usize = 12;
const TIME_FOR_RERUNS: Duration = Duration::from_millis(100);

impl Task<'_> {
    /// The last step, for a failure that cold runs have confirmed.
    pub(super) fn blame(
        &self,
        question: Question,
        mut found: Box<Counterexample>,
    ) -> Result<Evaluation, Error> {
        let (basis, yours) = (found.expected.as_ref().map(|it| &it.basis), &found.run.outcome);
        let Some(reference) =
            self.reference.program().filter(|_| !matches!(basis, Some(Basis::Given(_))))
        else {
            return Ok(Evaluation::Failed(found));
        };
        match found.expected.as_ref().filter(|_| found.verdict.rests_on_the_answer()) {
            None if self.fails_too(question, yours)? => {
                return Ok(Evaluation::Invalid(Invalid::BothFail));
            }
            None => {}
            Some(expected) => {
                self.ensure_reference_prints(question.text)?;
                match self.vouch(reference, question, expected, Some(&yours.stdout))? {
                    Ok(is_checked) => found.is_answer_unchecked = !is_checked,
                    Err(why) => {
                        return Ok(Evaluation::Unanswered(why, Some(found.run.outcome.stdout)));
                    }
                }
            }
        }
        Ok(Evaluation::Failed(found))
    }

    /// Whether a failure must be taken back, since both programs have failed on a smaller input too.
    pub(super) fn is_now_shared(&self, found: &Counterexample) -> Result<bool, Error> {
        let question = Question::cold(&self.format, &found.input, &found.text);
        let may_be = found.expected.is_none() && lock(&self.shared_failure).is_some();
        Ok(may_be && self.fails_too(question, &found.run.outcome)?)
    }

    /// Checks an answer before anything rests on it. A brute force that runs past its small arrays
    /// often does not crash, and prints nonsense. `yours` is an output that disagrees with it.
    /// Gives false if the reference's build with checks did not get to the end.
    ///
    /// # Errors
    /// The reference has any other defect on this input, or differs from itself.
    pub(super) fn vouch(
        &self,
        reference: &ReferenceProgram,
        question: Question,
        expected: &Expected,
        yours: Option<&[u8]>,
    ) -> Result<Reply<bool>, Error> {
        let question = Question { budget: Budget::Ample, ..question };
        let (input, answer) = (question.text.to_owned(), excerpt(expected.text.as_bytes(), 0));
        let (mut outputs, mut is_checked) = (Vec::new(), true);
        if let Some(inspector) = reference.inspector() {
            match inspector.inspect(&input, false)? {
                Inspection::Clean(printed) => outputs.push(("With run-time checks", printed)),
                Inspection::Unfinished => is_checked = false,
                Inspection::Found(defect) if defect.is_overrun => {
                    return Ok(Err(reference.reach.outgrown(question, defect.cause + ".")));
                }
                Inspection::Found(defect) => {
                    let mut cause = inspector.locate(&input)?.unwrap_or(defect.cause + ".");
                    cause.extend(yours.map(|yours| format!(
                        "\nIt prints:\n{answer}Yours:\n{}So there is no verdict on this disagreement. {IF_RIGHT}",
                        excerpt(yours, 0),
                    )));
                    return Err(Error::Reference { input, cause });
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
                Err(why) => return Ok(Err(why)),
            }
        }
        for (when, other) in outputs.iter().filter(|(_, it)| it != expected.text.as_bytes()) {
            if let Ok(Compared::Wrong(_)) =
                self.comparison.judge(question, other, expected, false)?
            {
                let details =
                    format!("It prints:\n{answer}{when} it prints:\n{}{VARIES}", excerpt(other, 0));
                return Err(Error::unsound(
                    "the reference differs from itself on this input",
                    &input,
                    &details,
                ));
            }
        }
        Ok(Ok(is_checked))
    }

    /// Whether the reference crashes or hangs where the program does, on an input that is too small
    /// to excuse it. Then the input may break a promise of the statement, so it is kept as the
    /// shared failure, which rules out a pass.
    fn fails_too(&self, question: Question, yours: &Outcome) -> Result<bool, Error> {
        let (Some(reference), None) = (self.reference.program(), self.validator) else {
            return Ok(false);
        };
        let is_crash = yours.verdict() == Some(Verdict::RuntimeError);
        let is_tiny = is_tiny(question.format, question.input);
        // Once some inputs may be invalid, a long one is likely to be among them.
        let is_any_shared = lock(&self.shared_failure).is_some();
        if !(is_any_shared || is_tiny || is_crash && reference.reach.covers(question)) {
            return Ok(false);
        }
        let its_cause = match (reference.run(question.text, false, None)?.0, reference.inspector())
        {
            // A brute force may be slow on any input but a tiny one.
            (Err(fault), _) if fault.verdict.is_costly() && is_crash && !is_tiny => None,
            (Err(fault), _) => Some(fault.cause),
            (Ok(_), Some(inspector)) => match inspector.inspect(question.text, false)? {
                Inspection::Found(defect) if defect.is_overrun => Some(defect.cause + "."),
                _ => None,
            },
            (Ok(_), None) => None,
        };
        let Some(its_cause) = its_cause else { return Ok(false) };
        let mut shortest = lock(&self.shared_failure);
        if shortest.as_ref().is_none_or(|known| question.text.len() < known.input.len()) {
            let cause = format!(
                "Yours: {}\nThe reference: {its_cause}",
                yours.complaint().unwrap_or_default()
            );
            *shortest = Some(Example { input: question.text.to_owned(), cause });
        }
        Ok(true)
    }
}
