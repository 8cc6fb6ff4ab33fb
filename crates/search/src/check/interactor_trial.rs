//! Gives an interactor wrong dialogues, to see that it rejects them. For that it is run alone, and
//! is told at once all that a program might say.

use super::checker_trial::{Ruling, is_blank, junk_like};
use super::error::Error;
use super::interaction::{CONVENTIONS, Dialogue, Replayed, last_line};
use std::io;

const NEEDS_A_CHECKER: &str = "It leaves the verdict to a checker, so give that with --checker. If it \
    needs none, let it write elsewhere: --interactor 'interactor {input} {folder}log {answer}'.";
/// An interactor that has not passed its trial after this many inputs has failed it.
const MOST_INPUTS: u32 = 30;
/// On the smallest inputs a near miss is often out of range, so one refusal says little.
const CLEAR_LEAD: i32 = 8;

/// A run that the interactor has accepted.
pub(super) struct Accepted<'a> {
    pub(super) input: &'a str,
    pub(super) dialogue: &'a Dialogue,
    /// The program's side.
    pub(super) said: &'a str,
    /// Runs the interactor on the same input, with this in the place of `said`.
    pub(super) replay: &'a dyn Fn(&str) -> io::Result<Replayed>,
}

#[derive(Default)]
pub(super) struct Trial {
    inputs: u32,
    /// It accepts another last number, and gives its verdict on that in words or leaves it to a checker.
    accepts_a_near_miss: Suspicion,
    accepts_junk: Suspicion,
    accepts_silence: Suspicion,
}

/// On one input nearly anything may be right, so a suspicion must hold on most.
#[derive(Default)]
struct Suspicion {
    first_sign: Option<Error>,
    /// The inputs on which it held, less the others.
    lead: i32,
    is_cleared: bool,
}

impl Suspicion {
    fn count(&mut self, holds: bool, run: &Accepted, what: &str) {
        self.lead += if holds { 1 } else { -1 };
        if holds {
            self.first_sign.get_or_insert_with(|| run.sign(what));
        }
    }
}

impl Trial {
    pub(super) fn has_begun(&self) -> bool {
        self.inputs > 0
    }

    /// Why no pass may rest on the interactor, as things stand.
    pub(super) fn fault(&mut self) -> Option<Error> {
        let all =
            [&mut self.accepts_a_near_miss, &mut self.accepts_junk, &mut self.accepts_silence];
        all.into_iter().find(|it| it.lead > 0 && !it.is_cleared)?.first_sign.take()
    }

    /// # Errors
    /// It has failed its trial.
    pub(super) fn observe(&mut self, run: &Accepted) -> Result<(), Error> {
        if self.inputs == MOST_INPUTS {
            return Ok(());
        }
        self.inputs += 1;
        if !self.accepts_junk.is_cleared {
            self.try_junk(run)?;
        }
        if !self.accepts_silence.is_cleared {
            self.accepts_silence.is_cleared = (run.replay)("")?.ruling != Ruling::Right;
            self.accepts_silence.count(true, run, "accepts a program that prints nothing");
        }
        if !self.accepts_a_near_miss.is_cleared {
            self.try_near_misses(run)?;
        }
        (self.inputs == MOST_INPUTS).then(|| self.fault()).flatten().map_or(Ok(()), Err)
    }

    /// A crash on junk shows neither that it judges nor that it does not.
    fn try_junk(&mut self, run: &Accepted) -> io::Result<()> {
        let junk = junk_like(if run.said.trim().is_empty() { "7" } else { run.said }, run.input);
        let mut has_accepted = false;
        for text in run.near_misses().iter().chain(&junk) {
            let ruling = (run.replay)(text)?.ruling;
            if ruling.is_a_rejection() {
                self.accepts_junk.is_cleared = true;
                return Ok(());
            }
            has_accepted |= ruling == Ruling::Right;
        }
        self.accepts_junk.count(
            has_accepted,
            run,
            "rejects nothing, and accepts junk in place of your lines",
        );
        Ok(())
    }

    /// A near miss may be right too, but then the interactor has nothing else to say of it.
    fn try_near_misses(&mut self, run: &Accepted) -> Result<(), Error> {
        let mut tells_it_apart = false;
        for text in run.near_misses() {
            let missed = (run.replay)(&text)?;
            tells_it_apart |= missed.ruling == Ruling::Right
                && (missed.unjudged != run.dialogue.unjudged
                    || parting_words(&missed) != parting_words(&(run.replay)(run.said)?));
        }
        if tells_it_apart && run.dialogue.transcript.ends_with(b"judge: -1\n") {
            return Err(run.sign("ends with -1, but exits with 0"));
        }
        let suspicion = &mut self.accepts_a_near_miss;
        suspicion.count(
            tells_it_apart,
            run,
            "accepts another last number too, and only says or writes something else",
        );
        suspicion.is_cleared = suspicion.lead <= -CLEAR_LEAD;
        Ok(())
    }
}

impl Accepted<'_> {
    /// What was said, with its last number off by one. There are none if the last word is no number.
    fn near_misses(&self) -> Vec<String> {
        let start = self.said.trim_end().trim_end_matches(|it: char| it.is_ascii_digit());
        let last = self.said[start.len()..].trim_end().parse::<u64>().map(i128::from);
        last.iter()
            .flat_map(|last| [last + 1, last - 1])
            .map(|it| format!("{start}{it}\n"))
            .collect()
    }

    /// `what` says what the interactor does.
    fn sign(&self, what: &str) -> Error {
        let advice = if is_blank(&self.dialogue.unjudged) { CONVENTIONS } else { NEEDS_A_CHECKER };
        let what = format!("the interactor {what}, as on this input");
        Error::unsound(&what, self.input, &self.dialogue.shown_with(advice))
    }
}

/// Its message and its last line, without the digits, which may just repeat what it was told.
fn parting_words(replayed: &Replayed) -> String {
    let words = replayed.message.clone() + last_line(&String::from_utf8_lossy(&replayed.printed));
    words.replace(|it: char| it.is_ascii_digit(), "")
}
