//! Takes in what came of a dialogue, and asks whether a failure in it is the interactor's doing.

use super::checker_trial::{Ruling, is_blank};
use super::error::Error;
use super::evaluation::Counterexample;
use super::interactor_trial::{Accepted, Trial};
use super::subject::Run;
use crate::lock;
use crate::report::{Basis, Verdict, excerpt};
use std::collections::BTreeSet;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

pub(super) const CONVENTIONS: &str = "\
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

impl Dialogue {
    /// For an error about the interactor.
    pub(super) fn shown_with(&self, advice: &str) -> String {
        format!("The dialogue:\n{}{}", excerpt(&self.transcript, usize::MAX), advice.trim_end())
    }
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

pub(crate) struct TriedInteractor<'a> {
    interactor: &'a dyn Interactor,
    trial: Mutex<Trial>,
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
        let mut trial = lock(&self.trial);
        if let Some(failure) = &dialogue.failure {
            let is_new = !trial.has_begun();
            let hints = [(is_new && answer.is_empty(), NO_ANSWER), (is_new, CONVENTIONS)];
            let hints = hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint));
            let advice = Vec::from_iter([&**failure].into_iter().chain(hints)).join("\n");
            return Err(Error::helper(
                "the interactor fails on this input",
                input,
                &dialogue.shown_with(&advice),
            ));
        } else if run.outcome.fault.is_some() {
            return Ok(());
        }
        let said = &String::from_utf8_lossy(&run.outcome.stdout);
        let replay = &|said: &str| self.replay(run, [input, said, answer]);
        trial.observe(&Accepted { input, dialogue, said, replay })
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
            let details = dialogue.shown_with(&format!("{}\n{advice}", fault.cause));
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

pub(super) fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or_default()
}
