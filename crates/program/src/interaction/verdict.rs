//! Decides a dialogue by the first of these that holds: the interactor's own failure, its rejection
//! if it ended first, a limit that the program passed, the program's crash, and the interactor's
//! verdict.

use super::relay::{Record, Speaker};
use crate::run::too_much_output;
use bouton_search::{Fault, Ruling, Verdict, abridge};

const NOT_FLUSHED: &str = "Your output was probably not flushed. Flush after each line, with fflush(stdout), \
    endl, flush=True or out.flush().\nIf you do, see whether you print less than the statement says, or \
    read more, as scanf(\"%d\\n\") does.";
const OPEN_LINE: &str = "Your last line has no line break, so the rest was probably not flushed, or not \
                         printed. End each line, and then flush it.";
const UNREAD: &str =
    "Your program goes on printing, and does not read the replies, which have filled the pipe.";
const ENDED_EARLY: &str = "Your program had ended by then. An interactor should reject a dialogue that \
                           stops early, as it would any other mistake.";

/// How the time in which both sides ran came to its end.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// The interactor ended before it could tell that the program had.
    InteractorFirst,
    ProgramFirst,
    Standstill(Standstill),
    /// The interactor slept on, even at the end of its input.
    InteractorHangs,
}

/// How things stood when each side waited for the other.
#[derive(Clone, Copy)]
pub(super) struct Standstill {
    transcript_length: usize,
    advice: &'static str,
    /// The program had said all that it may have had to say.
    may_be_interactors_turn: bool,
}

impl Standstill {
    pub(super) fn of(record: &Record) -> Self {
        let is_programs_turn = record.has_last_word(Speaker::Interactor);
        let (advice, may_be_interactors_turn) = if record.is_unheard(Speaker::Interactor) {
            (UNREAD, false)
        } else if record.has_open_line() && !is_programs_turn {
            (OPEN_LINE, false)
        } else {
            (NOT_FLUSHED, !is_programs_turn)
        };
        Self { transcript_length: record.transcript.len(), advice, may_be_interactors_turn }
    }

    pub(super) fn fault(self) -> Fault {
        let cause = format!("It waits for the interactor, which waits for it.\n{}", self.advice);
        Fault { verdict: Verdict::TimeLimit, cause }
    }

    /// Exiting flushes what an interactor has held back. A "-1" is just how it rejects.
    fn blames_the_interactor(self, record: &Record) -> Option<String> {
        let late = record.line_from(self.transcript_length).trim_ascii();
        (self.may_be_interactors_turn && !late.is_empty() && late != b"-1").then(|| format!(
            "Each side waited for the other, and the interactor printed \"{}\" only once its input had \
             ended. So its output was probably not flushed. If it was, then yours was not.",
            abridge(late)
        ))
    }
}

/// The program's fault if it has one, or as the error, how the interactor has failed.
pub(super) fn decide(
    programs_fault: Option<Fault>,
    ruling: Ruling,
    interactor_has_crashed: bool,
    order: Order,
    record: &mut Record,
) -> Result<Option<Fault>, String> {
    if record.is_flooded_by(Speaker::Program) {
        return Ok(Some(too_much_output()));
    }
    if let Order::Standstill(standstill) = order {
        standstill.blames_the_interactor(record).map_or(Ok(()), Err)?;
        record.transcript.truncate(standstill.transcript_length);
    }
    // Many an interactor crashes or loops when its input ends too soon.
    let was_cut_off =
        interactor_has_crashed && matches!(order, Order::ProgramFirst | Order::Standstill(_));
    let rejection = match ruling {
        _ if was_cut_off && programs_fault.is_some() => None,
        _ if record.is_flooded_by(Speaker::Interactor) => {
            return Err("It printed without end, and was stopped.".to_owned());
        }
        Ruling::Right => None,
        Ruling::Wrong(cause) | Ruling::FailsAnAssertion(cause) => {
            Some(Fault { verdict: Verdict::WrongAnswer, cause })
        }
        failure if was_cut_off => return Err(format!("{}\n{ENDED_EARLY}", failure.text())),
        failure => return Err(failure.text().to_owned()),
    };
    Ok(match order {
        Order::InteractorFirst => rejection.or(programs_fault),
        _ => programs_fault.or(rejection),
    })
}
