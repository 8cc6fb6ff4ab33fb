//! Takes in what came of a dialogue, and tries the interactor before a verdict rests on it.
//!
//! For its trial an interactor is run alone, and is told at once all that a program might say.

use super::checker_trial::{Ruling, is_blank, junk_like};
use super::error::Error;
use super::evaluation::Counterexample;
use super::subject::Run;
use crate::lock;
use crate::report::{Basis, Verdict, excerpt};
use std::collections::BTreeSet;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

const CONVENTIONS: &str = "\
An interactor gets the input, a file that it may write and the answer, as in testlib, unless its command \
places {input}, {output}, {answer} or {folder}. It must exit with 0 or 42 to accept, and with 1 or 43 to reject.
For Kattis: --interactor 'interactor {input} {answer} {folder}'.";
const NEEDS_AN_ANSWER: &str = "It rules otherwise when that file is not empty. Give --against a program \
                               that reads the input and prints the answer file.";
const NO_ANSWER: &str = "Its answer file is empty. If it needs one, give --against.";
const REFERENCE_ASKS: &str = "With --interactor, the program of --against has no dialogue: it reads the \
    hidden data, and prints the answer file. If the interactor needs none, leave out --against.";
const READS_STDIN: &str = "Its standard input is your program's output. The hidden data is in the file \
                           that its first argument names.";
const NEEDS_A_CHECKER: &str = "It leaves the verdict to a checker, so give that with --checker. If it \
    needs none, let it write elsewhere: --interactor 'interactor {input} {folder}log {answer}'.";
/// An interactor that has not passed its trial after this many inputs has failed it.
const MOST_INPUTS: u32 = 30;
/// On the smallest inputs a near miss is often out of range, so one refusal says little.
const CLEAR_LEAD: i32 = 8;
/// An interactor that chooses at random will hardly rule alike this often by chance.
const ROUNDS: usize = 3;

/// What passed between a program and an interactor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialogue {
    /// Each line starts with the mark of its side.
    pub transcript: Vec<u8>,
    /// How the interactor has failed, if it has. Then the run says nothing of the program.
    pub failure: Option<String>,
    /// What the interactor wrote for a checker, if there is none.
    pub unjudged: Vec<u8>,
}

/// Plays the judge's side of an interactive problem.
pub trait Interactor: Sync {
    /// Runs it with no program. `texts` are the input, all that a program says, and the answer.
    fn replay(&self, texts: [&[u8]; 3], time_limit: Duration) -> io::Result<Replayed>;

    /// Whether it rejects without reading anything from the program.
    fn rejects_unheard(
        &self,
        input: &[u8],
        answer: &[u8],
        time_limit: Duration,
    ) -> io::Result<bool>;
}

/// What an interactor did by itself.
pub struct Replayed {
    pub ruling: Ruling,
    /// Its side of the dialogue.
    pub printed: Vec<u8>,
    /// The reason that it gave, even if it accepted.
    pub message: String,
    /// As in a [`Dialogue`].
    pub unjudged: Vec<u8>,
}

impl Replayed {
    /// Its message and its last line, without the digits, which may just repeat what it was told.
    fn parting_words(&self) -> String {
        let printed = String::from_utf8_lossy(&self.printed);
        (self.message.clone() + last_line(&printed)).replace(|it: char| it.is_ascii_digit(), "")
    }
}

pub(crate) struct TriedInteractor<'a> {
    interactor: &'a dyn Interactor,
    trial: Mutex<Trial>,
}

#[derive(Default)]
struct Trial {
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
    fn count(&mut self, holds: bool, sign: impl FnOnce() -> Error) {
        self.lead += if holds { 1 } else { -1 };
        if holds {
            self.first_sign.get_or_insert_with(sign);
        }
    }
}

impl Trial {
    fn fault(&mut self) -> Option<Error> {
        let all =
            [&mut self.accepts_a_near_miss, &mut self.accepts_junk, &mut self.accepts_silence];
        all.into_iter().find(|it| it.lead > 0 && !it.is_cleared)?.first_sign.take()
    }
}

impl<'a> TriedInteractor<'a> {
    pub(super) fn new(interactor: &'a dyn Interactor) -> Self {
        Self { interactor, trial: Mutex::default() }
    }

    /// Takes in a run on this input. After one that it accepted, it is given wrong dialogues too.
    ///
    /// # Errors
    /// It has failed in this run, or has failed its trial.
    pub(super) fn hear(&self, input: &str, answer: &str, run: &Run) -> Result<(), Error> {
        let Some(dialogue) = &run.outcome.dialogue else { return Ok(()) };
        let shown = |advice: &str| with_dialogue(dialogue, advice);
        if let Some(failure) = &dialogue.failure {
            let is_new = lock(&self.trial).inputs == 0;
            let hints = [(is_new && answer.is_empty(), NO_ANSWER), (is_new, CONVENTIONS)];
            let hints = hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint));
            let advice = Vec::from_iter([&**failure].into_iter().chain(hints)).join("\n");
            return Err(Error::helper(
                "the interactor fails on this input",
                input,
                &shown(&advice),
            ));
        }
        let trial = &mut *lock(&self.trial);
        if run.outcome.fault.is_some() || trial.inputs == MOST_INPUTS {
            return Ok(());
        }
        trial.inputs += 1;
        let replay = |said: &str| self.replay(run, [input, said, answer]);
        let advice = if is_blank(&dialogue.unjudged) { CONVENTIONS } else { NEEDS_A_CHECKER };
        let sign = |what: &str| {
            Error::unsound(
                &format!("the interactor {what}, as on this input"),
                input,
                &shown(advice),
            )
        };
        let said = String::from_utf8_lossy(&run.outcome.stdout);
        let near_misses = with_last_number_off_by_one(&said);
        let Trial { accepts_a_near_miss, accepts_junk, accepts_silence, .. } = trial;

        if !accepts_junk.is_cleared {
            let junk = junk_like(if said.trim().is_empty() { "7" } else { &said }, input);
            let mut has_accepted = false;
            for text in near_misses.iter().chain(&junk) {
                match replay(text)?.ruling {
                    Ruling::Right => has_accepted = true,
                    ruling => accepts_junk.is_cleared = ruling.is_a_rejection(),
                }
                if accepts_junk.is_cleared {
                    break;
                }
            }
            accepts_junk.count(has_accepted, || {
                sign("rejects nothing, and accepts junk in place of your lines")
            });
        }
        if !accepts_silence.is_cleared {
            accepts_silence.is_cleared = replay("")?.ruling != Ruling::Right;
            accepts_silence.count(true, || sign("accepts a program that prints nothing"));
        }
        if !accepts_a_near_miss.is_cleared {
            let mut tells_it_apart = false;
            for text in &near_misses {
                let missed = replay(text)?;
                tells_it_apart |= missed.ruling == Ruling::Right
                    && (missed.unjudged != dialogue.unjudged
                        || missed.parting_words() != replay(&said)?.parting_words());
            }
            let what = "accepts another last number too, and only says or writes something else";
            if tells_it_apart
                && dialogue.transcript.ends_with(b": -1\n")
                && last_line(&said) != "-1"
            {
                return Err(sign("ends with -1, but exits with 0"));
            }
            accepts_a_near_miss.count(tells_it_apart, || sign(what));
            accepts_a_near_miss.is_cleared = accepts_a_near_miss.lead <= -CLEAR_LEAD;
        }
        (trial.inputs == MOST_INPUTS).then(|| trial.fault()).flatten().map_or(Ok(()), Err)
    }

    /// Why no pass may rest on it, if it has not passed its trial.
    pub(super) fn fault(&self) -> Option<Error> {
        lock(&self.trial).fault()
    }

    /// # Errors
    /// The run has failed for a reason that is not the program's doing.
    pub(super) fn vouch_for(&self, found: &Counterexample) -> Result<(), Error> {
        let (run, input) = (&found.run, &*found.text);
        let (Some(dialogue), Some(fault)) = (&run.outcome.dialogue, &run.outcome.fault) else {
            return Ok(());
        };
        let error = |what: &str, advice: &str| {
            let details = with_dialogue(dialogue, &format!("{}\n{advice}", fault.cause));
            Err(Error::helper(what, input, &details))
        };
        if fault.verdict == Verdict::TimeLimit
            && dialogue.transcript.is_empty()
            && self.wants_its_input_said(found)?
        {
            let what =
                "the interactor waits for the hidden data on standard input, as on this input";
            return Err(Error::helper(what, input, READS_STDIN));
        } else if fault.verdict != Verdict::WrongAnswer {
            return Ok(());
        } else if found.answer().starts_with("? ") && run.outcome.stdout.starts_with(b"? ") {
            return error("the reference asks questions, as on this input", REFERENCE_ASKS);
        }
        if self.interactor.rejects_unheard(
            input.as_bytes(),
            found.answer().as_bytes(),
            patience(run),
        )? {
            return error(
                "the interactor rejects before it has read anything, on this input",
                CONVENTIONS,
            );
        }
        if found.expected.as_ref().is_some_and(|it| it.basis == Basis::JudgeAlone)
            && self.reads_its_answer(run, input, &fault.cause)?
        {
            return error("the interactor needs an answer file, as on this input", NEEDS_AN_ANSWER);
        }
        Ok(())
    }

    /// Whether the interactor speaks once it is told the input, and says the same if its file is empty.
    fn wants_its_input_said(&self, found: &Counterexample) -> io::Result<bool> {
        let printed = |file| {
            self.replay(&found.run, [file, &found.text, found.answer()]).map(|it| it.printed)
        };
        let with_no_file = printed("")?;
        Ok(!is_blank(&with_no_file) && with_no_file == printed(&found.text)?)
    }

    /// Whether the `rejection` of this run would change if the program's last words were the answer.
    fn reads_its_answer(&self, run: &Run, input: &str, rejection: &str) -> io::Result<bool> {
        let said = String::from_utf8_lossy(&run.outcome.stdout);
        let last_line = last_line(&said);
        let number = last_line.trim_start_matches(|it: char| !it.is_ascii_digit() && it != '-');
        let rules_alike = |answer| {
            self.replay(run, [input, &said, answer]).map(|it| it.ruling.text() == rejection)
        };
        for claim in BTreeSet::from([last_line, last_line.trim_start_matches(['!', ' ']), number]) {
            let differs =
                |so_far, _| io::Result::Ok(so_far && !rules_alike(claim)? && rules_alike("")?);
            if (0..ROUNDS).try_fold(true, differs)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn replay(&self, run: &Run, texts: [&str; 3]) -> io::Result<Replayed> {
        self.interactor.replay(texts.map(str::as_bytes), patience(run))
    }
}

/// An interactor may loop at the end of its input, so alone it gets little more time than the `run` took.
fn patience(run: &Run) -> Duration {
    Duration::from_millis(500) + 2 * run.cold_time.unwrap_or_default()
}

fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or_default()
}

fn with_dialogue(dialogue: &Dialogue, advice: &str) -> String {
    format!("The dialogue:\n{}{}", excerpt(&dialogue.transcript, usize::MAX), advice.trim_end())
}

/// Nothing, if the last word is no number.
fn with_last_number_off_by_one(said: &str) -> Vec<String> {
    let start = said.trim_end().trim_end_matches(|it: char| it.is_ascii_digit());
    let last = said[start.len()..].trim_end().parse::<u64>().map(i128::from);
    last.iter().flat_map(|last| [last + 1, last - 1]).map(|it| format!("{start}{it}\n")).collect()
}
