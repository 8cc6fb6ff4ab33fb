//! The steps of judging one input. The search, the build with checks, given inputs, the shrinker,
//! test data and the trial of helpers all call [`Task::evaluate`].

use super::compare::Compared;
use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Invalid, Program, Runs, Terms};
use super::question::{Budget, Expected, NoAnswer, Question, Reply};
use super::subject::{Conditions, Defect, Fault, Inspection, MAX_OUTPUT, Outcome, Run};
use super::task::Task;
use super::workers::lock;
use crate::report::Verdict;
use bouton_format::{Input, render};
use std::time::Instant;

impl Task<'_> {
    /// # Errors
    /// A program could not be run, or a helper is at fault on this input.
    pub(super) fn evaluate(&self, input: &Input, terms: Terms) -> Result<Evaluation, Error> {
        // After a helper's fault the reference is asked no more. If the helper is unsound, given
        // answers are dropped too, since it may be the checker or may have cast doubt on them.
        let terms = match *lock(&self.helper_fault) {
            None => terms,
            Some(ref helper_fault) => {
                let given = terms.given.filter(|_| !matches!(helper_fault, Error::Unsound { .. }));
                Terms { budget: Budget::Nothing, given, needs_answer: false, ..terms }
            }
        };
        let (text, Terms { budget, deadline, runs, .. }) = (render(&self.format, input), terms);
        let cold = Question::cold(&self.format, input, &text);
        let first = Question { budget, deadline, may_be_warm: runs != Runs::Cold, ..cold };
        let evaluation = match (self.steps(first, terms, None), runs) {
            (guess, Runs::Warm) => return guess,
            (Ok(Evaluation::Failed(found)), Runs::WarmThenCold) => {
                let budget = found.expected.map_or(Budget::Nothing, |_| budget.max(Budget::Full));
                self.steps(Question { budget, ..cold }, terms, Some(found.run))?
            }
            (Err(Error::Helper { .. }), Runs::WarmThenCold) => self.steps(cold, terms, None)?,
            (evaluation, _) => evaluation?,
        };
        match evaluation {
            Evaluation::Failed(found) => self.blame(cold, found),
            other => Ok(other),
        }
    }

    /// Validates the input, gets its answer, runs the program, and judges the run. `earlier` is the
    /// run that failed, if this is to confirm it.
    fn steps(
        &self,
        question: Question,
        terms: Terms,
        earlier: Option<Run>,
    ) -> Result<Evaluation, Error> {
        let Question { input, text, may_be_warm, .. } = question;
        if let Some(cases) = self.valid_cases(input) {
            return Ok(Evaluation::Invalid(Invalid::Cases(cases)));
        } else if let Some(cause) = self.objection(text, may_be_warm)? {
            return Ok(Evaluation::Invalid(Invalid::Refused(cause)));
        }

        let expected = match terms.given {
            Some(given) => Ok(Expected::given(given, question)),
            None => self.reference.answer(question)?,
        };
        // A right program may do anything on an input that is not known to meet such a rule.
        let answer = expected.as_ref().ok().and_then(Expected::answer);
        let unmet_rule = self.format.unmet_answer_rule(answer);
        let expected = match (expected, unmet_rule) {
            (Ok(expected), Some(rule)) => {
                return Ok(Evaluation::Invalid(Invalid::Excluded(rule.into(), expected)));
            }
            (Err(why), _) if unmet_rule.is_some() || terms.needs_answer || !why.allows_a_run() => {
                return Ok(Evaluation::Unanswered(why, None));
            }
            (expected, _) => expected,
        };

        let output_cap = self.output_cap(question, expected.as_ref().ok());
        let conditions = Conditions { output_cap, may_be_warm, time_limit: None };
        let run = match (terms.program, earlier) {
            (Program::None, _) => return Ok(survived(expected, Vec::new())),
            // A cold run is not repeated, or a flaky program could take back its failure.
            (Program::Plain(_), Some(run)) if run.cold_time.is_some() => run,
            (Program::Plain(it), Some(_)) => it.subject.run_on(text, conditions)?,
            (Program::Plain(it), None) => it.run(text, conditions)?,
            (Program::Checked(it), _) => match it.inspect(text, may_be_warm)? {
                Inspection::Clean(_) => return Ok(survived(Ok(Expected::default()), Vec::new())),
                Inspection::Unfinished => {
                    return Ok(Evaluation::Unanswered(NoAnswer::NotAsked, None));
                }
                Inspection::Found(Defect { cause, .. }) => {
                    let fault = Some(Fault { verdict: Verdict::RuntimeError, cause });
                    Run { outcome: Outcome { fault, ..Outcome::default() }, cold_time: None }
                }
            },
        };
        self.judge(question, terms.program, expected, run)
    }

    fn judge(
        &self,
        question: Question,
        program: Program,
        expected: Reply<Expected>,
        run: Run,
    ) -> Result<Evaluation, Error> {
        let is_strict = matches!(program, Program::Plain(it) if it.subject.is_strict());
        let (verdict, remark) = match (run.outcome.verdict(), &expected) {
            (None, Err(_)) => return Ok(survived(expected, run.outcome.stdout)),
            // The answer that the reference did not give may be as long.
            (Some(Verdict::OutputLimit), Err(_)) if !self.reference.is_absent() => {
                return Ok(survived(expected, run.outcome.stdout));
            }
            (Some(verdict), _) => (verdict, None),
            (None, Ok(right)) => {
                match self.comparison.judge(question, &run.outcome.stdout, right, is_strict)? {
                    Err(why) => return Ok(survived(Err(why), run.outcome.stdout)),
                    Ok(Compared::Right) => return Ok(survived(expected, run.outcome.stdout)),
                    Ok(Compared::Wrong(remark)) => (Verdict::WrongAnswer, remark),
                }
            }
        };
        Ok(Evaluation::Failed(Box::new(Counterexample {
            input: question.input.clone(),
            text: question.text.to_owned(),
            output_cap: self.output_cap(question, expected.as_ref().ok()),
            expected: expected.ok(),
            run,
            verdict,
            remark,
            needs_checks: matches!(program, Program::Checked(_)),
            is_answer_unchecked: false,
            found_at: Instant::now(),
        })))
    }

    /// Roomy enough that a wrong list of moves is still a wrong answer. With a checker, a right
    /// output may be far longer than the answer.
    fn output_cap(&self, question: Question, expected: Option<&Expected>) -> usize {
        let answer =
            expected.and_then(Expected::answer).filter(|_| self.comparison.checker.is_none());
        answer.map_or(MAX_OUTPUT, |answer| (1 << 20) + 3 * (answer.len() + question.text.len()))
    }

    /// The budget for a run whose output is not judged. Such a run needs an answer only to know
    /// that the input counts.
    pub(super) fn budget_to_run(&self, most: Budget) -> Budget {
        if self.format.constrains_the_answer() { most } else { Budget::Nothing }
    }
}

fn survived(expected: Reply<Expected>, printed: Vec<u8>) -> Evaluation {
    match expected {
        Ok(expected) => Evaluation::Passed(expected, printed),
        Err(why) => Evaluation::Unanswered(why, Some(printed)),
    }
}
