//! What gives the right output: an oracle, or a program that the user trusts.

use super::reference_program::ReferenceProgram;
use crate::harness::format::{Format, Input};
use crate::harness::generate::Role;
use crate::{Answer, Method, Unjudged};
use std::io;
use std::time::Instant;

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
            Self::Absent => Err(io::Error::other("there is no reference to give the answers")),
        }
    }

    pub(super) fn program(&self) -> Option<&ReferenceProgram<'_>> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}
