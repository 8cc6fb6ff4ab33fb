//! What gives the right output: an oracle, or a program that the user trusts.

use super::error::Error;
use super::question::{Budget, Expected, NoAnswer, Question, Reply};
use super::reach::Reach;
use super::silence::Silence;
use super::subject::{Conditions, Fault, Inspector, Outcome, Subject};
use crate::lock;
use crate::report::{Basis, Example, Verdict};
use crate::{Answer, Method, Unjudged};
use bouton_format::{Format, Input, Keep, read};
use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const PROGRAM: Method = Method("the reference program");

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
    /// This checker or interactor judges each run, and is given an empty answer.
    JudgeAlone(Method),
    /// Only crashes and limits are looked for.
    Absent,
}

impl Reference<'_> {
    pub(super) fn answer(&self, question: Question) -> io::Result<Reply<Expected>> {
        let Question { format, input, text, budget, .. } = question;
        match self {
            _ if budget == Budget::Nothing => Ok(Err(NoAnswer::NotAsked)),
            Self::Absent => Ok(Err(NoAnswer::NotAsked)),
            Self::JudgeAlone(judge) => {
                Ok(Ok(Expected::new(String::new(), *judge, Basis::JudgeAlone, question)))
            }
            Self::Program(program) => program.answer(question),
            Self::Oracle(oracle) if input.verbatim.is_some() => {
                answer_text(&**oracle, format, text)
            }
            Self::Oracle(oracle) => {
                let mut answers = OracleAnswers::default();
                (0..input.cases(format)).for_each(|case| answers.add(oracle.answer(input, case)));
                Ok(answers.finish())
            }
        }
    }

    pub(super) fn is_oracle(&self) -> bool {
        matches!(self, Self::Oracle(_))
    }

    pub(super) fn gives_answers(&self) -> bool {
        matches!(self, Self::Oracle(_) | Self::Program(_))
    }

    pub(super) fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub(super) fn program(&self) -> Option<&ReferenceProgram<'_>> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

/// Reads case by case, so that a long text takes no more room than its answer.
pub(super) fn answer_text(
    oracle: &dyn Oracle,
    format: &Format,
    text: &str,
) -> io::Result<Reply<Expected>> {
    let mut answers = OracleAnswers::default();
    let mut answer = |case: &Input| {
        answers.add(oracle.answer(case, 0));
        Ok(())
    };
    read(format, text.as_bytes(), Keep::Nothing, &mut answer).map_err(io::Error::other)?;
    Ok(answers.finish())
}

#[derive(Default)]
struct OracleAnswers {
    expected: Expected,
    is_answered: Vec<bool>,
    first_refusal: Option<Unjudged>,
}

impl OracleAnswers {
    fn add(&mut self, answer: Result<Answer<String>, Unjudged>) {
        let Expected { text, methods, .. } = &mut self.expected;
        self.is_answered.push(answer.is_ok());
        match answer {
            Err(refusal) => drop(self.first_refusal.get_or_insert(refusal)),
            Ok(Answer { value, method }) => {
                text.extend([&value, "\n"]);
                match methods.iter_mut().find(|(known, _)| *known == method) {
                    Some((_, cases)) => *cases += 1,
                    None => methods.push((method, 1)),
                }
            }
        }
    }

    fn finish(self) -> Reply<Expected> {
        match self.first_refusal {
            None => Ok(self.expected),
            refusal => Err(NoAnswer::OnlyFor(self.is_answered, refusal)),
        }
    }
}

/// A brute force, or an accepted program. It need not reach the format's limits.
pub struct ReferenceProgram<'a> {
    subject: &'a dyn Subject,
    inspector: Option<&'a dyn Inspector>,
    pub(super) reach: Reach,
    pub(super) silence: Mutex<Silence>,
    /// The shortest input whose disagreement was dropped, since it had gone outside an array there.
    pub(super) overrun: Mutex<Option<Example>>,
    /// It has been given all the probes that show how far it gets.
    pub(super) was_probed: AtomicBool,
}

impl<'a> ReferenceProgram<'a> {
    /// `inspector` is the same program, built with checks.
    pub fn new(
        subject: &'a dyn Subject,
        inspector: Option<&'a dyn Inspector>,
        time_limit: Duration,
    ) -> Self {
        let reach =
            Reach::new(time_limit, |Example { input, cause }| Error::Reference { input, cause });
        let (silence, overrun) = (Mutex::default(), Mutex::default());
        Self { subject, inspector, reach, silence, overrun, was_probed: AtomicBool::new(false) }
    }

    pub(super) fn answer(&self, question: Question) -> io::Result<Reply<Expected>> {
        let answer = self.reach.ask(question, |time_limit| {
            match self.run(question.text, question.may_be_warm, Some(time_limit))? {
                // A warm run keeps no message.
                (Err(_), None) => self.run(question.text, false, Some(time_limit)),
                reply => Ok(reply),
            }
        })?;
        if let Ok(text) = &answer {
            let scale = question.scale();
            lock(&self.silence).observe(scale, text.trim().is_empty());
        }
        Ok(answer.map(|text| Expected::new(text, PROGRAM, Basis::Reference, question)))
    }

    /// Also gives the time of a cold run.
    pub(super) fn run(
        &self,
        text: &str,
        may_be_warm: bool,
        time_limit: Option<Duration>,
    ) -> io::Result<(Result<String, Fault>, Option<Duration>)> {
        let run = self
            .subject
            .run_on(text, Conditions { may_be_warm, time_limit, ..Conditions::COLD })?;
        Ok((output(run.outcome), run.cold_time))
    }

    /// Its build with checks, if it has one.
    pub(super) fn inspector(&self) -> Option<&dyn Inspector> {
        self.inspector.filter(|inspector| inspector.wait_for_build())
    }
}

/// What a reference printed, or else why that is no answer.
fn output(mut outcome: Outcome) -> Result<String, Fault> {
    let stdout = std::mem::take(&mut outcome.stdout);
    if let Some((verdict, cause)) = outcome.verdict().zip(outcome.complaint()) {
        return Err(Fault { verdict, cause });
    }
    let cause = "Its output is not UTF-8.".to_owned();
    String::from_utf8(stdout).or(Err(Fault { verdict: Verdict::WrongAnswer, cause }))
}
