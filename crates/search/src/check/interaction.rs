//! Takes in what came of a dialogue, and tries the interactor before a verdict rests on it.
//!
//! For its trial an interactor is run alone, and is told at once all that a program might say.

use super::checker_trial::{Ruling, is_blank, junk_like};
use super::error::Error;
use super::evaluation::Counterexample;
use super::subject::Run;
use crate::lock;
use crate::report::{Basis, Verdict, excerpt};
use std::io;
use std::sync::Mutex;
use std::time::Duration;

const CONVENTIONS: &str = "\
An interactor gets the input, a file that it may write and the answer, as in testlib, unless its command \
places {input}, {output}, {answer} or {folder}. It must exit with 0 or 42 to accept, and with 1 or 43 to reject.
For Kattis: --interactor 'interactor {input} {answer} {folder}'.";
const NEEDS_AN_ANSWER: &str = "It rules otherwise when that file is not empty. Give --against a program \
                               that reads the input and prints the answer file.";
const NEEDS_A_CHECKER: &str = "It leaves the verdict to a checker, so give that with --checker. If it \
    needs none, let it write elsewhere: --interactor 'interactor {input} {folder}log {answer}'.";
/// An interactor that has not passed its trial after this many inputs has failed it.
const MOST_INPUTS: u32 = 30;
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
}

/// What an interactor did by itself.
pub struct Replayed {
    pub ruling: Ruling,
    /// Whether it read any of what was said.
    pub has_listened: bool,
    /// As in a [`Dialogue`].
    pub unjudged: Vec<u8>,
}

pub(crate) struct TriedInteractor<'a> {
    interactor: &'a dyn Interactor,
    trial: Mutex<Trial>,
}

/// A suspicion, which the first acceptance raises and any refusal clears.
#[derive(Default)]
enum Suspicion {
    #[default]
    Untried,
    Raised(Error),
    Cleared,
}

#[derive(Default)]
struct Trial {
    inputs: u32,
    accepts_junk: Suspicion,
    accepts_silence: Suspicion,
    /// The first sign that it leaves the last number to a checker, and how far such inputs outnumber
    /// the others. A number that is out of range is refused even so.
    defers: (Option<Error>, i32),
}

impl Suspicion {
    fn test(
        &mut self,
        is_refused: impl FnOnce() -> io::Result<bool>,
        error: impl FnOnce() -> Error,
    ) -> io::Result<()> {
        match self {
            Self::Cleared => {}
            _ if is_refused()? => *self = Self::Cleared,
            Self::Untried => *self = Self::Raised(error()),
            Self::Raised(_) => {}
        }
        Ok(())
    }

    fn take(&mut self) -> Option<Error> {
        if let Self::Raised(error) = std::mem::replace(self, Self::Cleared) {
            Some(error)
        } else {
            None
        }
    }
}

impl Trial {
    fn fault(&mut self) -> Option<Error> {
        let defers = self.defers.0.take().filter(|_| self.defers.1 > 0);
        defers.or_else(|| self.accepts_junk.take()).or_else(|| self.accepts_silence.take())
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
            let advice = format!("{failure}\n{}", if is_new { CONVENTIONS } else { "" });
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
        let refuses = |said: &str| Ok(replay(said)?.ruling != Ruling::Right);
        let unsound = |what: &str, advice: &str| Error::unsound(what, input, &shown(advice));
        let advice = if is_blank(&dialogue.unjudged) { CONVENTIONS } else { NEEDS_A_CHECKER };

        let said = String::from_utf8_lossy(&run.outcome.stdout);
        let junk = junk_like(if said.trim().is_empty() { "7" } else { &said }, input);
        let refuses_junk = || junk.iter().try_fold(false, |has, it| Ok(has || refuses(it)?));
        let what = "the interactor accepts even junk in place of your lines, as on this input";
        trial.accepts_junk.test(refuses_junk, || unsound(what, advice))?;
        let what = "the interactor accepts a program that prints nothing, as on this input";
        trial.accepts_silence.test(|| refuses(""), || unsound(what, advice))?;

        if !is_blank(&dialogue.unjudged) {
            let mut only_copies = false;
            for altered in with_last_number_off_by_one(&said) {
                let Replayed { ruling, unjudged, .. } = replay(&altered)?;
                only_copies |= ruling == Ruling::Right && unjudged != dialogue.unjudged;
            }
            let what = "the interactor also accepts another last number, which it only writes to its file, on this input";
            trial.defers.1 += if only_copies { 1 } else { -1 };
            trial.defers.0 =
                trial.defers.0.take().or_else(|| only_copies.then(|| unsound(what, advice)));
        }
        (trial.inputs == MOST_INPUTS).then(|| trial.fault()).flatten().map_or(Ok(()), Err)
    }

    /// Why no pass may rest on it, if it has not passed its trial.
    pub(super) fn fault(&self) -> Option<Error> {
        lock(&self.trial).fault()
    }

    /// # Errors
    /// It has rejected the run for a reason that is not the program's doing.
    pub(super) fn vouch_for(&self, found: &Counterexample) -> Result<(), Error> {
        let (run, input) = (&found.run, &*found.text);
        let (Some(dialogue), Some(fault)) = (&run.outcome.dialogue, &run.outcome.fault) else {
            return Ok(());
        };
        if fault.verdict != Verdict::WrongAnswer {
            return Ok(());
        }
        let error = |what: &str, advice: &str| {
            let details = with_dialogue(dialogue, &format!("{}\n{advice}", fault.cause));
            Err(Error::helper(what, input, &details))
        };
        // Whatever reads a word takes the space, even if it then gives the word back.
        let Replayed { ruling, has_listened, .. } =
            self.replay(run, [input, " 0\n", found.answer()])?;
        if matches!(ruling, Ruling::Wrong(_) | Ruling::FailsAnAssertion(_)) && !has_listened {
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

    /// Whether the `rejection` of this run would change if the program's last words were the answer.
    fn reads_its_answer(&self, run: &Run, input: &str, rejection: &str) -> io::Result<bool> {
        let said = String::from_utf8_lossy(&run.outcome.stdout);
        let last_line = said.trim_end().lines().next_back().unwrap_or_default();
        let claim = last_line.trim_start_matches(|it: char| !it.is_ascii_digit() && it != '-');
        let claim = if claim.is_empty() { last_line.trim_start_matches(['!', ' ']) } else { claim };
        let rules_alike = |answer| {
            self.replay(run, [input, &said, answer]).map(|it| it.ruling.text() == rejection)
        };
        (0..ROUNDS)
            .try_fold(true, |so_far, _| Ok(so_far && !rules_alike(claim)? && rules_alike("")?))
    }

    /// It may loop at the end of its input, so it gets little more time than the `run` took.
    fn replay(&self, run: &Run, texts: [&str; 3]) -> io::Result<Replayed> {
        let patience = Duration::from_millis(500) + 2 * run.cold_time.unwrap_or_default();
        self.interactor.replay(texts.map(str::as_bytes), patience)
    }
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
