//! Gives a checker wrong outputs, to see that it can tell them from right ones.
//!
//! On one input nearly any output may be right, so the trial goes on over several.

use super::difference::excerpts;
use super::error::Error;
use super::leniency::Leniency;
use super::question::{Budget, Question};
use std::collections::BTreeSet;

pub(super) const CONVENTIONS: &str = "\
A checker gets the input, the output and the answer as three files, as in testlib, unless its command \
places {input}, {output}, {answer} or {folder}. It must exit with 0 or 42 to accept, and with 1 or 43 to reject.
For Kattis: --checker 'check {input} {answer} {folder}'. For HUSTOJ: --checker 'spj {input} {answer} {output}'.";
const IF_NOTHING_IS_ACCEPTED: &str = "Either your program is always wrong, or the checker needs an \
                                      answer, so give --against, or it takes other arguments.";
const ABSURD: &str = "-987654321";
/// A checker that has not passed its trial after this many inputs has failed it.
const MOST_INPUTS: u32 = 30;
/// One that never rejects junk passes if, after this many inputs, it has crashed on junk several
/// times for each time that it has accepted some.
const ENOUGH_INPUTS: u32 = 10;
const CRASHES_FOR_AN_ACCEPTANCE: i32 = 4;

/// What a checker or an interactor made of an output. Each text is in sentences that are safe to print.
#[derive(Clone, PartialEq)]
pub enum Ruling {
    Right,
    Wrong(String),
    /// That rejects the output, unless the assertion is about something else.
    FailsAnAssertion(String),
    /// It accepts the output, in a way that shows this mistake in the checker.
    Unsound(String),
    TooSlow(String),
    /// It neither accepts nor rejects the output, but does this.
    Trouble(String),
}

impl Ruling {
    pub fn is_a_rejection(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::FailsAnAssertion(_))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Right => "",
            Self::Wrong(text)
            | Self::FailsAnAssertion(text)
            | Self::Unsound(text)
            | Self::TooSlow(text)
            | Self::Trouble(text) => text,
        }
    }
}

/// An input and its answer, for which a checker is asked about outputs.
#[derive(Clone, Copy)]
pub(super) struct Hearing<'a> {
    pub(super) question: Question<'a>,
    pub(super) answer: &'a [u8],
}

impl<'a> Hearing<'a> {
    pub(super) fn texts(self, output: &'a [u8]) -> [&'a [u8]; 3] {
        [self.question.text.as_bytes(), output, self.answer]
    }

    pub(super) fn with_ample_time(self) -> Self {
        Self {
            question: Question { budget: Budget::Ample, deadline: None, ..self.question },
            ..self
        }
    }

    /// `what` is a clause that "on this input" can follow.
    pub(super) fn no_verdict(self, what: &str, output: &[u8], cause: &str) -> Error {
        Error::helper(
            &format!("{what} on this input"),
            self.question.text,
            &self.show(output, cause),
        )
    }

    pub(super) fn unsound(self, what: &str, output: &[u8], cause: &str) -> Error {
        let details = self.show(output, format!("{cause}\n{CONVENTIONS}").trim_start());
        Error::unsound(&format!("{what} on this input"), self.question.text, &details)
    }

    fn show(self, output: &[u8], cause: &str) -> String {
        let [answer, output] = excerpts(Leniency::default(), self.answer, output);
        format!("Its answer:\n{answer}The output:\n{output}{cause}")
    }
}

/// Asks the checker about an output and an answer, for the same input.
type Probe<'a> = &'a dyn Fn(&[u8], &[u8]) -> Result<Ruling, Error>;

/// What a checker has been seen to do.
#[derive(Default)]
pub(super) struct Trial {
    inputs: u32,
    /// It has accepted an output that is not empty, or has at least rejected two in different words.
    pub(super) reads_the_output: bool,
    has_rejected: bool,
    /// Each kind of right output gets junk, since a checker may treat `-1` otherwise than a list.
    kinds_tried: BTreeSet<(bool, usize)>,
    /// Rises when it crashes on junk, and falls when it accepts junk.
    crashes_ahead: i32,
    has_refused_an_empty_output: bool,
    /// The first sign of each fault, which later evidence may outweigh.
    accepts_nothing: Option<Error>,
    accepts_junk: Option<Error>,
    accepts_an_empty_output: Option<Error>,
}

impl Trial {
    pub(super) fn is_over(&self) -> bool {
        self.reads_the_output && !self.needs_junk() && self.has_refused_an_empty_output
    }

    fn needs_junk(&self) -> bool {
        !self.has_rejected && (self.crashes_ahead <= 0 || self.inputs < ENOUGH_INPUTS)
    }

    /// Why no verdict may rest on the checker, as things stand.
    pub(super) fn fault(&mut self) -> Option<Error> {
        (self.accepts_nothing.take_if(|_| !self.reads_the_output))
            .or_else(|| {
                self.accepts_junk.take_if(|_| !self.has_rejected && self.crashes_ahead <= 0)
            })
            .or_else(|| self.accepts_an_empty_output.take_if(|_| !self.has_refused_an_empty_output))
    }

    /// Takes in the checker's ruling on the program's `output`, and tries it further on the same
    /// input. If `has_answer`, the checker accepts the answer as an output.
    ///
    /// # Errors
    /// It has failed its trial.
    pub(super) fn observe(
        &mut self,
        hearing: Hearing,
        output: &[u8],
        rejection: Option<&str>,
        has_answer: bool,
        probe: Probe,
    ) -> Result<(), Error> {
        let accepted =
            [has_answer.then_some(hearing.answer), rejection.is_none().then_some(output)];
        let right = accepted.into_iter().flatten().find(|text| !is_blank(text));
        self.reads_the_output |= has_answer || right.is_some();
        self.has_rejected |= rejection.is_some();
        let is_a_new_kind = right.is_some_and(|right| self.kinds_tried.insert(kind_of(right)));
        if !self.reads_the_output {
            self.try_without_answer(hearing, output, rejection, probe)?;
        } else if self.needs_junk() || is_a_new_kind {
            self.try_junk(hearing, right.unwrap_or(b"7"), probe)?;
        }
        if right.is_some() && !self.has_refused_an_empty_output {
            self.has_refused_an_empty_output = probe(b"", hearing.answer)? != Ruling::Right;
            let what = "the checker accepts an empty output in place of any answer, as it does";
            self.accepts_an_empty_output.get_or_insert(hearing.unsound(
                what,
                b"",
                "Make it refuse that, or give the order of its files.",
            ));
        }
        self.inputs += u32::from(right.is_some() || !self.reads_the_output);
        // A rejection is reported at once, so it cannot wait for more inputs.
        let is_due = self.inputs >= MOST_INPUTS || rejection.is_some() && has_answer;
        is_due.then(|| self.fault()).flatten().map_or(Ok(()), Err)
    }

    /// A checker that has the wrong arguments, or that needs an answer, rejects whatever is printed.
    fn try_without_answer(
        &mut self,
        hearing: Hearing,
        output: &[u8],
        rejection: Option<&str>,
        probe: Probe,
    ) -> Result<(), Error> {
        self.reads_the_output = match (probe(other_than(output), hearing.answer)?, rejection) {
            (Ruling::Right, _) => is_blank(output),
            (Ruling::Wrong(other) | Ruling::FailsAnAssertion(other), Some(remark)) => {
                other != remark
            }
            (_, rejection) => rejection.is_some(),
        };
        let what = "the checker has accepted no output that is not empty. Here is its ruling";
        let cause = format!("{} {IF_NOTHING_IS_ACCEPTED}", rejection.unwrap_or("It accepts it."));
        self.accepts_nothing.get_or_insert(hearing.unsound(what, output, &cause));
        Ok(())
    }

    fn try_junk(&mut self, hearing: Hearing, right: &[u8], probe: Probe) -> Result<(), Error> {
        let answer = hearing.answer;
        for junk in junk_like(&String::from_utf8_lossy(right), hearing.question.text) {
            // Other junk may be better than the answer, for a checker that asks only for as good.
            let (is_absurd, junk) = (junk.contains(ABSURD), junk.as_bytes());
            match probe(junk, answer)? {
                // If junk were right, it would do as the answer too.
                Ruling::Right
                    if is_absurd
                        && right == answer
                        && probe(answer, junk)? != Ruling::Right
                        && probe(answer, answer)? == Ruling::Right =>
                {
                    let what = "the checker takes the answer for the output, and so accepts junk";
                    return Err(hearing.unsound(what, junk, "Give the order of its files."));
                }
                Ruling::Right => {
                    self.crashes_ahead -= CRASHES_FOR_AN_ACCEPTANCE;
                    let what = "the checker rejects no output, and accepts even junk, as it does";
                    let advice = "Make it exit with 1 on a wrong output.";
                    self.accepts_junk.get_or_insert(hearing.unsound(what, junk, advice));
                }
                ruling if ruling.is_a_rejection() => self.has_rejected = true,
                _ => self.crashes_ahead += 1,
            }
        }
        Ok(())
    }
}

/// Whether it starts with a digit, and whether it has one word, two or more.
fn kind_of(output: &[u8]) -> (bool, usize) {
    let words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    (output.trim_ascii().first().is_some_and(u8::is_ascii_digit), words.take(3).count())
}

/// Junk keeps the shape of a right output, or else a checker that judges nothing might crash on it.
pub(super) fn junk_like(right: &str, input: &str) -> BTreeSet<String> {
    let replaced = |by: &dyn Fn(&str) -> String| -> String {
        let line = |line: &str| Vec::from_iter(line.split_whitespace().map(by)).join(" ");
        right.trim_start().lines().map(|it| line(it) + "\n").collect()
    };
    let next = |word: &str| {
        word.parse().map_or(format!("{word}9"), |n: i32| (i64::from(n) + 1).to_string())
    };
    let words = [ABSURD, "0", "1"].into_iter().chain(input.split_whitespace().last());
    let mut junk = BTreeSet::from_iter(words.map(|word| replaced(&|_| word.to_owned())));
    // The first word may be a best value, which is all that a checker reads of the answer.
    let first = right.split_whitespace().next().unwrap_or_default();
    junk.extend([replaced(&next), replaced(&|_| ABSURD.to_owned()).replacen(ABSURD, first, 1)]);
    junk.remove(&replaced(&str::to_owned));
    junk
}

pub(super) fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

/// An output that any checker which reads it can tell from this one.
pub(super) fn other_than(output: &[u8]) -> &'static [u8] {
    if is_blank(output) { b"0\n" } else { b"" }
}
