//! Gives a checker wrong outputs, to see that it can tell them from right ones.
//!
//! On one input nearly any output may be right, so the trial goes on over several.

use super::error::Error;
use super::question::{Budget, Question};
use crate::report::excerpt;
use std::io;

pub(super) const CONVENTIONS: &str = "\
A checker gets the input, the output and the answer as three files, as in testlib, unless its command \
places {input}, {output}, {answer} or {folder}. It must exit with 0 or 42 to accept, and with 1 or 43 to reject.
For Kattis: --checker 'check {input} {answer} {folder}'. For HUSTOJ: --checker 'spj {input} {answer} {output}'.";
/// A checker that has not passed its trial after this many inputs has failed it.
const MOST_INPUTS: u32 = 30;
/// One that only ever crashes on junk passes after this many.
const ENOUGH_INPUTS: u32 = 5;
/// Each of these replaces every word of a right output. The junk keeps the output's shape, or else a
/// checker that judges nothing might crash on it.
const JUNK: [fn(&str) -> String; 4] = [
    |_| "-987654321".to_owned(),
    |word| {
        word.parse().map_or(format!("{word}9"), |number: i64| number.wrapping_add(1).to_string())
    },
    |_| "0".to_owned(),
    |_| "1".to_owned(),
];

/// What a checker made of an output. Each text is in sentences that are safe to print.
#[derive(PartialEq)]
pub enum Ruling {
    Right,
    Wrong(String),
    TooSlow(String),
    /// It neither accepts nor rejects the output, but does this.
    Trouble(String),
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
    fn describe(self, what: &str, output: &[u8], details: &str) -> String {
        let [input, output, answer] = self.texts(output).map(|text| excerpt(text, 0));
        format!("{what} on this input:\n{input}Its answer:\n{answer}The output:\n{output}{details}")
    }

    pub(super) fn no_verdict(self, what: &str, output: &[u8], details: &str) -> Error {
        let message = self.describe(what, output, details);
        Error::NoVerdict { input: self.question.text.to_owned(), message }
    }

    fn unsound(self, what: &str, output: &[u8], details: &str) -> Error {
        let message = self.describe(what, output, &format!("{details}{CONVENTIONS}"));
        Error::Unsound { input: self.question.text.to_owned(), message }
    }
}

type Probe<'a> = &'a dyn Fn(&[u8]) -> io::Result<Ruling>;

/// What a checker has been seen to do.
#[derive(Default)]
pub(super) struct Trial {
    inputs: u32,
    /// It has accepted an output, or at least told two apart.
    pub(super) reads_the_output: bool,
    has_rejected: bool,
    /// How often it has crashed on junk, less how often it has accepted junk.
    crashes_ahead: i32,
    has_refused_silence: bool,
    /// The first sign of each fault, which later evidence may outweigh.
    rejects_all: Option<Error>,
    accepts_junk: Option<Error>,
    accepts_silence: Option<Error>,
}

impl Trial {
    pub(super) fn is_over(&self) -> bool {
        self.reads_the_output && !self.needs_junk() && self.has_refused_silence
    }

    fn needs_junk(&self) -> bool {
        !self.has_rejected && (self.crashes_ahead <= 0 || self.inputs < ENOUGH_INPUTS)
    }

    /// Why no verdict may rest on the checker, as things stand.
    pub(super) fn fault(&mut self) -> Option<Error> {
        (self.accepts_junk.take_if(|_| !self.has_rejected && self.crashes_ahead <= 0))
            .or_else(|| self.accepts_silence.take_if(|_| !self.has_refused_silence))
            .or_else(|| self.rejects_all.take_if(|_| !self.reads_the_output))
    }

    /// Takes in the checker's ruling on the program's `output`, and tries it further on the same
    /// input. `right` is an output that it accepts there.
    ///
    /// # Errors
    /// It has failed its trial.
    pub(super) fn go_on(
        &mut self,
        hearing: Hearing,
        output: &[u8],
        rejection: Option<&str>,
        right: Option<&[u8]>,
        probe: Probe,
    ) -> Result<(), Error> {
        self.has_rejected |= rejection.is_some();
        self.reads_the_output |= right.is_some();
        if let Some(remark) = rejection.filter(|_| !self.reads_the_output) {
            let other = if is_blank(output) { &b"0\n"[..] } else { b"" };
            self.reads_the_output = probe(other)? != Ruling::Wrong(remark.to_owned());
            let what = "the checker rejects every output in the same words, as it does";
            self.rejects_all.get_or_insert(hearing.unsound(what, output, &format!("{remark}\n")));
            self.inputs += 1;
        } else if let Some(right) = right {
            let (tries_junk, tries_silence) =
                (self.needs_junk(), !self.has_refused_silence && !is_blank(right));
            if tries_junk {
                self.try_junk(hearing, right, probe)?;
            }
            if tries_silence {
                self.has_refused_silence = probe(b"")? != Ruling::Right;
                let what = "the checker accepts an empty output in place of any answer, as it does";
                self.accepts_silence.get_or_insert(hearing.unsound(what, b"", ""));
            }
            self.inputs += u32::from(tries_junk || tries_silence);
        }
        // A rejection is reported at once, so it cannot wait for more inputs.
        let is_due = self.inputs >= MOST_INPUTS || rejection.is_some() && right.is_some();
        is_due.then(|| self.fault()).flatten().map_or(Ok(()), Err)
    }

    fn try_junk(&mut self, hearing: Hearing, right: &[u8], probe: Probe) -> io::Result<()> {
        let right = if is_blank(right) { "7".into() } else { String::from_utf8_lossy(right) };
        let replaced = |word: fn(&str) -> String| -> String {
            let line = |line: &str| Vec::from_iter(line.split_whitespace().map(word)).join(" ");
            right.lines().map(|it| line(it) + "\n").collect()
        };
        for junk in JUNK.into_iter().map(replaced).filter(|it| *it != replaced(str::to_owned)) {
            match probe(junk.as_bytes())? {
                Ruling::Right => {
                    self.crashes_ahead -= 1;
                    let what = "the checker rejects no output, and accepts even junk, as it does";
                    self.accepts_junk.get_or_insert(hearing.unsound(what, junk.as_bytes(), ""));
                }
                Ruling::Wrong(_) => {
                    self.has_rejected = true;
                    break;
                }
                Ruling::TooSlow(_) | Ruling::Trouble(_) => self.crashes_ahead += 1,
            }
        }
        Ok(())
    }
}

pub(super) fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}
