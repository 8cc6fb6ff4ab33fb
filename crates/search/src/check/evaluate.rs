//! The steps of judging one input. The search, the build with checks, given inputs, the shrinker,
//! test data and the trial of helpers all call [`Task::evaluate`].

use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Invalid, Program, Runs, Terms};
use super::question::{Budget, Compared, Expected, Question, Reply};
use super::subject::{Conditions, Defect, Fault, Inspection, MAX_OUTPUT, Outcome, Run};
use super::task::Task;
use crate::lock;
use crate::report::Verdict;
use bouton_format::{Input, render};
use std::borrow::Cow;
use std::time::Instant;

impl Task<'_> {
    /// # Errors
    /// A program could not be run, or a helper is at fault on this input.
    pub(super) fn evaluate(&self, input: &Input, terms: Terms) -> Result<Evaluation, Error> {
        let mut terms = self.without_faulty_helpers(terms);
        let text = match &input.verbatim {
            Some(verbatim) => Cow::Borrowed(verbatim.text.as_str()),
            None => Cow::Owned(render(&self.format, input)),
        };
        // A dialogue depends on the answer, so a cold answer could not confirm it afterwards.
        if self.interactor.is_some() && terms.runs == Runs::WarmThenCold {
            terms.runs = Runs::Cold;
        }
        let once = |terms, earlier| self.evaluate_once(input, &text, terms, earlier);
        let cold = Terms { budget: Budget::Full, runs: Runs::Cold, deadline: None, ..terms };
        let evaluation = match (once(terms, None), terms.runs) {
            (guess, Runs::Warm) => return guess,
            (Ok(Evaluation::Failed(found)), Runs::WarmThenCold) => {
                let full = terms.budget.max(Budget::Full);
                let budget = if found.expected.is_some() { full } else { Budget::Nothing };
                once(Terms { budget, ..cold }, Some(found.run))?
            }
            (Err(Error::Helper { .. }), Runs::WarmThenCold) => once(cold, None)?,
            (evaluation, _) => evaluation?,
        };
        match evaluation {
            Evaluation::Failed(found) => self.blame(found),
            other => Ok(other),
        }
    }

    /// After a helper's fault the reference is asked no more. If the helper is unsound, given
    /// answers are dropped too, since it may be the checker or may have cast doubt on them.
    fn without_faulty_helpers<'t>(&self, terms: Terms<'t>) -> Terms<'t> {
        let Some(fault) = &*lock(&self.helper_fault) else { return terms };
        let given = terms.given.filter(|_| !matches!(fault, Error::Unsound { .. }));
        Terms { budget: Budget::Nothing, given, needs_answer: false, ..terms }
    }

    /// Validates the input, gets its answer, runs the program, and judges the run. `earlier` is the
    /// run that failed, if this is to confirm it.
    fn evaluate_once(
        &self,
        input: &Input,
        text: &str,
        terms: Terms,
        earlier: Option<Run>,
    ) -> Result<Evaluation, Error> {
        let (Terms { budget, deadline, .. }, may_be_warm) = (terms, terms.runs != Runs::Cold);
        let question =
            Question { format: &self.format, input, text, budget, deadline, may_be_warm };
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
            (Err(why), _)
                if self.needs_answer_to_run() || terms.needs_answer || !why.allows_a_run() =>
            {
                return Ok(Evaluation::Unanswered(why, None));
            }
            (expected, _) => expected,
        };

        let output_cap = self.output_cap(question, expected.as_ref().ok());
        let answer = expected.as_ref().map_or("", |expected| &expected.text);
        let conditions = Conditions { may_be_warm, ..Conditions::cold_with(answer) };
        let capped = Conditions { output_cap, ..conditions };
        let run = match (terms.program, earlier) {
            (Program::None, _) => return Ok(survived(expected, Run::default())),
            // A cold run is not repeated, or a flaky program could take back its failure.
            (Program::Plain(_), Some(run)) if run.cold_time.is_some() => run,
            (Program::Plain(it), Some(_)) => it.subject.run_on(text, capped)?,
            (Program::Plain(it), None) => it.run(text, capped)?,
            (Program::Checked(it), _) => match it.inspect(text, conditions)? {
                Inspection::Clean(_) => return Ok(Evaluation::Inspected { is_finished: true }),
                Inspection::Unfinished => return Ok(Evaluation::Inspected { is_finished: false }),
                Inspection::Found(Defect { cause, .. }) => {
                    let fault = Some(Fault { verdict: Verdict::RuntimeError, cause });
                    Run { outcome: Outcome { fault, ..Outcome::default() }, ..Run::default() }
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
        if let (Some(interactor), Ok(expected)) = (&self.interactor, &expected) {
            interactor.hear(question.text, &expected.text, &run)?;
        }
        let (verdict, remark) = match (run.outcome.verdict(), &expected) {
            (None, _) if self.interactor.is_some() => return Ok(survived(expected, run)),
            (None, Err(_)) => return Ok(survived(expected, run)),
            (Some(verdict), _) => (verdict, None),
            (None, Ok(right)) => {
                match self.comparison.judge(question, &run.outcome.stdout, right, is_strict)? {
                    Err(why) => return Ok(survived(Err(why), run)),
                    Ok(Compared::Right) => return Ok(survived(expected, run)),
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
            family: None,
        })))
    }

    /// Roomy enough that a wrong list of moves is still a wrong answer.
    fn output_cap(&self, question: Question, expected: Option<&Expected>) -> usize {
        match expected.map(Expected::answer) {
            // The answer that the reference did not give may be of any length. An endless output
            // still runs out of time.
            None if !self.reference.is_absent() => Conditions::UNCAPPED,
            // With a checker, a right output may be far longer than the answer.
            Some(Some(answer)) if self.comparison.checker.is_none() => {
                (1 << 20) + 3 * (answer.len() + question.text.len())
            }
            _ => MAX_OUTPUT,
        }
    }

    /// Asks for the answer to a failing input that has none.
    pub(super) fn add_answer(
        &self,
        found: &mut Counterexample,
        budget: Budget,
    ) -> Result<(), Error> {
        let terms = Terms::new(Program::None, budget, Runs::Cold);
        if found.expected.is_none()
            && let Evaluation::Passed(expected, _) = self.evaluate(&found.input, terms)?
        {
            found.expected = Some(expected);
        }
        Ok(())
    }

    /// Whether only an answer shows that an input counts, or an interactor must be given one.
    pub(super) fn needs_answer_to_run(&self) -> bool {
        self.format.constrains_the_answer() || self.interactor.is_some()
    }

    /// The budget for a run whose output is not compared.
    pub(super) fn budget_to_run(&self, most: Budget) -> Budget {
        if self.needs_answer_to_run() { most } else { Budget::Nothing }
    }

    /// # Errors
    /// The format has a constraint on the answer, and nothing gives answers.
    pub(super) fn ensure_answer_rules_can_be_checked(&self) -> Result<(), Error> {
        match self.format.unmet_answer_rule(None).filter(|_| !self.reference.gives_answers()) {
            Some(rule) => Err(Error::NeedsAnswer(rule.to_owned())),
            None => Ok(()),
        }
    }
}

fn survived(expected: Reply<Expected>, run: Run) -> Evaluation {
    match expected {
        Ok(expected) => Evaluation::Passed(expected, run),
        Err(why) => Evaluation::Unanswered(why, Some(run)),
    }
}
