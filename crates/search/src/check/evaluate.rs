//! The steps of judging one input. The search, the build with checks, given inputs, the shrinker,
//! test data and the trial of helpers all call [`Task::evaluate`].

use super::blame::Vouched;
use super::compare::Compared;
use super::error::Error;
use super::leniency::Margin;
use super::question::{Budget, Expected, NoAnswer, Question, Reply};
use super::subject::{Candidate, Conditions, Defect, Fault, Inspection, MAX_OUTPUT, Outcome, Run};
use super::task::Task;
use super::workers::lock;
use crate::report::{Basis, Verdict};
use bouton_format::{GivenAnswer, Input, render};
use std::time::Instant;

/// How an input is to be evaluated.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) program: Program<'a>,
    pub(super) budget: Budget,
    pub(super) runs: Runs,
    /// The judge's own answer, which stands in for the reference's.
    pub(super) given: Option<&'a GivenAnswer>,
    pub(super) deadline: Option<Instant>,
    /// If false, the program is run without an answer too, since a crash shows all the same.
    pub(super) needs_answer: bool,
}

impl<'a> Terms<'a> {
    pub(super) fn new(program: Program<'a>, budget: Budget, runs: Runs) -> Self {
        Self { program, budget, runs, given: None, deadline: None, needs_answer: false }
    }
}

/// What is run on the input.
#[derive(Clone, Copy)]
pub(super) enum Program<'a> {
    /// Nothing, since only the answer is wanted.
    None,
    Plain(&'a Candidate<'a>),
    /// The build with run-time checks, whose output is not judged.
    Checked(&'a Candidate<'a>),
}

/// A warm run is far quicker than a cold one, but is not quite what a judge does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runs {
    /// A failure is only a guess, on which no report may rest.
    Warm,
    /// An input that fails is evaluated again, cold.
    WarmThenCold,
    Cold,
}

pub(super) enum Evaluation {
    Invalid(Invalid),
    /// Nothing could judge the output. If the program was run, it survived and printed this.
    Unanswered(NoAnswer, Option<Vec<u8>>),
    /// With the answer and what the program printed.
    Passed(Expected, Vec<u8>),
    Failed(Box<Counterexample>),
}

pub(super) enum Invalid {
    /// One flag for each case: true if it keeps the problem's own rules.
    Cases(Vec<bool>),
    /// The validator refuses it, for this reason.
    Refused(String),
    /// Its answer breaks this constraint of the format.
    Excluded(String),
    /// The program and the reference both crash or hang on it, and no validator vouches for it.
    BothFail,
}

/// An input, and a run that failed on it.
pub(super) struct Counterexample {
    pub(super) input: Input,
    pub(super) text: String,
    pub(super) expected: Option<Expected>,
    pub(super) run: Run,
    pub(super) output_cap: usize,
    pub(super) verdict: Verdict,
    /// What a checker said.
    pub(super) remark: Option<String>,
    /// Only the build with run-time checks shows it.
    pub(super) is_silent: bool,
    /// The reference's own build with checks did not get to the end of the input.
    pub(super) is_answer_unchecked: bool,
    pub(super) found_at: Instant,
}

impl Counterexample {
    /// The right output, or nothing.
    pub(super) fn answer(&self) -> &str {
        self.expected.as_ref().map_or("", |expected| &expected.text)
    }

    /// How far it is from the edge of the tolerance, where rounding decides.
    pub(super) fn margin(&self, task: &Task) -> Margin {
        match self.verdict {
            Verdict::WrongAnswer => {
                task.comparison.leniency.margin(self.answer().as_bytes(), &self.run.outcome.stdout)
            }
            _ => Margin::Clear,
        }
    }
}

impl Evaluation {
    /// If only some cases of the input can be judged, one flag for each case that says whether.
    pub(super) fn usable_cases(&self) -> Option<&[bool]> {
        match self {
            Self::Invalid(Invalid::Cases(flags))
            | Self::Unanswered(NoAnswer::OnlyFor(flags, _), _) => {
                flags.contains(&true).then_some(flags)
            }
            _ => None,
        }
    }

    pub(super) fn failure(self) -> Option<Counterexample> {
        if let Self::Failed(found) = self { Some(*found) } else { None }
    }
}

impl Task<'_> {
    /// # Errors
    /// A program could not be run, or a helper is at fault on this input.
    pub(super) fn evaluate(&self, input: &Input, terms: Terms) -> Result<Evaluation, Error> {
        let terms = match *lock(&self.doubt) {
            None => terms,
            Some(ref doubt) => {
                let given = terms.given.filter(|_| !matches!(doubt, Error::Unsound { .. }));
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
            (Err(Error::NoVerdict { .. }), Runs::WarmThenCold) => self.steps(cold, terms, None)?,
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
            (Ok(_), Some(rule)) => return Ok(Evaluation::Invalid(Invalid::Excluded(rule.into()))),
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
            is_silent: matches!(program, Program::Checked(_)),
            is_answer_unchecked: false,
            found_at: Instant::now(),
        })))
    }

    /// The last step, for a failure that cold runs have confirmed.
    fn blame(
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
                    Ok(vouched) => found.is_answer_unchecked = vouched != Vouched::Fully,
                    Err(why) => return Ok(survived(Err(why), found.run.outcome.stdout)),
                }
            }
        }
        Ok(Evaluation::Failed(found))
    }

    /// Whether a failure must be taken back, since both programs have failed on a smaller input too.
    pub(super) fn is_now_in_doubt(&self, found: &Counterexample) -> Result<bool, Error> {
        let question = Question::cold(&self.format, &found.input, &found.text);
        let may_be = found.expected.is_none() && lock(&self.shared_failure).is_some();
        Ok(may_be && self.fails_too(question, &found.run.outcome)?)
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
