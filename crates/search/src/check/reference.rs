//! What gives the right output: an oracle, or a program that the user trusts.

use super::reference_program::ReferenceProgram;
use crate::generate::Role;
use crate::report::Basis;
use crate::{Answer, Method, Unjudged};
use bouton_format::{Format, GivenAnswer, Input, Keep, read};
use std::io;
use std::time::Instant;

/// For a run whose right output is not known.
pub(super) const MAX_OUTPUT: usize = 64 << 20;
const GIVEN: Method = Method("the given answers");
const CHECKER: Method = Method("the checker");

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
    /// The checker judges each output, and is given an empty answer.
    CheckerAlone,
    /// Only crashes and limits are looked for.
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
    pub(super) basis: Basis,
}

impl Expected {
    pub(super) fn given(answer: &GivenAnswer, cases: usize) -> Self {
        let (methods, basis) = (vec![(GIVEN, cases as u64)], Basis::Given(answer.place.clone()));
        Self { text: answer.text.clone(), methods, basis, is_warm: false }
    }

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
    NoReference,
}

impl Reference<'_> {
    pub(super) fn answer(
        &self,
        format: &Format,
        input: &Input,
        text: &str,
        role: Role,
        deadline: Option<Instant>,
    ) -> io::Result<Reply> {
        match self {
            Self::Oracle(oracle) if input.verbatim.is_some() => {
                answer_text(&**oracle, format, text)
            }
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
            Self::Program(program) => program.answer(format, input, text, role, deadline),
            Self::CheckerAlone => Ok(Reply::Answer(Expected {
                methods: vec![(CHECKER, input.counted_cases(format))],
                basis: Basis::CheckerAlone,
                ..Expected::default()
            })),
            Self::Absent => Ok(Reply::NoReference),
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
pub(super) fn answer_text(oracle: &dyn Oracle, format: &Format, text: &str) -> io::Result<Reply> {
    let (mut expected, mut refusal) = (Expected::default(), None);
    let mut answer = |case: &Input| {
        if refusal.is_none() {
            refusal = oracle.answer(case, 0).map(|answer| expected.add(answer)).err();
        }
        Ok(())
    };
    read(format, text.as_bytes(), Keep::Nothing, &mut answer).map_err(io::Error::other)?;
    Ok(if refusal.is_some() {
        Reply::OnlyFor(Vec::new(), refusal)
    } else {
        Reply::Answer(expected)
    })
}
