//! Gets the right output for an input, and tells when it is not to be trusted.

use super::reference::{Expected, MAX_OUTPUT, Reply};
use super::subject::Defect;
use super::task::{Error, Task};
use crate::generate::Role;
use crate::report::excerpt;
use bouton_format::{Input, keep_cases, render};
use std::borrow::Cow;
use std::time::Instant;

/// An input as text, with its right output if that is known.
#[derive(Clone)]
pub(super) struct TestCase {
    pub(super) text: String,
    pub(super) expected: Option<Expected>,
}

impl TestCase {
    /// Roomy enough that a wrong list of moves is still a wrong answer.
    pub(super) fn output_cap(&self) -> usize {
        let roomy = |expected: &Expected| (1 << 20) + 3 * (expected.text.len() + self.text.len());
        self.right_answer().map_or(MAX_OUTPUT, roomy)
    }

    /// What is expected, unless only a checker knows.
    pub(super) fn right_answer(&self) -> Option<&Expected> {
        self.expected.as_ref().filter(|expected| expected.basis.has_answer())
    }

    /// The right output, or nothing.
    pub(super) fn answer(&self) -> &str {
        self.expected.as_ref().map_or("", |expected| &expected.text)
    }
}

pub(super) enum Answered<'a> {
    /// These cases, which may be all. They have their answer, unless there is no reference.
    Part(Cow<'a, Input>, TestCase),
    /// The reference was not asked, or was stopped by the deadline.
    Nothing,
    Failed(Error),
}

impl Task<'_> {
    pub(super) fn unanswered(&self, input: &Input) -> TestCase {
        TestCase { text: render(&self.format, input), expected: None }
    }

    /// Under a constraint on the answer, an input counts only once it has an answer that meets it.
    /// A right program may do anything on the others.
    pub(super) fn unmet_answer_rule(&self, test: &TestCase) -> Option<&str> {
        self.format.unmet_answer_rule(test.right_answer().map(|expected| &*expected.text))
    }

    /// The whole input with its answer, or an error.
    pub(super) fn answered(&self, input: &Input, role: Role) -> Result<TestCase, Error> {
        let text = render(&self.format, input);
        match self.reference.answer(&self.format, input, &text, role, None)? {
            Reply::Answer(expected) => Ok(TestCase { text, expected: Some(expected) }),
            Reply::NoReference => Ok(TestCase { text, expected: None }),
            Reply::OnlyFor(_, refusal) => Err(refusal.map_or(Error::NoCases, Error::Unjudged)),
            Reply::Failed(cause) => Err(Error::Reference { input: text, cause }),
        }
    }

    /// The cases of an input that the reference reaches, with their answer.
    pub(super) fn answered_part<'i>(
        &self,
        input: &'i Input,
        role: Role,
        deadline: Option<Instant>,
    ) -> Result<Answered<'i>, Error> {
        let (format, mut input) = (&*self.format, Cow::Borrowed(input));
        loop {
            let text = render(format, &input);
            let reached = match self.reference.answer(format, &input, &text, role, deadline)? {
                Reply::Answer(expected) => {
                    return Ok(Answered::Part(input, TestCase { text, expected: Some(expected) }));
                }
                Reply::NoReference => {
                    return Ok(Answered::Part(input, TestCase { text, expected: None }));
                }
                Reply::Failed(cause) => {
                    return Ok(Answered::Failed(Error::Reference { input: text, cause }));
                }
                Reply::OnlyFor(reached, _) if reached.contains(&true) => reached,
                Reply::OnlyFor(..) => return Ok(Answered::Nothing),
            };
            let part = keep_cases(format, &input, |case| reached[case]);
            let Some(valid) = self.valid_part(&part)? else { return Ok(Answered::Nothing) };
            input = Cow::Owned(valid.into_owned());
        }
    }

    /// Puts the answer of a cold run, if that gives any, in place of a warm one.
    pub(super) fn confirm_answer(&self, test: &mut TestCase) -> Result<(), Error> {
        if let Some(reference) = self.reference.program()
            && let Some(warm) = test.expected.take_if(|expected| expected.is_warm)
        {
            test.expected = reference.confirmed(&test.text, warm)?;
        }
        Ok(())
    }

    /// What the reference's own build with checks finds on this input.
    pub(super) fn reference_defect(
        &self,
        input: &Input,
        text: &str,
    ) -> Result<Option<Defect>, Error> {
        let Some(program) = self.reference.program() else { return Ok(None) };
        Ok(program.defect(&self.format, input, text)?)
    }

    /// The error for a disagreement in which the reference is at fault.
    pub(super) fn no_verdict(&self, test: &TestCase, yours: &[u8], defect: Defect) -> Error {
        let line = match self.reference.program().map(|program| program.locate(&test.text)) {
            Some(Err(error)) => return error.into(),
            Some(Ok(Some(located))) => located,
            Some(Ok(None)) | None => defect.cause + ".",
        };
        let cause = format!(
            "{line}\nIt prints:\n{}Yours:\n{}So there is no verdict on this disagreement. If the \
             reference is right all the same, --no-sanitize trusts its answers.",
            excerpt(test.answer().as_bytes(), 0),
            excerpt(yours, 0),
        );
        Error::Reference { input: test.text.clone(), cause }
    }
}
