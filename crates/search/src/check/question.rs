//! What is asked about an input, and what may come back.

use super::error::Error;
use super::scale::Scale;
use crate::report::Basis;
use crate::{Method, Unjudged};
use bouton_format::{Format, GivenAnswer, Input};
use std::time::Instant;

/// How much time the answer to an input is worth, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Budget {
    /// No answer is asked for.
    Nothing,
    /// As `Rationed`, but the cases of a batch are weighed one by one.
    ByCase,
    /// A short wait, and none at all for an input like those that were too much before.
    Rationed,
    /// The whole time limit, unless a smaller input has used that up already.
    FullUnlessOutgrown,
    /// The whole time limit.
    Full,
    /// Five times the limit, for an input that must be answered.
    Ample,
}

/// An input, as it is put to a helper.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) format: &'a Format,
    pub(super) input: &'a Input,
    pub(super) text: &'a str,
    pub(super) budget: Budget,
    /// When the search ends, which stops a slow helper too.
    pub(super) deadline: Option<Instant>,
    pub(super) may_be_warm: bool,
}

impl<'a> Question<'a> {
    /// For cold runs, with the whole time limit.
    pub(super) fn cold(format: &'a Format, input: &'a Input, text: &'a str) -> Self {
        Self { format, input, text, budget: Budget::Full, deadline: None, may_be_warm: false }
    }

    pub(super) fn scale(self) -> Scale {
        Scale::of(self.format, self.input)
    }
}

/// The right output for an input.
#[derive(Clone, Default)]
pub(super) struct Expected {
    pub(super) text: String,
    /// The bytes of its file, if they are not those of `text`.
    pub(super) as_saved: Option<Vec<u8>>,
    /// How many cases each method judged.
    pub(super) methods: Vec<(Method, u64)>,
    pub(super) basis: Basis,
}

impl Expected {
    /// An answer that one method gave for all the cases.
    pub(super) fn new(text: String, method: Method, basis: Basis, question: Question) -> Self {
        let methods = vec![(method, question.input.counted_cases(question.format))];
        Self { text, as_saved: None, methods, basis }
    }

    pub(super) fn given(answer: &GivenAnswer, question: Question) -> Self {
        let basis = Basis::Given(answer.place.clone());
        let given = Self::new(answer.text.clone(), Method("the given answers"), basis, question);
        Self { as_saved: answer.as_saved.clone(), ..given }
    }

    /// The right output, unless only a checker knows it.
    pub(super) fn answer(&self) -> Option<&str> {
        self.basis.has_answer().then_some(&self.text)
    }
}

/// Why the output for an input cannot be judged.
pub(super) enum NoAnswer {
    NotAsked,
    /// One flag for each case: true if that case can be answered. An oracle also says why not.
    OnlyFor(Vec<bool>, Option<Unjudged>),
    /// The end of the search stopped the helper, which says nothing of the input.
    TooLate,
    /// The helper crashed, was too slow, or has outgrown its arrays.
    Failed(Error),
}

impl NoAnswer {
    /// Whether the program may as well be run on the whole input, to see if it crashes.
    pub(super) fn allows_a_run(&self) -> bool {
        match self {
            Self::OnlyFor(flags, _) => !flags.contains(&true),
            Self::TooLate => false,
            Self::NotAsked | Self::Failed(_) => true,
        }
    }

    /// For an input that had to be answered.
    pub(super) fn into_error(self) -> Option<Error> {
        match self {
            Self::OnlyFor(_, refusal) => refusal.map(Error::Unjudged),
            Self::Failed(error) => Some(error),
            Self::NotAsked | Self::TooLate => None,
        }
    }
}

/// What a helper gives: the thing that was asked for, or the reason why there is none.
pub(super) type Reply<T> = Result<T, NoAnswer>;

/// What an output is found to be.
pub(super) enum Compared {
    Right,
    /// With the checker's remark, if there is a checker.
    Wrong(Option<String>),
}
